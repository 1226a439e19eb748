//! Monsters roll nothing; heroes counter or defend.

use crate::table::{Table, on};

const CLAW: &str = "orc: use claw on fighter";
const BLOCK: &str = "orc: use claw on fighter; fighter: defend ac";
const COUNTER: &str = "orc: use claw on fighter; fighter: counter sword";

fn table(picture: &str) -> Table {
    on(picture).rules("player-rolls").first("orc")
}

#[test]
fn the_hero_is_told_and_asked_even_when_only_one_answer_is_open() {
    let mut game =
        table("Fo").with("fighter", "power = []").power("orc", "claw", "tell = 'rears up'").play(CLAW);
    game.asks("fighter: telegraph").rolled("").refuses("fighter: pass", "`defend ac`");
    assert!(game.fight.prompt().unwrap().contains("Orc rears up"));
}

#[test]
fn the_defense_roll_has_three_results() {
    table("Fo").d20(&[9]).play(BLOCK).rolled("fighter suffered").hp("fighter 26");
    table("Fo").d20(&[10]).play(BLOCK).rolled("fighter evaded").hp("").asks("orc: turn");
    table("Fo").d20(&[14]).play(BLOCK).rolled("fighter evaded");
    table("Fo").d20(&[15]).play(BLOCK).rolled("fighter opening").asks("fighter: opening");
}

#[test]
fn a_twenty_always_gives_an_opening_and_a_one_always_fails_but_is_no_crit() {
    table("Fo").with("fighter", "ac = 1").d20(&[20]).play(BLOCK).rolled("fighter opening");
    table("Fo")
        .with("fighter", "ac = 40")
        .power("orc", "claw", "damage = '1d8+4'")
        .d20(&[1])
        .play(BLOCK)
        .hp("fighter 22");
}

#[test]
fn the_difficulty_takes_every_modifier_of_the_attack() {
    table("gFo").d20(&[9]).play(BLOCK).noted("defense_roll.dc", "17");
    table("Fo").being("orc", "prone blinded").d20(&[2]).play(BLOCK).noted("defense_roll.dc", "8");
}

#[test]
fn options_choose_the_formula_and_its_base() {
    let formulas =
        [("defense_dc = 'level'", "19"), ("defense_dc = 'hit-dice'", "15"), ("defense_dc_base = 12", "17")];
    for (option, dc) in formulas {
        table("Fo")
            .options(option)
            .with("orc", "level = 4")
            .d20(&[2])
            .play(BLOCK)
            .noted("defense_roll.dc", dc);
    }
    table("Fo")
        .options("defense_dc = 'hit-dice'")
        .with("orc", "hit_dice = 8")
        .being("orc", "prone")
        .d20(&[2])
        .play(BLOCK)
        .noted("defense_roll.dc", "17");
}

#[test]
fn a_power_may_list_other_ways_to_defend() {
    table("Fo")
        .power("orc", "claw", "defend = { reflex = 2 }")
        .with("fighter", "reflex = 19")
        .d20(&[8])
        .play(CLAW)
        .refuses("fighter: defend will", "`defend reflex`")
        .then("defend reflex")
        .noted("defense_roll.total", "17")
        .noted("defense_roll.dc", "17");
}

#[test]
fn an_evaded_attack_has_missed_but_gives_no_ordinary_opening() {
    table("Fog")
        .rules("player-rolls,sweep,openings")
        .power("orc", "claw", "damage = '1d8+4', half_on_miss = true")
        .d20(&[10, 10])
        .play(BLOCK)
        .rolled("fighter evaded, stray>goblin hit")
        .hp("fighter 26, goblin 22")
        .asks("orc: turn");
}

#[test]
fn a_hard_evasion_needs_no_threat_but_does_need_an_opportunity_action() {
    table("F...o").d20(&[15]).play("orc: use bow on fighter; fighter: defend ac").asks("fighter: opening");
    table("Fo").being("fighter", "dazed").d20(&[19]).play(BLOCK).asks("orc: turn");
}

#[test]
fn an_interrupt_that_hinders_the_attack_lowers_the_dc() {
    let keys = "range = 'melee 1', action = 'interrupt', triggers = ['hit'], effect = ['-4 attack']";
    let mut game = table("Fo").power("fighter", "jinx", keys).being("orc", "prone").d20(&[6]).play(BLOCK);
    let prompt = game.fight.prompt().unwrap();
    assert!(prompt.contains("6+5 = 11 against 13"), "{prompt}");
    game.then("use jinx on orc").rolled("fighter evaded").noted("defense_roll.dc", "9");
}

#[test]
fn an_interrupt_to_being_hit_can_save_a_failed_defense() {
    table("Fo")
        .power(
            "fighter",
            "ward",
            "range = 'personal', action = 'interrupt', triggers = ['hit'], effect = ['+4 AC']",
        )
        .d20(&[7])
        .play(BLOCK)
        .asks("fighter: interrupt")
        .then("use ward")
        .rolled("fighter evaded")
        .hp("");
}

#[test]
fn a_missed_counter_does_nothing_and_draws_no_reaction() {
    table("Fo")
        .rules("player-rolls,miss-reactions")
        .power("fighter", "sword", "half_on_miss = true")
        .d20(&[9])
        .play(COUNTER)
        .hp("fighter 26");
}

#[test]
fn a_counter_that_hits_trades_blows_even_with_the_dead() {
    table("Fo").d20(&[14]).play(COUNTER).rolled("fighter>orc hit").hp("fighter 26, orc 24");
    table("Fo").with("orc", "hp = 6").d20(&[10]).play(COUNTER).hp("fighter 26, orc dead").asks("nobody");
}

#[test]
fn a_hard_counter_stops_the_attack_without_making_it_a_miss() {
    table("Fog")
        .rules("player-rolls,sweep,openings")
        .power("orc", "claw", "half_on_miss = true")
        .d20(&[15])
        .play(COUNTER)
        .hp("orc 24")
        .asks("orc: turn");
}

#[test]
fn a_counter_must_reach_that_monster_and_no_other() {
    table("gF.o")
        .attack("fighter", "whirl", "range = 'close burst 3', damage = 3")
        .play("orc: use bow on fighter")
        .refuses("fighter: counter sword", "out of reach")
        .refuses("counter whirl", "cannot be used for this")
        .refuses("counter sword on goblin", "Orc alone");
}

#[test]
fn a_counter_spends_its_power_but_no_action_and_provokes_nothing() {
    table("gFo")
        .power("fighter", "bow", "usage = 'encounter'")
        .d20(&[15, 10])
        .play("orc: use claw on fighter; fighter: counter bow; orc: end")
        .refuses("fighter: use bow on orc", "used up")
        .then("use sword on orc")
        .hp("orc 17");
}

#[test]
fn a_dazed_hero_can_only_defend() {
    table("Fo").being("fighter", "dazed").play(CLAW).refuses("fighter: counter sword", "`defend ac`");
}

#[test]
fn a_counter_may_stray_carry_an_aim_or_miscast() {
    table("CFo").rules("player-rolls,sweep").d20(&[2, 10]).play(COUNTER).hp("cleric 24, fighter 26");
    table("Fo")
        .rules("player-rolls,overkill")
        .d20(&[15])
        .play(CLAW)
        .then("fighter: counter sword aiming behead")
        .hp("orc dead");
    table("Fo")
        .rules("player-rolls,miscasts")
        .d20(&[1])
        .dice(6, &[2, 3])
        .play("orc: use claw on fighter; fighter: counter bolt")
        .rolled("miscast 5")
        .hp("fighter 26");
}

#[test]
fn counters_are_unlimited_unless_by_option_they_cost_the_immediate_action() {
    let table = table("gF .o").first("orc goblin");
    let again = "orc: end; goblin: use claw on fighter";
    table
        .clone()
        .d20(&[15, 15])
        .play(COUNTER)
        .then(again)
        .then("fighter: counter sword")
        .hp("goblin 24, orc 24");
    table
        .options("counter_costs_immediate = true")
        .d20(&[15])
        .play(COUNTER)
        .then(again)
        .refuses("fighter: counter sword", "`defend ac`");
}

#[test]
fn each_hero_in_an_area_answers_in_turn_even_once_the_monster_is_dead() {
    table("Fo.g .C..")
        .with("orc", "hp = 6")
        .attack("orc", "roar", "range = 'close burst 1', damage = '2d6'")
        .d20(&[15, 2])
        .play("orc: use roar; fighter: counter sword")
        .hp("orc dead")
        .then("cleric: defend ac")
        .hp("cleric 23, orc dead");
}

#[test]
fn hard_evasions_are_taken_up_afterwards_in_initiative_order() {
    table("Fo .C")
        .first("orc cleric")
        .attack("orc", "roar", "range = 'close burst 1', damage = 2")
        .d20(&[20, 20])
        .play("orc: use roar; fighter: defend ac; cleric: defend ac; pass; fighter: pass")
        .asks("orc: turn");
}

#[test]
fn an_attack_on_one_who_cannot_answer_is_rolled_and_can_give_an_opening() {
    table("Fo .C")
        .rules("player-rolls,openings")
        .being("fighter", "stunned")
        .d20(&[2])
        .play(CLAW)
        .rolled("orc>fighter miss")
        .asks("cleric: opening");
    table("F.go").d20(&[10]).play("orc: use claw on goblin").rolled("orc>goblin hit");
    table("Fo").being("orc", "hidden").d20(&[8]).play(CLAW).rolled("orc>fighter hit").hp("fighter 26");
}

#[test]
fn a_rolled_crit_is_still_the_maximum() {
    table("Fo")
        .being("fighter", "stunned")
        .power("orc", "claw", "damage = '2d6'")
        .d20(&[20])
        .play(CLAW)
        .hp("fighter 18");
}

#[test]
fn reactions_deal_the_average_and_heroes_still_roll() {
    table("Fo")
        .rules("player-rolls,miss-reactions")
        .first("fighter")
        .power("orc", "claw", "damage = '1d8'")
        .power("fighter", "sword", "damage = '1d6'")
        .d20(&[2, 10])
        .dice(6, &[6])
        .play("fighter: use sword on orc; action-point; use sword on orc")
        .hp("fighter 26, orc 24");
}

#[test]
fn a_hero_who_cannot_see_the_monster_cannot_answer_but_is_not_unaware() {
    let table = table("F..o").rules("player-rolls,unseen").d20(&[15]);
    for table in [table.clone().being("fighter", "blinded"), table.being("orc", "invisible")] {
        table.play("orc: use bow on fighter").rolled("orc>fighter hit").hp("fighter 23");
    }
}

const BOLT: &str = "orc: use bolt on fighter";

fn casting(picture: &str) -> Table {
    table(picture).rules("player-rolls,miscasts")
}

#[test]
fn the_first_defense_against_a_spell_stands_in_for_its_roll_upside_down() {
    let defend = |table: Table, face, miscast: &[u16]| {
        table.d20(&[face]).dice(6, miscast).play(&format!("{BOLT}; fighter: defend ac"))
    };
    defend(casting("F..o"), 19, &[]).rolled("fighter opening");
    defend(casting("F..o"), 20, &[3, 4]).rolled("miscast 7, fighter opening");
    defend(casting("F..o"), 20, &[4, 4]).rolled("miscast 8, orc>fighter crit").hp("fighter 22");
    defend(casting("F..o").being("orc", "drunk"), 10, &[]).rolled("fighter evaded");
    defend(casting("F..o").being("orc", "drunk").dice(10, &[1, 2]), 11, &[1, 2])
        .rolled("miscast 3")
        .hp("orc 27");
}

#[test]
fn before_a_counter_to_a_spell_a_die_is_rolled_for_the_miscast_alone() {
    let counter = |table: Table| table.play(&format!("{BOLT}; fighter: counter bow"));
    let table = casting("F..o").power("orc", "bolt", "damage = '1d8'");
    counter(table.clone().d20(&[2, 2])).rolled("fighter>orc miss").hp("fighter 26");
    counter(table.clone().d20(&[1, 2]).dice(6, &[4, 4]))
        .rolled("miscast 8, fighter>orc miss")
        .hp("fighter 22");
    counter(table.clone().d20(&[1, 15]).dice(6, &[4, 4])).hp("orc 23");
    counter(table.d20(&[1]).dice(6, &[1, 2]).dice(10, &[1, 2]))
        .rolled("miscast 3")
        .noted("power.power", "bolt");
}

#[test]
fn after_the_best_miscast_no_later_target_rolls_a_defense() {
    casting("FR..o")
        .power("orc", "bolt", "targets = 2")
        .d20(&[20])
        .dice(6, &[6, 6])
        .dice(10, &[1, 1])
        .play("orc: use bolt on fighter, ranger; fighter: defend ac; ranger: defend ac")
        .rolled("miscast 12, orc>fighter crit, orc>ranger crit");
}
