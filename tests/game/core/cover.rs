//! Cover and concealment.

use crate::table::{Table, on};

#[track_caller]
fn costs(table: Table, power: &str, modifier: i64) {
    table.d20(&[2]).play(&format!("fighter: use {power}")).modifiers(&[modifier]);
}

const SHOT: &str = "bow on goblin";

/// `on` puts each creature on plain floor, so `ground` gives the terrain separately.
fn over(picture: &str, ground: &str) -> Table {
    on(picture).file(&format!("map = {:?}", ground.replace(' ', "\n")))
}

fn with_flare(table: Table) -> Table {
    table.attack("fighter", "flare", "range = 'area burst 2 within 9', whom = 'enemies', damage = 1")
}

#[test]
fn a_creature_midway_is_cover_if_it_is_the_archers_enemy_and_none_if_an_ally() {
    costs(on("F.o.g"), SHOT, -2);
    costs(on("F.R.g"), SHOT, 0);
}

#[test]
fn a_crowd_is_no_worse_than_one_body() {
    costs(on("..o.. F.kzg ..i.."), SHOT, -2);
}

#[test]
fn the_dead_are_no_cover() {
    on("F.o.g")
        .with("orc", "hp = 1")
        .d20(&[10, 2])
        .play("fighter: use bow on orc; action-point; use bow on goblin")
        .modifiers(&[0, 0]);
}

#[test]
fn bodies_are_no_cover_against_a_melee_or_a_close_attack() {
    costs(on("Fog").power("fighter", "sword", "range = 'melee 2'"), "sword on goblin", 0);
    on("Fog")
        .attack("fighter", "roar", "range = 'close burst 2', damage = 1")
        .d20(&[2, 2])
        .play("fighter: use roar")
        .modifiers(&[0, 0]);
}

#[test]
fn walls_give_two_or_five_by_the_lines_that_they_block() {
    costs(on("F.... ###g# ###.#"), SHOT, -2);
    costs(on("F.. .#. ..g"), SHOT, -5);
}

#[test]
fn walls_are_cover_against_a_close_attack_too() {
    costs(on("F.. .#. ..g").attack("fighter", "roar", "range = 'close burst 2', damage = 1"), "roar", -5);
}

#[test]
fn an_area_measures_cover_from_its_origin() {
    let table = with_flare(on("F.. .#. ..g"));
    costs(table.clone(), "flare at C1", 0);
    costs(table, "flare at A1", -5);
}

#[test]
fn a_pillar_squarely_between_two_creatures_parts_them() {
    on("... F#g ...").start().refuses("fighter: use bow on goblin", "a wall is in the way");
}

#[test]
fn no_step_blow_shot_or_burst_crosses_a_pinch() {
    on("F#. #g. ...")
        .power("fighter", "roar", "range = 'close burst 2', effect = ['3']")
        .start()
        .refuses("fighter: use sword on goblin", "a wall is in the way")
        .refuses("use bow on goblin", "a wall is in the way")
        .refuses("move C3", "no way")
        .then("use roar")
        .hp("");
}

#[test]
fn light_fog_round_the_target_is_two_and_round_the_attacker_nothing() {
    costs(over("F.g", "..~"), SHOT, -2);
    costs(over("F.g", "~~."), SHOT, 0);
}

#[test]
fn heavy_fog_is_two_from_beside_it_and_five_from_farther_off() {
    costs(over("Fg", ".%"), "sword on goblin", -2);
    costs(over("F.g", "..%"), SHOT, -5);
}

#[test]
fn a_large_target_is_judged_by_its_clearest_square() {
    costs(over("F.t. ....", "..%% ..%~"), "bow on troll", -2);
}

#[test]
fn only_the_worst_concealment_counts_and_it_adds_to_cover() {
    costs(over("F.g", "..~").being("goblin", "invisible").being("fighter", "blinded"), SHOT, -5);
    costs(over("F.o.g", "....~"), SHOT, -4);
}

#[test]
fn an_area_ignores_concealment() {
    costs(with_flare(over("F...g", "....%")), "flare at E1", 0);
}

#[test]
fn total_concealment_denies_combat_advantage_and_partial_does_not() {
    costs(over("F.g", "..%").being("goblin", "dazed"), SHOT, -5);
    costs(over("F.g", "..~").being("goblin", "dazed"), SHOT, 0);
}
