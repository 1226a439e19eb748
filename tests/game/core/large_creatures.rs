//! Creatures that fill more than one square.

use crate::table::on;

#[test]
fn distance_runs_to_the_nearest_square() {
    on("t.. ... ..F").d20(&[10]).play("fighter: use sword on troll").hp("troll 24");
}

#[test]
fn a_large_creature_needs_room_for_all_its_squares() {
    on("t..... .....F")
        .first("troll")
        .start()
        .refuses("troll: move E1", "occupied")
        .refuses("move B2", "wall")
        .then("move D1")
        .at("troll", "D1");
}

#[test]
fn it_pays_for_the_worst_square_that_it_newly_enters() {
    on("t......F ..:.....")
        .first("troll")
        .with("troll", "speed = 3")
        .start()
        .refuses("troll: move D1", "no way")
        .then("move C1")
        .at("troll", "C1");
}

#[test]
fn it_squeezes_through_a_gap_at_half_speed() {
    on("t......F ..####..")
        .first("troll")
        .start()
        .refuses("troll: move C1", "wall")
        .refuses("squeeze E1", "within 3")
        .then("squeeze D1")
        .is("troll", "squeezing");
}

#[test]
fn while_it_squeezes_it_attacks_at_minus_five_and_grants_advantage() {
    on("t...F ..###")
        .first("troll")
        .d20(&[2, 2])
        .play("troll: squeeze D1; use claw on fighter; end; fighter: use sword on troll")
        .modifiers(&[-5, 2]);
}

#[test]
fn it_stops_squeezing_where_there_is_room() {
    on("t......F ..#.....").first("troll").play("troll: squeeze D1").is("troll", "").at("troll", "D1");
}

#[test]
fn a_creature_of_one_square_has_no_need_to_squeeze() {
    on("F..g").start().refuses("fighter: squeeze B1", "any gap");
}

#[test]
fn its_close_burst_grows_from_its_whole_space() {
    on("Ft..W ...R.")
        .first("troll")
        .power("troll", "stamp", "range = 'close burst 1', effect = ['3']")
        .play("troll: use stamp")
        .hp("fighter 27, ranger 27");
}

#[test]
fn an_area_strikes_it_once_however_much_of_it_is_inside() {
    let table =
        on("F...t. ......").power("fighter", "flare", "range = 'area burst 1 within 9', effect = ['3']");
    table.clone().play("fighter: use flare at E1").hp("troll 27");
    table.play("fighter: use flare at D1").hp("troll 27");
}
