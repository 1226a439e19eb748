//! A missed shot veers by a d8.

use crate::table::{Table, on};

const SHOOT: &str = "ranger: use bow on goblin";

fn missed(picture: &str, d8: &[u16]) -> Table {
    on(picture).rules("scatter").first("ranger").d20(&[2]).dice(8, d8)
}

#[test]
fn with_nobody_beside_the_target_no_die_is_rolled() {
    missed("R.g.o", &[]).play(SHOOT).rolled("ranger>goblin miss");
}

#[test]
fn the_attacker_is_no_neighbor() {
    missed("Rg", &[]).with("goblin", "power = []").play(SHOOT).rolled("ranger>goblin miss");
}

#[test]
fn one_is_behind_the_target_and_the_rest_go_clockwise() {
    for (face, square) in (1..).zip(["E2", "E3", "D3", "C3", "C2", "C1", "D1", "E1"]) {
        missed("..... R..go .....", &[face]).play(SHOOT).noted("scatter.to", square);
    }
}

#[test]
fn behind_is_the_compass_direction_nearest_to_the_ray() {
    missed("R.... ...go .....", &[1]).play(SHOOT).noted("scatter.to", "E2");
    missed("R.... ..go. .....", &[1]).play(SHOOT).noted("scatter.to", "D3");
}

#[test]
fn round_a_large_creature_a_side_is_its_first_middle_square_clockwise() {
    for (face, square) in (1..).zip(["G2", "G4", "F4", "D4", "D3", "D1", "E1", "G1"]) {
        missed("....... R...t.o ....... .......", &[face])
            .play("ranger: use bow on troll")
            .noted("scatter.to", square);
    }
}

#[test]
fn whoever_stands_there_is_hit_with_no_roll() {
    missed("R.gF", &[1])
        .with("fighter", "ac = 99")
        .power("ranger", "bow", "damage = '1d6'")
        .dice(6, &[3])
        .play(SHOOT)
        .rolled("ranger>goblin miss, scatter 1")
        .hp("fighter 27");
}

#[test]
fn it_kills_a_minion() {
    missed("R.go", &[1]).with("orc", "rank = 'minion'").play(SHOOT).hp("orc dead");
}

#[test]
fn without_line_an_empty_square_ends_the_shot() {
    missed("R.g.o ..k..", &[1]).play(SHOOT).rolled("ranger>goblin miss, scatter 1").hp("");
}

#[test]
fn with_line_it_goes_on_from_an_empty_square() {
    missed("..... R.g.o ..k..", &[7]).rules("line,scatter").d20(&[10]).play(SHOOT).hp("orc 23");
}

#[test]
fn anything_but_bare_ground_catches_the_shot() {
    for ground in ["#", ":", "~", "%", "^"] {
        missed(&format!("..{ground}.. R.g.o ..k.."), &[7])
            .rules("line,scatter")
            .play(SHOOT)
            .rolled("ranger>goblin miss, scatter 7");
    }
    missed("R.g.o ..k..", &[7]).rules("line,scatter").play(SHOOT).rolled("ranger>goblin miss, scatter 7");
}

#[test]
fn a_creature_in_rough_ground_is_still_hit() {
    missed("R.g: ...o", &[1]).with("orc", "at = 'D1'").play(SHOOT).hp("orc 23");
}

#[test]
fn every_miss_on_the_ray_scatters_in_turn() {
    missed("...... R.g.o. ..k.z.", &[7, 3])
        .rules("line,scatter")
        .d20(&[9])
        .play(SHOOT)
        .rolled("ranger>goblin miss, scatter 7, stray>orc miss, scatter 3")
        .hp("zombie 23");
}

#[test]
fn a_creature_that_was_passed_over_counts_as_an_empty_square() {
    missed("...... R.go.k ....z.", &[7, 5])
        .rules("line,scatter")
        .d20(&[9, 10])
        .play(SHOOT)
        .rolled("ranger>goblin miss, scatter 7, stray>orc miss, scatter 5, stray>kobold hit");
}

#[test]
fn a_neighbor_across_a_pinch_makes_the_roll_but_is_safe() {
    missed("R... .... ..g# ..#o", &[1])
        .play(SHOOT)
        .rolled("ranger>goblin miss, scatter 1")
        .noted("scatter.ends", "true")
        .hp("");
}

#[test]
fn a_swing_does_not_scatter() {
    missed("Rgo", &[]).play("ranger: use sword on goblin").rolled("ranger>goblin miss");
}
