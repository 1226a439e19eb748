//! Dropping, death saves, surges and healing.

use crate::table::{Table, on};

const MEND: &str = "cleric: use mend on fighter";

/// The order is cleric, goblin, fighter. The cleric can heal, and the goblin can hurt, without a roll.
fn ward(fighter: &str, healing: &str, harm: u32) -> Table {
    on("CFg")
        .first("cleric goblin")
        .with("fighter", fighter)
        .power("cleric", "mend", &format!("range = 'melee 1', action = 'minor', effect = ['{healing}']"))
        .power("goblin", "maul", &format!("range = 'melee 1', action = 'minor', effect = ['{harm}']"))
}

/// The fighter is at -5, and the first turn that is asked for follows its first death save.
fn dying() -> Table {
    on("FC.g").with("fighter", "wounds = 35")
}

#[test]
fn a_monster_dies_at_zero() {
    on("Fg.o").with("goblin", "hp = 6").d20(&[10]).play("fighter: use sword on goblin").hp("goblin dead");
}

#[test]
fn a_hero_of_61_at_28_who_takes_40_is_dying_and_18_more_kill() {
    let struck = |more: u32| {
        ward("hp = 61, wounds = 33", "heal 1", 40)
            .power("goblin", "nip", &format!("range = 'melee 1', effect = ['{more}']"))
            .play("cleric: end; goblin: use maul on fighter")
    };
    struck(17)
        .hp("fighter -12")
        .is("fighter", "dying helpless prone unconscious")
        .then("use nip on fighter")
        .hp("fighter -29");
    struck(18).then("use nip on fighter").hp("fighter dead");
}

#[test]
fn three_death_saves_of_nine_or_less_kill() {
    dying()
        .d20(&[9, 10, 1, 19, 9])
        .start()
        .until("cleric")
        .until("cleric")
        .until("cleric")
        .hp("")
        .until("cleric")
        .noted("death_save.strikes", "1, 1, 2, 2, 3")
        .hp("fighter dead");
}

#[test]
fn a_death_save_of_twenty_spends_a_surge_if_there_is_one() {
    dying().d20(&[20]).start().hp("fighter 7").is("fighter", "prone");
    dying().with("fighter", "surges = 0").d20(&[20]).start().hp("");
}

#[test]
fn the_death_save_comes_after_the_other_saves_which_the_dying_still_make() {
    ward("wounds = 29", "heal 1", 1)
        .power("goblin", "maul", "effect = ['slowed (save ends)', '1']")
        .d20(&[12, 3])
        .play("cleric: end; goblin: use maul on fighter; end")
        .noted("save.natural", "12")
        .noted("death_save.natural", "3");
}

#[test]
fn a_hero_who_fails_twice_is_healed_drops_and_fails_again_is_dead() {
    ward("wounds = 35", "heal 5", 5)
        .d20(&[9, 9, 9])
        .start()
        .until("cleric")
        .until("cleric")
        .then(MEND)
        .hp("fighter 5")
        .then("end; goblin: use maul on fighter; end")
        .hp("fighter dead");
}

#[test]
fn damage_undoes_being_stable() {
    ward("wounds = 35", "stable", 1)
        .d20(&[9])
        .play(MEND)
        .until("goblin")
        .until("goblin")
        .then("use maul on fighter; end")
        .noted("death_save.strikes", "1");
}

#[test]
fn at_minus_12_a_surge_of_15_and_6_more_leave_21_conscious_and_prone() {
    ward("hp = 61, wounds = 73", "heal surge + 6", 1).play(MEND).hp("fighter 21").is("fighter", "prone");
}

#[test]
fn healing_stops_at_the_maximum() {
    ward("wounds = 3", "heal surge", 1).play(MEND).hp("fighter 30");
}

#[test]
fn surges_run_out_and_other_healing_does_not() {
    ward("wounds = 25, surges = 1", "heal surge + 2", 1).play(MEND).then(MEND).noted("healed.amount", "9, 2");
}

#[test]
fn the_dead_are_past_healing() {
    ward("hp = 30", "heal 5", 45)
        .play("cleric: end; goblin: use maul on fighter")
        .until("cleric")
        .refuses(MEND, "dead");
}

#[test]
fn bloodied_is_half_or_less() {
    let table = on("Fg").power(
        "fighter",
        "probe",
        "range = 'melee 1', effect = [{ if = 'bloodied', do = ['prone'] }]",
    );
    for (health, conditions) in [("hp = 31, wounds = 15", ""), ("hp = 31, wounds = 16", "prone")] {
        table.clone().with("goblin", health).play("fighter: use probe on goblin").is("goblin", conditions);
    }
}

#[test]
fn healing_that_needs_a_surge_gives_one_hit_point_to_a_dying_hero_who_has_none() {
    let table = on("RF.g").with("fighter", "wounds = 34, surges = 0").power(
        "ranger",
        "mend",
        "range = 'close 5', effect = ['heal surge + 4']",
    );
    table.clone().d20(&[15]).play("ranger: use first-aid on fighter").hp("fighter 1").is("fighter", "prone");
    table.play("ranger: use mend on fighter").hp("fighter 1");
}

#[test]
fn no_surge_is_spent_at_full_health() {
    on("F.g").play("fighter: second-wind").noted("healed.surge", "false");
}

#[test]
fn a_coup_de_grace_slays_if_it_deals_the_bloodied_value() {
    for (damage, left) in [(14, "goblin 16"), (15, "goblin dead")] {
        on("Fg.o")
            .being("goblin", "unconscious")
            .power("fighter", "sword", &format!("damage = {damage}"))
            .d20(&[10])
            .play("fighter: coup-de-grace sword on goblin")
            .hp(left);
    }
}
