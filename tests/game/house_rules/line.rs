//! A missed shot flies on.

use crate::table::{Table, on};

const SHOOT: &str = "ranger: use bow on goblin";

fn line(picture: &str) -> Table {
    on(picture).rules("line").first("ranger")
}

#[test]
fn without_the_switch_a_miss_goes_nowhere() {
    on("R.go").d20(&[9]).play(SHOOT).rolled("ranger>goblin miss").hp("");
}

#[test]
fn a_hit_goes_no_farther() {
    line("R.go").d20(&[10]).play(SHOOT).rolled("ranger>goblin hit").hp("goblin 23");
}

#[test]
fn the_arrow_tries_each_creature_behind_until_it_hits_one() {
    line("R.g.oFk")
        .d20(&[9, 9, 10])
        .play(SHOOT)
        .rolled("ranger>goblin miss, stray>orc miss, stray>fighter hit")
        .hp("fighter 23");
}

#[test]
fn a_wall_stops_the_arrow() {
    line("R.g#o").d20(&[9]).play(SHOOT).rolled("ranger>goblin miss").noted("shot_landed.end", "wall");
}

#[test]
fn a_pinch_stops_the_arrow_but_one_corner_does_not() {
    line("R... .... ..g# ..#o").d20(&[9]).play(SHOOT).rolled("ranger>goblin miss");
    line("R... .... ..g# ...o").d20(&[9, 10]).play(SHOOT).hp("orc 23");
}

#[test]
fn other_terrain_does_not_stop_it() {
    line("R.g:~%^o").d20(&[9, 10]).play(SHOOT).hp("orc 23");
}

#[test]
fn it_falls_at_the_longest_range_and_takes_the_long_range_penalty_before_that() {
    line("R.g.ok")
        .power("ranger", "bow", "range = 'ranged 2/4'")
        .d20(&[9, 11])
        .play(SHOOT)
        .rolled("ranger>goblin miss, stray>orc miss")
        .modifiers(&[0, -2]);
}

#[test]
fn touching_a_corner_is_not_crossing() {
    line("R... .... ..go ..k.").d20(&[9]).play(SHOOT).rolled("ranger>goblin miss");
}

#[test]
fn an_oblique_ray_visits_every_square_that_it_cuts() {
    line("R.... ..go. ...kz")
        .d20(&[2, 2, 2, 2])
        .play(SHOOT)
        .noted("attack_roll.target", "goblin, orc, kobold, zombie");
}

#[test]
fn a_ray_along_a_grid_line_runs_just_below_it() {
    on("t..R..g ......o")
        .with("ranger", "size = 'large'")
        .rules("line")
        .first("troll")
        .d20(&[9, 10])
        .play("troll: use bow on ranger")
        .hp("orc 23");
}

#[test]
fn a_large_creature_on_the_ray_is_rolled_against_once() {
    line("R.gt.o ......").d20(&[9, 9, 9]).play(SHOOT).noted("attack_roll.target", "goblin, troll, orc");
}

#[test]
fn a_wall_that_the_ray_clips_before_the_target_does_not_matter() {
    line("R#... ..g.. ....o").d20(&[2, 10]).play(SHOOT).hp("orc 23");
}

#[test]
fn combat_advantage_does_not_hold_an_arrow_back() {
    line("R.go").being("goblin", "dazed").d20(&[7, 10]).play(SHOOT).modifiers(&[2, 0]).hp("orc 23");
}

#[test]
fn those_in_front_of_the_target_are_safe() {
    line("RF.g").d20(&[9]).play(SHOOT).rolled("ranger>goblin miss");
}

#[test]
fn by_option_those_in_front_are_tried_first() {
    let table = line("RFC.go").options("line_before_target = true");
    table.clone().d20(&[10]).play(SHOOT).hp("goblin 23");
    table.clone().d20(&[9, 10]).play(SHOOT).hp("fighter 23");
    table.d20(&[9, 9, 9, 9]).play(SHOOT).noted("attack_roll.target", "goblin, fighter, cleric, orc");
}

#[test]
fn by_option_each_miss_in_front_scatters_before_the_target_does() {
    on("R.F..g ..C..o")
        .rules("line,scatter")
        .options("line_before_target = true")
        .first("ranger")
        .d20(&[9, 9])
        .dice(8, &[1, 3])
        .play(SHOOT)
        .rolled("ranger>goblin miss, stray>fighter miss, scatter 1, scatter 3")
        .hp("orc 23");
}

#[test]
fn a_monsters_spell_flies_on_too() {
    line("g.R.o").first("goblin").d20(&[9, 10]).play("goblin: use bolt on ranger").hp("orc 22");
}

#[test]
fn a_swing_does_not_fly_on() {
    line("Rgo").d20(&[9]).play("ranger: use sword on goblin").rolled("ranger>goblin miss");
}
