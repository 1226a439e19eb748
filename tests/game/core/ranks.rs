//! Minions, elites and solos.

use crate::table::{Table, on};

fn ranked(rank: &str) -> Table {
    on("Fg.o").with("goblin", &format!("rank = '{rank}'"))
}

#[test]
fn any_damage_kills_a_minion_and_its_dice_are_still_rolled() {
    ranked("minion")
        .power("fighter", "sword", "damage = '1d4'")
        .d20(&[10])
        .dice(4, &[1])
        .play("fighter: use sword on goblin")
        .hp("goblin dead");
}

#[test]
fn a_miss_never_damages_a_minion_and_rolls_no_dice_but_its_riders_land() {
    ranked("minion")
        .power("fighter", "sword", "damage = '2d6', half_on_miss = true, miss = ['1d4', 'slowed']")
        .d20(&[9])
        .play("fighter: use sword on goblin")
        .hp("")
        .is("goblin", "slowed");
}

#[test]
fn an_effect_line_kills_a_minion_that_was_missed() {
    ranked("minion")
        .power("fighter", "sword", "effect = ['1']")
        .d20(&[9])
        .play("fighter: use sword on goblin")
        .hp("goblin dead");
}

#[test]
fn an_elite_saves_at_plus_two_and_a_solo_at_plus_five() {
    for (rank, total) in [("standard", "7"), ("elite", "9"), ("solo", "12")] {
        ranked(rank)
            .power("fighter", "sword", "condition = 'slowed (save ends)'")
            .d20(&[10, 7])
            .play("fighter: use sword on goblin; end; goblin: end")
            .noted("save.total", total);
    }
}

#[test]
fn a_standard_monster_has_no_action_point_and_an_elite_one() {
    ranked("standard").first("goblin").start().refuses("goblin: action-point", "no action point");
    ranked("elite")
        .first("goblin")
        .play("goblin: action-point")
        .until("goblin")
        .refuses("action-point", "no action point");
}

#[test]
fn a_solo_has_two_action_points_and_may_spend_one_a_round() {
    ranked("solo")
        .first("goblin")
        .play("goblin: action-point")
        .refuses("action-point", "only one")
        .until("goblin")
        .then("action-point")
        .until("goblin")
        .refuses("action-point", "no action point");
}
