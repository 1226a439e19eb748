//! Hindering terrain and flying.

use crate::table::on;

#[test]
fn hindering_terrain_hurts_once_a_turn_however_much_of_it_is_crossed() {
    on("F^^.^..g").play("fighter: move D1; move F1").hp("fighter 25");
}

#[test]
fn it_hurts_whoever_starts_a_turn_in_it() {
    on("F^^..g").play("fighter: move B1").until("fighter").hp("fighter 20").then("move D1").hp("fighter 20");
}

#[test]
fn the_map_may_say_what_it_deals() {
    on("F^.g")
        .file("hazard = '1d6 fire'")
        .with("fighter", "resist = { fire = 1 }")
        .dice(6, &[4])
        .play("fighter: move B1")
        .hp("fighter 27");
}

#[test]
fn of_two_paths_as_short_a_move_takes_the_safe_one() {
    on("F^..g .....").play("fighter: move C1").hp("");
}

#[test]
fn a_flier_ignores_difficult_and_hindering_terrain() {
    on("F:::^^^.g").with("fighter", "flies = true").play("fighter: move G1").until("fighter").hp("");
}
