//! A miss that comes of not seeing always strays.

use crate::table::{Table, on};

const SWING: &str = "fighter: use sword on goblin";

fn foggy() -> Table {
    on("oF~ ..g").with("goblin", "at = 'C1'").rules("flail")
}

#[test]
fn a_miss_in_plain_sight_does_not_stray() {
    on("oFg").rules("flail").d20(&[9]).play(SWING).rolled("fighter>goblin miss");
}

#[test]
fn any_miss_of_a_blinded_attacker_sweeps_and_the_stray_takes_no_penalty() {
    on("oFg")
        .rules("flail")
        .being("fighter", "blinded")
        .d20(&[1, 10])
        .play(SWING)
        .modifiers(&[-5, 0])
        .hp("orc 24");
}

#[test]
fn a_miss_is_blind_only_if_it_would_have_hit_but_for_concealment() {
    foggy().d20(&[10, 10]).play(SWING).hp("orc 24");
    foggy().d20(&[9]).play(SWING).rolled("fighter>goblin miss");
}

#[test]
fn a_natural_one_is_not_the_fault_of_the_fog() {
    foggy().with("goblin", "ac = 5").d20(&[1]).play(SWING).rolled("fighter>goblin miss");
}

#[test]
fn cover_does_not_make_a_miss_blind() {
    on("F.k.g.o").rules("flail").d20(&[10]).play("fighter: use bow on goblin").rolled("fighter>goblin miss");
}

#[test]
fn a_blind_miss_sweeps_despite_combat_advantage() {
    foggy().rules("sweep,flail").being("goblin", "dazed").d20(&[9, 10]).play(SWING).hp("orc 24");
}

#[test]
fn a_blind_sweep_never_stops_on_a_hit() {
    on(".g. kFo")
        .rules("sweep,flail")
        .options("sweep_stops_on_hit = true")
        .being("goblin", "invisible")
        .d20(&[14, 10, 10])
        .play(SWING)
        .then("clockwise")
        .hp("kobold 24, orc 24");
}

#[test]
fn a_blind_shot_flies_on_as_if_line_were_on() {
    on("F.g.o")
        .rules("flail")
        .being("goblin", "hidden")
        .d20(&[14, 10])
        .play("fighter: use bow on goblin")
        .hp("orc 23");
}

#[test]
fn a_defense_that_only_the_fog_won_makes_a_blind_miss() {
    let table = on("og~ ..F").with("fighter", "at = 'C1'").rules("flail,player-rolls").first("goblin");
    let steps = "goblin: use claw on fighter; fighter: defend ac";
    table.clone().d20(&[9, 10]).play(steps).rolled("fighter evaded, stray>orc hit");
    table.d20(&[10]).play(steps).rolled("fighter evaded");
}
