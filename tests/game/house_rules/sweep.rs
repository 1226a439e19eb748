//! A missed swing carries round the attacker.

use crate::table::{Table, on};

const SWING: &str = "fighter: use sword on goblin";

fn sweep(picture: &str) -> Table {
    on(picture).rules("sweep").first("fighter")
}

#[test]
fn the_attacker_chooses_the_way_round() {
    let table =
        sweep(".g. CFo .k.").with("goblin", "at = 'B1'").with("kobold", "at = 'C3'").d20(&[9, 2, 2, 2]);
    let swing = |way: &str, order| {
        table.clone().play(SWING).asks("fighter: sweep").then(way).noted("attack_roll.target", order);
    };
    swing("clockwise", "goblin, orc, kobold, cleric");
    swing("counterclockwise", "goblin, cleric, kobold, orc");
}

#[test]
fn the_choice_cannot_be_declined() {
    sweep(".g. kFo").d20(&[9]).play(SWING).refuses("pass", "`clockwise`");
}

#[test]
fn nobody_is_asked_when_both_ways_are_the_same() {
    sweep("oFg").d20(&[9, 10]).play(SWING).asks("fighter: turn").hp("orc 24");
}

#[test]
fn a_hit_does_not_stop_the_swing() {
    sweep(".g. kFo").d20(&[9, 10, 10]).play(SWING).then("clockwise").hp("kobold 24, orc 24");
}

#[test]
fn by_option_a_hit_stops_it() {
    sweep(".g. kFo")
        .options("sweep_stops_on_hit = true")
        .d20(&[9, 10])
        .play(SWING)
        .then("clockwise")
        .hp("orc 24");
}

#[test]
fn the_targets_own_bearing_comes_first_and_the_nearer_before_the_farther() {
    sweep("zkFgoi")
        .power("fighter", "sword", "range = 'melee 2'")
        .d20(&[2, 2, 2, 2])
        .play(SWING)
        .noted("attack_roll.target", "goblin, orc, kobold, zombie");
}

#[test]
fn it_does_not_pass_a_wall_or_a_pinch() {
    sweep("o#Fg").power("fighter", "sword", "range = 'melee 2'").d20(&[9]).play(SWING).hp("");
    sweep("o#. #Fg").d20(&[9]).play(SWING).rolled("fighter>goblin miss");
}

#[test]
fn combat_advantage_against_the_target_keeps_the_swing_in_hand() {
    sweep("oFgC").d20(&[7]).play(SWING).rolled("fighter>goblin miss");
}

#[test]
fn advantage_against_a_bystander_only_helps_to_hit_it() {
    sweep("CoFg").d20(&[9, 8]).play(SWING).modifiers(&[0, 2]).hp("orc 24");
}

#[test]
fn an_opportunity_attack_sweeps() {
    sweep("CFg..")
        .first("goblin")
        .d20(&[9, 10])
        .play("goblin: move E1; fighter: use sword on goblin")
        .hp("cleric 24")
        .at("goblin", "E1");
}

#[test]
fn a_close_attack_and_a_shot_do_not_sweep() {
    sweep("CFg")
        .attack("fighter", "whirl", "range = 'close blast 1', damage = 3")
        .d20(&[9])
        .play("fighter: use whirl at C1")
        .rolled("fighter>goblin miss");
    sweep("CF.g").d20(&[9]).play("fighter: use bow on goblin").rolled("fighter>goblin miss");
}

#[test]
fn two_missed_targets_share_one_roll_against_each_bystander() {
    sweep(".g. CFo")
        .power("fighter", "sword", "targets = 2")
        .d20(&[9, 9, 9])
        .play("fighter: use sword on goblin, orc")
        .rolled("fighter>goblin miss, fighter>orc miss, stray>cleric miss");
}
