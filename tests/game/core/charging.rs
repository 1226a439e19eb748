//! A move straight at an enemy, and the attack at its end.

use crate::table::on;

#[test]
fn a_charger_at_d6_may_end_on_c3_d3_or_e3_to_strike_d2() {
    let table = on("...... ...g.. ...... ...... ...... ...F..");
    for end in ["C3", "D3", "E3"] {
        table.clone().d20(&[2]).play(&format!("fighter: charge goblin to {end}")).at("fighter", end);
    }
    let mut game = table.start();
    for end in ["C2", "E2", "C1", "D1", "D4"] {
        game.refuses(&format!("fighter: charge goblin to {end}"), "each nearer the target");
    }
}

#[test]
fn a_charge_ends_in_a_melee_basic_attack_at_plus_one() {
    on("F..g").d20(&[9]).play("fighter: charge goblin").modifiers(&[1]).at("fighter", "C1").hp("goblin 24");
}

#[test]
fn a_charge_is_at_least_two_squares_and_at_most_the_speed() {
    on("F.g").start().refuses("fighter: charge goblin", "at least 2");
    on("F.......g").start().refuses("fighter: charge goblin", "within reach");
}

#[test]
fn a_charge_cannot_go_the_long_way_round() {
    on("F#..g .#... .....").start().refuses("fighter: charge goblin", "each nearer");
}

#[test]
fn after_a_charge_only_free_actions_are_left() {
    on("F..g")
        .d20(&[2, 10])
        .play("fighter: charge goblin")
        .refuses("shift B1", "no move action")
        .then("action-point; use sword on goblin")
        .modifiers(&[1, 0]);
}

#[test]
fn a_charge_needs_a_melee_basic_attack() {
    on("F..g")
        .power("fighter", "sword", "basic = false")
        .start()
        .refuses("fighter: charge goblin", "no melee basic");
}

#[test]
fn a_charge_that_is_stopped_short_loses_its_attack() {
    on("oF..g")
        .power("orc", "claw", "condition = 'prone'")
        .d20(&[10])
        .play("fighter: charge goblin; orc: use claw on fighter")
        .at("fighter", "B1")
        .noted("attack_lost.user", "fighter")
        .asks("fighter: turn");
}
