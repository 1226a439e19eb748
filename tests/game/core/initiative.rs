//! The order of a round, and how a fight ends.

use crate::table::on;

#[test]
fn initiative_is_a_d20_and_a_bonus_rolled_once_in_the_scenarios_order() {
    on("F.g.o")
        .file("script = { initiative = { goblin = 12 } }")
        .with("orc", "initiative = 5")
        .d20(&[11, 8])
        .start()
        .asks("orc: turn")
        .until("orc")
        .noted("initiative.creature", "fighter, orc")
        .noted("turn.creature", "orc, goblin, fighter, orc");
}

#[test]
fn ties_go_to_the_higher_bonus_and_then_to_the_scenarios_order() {
    on("F.g.o")
        .file("script = { initiative = { fighter = 10, goblin = 10, orc = 10 } }")
        .with("orc", "initiative = 1")
        .start()
        .until("goblin")
        .noted("turn.creature", "orc, fighter, goblin");
}

#[test]
fn only_the_one_who_is_asked_may_give_an_order() {
    on("Fg").start().refuses("goblin: end", "it is not goblin");
}

#[test]
fn the_dead_have_no_turn_and_those_who_cannot_act_are_not_asked() {
    on("Fgok")
        .with("goblin", "hp = 6")
        .being("orc", "stunned")
        .d20(&[10])
        .play("fighter: use sword on goblin; end")
        .asks("kobold: turn")
        .noted("turn.creature", "fighter, orc, kobold");
}

#[test]
fn a_team_is_out_when_none_of_it_is_conscious() {
    on("Fg")
        .with("fighter", "wounds = 26")
        .d20(&[10])
        .play("fighter: end; goblin: use claw on fighter")
        .hp("fighter 0")
        .noted("end.winner", "monsters")
        .refuses("goblin: end", "the fight is over");
}

#[test]
fn with_three_teams_the_last_one_left_wins() {
    on("gFo")
        .with("goblin", "hp = 1")
        .with("orc", "hp = 1, team = 'rivals'")
        .d20(&[10, 10])
        .play("fighter: use sword on goblin")
        .asks("fighter: turn")
        .then("action-point; use sword on orc")
        .noted("end.winner", "heroes");
}

#[test]
fn a_blow_that_fells_both_sides_is_a_draw() {
    on("F.g")
        .power("fighter", "ruin", "range = 'area burst 2 within 5', effect = ['30']")
        .play("fighter: use ruin at B1")
        .noted("end.winner", "null");
}

#[test]
fn a_fight_still_going_when_the_hundredth_round_ends_is_a_draw() {
    let mut game = on("F.g").start();
    for _ in 1..100 {
        game.until("fighter");
    }
    game.then("end").asks("goblin: turn").then("goblin: end").asks("nobody").noted("end.winner", "null");
}
