//! Monsters all move as the round opens.

use crate::table::{Table, on};

fn table(picture: &str) -> Table {
    on(picture).rules("movement")
}

#[test]
fn each_round_opens_with_every_monsters_move_in_initiative_order() {
    table("F...g ....o")
        .first("fighter orc")
        .start()
        .asks("orc: movement-phase")
        .then("orc: move C1")
        .refuses("goblin: move C1", "occupied")
        .then("pass")
        .noted("turn.creature", "fighter")
        .then("fighter: end; orc: end; goblin: end")
        .asks("orc: movement-phase");
}

#[test]
fn the_phase_allows_any_one_move_action_and_nothing_else() {
    table("F........o").play("orc: run B1").at("orc", "B1").asks("fighter: turn");
    table("Fo.").play("orc: shift C1").asks("fighter: turn");
    table("F.o").being("orc", "prone").play("orc: stand").is("orc", "");
    table("F...o")
        .power("orc", "blink", "range = 'personal', action = 'move', effect = ['teleport 3']")
        .start()
        .refuses("orc: use bow on fighter", "move action")
        .refuses("charge fighter", "move action")
        .then("use blink; teleport B1")
        .at("orc", "B1");
}

#[test]
fn a_monster_that_cannot_act_is_not_asked() {
    table("F.o").being("orc", "stunned").start().asks("fighter: turn");
}

#[test]
fn each_move_is_a_turn_for_opportunity_actions() {
    table("..gFo..")
        .d20(&[10, 10])
        .play("goblin: move A1; fighter: use sword on goblin; orc: move G1; fighter: use sword on orc")
        .hp("goblin 24, orc 24");
}

#[test]
fn each_move_is_a_turn_for_entering_hindering_terrain_but_not_for_standing_in_it() {
    table("F..^^o")
        .first("orc")
        .play("orc: move D1")
        .hp("orc 20")
        .then("end; fighter: end; orc: pass")
        .hp("orc 15");
}

#[test]
fn on_its_turn_a_monster_has_a_standard_and_a_minor_action() {
    table("Fo")
        .first("orc")
        .attack("orc", "nip", "action = 'minor', damage = 1")
        .d20(&[10, 10])
        .play("orc: pass; use claw on fighter; use nip on fighter")
        .refuses("use nip on fighter", "no action left");
}

#[test]
fn on_its_turn_a_monster_cannot_move_even_with_an_action_point() {
    let mut game = table("F...o").first("orc").with("orc", "rank = 'elite'").play("orc: pass; action-point");
    for order in ["move D1", "run D1", "shift D1", "charge fighter"] {
        game.refuses(order, "movement phase");
    }
}

#[test]
fn by_option_it_may_still_charge() {
    table("F...o")
        .first("orc")
        .options("monsters_charge = true")
        .d20(&[9])
        .play("orc: pass")
        .refuses("move D1", "movement phase")
        .then("charge fighter")
        .hp("fighter 26");
}

#[test]
fn on_its_turn_it_may_stand_with_its_standard_action() {
    table("Fo")
        .first("orc")
        .being("orc", "prone")
        .play("orc: pass; stand")
        .refuses("use claw on fighter", "no standard action");
}

#[test]
fn an_escape_ends_in_a_shift_in_the_phase_but_not_on_its_turn() {
    let table = table("Fo.").first("orc").being("orc", "grabbed").d20(&[15]);
    table.clone().play("orc: escape; shift C1").at("orc", "C1");
    table.play("orc: pass; escape").is("orc", "").asks("orc: turn");
}

#[test]
fn movement_that_is_part_of_an_attack_still_happens() {
    table(".Fo.")
        .first("orc")
        .power("orc", "claw", "hit = ['push 1', { to = 'user', do = ['shift 1'] }]")
        .d20(&[10])
        .play("orc: pass; use claw on fighter; move A1; shift D1")
        .at("fighter", "A1")
        .at("orc", "D1");
}

#[test]
fn a_dazed_monster_acts_in_the_phase_or_on_its_turn_but_not_both() {
    let table = table("F..o").first("orc").being("orc", "dazed");
    table.clone().play("orc: move C1").refuses("use bow on fighter", "only one action");
    table.d20(&[10]).play("orc: pass; use bow on fighter").hp("fighter 23");
}

#[test]
fn heroes_move_as_usual() {
    table("F...o").play("orc: pass; fighter: move C1").at("fighter", "C1");
}

#[test]
fn a_surprise_round_has_no_phase() {
    table("F...o")
        .being("fighter", "surprised")
        .start()
        .asks("orc: turn")
        .then("orc: move C1; end")
        .asks("orc: movement-phase");
}

#[test]
fn a_hero_may_spend_a_standard_action_on_a_better_initiative_for_the_next_round() {
    let table = table("F.o").first("orc").with("fighter", "initiative = 3");
    let steps = "orc: pass; end; fighter: reroll-initiative";
    table
        .clone()
        .d20(&[18])
        .play(steps)
        .refuses("use bow on orc", "no standard action")
        .then("end; orc: pass")
        .noted("turn.creature", "orc, fighter, fighter");
    table.d20(&[2]).play(steps).shows("fighter", "initiative", "19");
}

#[test]
fn the_reroll_is_for_heroes_and_needs_the_switch() {
    table("F.o").first("orc").play("orc: pass").refuses("reroll-initiative", "only a hero");
    on("F.o").start().refuses("fighter: reroll-initiative", "unknown order");
}

#[test]
fn the_penalties_for_a_run_in_the_phase_last_through_its_turn_until_its_next_move() {
    table("F........o")
        .first("orc")
        .d20(&[2])
        .play("orc: run B1; use claw on fighter")
        .modifiers(&[-5])
        .then("end")
        .is("orc", "running")
        .then("fighter: end")
        .is("orc", "");
}

#[test]
fn only_a_monsters_own_run_in_the_phase_lasts_until_its_next_move() {
    let until = "until end of target's next turn";
    table(".Fo...")
        .power("fighter", "sword", &format!(r#"hit = ["running ({until})", "weakened ({until})"]"#))
        .d20(&[10])
        .play("orc: move F1; fighter: use sword on orc; fighter: run A1")
        .noted("status.duration", &format!("{until}, {until}, until start of target's next turn"));
}

#[test]
fn acting_in_one_phase_does_not_use_up_a_dazed_monsters_action_in_the_next_round() {
    let table = table("F..o").first("orc").being("orc", "dazed").d20(&[10]);
    table.play("orc: move C1; end; fighter: end; orc: pass; use bow on fighter").hp("fighter 23");
}

#[test]
fn a_monster_may_hide_as_its_turn_begins_only_if_it_moved_in_the_phase() {
    table("F....g%")
        .first("goblin")
        .d20(&[15])
        .play("goblin: move G1; goblin: hide")
        .noted("check.skill", "stealth");
    table("F.....g").first("goblin").play("goblin: pass").refuses("goblin: hide", "end of a move");
}
