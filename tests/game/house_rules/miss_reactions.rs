//! A hero's miss sets off the monster's reaction.

use crate::table::{Table, on};

const SWING: &str = "fighter: use sword on orc";
const BANDS: &str =
    "miss_reaction = [{ margin = 0, damage = '3' }, { margin = 5, damage = '8', condition = 'prone' }]";

fn table(picture: &str) -> Table {
    on(picture).rules("miss-reactions")
}

#[test]
fn the_default_is_the_damage_of_the_melee_basic_attack_without_riders() {
    table("Fo")
        .power("orc", "claw", "damage = '1d6+1', condition = 'dazed'")
        .d20(&[9])
        .dice(6, &[4])
        .play(SWING)
        .rolled("fighter>orc miss")
        .hp("fighter 25")
        .is("fighter", "");
}

#[test]
fn damage_that_hangs_on_a_test_is_part_of_the_default() {
    table("Fo")
        .with("orc", "power = []")
        .attack("orc", "claw", "basic = true, hit = [{ if = 'bloodied', do = ['9'], else = ['2', 'prone'] }]")
        .d20(&[9])
        .play(SWING)
        .hp("fighter 28")
        .is("fighter", "");
}

#[test]
fn with_no_such_attack_it_is_eight_plus_the_level() {
    table("Fo").with("orc", "level = 3, power = []").d20(&[9]).play(SWING).hp("fighter 19");
}

#[test]
fn the_margin_picks_the_band() {
    table("Fo").with("orc", BANDS).d20(&[6]).play(SWING).hp("fighter 27").is("fighter", "");
    table("Fo").with("orc", BANDS).d20(&[5]).play(SWING).hp("fighter 22").is("fighter", "prone");
}

#[test]
fn a_natural_one_takes_the_worst_band() {
    table("Fo").with("orc", BANDS).with("orc", "ac = 2").d20(&[1]).play(SWING).hp("fighter 22");
}

#[test]
fn a_hit_and_a_monsters_miss_set_off_nothing() {
    table("Fo").d20(&[10, 2]).play(SWING).then("end; orc: use claw on fighter").hp("orc 24");
}

#[test]
fn the_monster_must_threaten_the_hero() {
    let shoot = "fighter: use bow on orc";
    table("F.o").d20(&[2]).play(shoot).hp("");
    table("F.o").power("orc", "claw", "range = 'melee 2'").d20(&[2]).play(shoot).hp("fighter 26");
    for condition in ["dazed", "stunned", "blinded"] {
        table("Fo").being("orc", condition).d20(&[2]).play(SWING).hp("");
    }
}

#[test]
fn it_costs_no_action_and_has_no_limit() {
    table("..Fo")
        .d20(&[2, 2])
        .play("fighter: use sword on orc; action-point; use sword on orc; move A1")
        .hp("fighter 22")
        .asks("orc: opportunity-attack");
}

#[test]
fn each_monster_missed_reacts_in_initiative_order() {
    table("gFo")
        .first("fighter orc")
        .attack("fighter", "whirl", "range = 'close burst 1', damage = 3")
        .d20(&[2, 2])
        .play("fighter: use whirl")
        .noted("miss_reaction.monster", "orc, goblin");
}

#[test]
fn a_monster_that_the_miss_line_kills_does_not_react() {
    table("Fo.g")
        .with("orc", "hp = 3")
        .power("fighter", "sword", "half_on_miss = true")
        .d20(&[2])
        .play(SWING)
        .hp("orc dead");
}

#[test]
fn no_reaction_fires_at_the_dead() {
    table("gFo.C")
        .with("fighter", "hp = 2")
        .attack("fighter", "whirl", "range = 'close burst 1', damage = 3")
        .d20(&[2, 2])
        .play("fighter: use whirl")
        .noted("miss_reaction.monster", "goblin")
        .hp("fighter dead")
        .asks("cleric: turn");
}

#[test]
fn being_weakened_does_not_halve_it() {
    table("Fo").being("orc", "weakened").d20(&[2]).play(SWING).hp("fighter 26");
}

#[test]
fn the_chain_ends_with_the_reaction() {
    table("Fo")
        .rules("openings,miss-reactions")
        .first("orc")
        .d20(&[2, 2])
        .play("orc: use claw on fighter; fighter: use sword on orc")
        .hp("fighter 26")
        .asks("orc: turn");
}

#[test]
fn a_hidden_hero_is_punished_and_the_odds_say_so() {
    let mut game = table("Fo").being("fighter", "hidden").d20(&[2]).start();
    let chance: f64 = game.odds(SWING).omens().map(|omen| omen.1).sum();
    assert!((chance - 0.35).abs() < 1e-9, "{chance}");
    game.then(SWING).hp("fighter 26");
}
