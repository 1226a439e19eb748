//! What a turn can pay for, action points, and powers of limited use.

use crate::table::{Table, on};

fn with_a_minor_power() -> Table {
    on("F....g").power("fighter", "focus", "range = 'personal', action = 'minor', effect = ['temporary 1']")
}

#[test]
fn a_turn_has_a_standard_a_move_and_a_minor_action_in_any_order() {
    with_a_minor_power()
        .play("fighter: use focus; total-defense; move B1")
        .refuses("total-defense", "no standard action")
        .refuses("move C1", "no move action")
        .refuses("use focus", "no action left")
        .asks("fighter: turn");
}

#[test]
fn an_action_may_be_traded_for_a_lesser_one() {
    with_a_minor_power().play("fighter: move B1; move C1").refuses("total-defense", "no standard action");
    with_a_minor_power().play("fighter: use focus; use focus; use focus").refuses("use focus", "no action");
}

#[test]
fn an_action_is_paid_with_the_least_one_that_will_do() {
    with_a_minor_power().play("fighter: use focus; use focus; total-defense").refuses("move B1", "no move");
}

#[test]
fn a_free_action_costs_nothing() {
    with_a_minor_power()
        .power(
            "fighter",
            "shout",
            "range = 'personal', action = 'free', usage = 'encounter', effect = ['temporary 2']",
        )
        .play("fighter: move B1; move C1; use focus; use shout")
        .shows("fighter", "temp_hp", "2");
}

#[test]
fn actions_come_back_each_turn_and_are_not_saved_up() {
    on("F.g")
        .play("fighter: total-defense")
        .until("fighter")
        .until("fighter")
        .then("total-defense")
        .refuses("total-defense", "no standard action");
}

#[test]
fn a_hero_has_one_action_point_a_fight() {
    on("Fg")
        .d20(&[10, 10])
        .play("fighter: use sword on goblin; action-point; use sword on goblin")
        .hp("goblin 18")
        .until("fighter")
        .refuses("action-point", "no action point");
}

#[test]
fn a_limited_power_is_spent_hit_or_miss() {
    on("Fg")
        .power("fighter", "sword", "usage = 'encounter', uses = 2")
        .d20(&[2, 10])
        .play("fighter: use sword on goblin")
        .until("fighter")
        .then("use sword on goblin")
        .until("fighter")
        .refuses("use sword on goblin", "used up");
}

#[test]
fn a_spent_power_rolls_to_recharge_as_each_of_its_users_turns_starts() {
    on("Fg")
        .first("goblin")
        .power("goblin", "claw", "usage = 'recharge 5'")
        .d20(&[2, 10])
        .dice(6, &[4, 5])
        .play("goblin: use claw on fighter")
        .until("goblin")
        .refuses("use claw on fighter", "used up")
        .until("goblin")
        .until("goblin")
        .then("use claw on fighter")
        .noted("recharge.recharged", "false, true");
}
