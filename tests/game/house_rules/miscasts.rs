//! A natural 1 on a spell rolls on a table of 2d6.

use crate::table::{Table, on};

const CAST: &str = "wizard: use bolt on orc";

/// The wizard, with a Charisma modifier of 1, is about to roll a 1 and then `total`.
fn miscast(picture: &str, total: u16) -> Table {
    let table = on(picture).rules("miscasts").first("wizard").with("wizard", "cha = 1");
    table.d20(&[1]).dice(6, &[total / 2, total - total / 2])
}

#[test]
fn only_a_spell_miscasts_and_only_on_a_one() {
    on("W.o").rules("miscasts").d20(&[1]).play("wizard: use bow on orc").rolled("wizard>orc miss");
    on("W.o").rules("miscasts").d20(&[2]).play(CAST).rolled("wizard>orc miss");
}

#[test]
fn a_later_one_is_a_plain_miss() {
    on("W.o ..g")
        .rules("miscasts")
        .power("wizard", "bolt", "targets = 2, hit = [{ attack = '+5 vs AC', hit = ['1'] }]")
        .d20(&[10, 1, 1])
        .play("wizard: use bolt on orc, goblin")
        .rolled("wizard>orc hit, wizard>goblin miss, wizard>orc miss");
}

#[test]
fn an_uncontrolled_caster_counts_up_to_ten_as_a_one() {
    for condition in ["untrained", "drunk"] {
        let table = on("W.o").rules("miscasts").being("wizard", condition);
        table
            .clone()
            .d20(&[10])
            .dice(6, &[3, 4])
            .play(CAST)
            .rolled("miscast 7, wizard>orc miss")
            .noted("attack_roll.natural", "1");
        table.d20(&[11]).play(CAST).rolled("wizard>orc hit");
    }
}

#[test]
fn two_drops_the_caster_and_blasts_everyone_within_two() {
    miscast("WFgo", 2)
        .with("wizard", "temp_hp = 5")
        .dice(10, &[3, 4])
        .d20(&[10])
        .play(CAST)
        .rolled("miscast 2")
        .hp("fighter 22, goblin 22, wizard 0")
        .shows("wizard", "temp_hp", "0");
}

#[test]
fn two_kills_a_monster_that_casts() {
    miscast("W..o.g", 2)
        .first("orc")
        .dice(10, &[1, 1])
        .play("orc: use bolt on wizard")
        .hp("goblin 28, orc dead");
}

#[test]
fn three_and_four_burn_the_caster_and_then_its_neighbors() {
    for total in [3, 4] {
        miscast("CWFo", total).dice(10, &[3, 4, 5]).play(CAST).hp("cleric 24, fighter 24, wizard 22");
    }
}

#[test]
fn a_blast_with_nobody_in_it_rolls_nothing_and_none_crosses_a_pinch() {
    miscast("F#.. #W.o", 3).dice(10, &[3, 4]).play(CAST).hp("wizard 22");
}

#[test]
fn damage_is_never_below_zero() {
    miscast("W.o", 3).with("wizard", "cha = -5, wounds = 5").dice(10, &[1, 1]).play(CAST).hp("");
}

#[test]
fn a_blast_is_no_attack() {
    miscast("W.oF", 10)
        .being("wizard", "weakened")
        .with("fighter", "kind = 'monster', rank = 'minion'")
        .dice(10, &[3, 4, 1])
        .play(CAST)
        .hp("fighter dead, orc 18");
}

#[test]
fn five_and_six_let_one_enemy_cut_in() {
    for total in [5, 6] {
        miscast("W.o ..g ..k", total)
            .d20(&[10])
            .play(CAST)
            .asks("orc: interrupt")
            .then("orc: pass; goblin: use bow on wizard")
            .hp("wizard 23")
            .asks("wizard: turn");
    }
}

#[test]
fn the_power_that_cuts_in_takes_the_action_that_the_spell_lists() {
    miscast("W.o ..g", 5)
        .power("wizard", "bolt", "action = 'minor'")
        .attack("goblin", "dart", "range = 'ranged 5', action = 'minor', usage = 'encounter', damage = 1")
        .d20(&[10])
        .play(CAST)
        .refuses("goblin: use bow on wizard", "cannot be used for this")
        .then("use dart on orc")
        .until("goblin")
        .refuses("use dart on wizard", "used up");
}

#[test]
fn cutting_in_takes_an_immediate_action_and_a_legal_target() {
    miscast("W.o", 5).being("orc", "dazed").play(CAST).asks("wizard: turn");
    miscast("W.o", 5)
        .with("orc", "power = []")
        .attack("orc", "claw", "damage = 1")
        .play(CAST)
        .asks("wizard: turn");
    miscast("W.o", 5)
        .d20(&[2, 1])
        .dice(6, &[2, 3])
        .play("wizard: use bolt on orc; orc: use bow on wizard; wizard: action-point; use bolt on orc")
        .asks("wizard: turn");
}

#[test]
fn a_hidden_caster_is_a_legal_target_and_is_revealed_by_the_fizzle() {
    miscast("W.o", 5).being("wizard", "hidden").play(CAST).then("orc: pass").is("wizard", "");
}

#[test]
fn the_spell_that_cuts_in_can_itself_miscast() {
    miscast("W.o ..F", 5)
        .d20(&[1])
        .dice(6, &[3, 3])
        .play("wizard: use bolt on orc; orc: use bolt on wizard; fighter: pass")
        .rolled("miscast 5, miscast 6")
        .asks("fighter: interrupt");
}

#[test]
fn a_fizzle_uses_the_spell_up_and_does_nothing_else() {
    miscast("Wog", 3)
        .rules("miscasts,sweep,miss-reactions")
        .power(
            "wizard",
            "bolt",
            "range = 'melee 2', targets = 2, usage = 'daily', half_on_miss = true, effect = ['slowed']",
        )
        .dice(10, &[1, 1, 1])
        .play("wizard: use bolt on orc, goblin; action-point")
        .rolled("miscast 3")
        .hp("orc 28, wizard 27")
        .is("orc", "")
        .refuses("use bolt on orc", "used up");
}

#[test]
fn a_monsters_fizzle_gives_no_opening() {
    miscast("Wo", 3)
        .rules("miscasts,openings")
        .first("orc")
        .dice(10, &[1, 1, 1])
        .play("orc: use bolt on wizard; wizard: pass")
        .asks("orc: turn");
}

#[test]
fn seven_is_an_ordinary_miss() {
    miscast("Wo.g", 7)
        .rules("miscasts,line,miss-reactions")
        .d20(&[10])
        .play("wizard: use bolt on orc; orc: pass")
        .rolled("miscast 7, wizard>orc miss, stray>goblin hit")
        .hp("goblin 22, wizard 26");
}

#[test]
fn eight_and_nine_make_that_roll_a_twenty() {
    for total in [8, 9] {
        miscast("W.o ..g", total)
            .power("wizard", "bolt", "targets = 2")
            .d20(&[2])
            .play("wizard: use bolt on orc, goblin")
            .rolled(&format!("miscast {total}, wizard>orc crit, wizard>goblin miss"));
    }
    miscast("W.o", 8).with("orc", "ac = 26").play(CAST).rolled("miscast 8, wizard>orc hit");
}

#[test]
fn ten_and_eleven_then_blast_the_target_and_its_neighbors_the_caster_too() {
    for total in [10, 11] {
        miscast("Wogk", total)
            .dice(10, &[3, 4, 5])
            .play("wizard: use bolt on orc; orc: pass")
            .hp("goblin 24, orc 14, wizard 24");
    }
}

#[test]
fn the_blast_spreads_from_a_target_that_is_already_dead() {
    miscast("W.og", 10).with("orc", "hp = 8").dice(10, &[5]).play(CAST).hp("goblin 24, orc dead");
}

#[test]
fn twelve_makes_every_roll_a_twenty_at_a_price() {
    miscast("W.o ..g", 12)
        .with("wizard", "resist = { necrotic = 5 }")
        .power(
            "wizard",
            "bolt",
            "range = 'area burst 1 within 5', damage = '1d6', hit = [{ attack = '+5 vs AC', hit = ['1'] }]",
        )
        .dice(10, &[3, 4])
        .play("wizard: use bolt at C1")
        .noted("attack_roll.natural", "20, 20, 20, 20")
        .hp("goblin 23, orc 23, wizard 27");
}
