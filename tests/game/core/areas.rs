//! Bursts and blasts.

use crate::table::{Table, on};

fn with_flare(picture: &str, range: &str) -> Table {
    on(picture).attack("fighter", "flare", &format!("range = '{range}', damage = '1d8'"))
}

#[test]
fn a_close_burst_strikes_friend_and_foe_and_spares_its_user() {
    with_flare("gFRo", "close burst 1")
        .d20(&[10, 10])
        .dice(8, &[3])
        .play("fighter: use flare")
        .hp("goblin 27, ranger 27");
}

#[test]
fn an_area_burst_does_not_spare_its_user() {
    with_flare("F.go", "area burst 1 within 5")
        .d20(&[10, 10])
        .dice(8, &[3])
        .play("fighter: use flare at B1")
        .hp("fighter 27, goblin 27");
}

#[test]
fn a_blast_is_a_square_that_touches_its_user_if_only_at_a_corner() {
    with_flare("Fk.. .... ..go", "close blast 2")
        .d20(&[10])
        .dice(8, &[3])
        .start()
        .refuses("fighter: use flare at C2", "must touch")
        .refuses("use flare at A1", "must touch")
        .then("use flare at B2")
        .hp("goblin 27");
}

#[test]
fn an_area_needs_range_and_a_line_to_its_origin() {
    with_flare("....F#.g", "area burst 1 within 3")
        .start()
        .refuses("fighter: use flare at A1", "out of range")
        .refuses("use flare at G1", "a wall is in the way");
}

#[test]
fn a_wall_shields_whoever_the_origin_has_no_line_to() {
    with_flare("F..o.#g", "area burst 2 within 5")
        .d20(&[2])
        .play("fighter: use flare at E1")
        .rolled("fighter>orc miss");
}

#[test]
fn a_power_may_pick_out_enemies() {
    with_flare("gFR", "close burst 1")
        .power("fighter", "flare", "whom = 'enemies'")
        .d20(&[2])
        .play("fighter: use flare")
        .rolled("fighter>goblin miss");
}

#[test]
fn targets_are_rolled_against_in_reading_order() {
    with_flare(".k. oFg", "close burst 1")
        .first("fighter goblin orc")
        .d20(&[2, 2, 2])
        .play("fighter: use flare")
        .noted("attack_roll.target", "kobold, orc, goblin");
}

#[test]
fn damage_is_rolled_once_for_hits_and_misses_alike_and_a_crit_is_apart() {
    with_flare(".k. oFg", "close burst 1")
        .power("fighter", "flare", "half_on_miss = true")
        .d20(&[20, 9, 10])
        .dice(8, &[5])
        .play("fighter: use flare")
        .hp("goblin 25, kobold 22, orc 28");
}

#[test]
fn a_burst_that_only_misses_or_crits_rolls_no_damage() {
    with_flare("oFg", "close burst 1").d20(&[20, 9]).play("fighter: use flare").hp("orc 22");
}
