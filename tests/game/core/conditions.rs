//! What each condition grants, forbids and costs.

use crate::table::{Game, on};

/// Each condition, with its modifier to melee attacks against the creature, and whether the creature can flank.
const TABLE: [(&str, i64, bool); 16] = [
    ("blinded", 2, false),
    ("dazed", 2, false),
    ("dominated", 2, false),
    ("grabbed", 0, true),
    ("immobilized", 0, true),
    ("helpless", 2, true),
    ("marked", 0, true),
    ("prone", 2, true),
    ("restrained", 2, true),
    ("slowed", 0, true),
    ("stunned", 2, false),
    ("surprised", 2, false),
    ("unconscious", 2, false),
    ("petrified", 2, false),
    ("weakened", 0, true),
    ("exposed", 2, true),
];

const SWING: &str = "fighter: use sword on goblin";

fn fighter_is(condition: &str, picture: &str) -> Game {
    on(picture).being("fighter", condition).start()
}

#[test]
fn some_conditions_grant_combat_advantage() {
    for (condition, modifier, _) in TABLE {
        on("Fg.o").being("goblin", condition).d20(&[1]).play(SWING).modifiers(&[modifier]);
    }
}

#[test]
fn some_conditions_keep_a_creature_from_flanking() {
    for (condition, _, flanks) in TABLE {
        on("FgR").being("ranger", condition).d20(&[1]).play(SWING).modifiers(&[if flanks { 2 } else { 0 }]);
    }
}

#[test]
fn those_that_forbid_flanking_forbid_opportunity_attacks_too() {
    for (condition, _, flanks) in TABLE {
        let asked = if flanks { "goblin: opportunity-attack" } else { "fighter: turn" };
        on("gF...o").being("goblin", condition).play("fighter: move C1").asks(asked);
    }
}

#[test]
fn some_conditions_spoil_a_creatures_own_attacks() {
    for (condition, modifier) in
        [("blinded", -5), ("prone", -2), ("restrained", -2), ("grabbed", 0), ("dazed", 0)]
    {
        on("Fg").being("fighter", condition).d20(&[1]).play(SWING).modifiers(&[modifier]);
    }
}

#[test]
fn the_blinded_have_no_combat_advantage() {
    on("Fg").being("fighter", "blinded").being("goblin", "dazed").d20(&[1]).play(SWING).modifiers(&[-5]);
}

#[test]
fn the_dazed_have_one_action_and_another_for_an_action_point() {
    fighter_is("dazed", "F....g")
        .then("fighter: move B1")
        .refuses("total-defense", "only one action")
        .then("action-point; total-defense")
        .refuses("move C1", "only one action");
}

#[test]
fn the_dominated_take_one_at_will_action() {
    on("FR.g")
        .being("fighter", "dominated")
        .d20(&[10])
        .start()
        .refuses("fighter: second-wind", "only at-will")
        .refuses("action-point", "dominated")
        .then("use sword on ranger")
        .refuses("shift C1", "only one action");
}

#[test]
fn the_dominators_side_picks_that_action() {
    let mut game = on("gFR")
        .first("goblin")
        .power("goblin", "enthrall", "range = 'melee 1', effect = ['dominated']")
        .play("goblin: use enthrall on fighter; end");
    let order = nearmiss::Ai::new(nearmiss::Level::Quick, 0).decide(&mut game.fight).unwrap();
    assert!(order.to_string().ends_with("on ranger"), "{order}");
}

#[test]
fn the_grabbed_the_immobilized_and_the_restrained_cannot_leave_their_square() {
    for condition in ["grabbed", "immobilized", "restrained"] {
        let mut game = fighter_is(condition, "F..g");
        for order in ["move B1", "shift B1", "run B1", "charge goblin"] {
            game.refuses(&format!("fighter: {order}"), &format!("it is {condition}"));
        }
    }
}

#[test]
fn the_prone_are_harder_to_shoot_from_afar_and_grant_shots_no_advantage() {
    let shot = "fighter: use bow on goblin";
    on("F.g")
        .being("goblin", "prone")
        .d20(&[2])
        .play(shot)
        .modifiers(&[0])
        .noted("attack_roll.defense", "17");
    on("Fg")
        .being("goblin", "prone")
        .d20(&[2])
        .play(shot)
        .then("goblin: pass")
        .modifiers(&[0])
        .noted("attack_roll.defense", "15");
}

#[test]
fn the_slowed_have_speed_two() {
    fighter_is("slowed", "F......g").refuses("fighter: move D1", "within 2").refuses("run F1", "within 4");
}

#[test]
fn the_stunned_the_unconscious_and_the_petrified_take_no_actions() {
    for condition in ["stunned", "unconscious", "petrified"] {
        fighter_is(condition, "FR.g").asks("ranger: turn");
    }
}

#[test]
fn the_unconscious_are_helpless_and_prone_with_five_off_their_defenses() {
    on("Fg.o")
        .being("goblin", "unconscious")
        .d20(&[1])
        .play(SWING)
        .is("goblin", "helpless prone unconscious")
        .noted("attack_roll.defense", "10");
}

#[test]
fn one_who_wakes_is_still_prone() {
    on("Fg.o")
        .power("fighter", "sword", "condition = 'unconscious (save ends)'")
        .d20(&[10, 10])
        .play(SWING)
        .then("end")
        .is("goblin", "prone");
}

#[test]
fn the_petrified_resist_twenty_of_everything() {
    on("Fg.o")
        .being("goblin", "petrified")
        .power("fighter", "sword", "damage = 23")
        .d20(&[10])
        .play(SWING)
        .hp("goblin 27");
}

#[test]
fn the_weakened_deal_half() {
    on("Fg").being("fighter", "weakened").d20(&[10]).play(SWING).hp("goblin 27");
}
