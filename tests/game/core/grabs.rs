//! Holding a creature, and getting free.

use crate::table::{Game, Table, on};

/// The goblin grabs the fighter, whose turn then starts.
fn grabbed(table: Table, later_rolls: &[u16]) -> Game {
    let mut game = table.first("goblin").d20(&[15]).d20(later_rolls).play("goblin: use grab on fighter; end");
    game.is("fighter", "grabbed");
    game
}

#[test]
fn a_grab_is_strength_against_reflex() {
    let table = on("Fg").with("fighter", "skills = { strength = 4 }").with("goblin", "reflex = 12");
    table.clone().d20(&[7]).play("fighter: use grab on goblin").is("goblin", "");
    table.d20(&[8]).play("fighter: use grab on goblin").is("goblin", "grabbed").hp("");
}

#[test]
fn an_escape_is_a_move_action_that_ends_in_a_shift() {
    grabbed(on("gF.."), &[15])
        .then("fighter: escape; move C1")
        .is("fighter", "")
        .at("fighter", "C1")
        .then("total-defense")
        .refuses("move D1", "no move action");
}

#[test]
fn a_failed_escape_changes_nothing() {
    grabbed(on("gF."), &[14]).then("fighter: escape").asks("fighter: turn").is("fighter", "grabbed");
}

#[test]
fn it_is_athletics_against_fortitude_or_acrobatics_against_reflex_whichever_is_easier() {
    let table = on("gF").with("goblin", "fortitude = 18, reflex = 13");
    for (athletics, skill, dc) in [(4, "acrobatics", "13"), (6, "athletics", "18")] {
        grabbed(table.clone().with("fighter", &format!("skills = {{ athletics = {athletics} }}")), &[2])
            .then("fighter: escape")
            .noted("check.skill", skill)
            .noted("check.dc", dc);
    }
}

#[test]
fn a_grab_ends_when_the_grabber_can_take_no_actions() {
    for (effect, left) in [("stunned", ""), ("slain", ""), ("dazed", "grabbed")] {
        grabbed(on("gF.o").power("fighter", "sword", &format!("hit = ['{effect}']")), &[10])
            .then("fighter: use sword on goblin")
            .is("fighter", left);
    }
}

#[test]
fn a_grab_ends_when_the_two_are_parted() {
    grabbed(on(".gF").power("fighter", "sword", "hit = ['push 1']"), &[10])
        .then("fighter: use sword on goblin; move A1")
        .is("fighter", "");
    grabbed(on(".gF"), &[]).then("fighter: end; goblin: shift A1").is("fighter", "");
}

#[test]
fn it_holds_as_far_as_the_power_that_made_it_reaches() {
    on("..gF")
        .first("goblin")
        .power("goblin", "lash", "range = 'melee 2', action = 'minor', effect = ['grabbed']")
        .play("goblin: use lash on fighter; shift B1")
        .is("fighter", "grabbed")
        .then("shift A1")
        .is("fighter", "");
}

#[test]
fn it_does_not_hold_through_a_wall() {
    on("g.F .#. ...")
        .first("goblin")
        .power("goblin", "lash", "range = 'melee 2', action = 'minor', effect = ['grabbed']")
        .with("fighter", "at = 'C2'")
        .play("goblin: use lash on fighter")
        .is("fighter", "grabbed")
        .then("shift A2")
        .is("fighter", "");
}

#[test]
fn each_grabber_holds_a_grab_of_its_own() {
    on("gFo")
        .first("goblin orc")
        .d20(&[15, 15, 15, 15])
        .play("goblin: use grab on fighter; end; orc: use grab on fighter; end; fighter: escape")
        .is("fighter", "grabbed")
        .then("escape")
        .is("fighter", "");
}

#[test]
fn a_teleport_ends_a_grab_even_within_reach() {
    on("gF ..")
        .first("goblin")
        .power("goblin", "claw", "hit = ['grabbed']")
        .power("fighter", "blink", "range = 'personal', effect = ['teleport 4']")
        .d20(&[10])
        .play("goblin: use claw on fighter; end")
        .is("fighter", "grabbed")
        .then("fighter: use blink; move A2")
        .is("fighter", "");
}
