//! Ongoing damage, regeneration, and the saves that end an effect.

use crate::table::{Game, Table, on};

/// The fighter does these to the goblin with no roll, and the goblin's turn starts.
fn suffers(table: Table, effects: &str) -> Game {
    let mut game =
        table.power("fighter", "curse", &format!("range = 'melee 1', effect = [{effects}]")).start();
    game.then("fighter: use curse on goblin; end");
    game
}

#[test]
fn ongoing_damage_comes_as_each_turn_starts_until_a_save_of_ten_ends_it() {
    suffers(on("Fg").d20(&[9, 10]), "'ongoing 5'")
        .hp("goblin 25")
        .until("goblin")
        .hp("goblin 20")
        .until("goblin")
        .hp("goblin 20");
}

#[test]
fn ongoing_damage_of_two_types_is_taken_twice_and_saved_against_twice() {
    suffers(on("Fg").d20(&[9, 9]), "'ongoing 5', 'ongoing 5 lightning'")
        .hp("goblin 20")
        .then("goblin: end")
        .noted("save.saved", "false, false");
}

#[test]
fn of_one_type_only_the_highest_is_kept() {
    for effects in ["'ongoing 5', 'ongoing 10'", "'ongoing 10', 'ongoing 5'"] {
        suffers(on("Fg").d20(&[9]), effects).hp("goblin 20").then("goblin: end").noted("save.saved", "false");
    }
}

#[test]
fn ongoing_damage_meets_resistance_and_ignores_its_makers_weakness() {
    suffers(
        on("Fg").being("fighter", "weakened").with("goblin", "resist = { fire = 2 }"),
        "'ongoing 8 fire'",
    )
    .hp("goblin 24");
}

#[test]
fn a_creature_that_it_kills_has_no_turn_and_no_save() {
    suffers(on("Fg.o"), "'ongoing 30'").hp("goblin dead").asks("orc: turn");
}

#[test]
fn dazed_twice_is_one_effect_and_one_save() {
    suffers(on("Fg").d20(&[10]), "'dazed (save ends)', 'dazed (save ends)'")
        .then("goblin: end")
        .is("goblin", "");
}

#[test]
fn the_same_effect_from_two_creatures_is_still_one() {
    let daze = "range = 'melee 1', effect = ['dazed (save ends)']";
    on("FgR")
        .power("fighter", "daze", daze)
        .power("ranger", "daze", daze)
        .d20(&[10])
        .play("fighter: use daze on goblin; end; ranger: use daze on goblin; end; goblin: end")
        .is("goblin", "");
}

#[test]
fn saves_go_in_the_order_that_the_effects_were_gained() {
    suffers(on("Fg").d20(&[10, 9]), "'weakened (save ends)', 'dazed (save ends)'")
        .then("goblin: end")
        .is("goblin", "dazed");
}

#[test]
fn a_save_ends_only_its_own_effect() {
    suffers(on("Fg").d20(&[10]), "\"slowed (until end of user's next turn)\", 'slowed (save ends)'")
        .then("goblin: end")
        .is("goblin", "slowed")
        .then("fighter: end")
        .is("goblin", "");
}

#[test]
fn saves_come_before_what_expires_with_the_turn() {
    suffers(on("Fg").d20(&[11]), "\"-2 saves (until end of target's next turn)\", 'slowed (save ends)'")
        .then("goblin: end")
        .is("goblin", "slowed");
}

#[test]
fn regeneration_follows_ongoing_damage_and_stops_at_the_maximum() {
    suffers(on("Fg").with("goblin", "regeneration = 5"), "'ongoing 3'").noted("healed.amount", "3").hp("");
}

#[test]
fn of_two_regenerations_the_higher_counts() {
    suffers(on("Fg").with("goblin", "regeneration = 2, wounds = 20"), "'regeneration 5'").hp("goblin 15");
}

#[test]
fn the_dying_do_not_regenerate() {
    on("FR.g").with("fighter", "regeneration = 5, wounds = 30").d20(&[10]).start().hp("");
}

#[test]
fn save_ends_both_takes_one_save() {
    let table =
        on("Fg").power("fighter", "sword", "hit = ['slowed (save ends both)', 'weakened (save ends both)']");
    for (face, left) in [(9, "slowed weakened"), (10, "")] {
        table
            .clone()
            .d20(&[10, face])
            .play("fighter: use sword on goblin; end; goblin: end")
            .noted("save.against", "slowed and weakened")
            .is("goblin", left);
    }
}
