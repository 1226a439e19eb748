//! An attack that a hero does not see coming bypasses hit points.

use crate::table::{Table, on};

const CLAW: &str = "orc: use claw on fighter";
const DOWN: &str = "dying helpless prone unconscious";

fn ambush(picture: &str) -> Table {
    on(picture).rules("unseen").first("orc").being("orc", "hidden").power("orc", "claw", "damage = '1d8'")
}

#[test]
fn a_hit_from_hiding_drops_the_hero_and_rolls_no_damage() {
    ambush("Fo.C").d20(&[8]).play(CLAW).hp("fighter 0").is("fighter", DOWN).is("orc", "");
}

#[test]
fn a_miss_is_the_heros_escape() {
    ambush("Fo").d20(&[7]).play(CLAW).hp("").is("orc", "");
}

#[test]
fn a_surprised_hero_is_unaware_too() {
    on("Fo.C")
        .rules("unseen")
        .first("orc")
        .being("fighter", "surprised")
        .d20(&[8])
        .play(CLAW)
        .hp("fighter 0");
}

#[test]
fn being_blinded_or_facing_the_invisible_is_not_being_unaware() {
    ambush("Fo")
        .being("orc", "invisible")
        .being("fighter", "blinded")
        .d20(&[10])
        .dice(8, &[3])
        .play(CLAW)
        .hp("fighter 27");
}

#[test]
fn a_named_wound_takes_the_place_of_the_fall() {
    ambush("Fo")
        .power("orc", "claw", "condition = 'dazed', wound = { name = 'hamstrung', do = ['slowed'] }")
        .d20(&[8])
        .play(CLAW)
        .hp("")
        .is("fighter", "dazed slowed")
        .noted("wound.wound", "hamstrung");
}

#[test]
fn it_leaves_temporary_hit_points_and_never_raises_the_dying() {
    ambush("Fo.C").with("fighter", "temp_hp = 5").d20(&[8]).play(CLAW).shows("fighter", "temp_hp", "5");
    ambush("Fo.C").with("fighter", "wounds = 33").d20(&[8]).play(CLAW).hp("");
}

#[test]
fn every_target_and_every_stray_of_the_attack_is_unseen() {
    ambush("FoC.R")
        .rules("unseen,line")
        .power("orc", "claw", "targets = 2")
        .d20(&[8, 8])
        .play("orc: use claw on fighter, cleric")
        .hp("cleric 0, fighter 0");
    ambush("o.F.C").rules("unseen,line").d20(&[2, 8]).play("orc: use bow on fighter").hp("cleric 0");
}

#[test]
fn a_stray_on_a_monster_is_ordinary() {
    ambush("o.F.g").rules("unseen,line").d20(&[2, 8]).play("orc: use bow on fighter").hp("goblin 23");
}

#[test]
fn only_the_first_attack_is_unseen() {
    ambush("Fo")
        .with("orc", "rank = 'elite'")
        .d20(&[2, 10])
        .dice(8, &[3])
        .play("orc: use claw on fighter; action-point; use claw on fighter")
        .hp("fighter 27");
}

#[test]
fn it_is_neither_announced_nor_answered() {
    let mut game = ambush("Fo.C").rules("unseen,player-rolls").d20(&[8]).play(CLAW);
    game.rolled("orc>fighter hit").never("telegraph");
    assert!(game.fight.log().all(|line| !line.contains("uses")));
}

#[test]
fn a_hidden_hero_deals_ordinary_damage() {
    on("Fo")
        .rules("unseen")
        .being("fighter", "hidden")
        .d20(&[8])
        .play("fighter: use sword on orc")
        .hp("orc 24");
}
