//! A declared aim that hits hard just happens.

use crate::table::{Table, on};

const BEHEAD: &str = "fighter: use sword on orc aiming behead";

fn table() -> Table {
    on("Fo.g").rules("overkill")
}

#[test]
fn beating_the_defense_by_five_is_a_hard_hit() {
    table().d20(&[15]).play(BEHEAD).hp("orc dead").shows("orc", "hp", "0").noted("wound.wound", "beheaded");
    table().d20(&[14]).play(BEHEAD).hp("orc 24");
}

#[test]
fn a_crit_is_hard_and_a_twenty_that_falls_short_is_not() {
    table().with("orc", "ac = 25").d20(&[20]).play(BEHEAD).hp("orc dead");
    table().with("orc", "ac = 26").d20(&[20]).play(BEHEAD).hp("orc 24");
}

#[test]
fn no_aim_no_overkill() {
    table().d20(&[20]).play("fighter: use sword on orc").hp("orc 24");
}

#[test]
fn an_aim_is_illegal_with_the_switch_off() {
    on("Fo").start().refuses(BEHEAD, "overkill");
}

#[test]
fn an_aim_needs_the_anatomy_and_the_right_kind_of_attack() {
    table().with("orc", "anatomy = ['legs']").start().refuses(BEHEAD, "no head");
    table()
        .start()
        .refuses("fighter: use bow on orc aiming behead", "melee")
        .refuses("use sword on orc aiming eye", "piercing")
        .refuses("use sword on orc aiming behed", "`behead`");
}

#[test]
fn only_a_hero_aims_and_only_at_a_monster() {
    on("CFo")
        .rules("overkill")
        .first("fighter orc")
        .start()
        .refuses("fighter: use sword on cleric aiming behead", "only a hero")
        .then("end")
        .refuses("orc: use claw on fighter aiming behead", "only a hero");
}

#[test]
fn a_wound_comes_with_the_damage_and_lasts_the_fight() {
    table()
        .d20(&[17])
        .play("fighter: use bow on goblin aiming eye; orc: pass")
        .hp("goblin 23")
        .until("fighter")
        .is("goblin", "blinded");
}

#[test]
fn the_lamed_are_slowed_and_knocked_prone() {
    table().d20(&[15]).play("fighter: use sword on orc aiming lame").is("orc", "prone slowed");
}

#[test]
fn the_disarmed_deal_half_with_weapons_only() {
    table()
        .d20(&[15, 10, 10])
        .play("fighter: use sword on orc aiming disarm; end; orc: use claw on fighter")
        .hp("fighter 28, orc 24")
        .until("orc")
        .then("use bolt on fighter; fighter: pass")
        .hp("fighter 20, orc 24");
}

#[test]
fn an_aim_can_destroy_a_power() {
    table()
        .with("orc", "anatomy = ['throat']")
        .d20(&[15])
        .play("fighter: use sword on orc aiming silence; end")
        .refuses("orc: use bolt on fighter", "wound");
}

#[test]
fn with_several_targets_the_aim_is_at_the_first() {
    on("gFo")
        .rules("overkill")
        .options("aim_penalty = 2")
        .power("fighter", "sword", "targets = 2")
        .d20(&[17, 19])
        .play("fighter: use sword on orc, goblin aiming behead")
        .modifiers(&[-2, 0])
        .hp("goblin 24, orc dead");
}

#[test]
fn in_an_area_the_first_is_the_first_in_reading_order() {
    on("gFo")
        .rules("overkill")
        .attack("fighter", "spikes", "range = 'close burst 1', keywords = ['piercing'], damage = 1")
        .d20(&[19, 19])
        .play("fighter: use spikes aiming eye")
        .is("goblin", "blinded")
        .is("orc", "");
}

#[test]
fn by_option_an_aim_slays_only_a_creature_that_was_already_bloodied() {
    let table = table().options("overkill_needs_bloodied = true").d20(&[15]);
    table.clone().with("orc", "wounds = 14").play(BEHEAD).hp("orc 10");
    table.clone().with("orc", "wounds = 15").play(BEHEAD).hp("orc dead");
    table.clone().with("orc", "rank = 'minion', resist = { all = 9 }").play(BEHEAD).hp("orc dead");
    table.play("fighter: use sword on orc aiming lame").is("orc", "prone slowed");
}

#[test]
fn by_option_an_elite_or_a_solo_saves() {
    let ranked = |rank| table().options("overkill_saves = true").with("orc", &format!("rank = '{rank}'"));
    ranked("elite").d20(&[15, 8]).play(BEHEAD).hp("orc 24");
    ranked("elite").d20(&[15, 7]).play(BEHEAD).hp("orc dead");
    ranked("solo").d20(&[15, 5]).play(BEHEAD).hp("orc 24");
    ranked("standard").d20(&[15]).play(BEHEAD).hp("orc dead");
}

#[test]
fn the_save_is_rolled_only_if_it_could_matter() {
    let table = table().options("overkill_saves = true, overkill_needs_bloodied = true").d20(&[15]);
    table.clone().with("orc", "rank = 'elite', wounds = 24").play(BEHEAD).hp("orc dead");
    table.with("orc", "rank = 'elite'").play(BEHEAD).hp("orc 24");
}

#[test]
fn an_opportunity_attack_and_a_charge_may_carry_an_aim() {
    table().first("orc").d20(&[15]).play("orc: move C1").then(BEHEAD).hp("orc dead");
    on("F..o").rules("overkill").d20(&[14]).play("fighter: charge orc aiming behead").hp("orc dead");
}
