//! Pushes, pulls, slides and teleports.

use crate::table::{Game, Table, on};

/// The fighter does this to the goblin, with no roll.
fn force(table: Table, effect: &str) -> Game {
    table
        .power("fighter", "force", &format!("range = 'melee 5', effect = ['{effect}']"))
        .play("fighter: use force on goblin")
}

fn blinking(picture: &str) -> Table {
    on(picture).power("fighter", "blink", "range = 'personal', action = 'move', effect = ['teleport 3']")
}

#[test]
fn a_push_from_b2_takes_c2_first_to_d1_d2_or_d3() {
    let push = || force(on("..... .Fg.. ....."), "push 1");
    for square in ["D1", "D2", "D3"] {
        push().then(&format!("move {square}")).at("goblin", square);
    }
    for square in ["B1", "C1", "C3", "B3"] {
        push().refuses(&format!("move {square}"), "no way");
    }
}

#[test]
fn each_step_of_a_pull_is_nearer() {
    force(on("F..g. ....."), "pull 2").refuses("move D2", "no way").then("move B1").at("goblin", "B1");
}

#[test]
fn a_slide_goes_any_way() {
    force(on("Fg. ..."), "slide 1").then("move B2").at("goblin", "B2");
}

#[test]
fn the_distance_is_a_limit_and_need_not_be_used() {
    force(on("Fg...."), "push 2").refuses("move E1", "within 2").then("move C1").at("goblin", "C1");
    force(on("Fg...."), "push 2").then("pass").at("goblin", "B1");
}

#[test]
fn forced_movement_ignores_difficult_terrain_and_provokes_nothing() {
    force(on("Fg::"), "push 2").then("move D1").at("goblin", "D1").asks("fighter: turn");
    force(on("Fg.. .R.."), "push 2").then("move D1").asks("fighter: turn");
}

#[test]
fn nobody_is_forced_into_a_wall_through_a_pinch_or_through_another_creature() {
    for picture in ["Fg#.", "Fgo.", "FgR.", "F.# .g# .#."] {
        force(on(picture), "push 2").asks("fighter: turn").never("step");
    }
}

#[test]
fn the_immobilized_can_be_forced_and_the_restrained_cannot() {
    force(on("Fg.").being("goblin", "immobilized"), "push 1").then("move C1").at("goblin", "C1");
    force(on("Fg.").being("goblin", "restrained"), "push 1").asks("fighter: turn");
}

#[test]
fn a_save_against_a_hazard_leaves_the_victim_prone_in_the_last_safe_square() {
    force(on("Fg.^.").d20(&[10]), "push 3").then("move E1").at("goblin", "C1").is("goblin", "prone").hp("");
}

#[test]
fn a_failed_save_ends_the_push_in_the_hazard() {
    force(on("Fg.^.").d20(&[9]), "push 3")
        .then("move E1")
        .at("goblin", "D1")
        .is("goblin", "")
        .hp("goblin 25");
}

#[test]
fn a_teleport_crosses_enemies_and_bad_ground_and_provokes_nothing() {
    blinking("Fg^..")
        .play("fighter: use blink")
        .refuses("move E1", "too far")
        .refuses("move B1", "occupied")
        .then("move D1")
        .asks("fighter: turn")
        .at("fighter", "D1")
        .hp("");
}

#[test]
fn a_teleport_needs_a_line_to_where_it_ends() {
    blinking(".F#.g").play("fighter: use blink").refuses("move D1", "a wall is in the way");
}

#[test]
fn the_immobilized_can_teleport() {
    blinking("F...g").being("fighter", "immobilized").play("fighter: use blink; move C1").at("fighter", "C1");
}

#[test]
fn only_a_power_teleports() {
    on("F...g").start().refuses("fighter: teleport B1", "only a power");
}

#[test]
fn nobody_is_forced_into_a_square_to_which_the_forcer_has_no_line() {
    on(".g. F#. ...")
        .power("fighter", "sword", "hit = ['slide 3']")
        .d20(&[10])
        .play("fighter: use sword on goblin")
        .refuses("move C2", "no way")
        .then("move C1");
}
