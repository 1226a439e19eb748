//! A move happens a square at a time, and anything may happen between two of them.

use crate::table::{Table, on};

/// The goblin threatens B1, C1 and D1, and its hit also applies `effect`.
fn gauntlet(effect: &str) -> Table {
    on("F......R ..g.....").power("goblin", "claw", &format!("hit = ['{effect}']")).d20(&[10])
}

const STRUCK_AT_B1: &str = "fighter: move B1 C1 D1 E1 F1; goblin: use claw on fighter";

#[test]
fn a_hit_that_only_hurts_does_not_stop_the_move() {
    gauntlet("weakened").play(STRUCK_AT_B1).at("fighter", "F1").noted("move.cut_short", "false");
}

#[test]
fn a_mover_who_is_stunned_held_floored_or_killed_stops_there() {
    for effect in ["stunned", "immobilized", "grabbed", "restrained", "prone", "slain"] {
        gauntlet(effect).play(STRUCK_AT_B1).at("fighter", "B1").noted("move.cut_short", "true");
    }
}

#[test]
fn a_mover_who_is_felled_stops_there_and_ends_its_turn() {
    gauntlet("felled").d20(&[10]).play(STRUCK_AT_B1).at("fighter", "B1").asks("ranger: turn");
}

#[test]
fn a_mover_who_is_slowed_goes_on_only_while_its_total_stays_within_two() {
    gauntlet("slowed").play(STRUCK_AT_B1).at("fighter", "C1");
    gauntlet("slowed")
        .play("fighter: move B1 C1 D1 E1 F1; goblin: pass; pass; use claw on fighter")
        .at("fighter", "D1");
}

#[test]
fn the_speed_that_a_stopped_walk_did_not_use_is_lost() {
    gauntlet("slowed").play(STRUCK_AT_B1).refuses("fighter: move F1", "within 2");
}

#[test]
fn a_move_cut_short_in_an_allys_square_ends_in_the_last_free_one() {
    on("F.RC.. ....g.")
        .power("goblin", "claw", "condition = 'immobilized'")
        .d20(&[10])
        .play("fighter: move B1 C1 D1 E1; goblin: use claw on fighter")
        .at("fighter", "B1");
}

#[test]
fn a_mover_that_is_slid_off_its_path_goes_on_with_what_it_has_left() {
    on("..g....... .F........ ..........")
        .power("goblin", "claw", "hit = ['slide 1']")
        .d20(&[10])
        .play("fighter: move E2; goblin: use claw on fighter; move B3")
        .asks("fighter: move")
        .refuses("fighter: move I3", "within 6")
        .then("fighter: move H3")
        .at("fighter", "H3");
}
