//! Auras and zones.

use crate::table::{Table, on};

const DREAD: &str = "aura = [{ id = 'dread', size = 2, whom = 'enemies', grants = ['-2 attack'] }]";
const CAST: &str = "fighter: use cloud at E1";

#[track_caller]
fn shoots_at(table: Table, modifier: i64) {
    table.d20(&[2]).play("fighter: use bow on goblin").modifiers(&[modifier]);
}

/// Cast at E1, the zone covers D1 to F1.
fn cloud(picture: &str, zone: &str) -> Table {
    let keys = format!("range = 'area burst 1 within 9', effect = [{{ zone = {{ {zone} }} }}]");
    on(picture).power("fighter", "cloud", &keys)
}

#[test]
fn an_aura_covers_squares_within_its_size() {
    shoots_at(on("F.g").with("goblin", DREAD), -2);
    shoots_at(on("F..g").with("goblin", DREAD), 0);
}

#[test]
fn an_aura_needs_line_of_effect() {
    shoots_at(on("o#F..g").with("orc", DREAD), 0);
}

#[test]
fn an_aura_passes_over_those_that_it_is_not_for() {
    shoots_at(on("FR..g").with("ranger", DREAD), 0);
}

#[test]
fn like_penalties_from_two_auras_do_not_stack() {
    shoots_at(on("o.F.g").with("goblin", DREAD).with("orc", DREAD), -2);
}

#[test]
fn an_aura_ends_with_its_owner() {
    on("oF..g")
        .with("orc", DREAD)
        .with("orc", "hp = 1")
        .d20(&[12, 2])
        .play("fighter: use sword on orc; action-point; use bow on goblin")
        .modifiers(&[-2, 0]);
}

#[test]
fn a_harmful_aura_strikes_those_who_start_a_turn_in_it() {
    on("F..g")
        .with("goblin", "aura = [{ id = 'heat', size = 1, whom = 'enemies', do = ['3 fire'] }]")
        .play("fighter: move C1")
        .hp("")
        .until("fighter")
        .hp("fighter 27");
}

#[test]
fn a_zone_strikes_once_a_turn_whoever_enters_it() {
    cloud("F......g", "lasts = 'whole fight', do = ['3']")
        .play(CAST)
        .then("end; goblin: move C1")
        .hp("goblin 27");
}

#[test]
fn a_zone_strikes_whoever_starts_a_turn_in_it() {
    cloud("F...g", "lasts = 'whole fight', do = ['3']")
        .play(CAST)
        .hp("")
        .then("end; goblin: move D1")
        .hp("goblin 27");
}

#[test]
fn a_zone_for_enemies_spares_its_makers_side() {
    cloud("F...R..g", "lasts = 'whole fight', whom = 'enemies', do = ['3']")
        .play(CAST)
        .until("goblin")
        .hp("")
        .then("move F1")
        .hp("goblin 27");
}

#[test]
fn a_zone_changes_the_ground_for_as_long_as_it_lasts() {
    cloud("F......g", "lasts = \"until start of user's next turn\", terrain = 'difficult'")
        .play(CAST)
        .until("goblin")
        .refuses("move D1", "no way")
        .until("goblin")
        .then("move B1")
        .at("goblin", "B1");
}

#[test]
fn a_zone_of_fog_conceals() {
    cloud("F...g", "lasts = 'whole fight', terrain = 'heavily-obscured'")
        .d20(&[2])
        .play(CAST)
        .then("action-point; use bow on goblin")
        .modifiers(&[-5]);
}

#[test]
fn a_sustained_zone_fades_once_it_is_let_go() {
    cloud("F...g", "lasts = 'sustain minor', do = ['3']")
        .play(CAST)
        .until("fighter")
        .then("sustain")
        .until("fighter")
        .hp("goblin 24")
        .until("fighter")
        .hp("goblin 24");
}

#[test]
fn an_aura_is_off_while_its_owner_is_unconscious() {
    let table = on("RFg")
        .first("fighter")
        .with("ranger", "aura = [{ id = 'banner', size = 2, grants = ['+1 attack'] }]");
    table.clone().d20(&[2]).play("fighter: use sword on goblin").modifiers(&[1]);
    table.with("ranger", "wounds = 30").d20(&[2]).play("fighter: use sword on goblin").modifiers(&[0]);
}

#[test]
fn of_several_auras_penalties_only_the_worst_counts() {
    on("oFg")
        .with("goblin", "aura = [{ id = 'dread', size = 2, grants = ['-2 attack'] }]")
        .with("orc", "aura = [{ id = 'stench', size = 2, grants = ['-3 power penalty to attack'] }]")
        .d20(&[2])
        .play("fighter: use sword on goblin")
        .modifiers(&[-3]);
}

#[test]
fn a_zone_ends_when_its_maker_dies() {
    on("Fg.o")
        .first("goblin")
        .with("goblin", "hp = 6")
        .power(
            "goblin",
            "mire",
            "range = 'close burst 1', effect = [{ zone = { lasts = 'whole fight', do = ['slowed'] } }]",
        )
        .d20(&[10])
        .play("goblin: use mire; end; fighter: use sword on goblin")
        .noted("died.creature", "goblin")
        .noted("zone_ended.event", "zone_ended");
}
