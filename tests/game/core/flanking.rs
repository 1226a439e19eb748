//! Combat advantage from standing on both sides of an enemy.

use crate::table::{Table, on};

#[track_caller]
fn swings_at(table: Table, target: &str, modifier: i64) {
    table.d20(&[2]).play(&format!("fighter: use sword on {target}")).modifiers(&[modifier]);
}

#[test]
fn allies_on_opposite_sides_or_opposite_corners_flank() {
    swings_at(on("FgR"), "goblin", 2);
    swings_at(on("F.. .g. ..R"), "goblin", 2);
}

#[test]
fn a_side_and_a_corner_do_not() {
    swings_at(on("Fg. ..R"), "goblin", 0);
}

#[test]
fn any_two_squares_on_opposite_sides_of_a_large_creature_flank_it() {
    swings_at(on("Ft.. ...R"), "troll", 2);
    swings_at(on("F... .t.. ...R"), "troll", 0);
}

#[test]
fn a_large_flanker_uses_any_of_its_squares() {
    on("t... ..Fg").first("goblin").d20(&[2]).play("goblin: use claw on fighter").modifiers(&[2]);
}

#[test]
fn both_must_be_adjacent_whatever_their_reach() {
    swings_at(on("F.gR").power("fighter", "sword", "range = 'melee 2'"), "goblin", 0);
    swings_at(on("Fg.R").power("ranger", "sword", "range = 'melee 2'"), "goblin", 0);
}

#[test]
fn the_partner_must_be_an_ally_with_a_line_to_the_target() {
    swings_at(on("Fgo").with("orc", "team = 'rivals'"), "goblin", 0);
    swings_at(on("F.. .g# .#R"), "goblin", 0);
}

#[test]
fn flanking_one_target_is_no_help_against_another() {
    on("oFgR")
        .power("fighter", "sword", "targets = 2")
        .d20(&[2, 2])
        .play("fighter: use sword on goblin, orc")
        .modifiers(&[2, 0]);
}

#[test]
fn it_helps_every_kind_of_attack() {
    let table = on("FgR").attack("fighter", "roar", "range = 'close burst 1', damage = 1").d20(&[2]);
    table.clone().play("fighter: use roar").modifiers(&[2]);
    table.play("fighter: use bow on goblin; goblin: pass").modifiers(&[2]);
}

#[test]
fn combat_advantage_counts_once() {
    swings_at(on("FgR").being("goblin", "dazed prone"), "goblin", 2);
}

#[test]
fn combat_advantage_needs_sight_even_for_a_close_attack() {
    on("FgR")
        .being("goblin", "invisible dazed")
        .attack("fighter", "roar", "range = 'close burst 1', damage = 1")
        .d20(&[2])
        .play("fighter: use roar")
        .modifiers(&[0]);
}
