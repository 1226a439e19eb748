//! The standard actions that everyone has: total defense, second wind, aid, bull rush and coup de grace.

use crate::table::on;

#[test]
fn total_defense_is_two_to_every_defense_until_the_next_turn_starts() {
    on("Fg")
        .power("goblin", "claw", "attack = '+5 vs Will'")
        .d20(&[11, 11])
        .play("fighter: total-defense; end; goblin: use claw on fighter")
        .until("goblin")
        .then("use claw on fighter")
        .noted("attack_roll.defense", "17, 15");
}

#[test]
fn second_wind_is_a_surge_and_two_to_defenses_once_a_fight() {
    on("Fg")
        .with("fighter", "wounds = 20")
        .d20(&[11])
        .play("fighter: second-wind; end; goblin: use claw on fighter")
        .noted("attack_roll.defense", "17")
        .hp("fighter 17")
        .until("fighter")
        .refuses("second-wind", "used up");
}

#[test]
fn a_monster_has_no_second_wind() {
    on("Fg").first("goblin").start().refuses("goblin: second-wind", "unknown order `second-wind`");
}

#[test]
fn aid_adds_two_to_the_allys_next_attack_on_that_enemy_alone() {
    on("Fg..R ....# o....")
        .d20(&[2, 2, 2])
        .power("ranger", "bow", "action = 'minor'")
        .play("fighter: use aid-attack on ranger, goblin; end")
        .then("ranger: use bow on orc; use bow on goblin; use bow on goblin")
        .modifiers(&[0, 2, 0]);
}

#[test]
fn aid_adds_two_to_the_allys_defense_against_one_attack_of_that_enemy() {
    on("Fg. oR.")
        .power("goblin", "claw", "action = 'minor'")
        .first("fighter orc")
        .d20(&[2, 2, 2])
        .play("fighter: use aid-defense on ranger, goblin; end; orc: use claw on ranger")
        .until("goblin")
        .then("use claw on ranger; use claw on ranger")
        .noted("attack_roll.defense", "15, 17, 15");
}

#[test]
fn aid_needs_the_enemy_to_be_adjacent() {
    on("FRg").start().refuses("fighter: use aid-attack on ranger, goblin", "out of reach");
}

#[test]
fn first_aid_on_a_ten_lets_an_adjacent_ally_use_second_wind() {
    let table = on("FR.g").with("fighter", "skills = { heal = 3 }").with("ranger", "wounds = 35");
    let aid = "fighter: use first-aid on ranger";
    table.clone().d20(&[6]).play(aid).hp("");
    table.d20(&[7]).play(aid).hp("ranger 7").until("ranger").refuses("second-wind", "used up");
}

#[test]
fn first_aid_does_nothing_for_one_whose_second_wind_is_spent() {
    on("FR.g")
        .with("fighter", "wounds = 20")
        .d20(&[20])
        .play("fighter: second-wind; end; ranger: use first-aid on fighter")
        .hp("fighter 17");
}

#[test]
fn tending_on_a_fifteen_ends_the_death_saves_of_the_dying() {
    let table = on("FR.g").with("ranger", "wounds = 35");
    let tend = "fighter: use tend on ranger; end";
    table.clone().d20(&[14, 9]).play(tend).noted("death_save.strikes", "1");
    table.d20(&[15]).play(tend).noted("stable.creature", "ranger").never("death_save");
}

#[test]
fn tending_lets_anyone_else_save_at_once() {
    on("FRg")
        .first("goblin")
        .power("goblin", "claw", "condition = 'dazed (save ends)'")
        .d20(&[10, 15, 10])
        .play("goblin: use claw on ranger; end; fighter: use tend on ranger")
        .is("ranger", "");
}

#[test]
fn a_bull_rush_is_strength_against_fortitude_to_push_one_and_follow() {
    let table = on("Fg..").with("fighter", "skills = { strength = 4 }").with("goblin", "fortitude = 12");
    let rush = "fighter: use bull-rush on goblin";
    table.clone().d20(&[7]).play(rush).asks("fighter: turn").at("goblin", "B1");
    table.d20(&[8]).play(rush).refuses("move D1", "1 square").then("move C1").at("fighter", "B1").hp("");
}

#[test]
fn a_rush_or_a_grab_takes_a_creature_at_most_one_size_larger() {
    on("Ft.. ....").d20(&[2]).play("fighter: use bull-rush on troll").rolled("fighter>troll miss");
    on("Ft... ..... .....")
        .with("troll", "size = 'huge'")
        .start()
        .refuses("fighter: use bull-rush on troll", "too large")
        .refuses("use grab on troll", "too large");
}

#[test]
fn an_ability_that_is_not_listed_is_half_the_level() {
    on("Fg")
        .with("fighter", "level = 7")
        .d20(&[5])
        .play("fighter: use grab on goblin")
        .noted("attack_roll.total", "8");
}

#[test]
fn a_coup_de_grace_makes_any_hit_a_crit() {
    let table = on("Fg").being("goblin", "helpless").power("fighter", "sword", "damage = '2d6+1'");
    let finish = "fighter: coup-de-grace sword on goblin";
    table.clone().d20(&[8]).play(finish).rolled("fighter>goblin crit").hp("goblin 17");
    table.d20(&[7]).play(finish).hp("");
}

#[test]
fn a_coup_de_grace_needs_a_helpless_neighbor() {
    on("oF.g")
        .being("goblin", "helpless")
        .start()
        .refuses("fighter: coup-de-grace bow on goblin", "adjacent, helpless")
        .refuses("coup-de-grace sword on orc", "adjacent, helpless");
}
