//! A monster's miss gives the heroes who threaten it a standard action.

use crate::table::{Table, on};

const CLAW: &str = "orc: use claw on fighter";

fn missed(picture: &str) -> Table {
    on(picture).rules("openings").first("orc").d20(&[2])
}

#[test]
fn a_hit_gives_no_opening() {
    on("Fo").rules("openings").first("orc").d20(&[10]).play(CLAW).asks("orc: turn");
}

#[test]
fn a_heros_miss_gives_none() {
    on("Fo").rules("openings").d20(&[2]).play("fighter: use sword on orc").asks("fighter: turn");
}

#[test]
fn each_hero_who_threatens_it_is_asked_in_initiative_order() {
    missed("Fo.R .C..")
        .first("orc cleric")
        .play(CLAW)
        .asks("cleric: opening")
        .then("cleric: pass; fighter: pass")
        .asks("orc: turn");
}

#[test]
fn an_opening_is_any_one_standard_action() {
    missed("gFo")
        .d20(&[10])
        .play(CLAW)
        .then("fighter: use sword on goblin")
        .hp("goblin 24")
        .asks("orc: turn");
    missed("Fo").with("fighter", "wounds = 10").play(CLAW).then("fighter: second-wind").hp("fighter 27");
    missed("..Fo").play(CLAW).then("fighter: move A1").at("fighter", "A1").asks("orc: turn");
    missed("Fo").being("fighter", "prone").play(CLAW).then("fighter: stand").is("fighter", "");
}

#[test]
fn it_takes_nothing_from_the_heros_own_turn() {
    missed("Fo")
        .d20(&[10, 10])
        .play(CLAW)
        .then("fighter: use sword on orc; orc: end; fighter: use sword on orc")
        .hp("orc 18");
}

#[test]
fn threat_reaches_as_far_as_the_melee_basic_attack() {
    let shoot = "orc: use bow on fighter";
    missed("F.o").play(shoot).asks("orc: turn");
    missed("F.o").power("fighter", "sword", "range = 'melee 2'").play(shoot).asks("fighter: opening");
    missed("Fo").with("fighter", "power = []").play(CLAW).asks("fighter: opening");
}

#[test]
fn a_hero_who_cannot_react_or_see_threatens_nobody() {
    for condition in ["dazed", "stunned", "dominated", "blinded"] {
        missed("Fo").being("fighter", condition).play(CLAW).asks("orc: turn");
    }
    missed("Fo").being("orc", "invisible").play(CLAW).asks("orc: turn");
    missed("F.o .#C #R.").with("cleric", "at = 'A2'").play("orc: use bow on fighter").asks("orc: turn");
}

#[test]
fn a_hidden_monster_has_shown_itself_by_then() {
    missed("Fo").being("orc", "hidden").play(CLAW).asks("fighter: opening");
}

#[test]
fn an_attack_on_several_must_miss_them_all() {
    let table = missed("Fo .C").attack("orc", "roar", "range = 'close burst 1', damage = 2");
    table.clone().d20(&[10]).play("orc: use roar").asks("orc: turn");
    table.d20(&[2]).play("orc: use roar").asks("fighter: opening");
}

#[test]
fn a_stray_hit_does_not_cancel_it() {
    missed("Fog").rules("openings,sweep").d20(&[10]).play(CLAW).hp("goblin 26").asks("fighter: opening");
}

#[test]
fn it_spends_the_opportunity_action_of_that_turn_only() {
    missed("gFo..")
        .d20(&[2, 2])
        .play(CLAW)
        .then("fighter: use sword on orc; orc: move E1")
        .asks("orc: turn")
        .until("goblin")
        .then("use claw on fighter")
        .asks("fighter: opening");
}

#[test]
fn passing_keeps_the_opportunity_action() {
    missed("Fo..").play(CLAW).then("fighter: pass; orc: move D1").asks("fighter: opportunity-attack");
}

#[test]
fn nobody_has_an_opening_on_their_own_turn() {
    on("..Fo ...C")
        .rules("openings")
        .d20(&[2])
        .play("fighter: move A1; orc: use claw on fighter; cleric: pass")
        .noted("opening.hero", "cleric")
        .asks("fighter: turn");
}

#[test]
fn threat_is_checked_as_each_chance_comes_up() {
    missed("Fo..g .C...")
        .with("orc", "hp = 6")
        .d20(&[10])
        .play(CLAW)
        .then("fighter: use sword on orc")
        .noted("opening.hero", "fighter");
}

#[test]
fn a_missed_secondary_attack_gives_none() {
    on("Fo")
        .rules("openings")
        .first("orc")
        .power("orc", "claw", "hit = [{ attack = '+5 vs AC', hit = ['1'] }]")
        .d20(&[10, 2])
        .play(CLAW)
        .asks("orc: turn");
}

#[test]
fn it_goes_by_kind_and_not_by_team() {
    missed("Fo").with("orc", "kind = 'hero', team = 'rivals'").play(CLAW).asks("orc: turn");
    missed("FoC").with("cleric", "team = 'monsters'").play(CLAW).then("fighter: pass").asks("orc: turn");
}
