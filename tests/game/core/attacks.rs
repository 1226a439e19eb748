//! The attack roll, crits, and whom a power may name.

use crate::table::on;

const SWING: &str = "fighter: use sword on goblin";

#[test]
fn an_attack_hits_if_its_total_reaches_the_defense_that_it_names() {
    let table = on("Fg").with("goblin", "reflex = 12").power("fighter", "sword", "attack = '+5 vs Reflex'");
    table.clone().d20(&[6]).play(SWING).hp("");
    table.d20(&[7]).play(SWING).hp("goblin 24");
}

#[test]
fn a_natural_one_always_misses() {
    on("Fg").with("goblin", "ac = 2").d20(&[1]).play(SWING).rolled("fighter>goblin miss");
}

#[test]
fn a_natural_twenty_always_hits_and_crits_only_if_the_total_reaches_the_defense() {
    on("Fg").with("goblin", "ac = 26").d20(&[20]).play(SWING).rolled("fighter>goblin hit");
    on("Fg").with("goblin", "ac = 25").d20(&[20]).play(SWING).rolled("fighter>goblin crit");
}

#[test]
fn a_crit_with_3d6_plus_4_deals_22() {
    on("Fg")
        .power("fighter", "sword", "damage = '3d6+4'")
        .d20(&[20])
        .play(SWING)
        .noted("damage.amount", "22");
}

#[test]
fn a_crit_takes_striker_dice_at_their_maximum_and_rolls_its_own_extra_dice() {
    on("Fg")
        .with("fighter", "striker = { name = 'Edge', damage = '2d6' }")
        .power("fighter", "sword", "crit = '1d10'")
        .d20(&[20])
        .dice(10, &[3])
        .play(SWING)
        .noted("damage.amount", "21");
}

#[test]
fn striker_dice_come_on_one_hit_a_round() {
    on("Fg")
        .with("fighter", "striker = { name = 'Edge', damage = '1d6' }")
        .d20(&[10, 10, 10])
        .dice(6, &[3, 4])
        .play(SWING)
        .then("action-point; use sword on goblin")
        .until("fighter")
        .then(SWING)
        .noted("damage.amount", "9, 6, 10");
}

#[test]
fn beyond_normal_range_is_minus_two_and_beyond_long_range_illegal() {
    let archer = |picture| on(picture).power("fighter", "bow", "range = 'ranged 2/3'");
    archer("F.g").d20(&[2]).play("fighter: use bow on goblin").modifiers(&[0]);
    archer("F..g").d20(&[2]).play("fighter: use bow on goblin").modifiers(&[-2]);
    archer("F...g").start().refuses("fighter: use bow on goblin", "out of range");
}

#[test]
fn a_power_may_name_an_ally_or_a_creature_that_its_user_cannot_see() {
    on("gFR")
        .being("goblin", "invisible")
        .power("fighter", "sword", "targets = 2")
        .d20(&[10, 15])
        .play("fighter: use sword on ranger, goblin")
        .hp("goblin 24, ranger 24");
}

#[test]
fn it_never_names_its_user_anyone_twice_or_too_many() {
    on("oFg Rk.")
        .power("fighter", "sword", "targets = 2")
        .start()
        .refuses("fighter: use sword on fighter", "its own user")
        .refuses("use sword on goblin, goblin", "twice")
        .refuses("use sword on goblin, orc, kobold", "at most 2");
}

#[test]
fn a_melee_or_ranged_power_rolls_damage_for_each_victim() {
    on("oFg")
        .power("fighter", "sword", "targets = 2, damage = '1d8'")
        .d20(&[10, 10])
        .dice(8, &[3, 7])
        .play("fighter: use sword on goblin, orc")
        .hp("goblin 27, orc 23");
}

#[test]
fn the_miss_line_follows_a_miss_and_the_effect_line_either_way() {
    let table = on("Fg").power("fighter", "sword", "damage = 7, half_on_miss = true, effect = ['slowed']");
    table.clone().d20(&[9]).play(SWING).hp("goblin 27").is("goblin", "slowed");
    table.d20(&[10]).play(SWING).hp("goblin 23").is("goblin", "slowed");
}

#[test]
fn a_secondary_attack_follows_only_the_line_that_makes_it() {
    let table = on("Fg").power("fighter", "sword", "hit = [{ attack = '+5 vs Will', hit = ['dazed'] }]");
    table.clone().d20(&[9]).play(SWING).is("goblin", "");
    table.d20(&[10, 10]).play(SWING).is("goblin", "dazed");
}

#[test]
fn bonuses_of_one_type_do_not_stack_and_others_do() {
    let effects =
        "'+1 power bonus to attack', '+3 power bonus to attack', '+2 item bonus to attack', '+4 attack'";
    on("Fg")
        .power("fighter", "focus", &format!("range = 'personal', action = 'minor', effect = [{effects}]"))
        .d20(&[2])
        .play("fighter: use focus; use sword on goblin")
        .modifiers(&[9]);
}

#[test]
fn untyped_bonuses_add_up_only_if_they_come_from_different_powers() {
    let cheer = "range = 'close 5', effect = [\"+2 attack (until start of user's next turn)\"]";
    for (second, total) in [("cheer", 2), ("bless", 4)] {
        on("RCFg")
            .power("ranger", "cheer", cheer)
            .power("cleric", second, cheer)
            .d20(&[2])
            .play(&format!("ranger: use cheer on fighter; end; cleric: use {second} on fighter; end"))
            .then("fighter: use sword on goblin")
            .modifiers(&[total]);
    }
}

#[test]
fn a_close_power_that_names_its_target_neither_provokes_nor_strays_nor_minds_concealment() {
    on("gF.ok")
        .rules("line,scatter")
        .being("orc", "invisible")
        .attack("fighter", "glare", "range = 'close 3', damage = 3")
        .d20(&[2])
        .play("fighter: use glare on orc")
        .rolled("fighter>orc miss")
        .modifiers(&[0])
        .asks("fighter: turn");
}

#[test]
fn a_secondary_attack_is_lost_if_its_target_is_no_longer_in_reach() {
    on("Fg.")
        .power("fighter", "sword", "hit = ['push 1', { attack = '+5 vs AC', hit = ['3'] }]")
        .d20(&[10])
        .play("fighter: use sword on goblin; move C1")
        .rolled("fighter>goblin hit");
}
