//! Attacking can lower a hero's initiative.

use crate::table::{Table, on};

const SWING: &str = "fighter: use sword on orc";

fn table(picture: &str) -> Table {
    on(picture).rules("initiative-slip")
}

#[test]
fn the_lower_total_stands() {
    table("Fo").with("fighter", "initiative = 2").d20(&[10, 5]).play(SWING).shows(
        "fighter",
        "initiative",
        "7",
    );
    table("Fo").with("fighter", "initiative = 2").d20(&[2, 20]).play(SWING).shows(
        "fighter",
        "initiative",
        "20",
    );
}

#[test]
fn it_takes_effect_next_round_and_nobody_gains_or_loses_a_turn() {
    table("Fo.g")
        .d20(&[10, 1])
        .play(SWING)
        .until("fighter")
        .noted("turn.creature", "fighter, orc, goblin, orc, goblin, fighter");
}

#[test]
fn it_comes_once_for_an_attack_however_many_rolls_that_makes() {
    table("gFo")
        .power("fighter", "sword", "targets = 2, hit = [{ attack = '+5 vs AC', hit = ['1'] }]")
        .d20(&[10, 2, 10, 7])
        .play("fighter: use sword on orc, goblin")
        .noted("initiative.natural", "7");
}

#[test]
fn monsters_and_attacks_out_of_turn_do_not_slip() {
    table("Fo..")
        .first("orc")
        .d20(&[10, 10])
        .play("orc: use claw on fighter; move D1; fighter: use sword on orc")
        .never("initiative");
}

#[test]
fn a_power_that_attacks_nobody_does_not_slip() {
    table("F...o")
        .attack("fighter", "whirl", "range = 'close burst 1', damage = 3")
        .play("fighter: total-defense; action-point; use whirl")
        .never("initiative");
}

#[test]
fn an_attack_that_is_lost_before_its_roll_does_not_slip() {
    table("Fo")
        .power("orc", "claw", "condition = 'stunned'")
        .d20(&[10])
        .play("fighter: use bow on orc; orc: use claw on fighter")
        .never("initiative");
}

#[test]
fn a_fizzle_slips() {
    table("F.o")
        .rules("initiative-slip,miscasts")
        .with("orc", "power = []")
        .d20(&[1, 4])
        .dice(6, &[2, 3])
        .play("fighter: use bolt on orc")
        .noted("initiative.natural", "4");
}

#[test]
fn a_counter_on_the_heros_own_turn_slips() {
    table("..Fo")
        .rules("initiative-slip,player-rolls")
        .d20(&[15, 4])
        .play("fighter: move A1; orc: use claw on fighter; fighter: counter sword")
        .noted("initiative.natural", "4");
}

#[test]
fn the_last_attack_of_the_fight_slips() {
    table("Fo")
        .with("orc", "hp = 1")
        .d20(&[10, 4])
        .play(SWING)
        .noted("initiative.natural", "4")
        .asks("nobody");
}

#[test]
fn the_dying_slip_and_the_dead_do_not() {
    let table = table("Fo").rules("initiative-slip,miss-reactions");
    table.clone().with("fighter", "wounds = 26").d20(&[2, 4]).play(SWING).noted("initiative.natural", "4");
    table.with("fighter", "hp = 2").d20(&[2]).play(SWING).never("initiative");
}
