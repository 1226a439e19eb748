//! Walking, shifting, running and crawling.

use crate::table::on;

#[test]
fn a_walk_goes_as_far_as_the_speed_and_a_diagonal_costs_one() {
    on("F...g ..... ..... .....")
        .with("fighter", "speed = 3")
        .start()
        .refuses("fighter: move E4", "within 3 squares")
        .then("move D4")
        .at("fighter", "D4");
}

#[test]
fn speed_five_enters_two_difficult_squares_in_one_walk_and_five_in_two() {
    on("F::::::.g")
        .with("fighter", "speed = 5")
        .start()
        .refuses("fighter: move D1", "no way")
        .then("move C1")
        .refuses("move G1", "no way")
        .then("move F1")
        .at("fighter", "F1");
}

#[test]
fn walks_with_another_action_between_them_do_not_pool() {
    on("F::::::.g")
        .with("fighter", "speed = 5")
        .power("fighter", "focus", "range = 'personal', action = 'minor', effect = ['temporary 1']")
        .play("fighter: move C1; use focus")
        .refuses("move F1", "no way");
}

#[test]
fn no_diagonal_step_passes_the_corner_of_a_wall() {
    on("F#.g ....")
        .start()
        .refuses("fighter: shift B2", "no way")
        .then("move B2")
        .noted("step.gait", "walk, walk");
}

#[test]
fn a_move_passes_through_an_ally_but_does_not_end_there() {
    on("FR..g").start().refuses("fighter: move B1", "occupied").then("move C1").at("fighter", "C1");
}

#[test]
fn an_enemy_bars_the_way_unless_it_is_helpless() {
    on("Fg..o").start().refuses("fighter: move C1", "no way");
    on("Fg..o").being("goblin", "unconscious").play("fighter: move C1").at("fighter", "C1");
}

#[test]
fn the_dead_leave_the_board() {
    on("Fg..o")
        .with("goblin", "hp = 6")
        .d20(&[10])
        .play("fighter: use sword on goblin; move B1")
        .at("fighter", "B1");
}

#[test]
fn a_shift_is_one_square_and_provokes_nothing() {
    on("gF..").start().refuses("fighter: shift D1", "within 1 square").then("shift C1").asks("fighter: turn");
}

#[test]
fn a_shift_is_too_short_for_difficult_terrain() {
    on("gF:").start().refuses("fighter: shift C1", "no way");
}

#[test]
fn a_run_goes_two_squares_farther() {
    on("F..........g").start().refuses("fighter: run J1", "within 8").then("run I1").at("fighter", "I1");
}

#[test]
fn a_runner_attacks_at_minus_five_and_grants_advantage_until_its_next_turn() {
    on("F..g")
        .d20(&[2, 2, 2])
        .play("fighter: run C1; use sword on goblin; end; goblin: use claw on fighter")
        .until("fighter")
        .then("use sword on goblin")
        .modifiers(&[-5, 2, 0]);
}

#[test]
fn a_move_while_prone_is_a_crawl_at_half_speed() {
    on("F.....g")
        .being("fighter", "prone")
        .start()
        .refuses("fighter: move E1", "within 3")
        .refuses("shift B1", "crawl or stand")
        .refuses("run B1", "crawl or stand")
        .then("move D1")
        .noted("move.gait", "crawl")
        .is("fighter", "prone");
}

#[test]
fn standing_up_is_a_move_action() {
    on("F..g")
        .being("fighter", "prone")
        .play("fighter: stand; total-defense")
        .is("fighter", "")
        .refuses("move B1", "no move action");
}

#[test]
fn slowed_does_not_shorten_a_move_whose_length_a_power_states() {
    on("F....g")
        .being("fighter", "slowed")
        .power("fighter", "tumble", "range = 'personal', effect = ['shift 3']")
        .play("fighter: use tumble; move D1")
        .at("fighter", "D1");
}

#[test]
fn a_teleport_needs_sight_of_where_it_ends() {
    let table = on("F.%..g").power("fighter", "blink", "range = 'personal', effect = ['teleport 4']");
    table.clone().play("fighter: use blink").refuses("move C1", "cannot see").then("move D1");
    table.being("fighter", "blinded").play("fighter: use blink").asks("fighter: turn");
}
