//! Interrupts, which come before their trigger, and reactions, which come after.

use crate::table::{Table, on};

const SWING: &str = "fighter: use sword on goblin";

/// The goblin has a personal power, `trick`.
fn tricky(picture: &str, action: &str, trigger: &str, effect: &str) -> Table {
    let keys =
        format!("range = 'personal', action = '{action}', triggers = ['{trigger}'], effect = ['{effect}']");
    on(picture).power("goblin", "trick", &keys)
}

fn with_riposte(table: Table, id: &str, trigger: &str, hit: &str) -> Table {
    table.attack(id, "riposte", &format!("action = 'reaction', triggers = ['{trigger}'], hit = [{hit}]"))
}

#[test]
fn a_target_that_shifts_out_of_reach_as_an_interrupt_voids_the_attack() {
    tricky("Fg.", "interrupt", "targeted", "shift 1")
        .play(SWING)
        .then("goblin: use trick; move C1")
        .noted("attack_lost.user", "fighter")
        .rolled("")
        .refuses("fighter: use bow on goblin", "no standard action");
}

#[test]
fn a_target_that_stays_within_reach_is_still_attacked() {
    tricky("Fg ..", "interrupt", "targeted", "shift 1")
        .d20(&[10])
        .play(SWING)
        .then("goblin: use trick; move B2")
        .hp("goblin 24");
}

#[test]
fn an_interrupt_to_being_hit_can_turn_that_roll_into_a_miss() {
    let table = tricky("Fg", "interrupt", "hit", "+4 AC");
    table.clone().d20(&[13]).play(SWING).then("goblin: use trick").rolled("fighter>goblin miss").hp("");
    table.clone().d20(&[14]).play(SWING).then("goblin: use trick").hp("goblin 24");
    table.d20(&[9]).play(SWING).asks("fighter: turn");
}

#[test]
fn an_interrupt_that_stuns_the_attacker_voids_the_attack() {
    on("Fgo")
        .power(
            "orc",
            "glare",
            "range = 'melee 2', action = 'interrupt', triggers = ['ally-hit'], whom = 'enemies'",
        )
        .power("orc", "glare", "effect = [\"stunned (until end of user's next turn)\"]")
        .d20(&[15])
        .play(SWING)
        .then("orc: use glare on fighter")
        .noted("attack_lost.user", "fighter")
        .hp("");
}

#[test]
fn a_reaction_comes_once_the_attack_has_landed() {
    tricky("Fg.", "reaction", "hit", "shift 1")
        .d20(&[10])
        .play(SWING)
        .asks("goblin: reaction")
        .hp("goblin 24");
}

#[test]
fn being_bloodied_triggers_only_as_half_is_reached() {
    let table = tricky("Fg.", "reaction", "bloodied", "shift 1").d20(&[10]);
    for (wounds, asked) in [(8, "fighter: turn"), (9, "goblin: reaction"), (15, "fighter: turn")] {
        table.clone().with("goblin", &format!("wounds = {wounds}")).play(SWING).asks(asked);
    }
}

#[test]
fn there_is_one_a_round_and_it_comes_back_as_ones_turn_starts() {
    tricky("FgR", "reaction", "missed", "temporary 1")
        .d20(&[2, 2, 2])
        .play(SWING)
        .then("goblin: use trick; fighter: end; ranger: use sword on goblin")
        .asks("ranger: turn")
        .until("fighter")
        .then(SWING)
        .asks("goblin: reaction");
}

#[test]
fn passing_does_not_spend_it() {
    tricky("Fg", "reaction", "missed", "temporary 1")
        .d20(&[2, 2])
        .play(SWING)
        .then("goblin: pass; fighter: action-point; use sword on goblin")
        .asks("goblin: reaction");
}

#[test]
fn there_is_none_on_ones_own_turn() {
    tricky("Fg.", "reaction", "hit", "temporary 1")
        .first("goblin")
        .d20(&[10])
        .play("goblin: move C1; fighter: use sword on goblin")
        .asks("goblin: turn")
        .refuses("goblin: use trick", "only when it is triggered");
}

#[test]
fn the_dead_and_the_newly_stunned_do_not_react() {
    for effect in ["slain", "stunned", "dazed"] {
        tricky("Fg.o", "reaction", "hit", "temporary 1")
            .power("fighter", "sword", &format!("hit = ['{effect}']"))
            .d20(&[10])
            .play(SWING)
            .asks("fighter: turn");
    }
}

#[test]
fn of_two_reactions_the_second_is_not_offered_once_the_first_has_killed() {
    let both = |hit| {
        let table =
            with_riposte(on("gFo.R").power("fighter", "sword", "targets = 2"), "goblin", "missed", hit);
        let mut game = with_riposte(table, "orc", "missed", "'1'").d20(&[2, 2, 10]).start();
        game.then("fighter: use sword on orc, goblin; goblin: use riposte on fighter");
        game
    };
    both("'1'").asks("orc: reaction");
    both("'slain'").asks("ranger: turn");
}

#[test]
fn a_reaction_that_is_waiting_is_lost_if_an_earlier_one_stuns_its_owner() {
    let table = on("gFo").power("fighter", "sword", "targets = 2");
    let table =
        with_riposte(table, "goblin", "missed", "{ to = 'allies within 2 of user', do = ['stunned'] }");
    with_riposte(table, "orc", "missed", "'1'")
        .d20(&[2, 2, 10])
        .play("fighter: use sword on goblin, orc; goblin: use riposte on fighter")
        .asks("fighter: turn");
}

#[test]
fn two_reactions_to_a_miss_do_not_bounce_back_and_forth() {
    let table = with_riposte(on("Fg.o").first("orc"), "fighter", "missed", "'1'");
    with_riposte(table, "goblin", "missed", "'1'")
        .power("fighter", "riposte", "triggers = ['missed', 'enemy-moves']")
        .power("orc", "order", "range = 'melee 2', whom = 'allies', effect = ['basic attack']")
        .d20(&[1, 1, 1])
        .play("orc: use order on goblin; goblin: use claw on fighter")
        .then("fighter: use riposte on goblin; goblin: use riposte on fighter")
        .asks("orc: turn");
}

#[test]
fn an_interrupt_to_being_hit_shows_the_roll_and_whether_it_would_turn_it() {
    let asked =
        |face| tricky("Fg", "interrupt", "hit", "+4 AC").d20(&[face]).play(SWING).fight.prompt().unwrap();
    assert_eq!(
        asked(13),
        "Fighter hits Goblin (13+5 = 18 against AC 15). Goblin may use Trick. Trick would make it a miss."
    );
    assert!(
        asked(14).ends_with(
            "(14+5 = 19 against AC 15). Goblin may use Trick. It would still hit, even with Trick."
        )
    );
}

#[test]
fn a_penalty_that_an_interrupt_brings_counts_for_the_roll_that_it_answers() {
    on("Fg")
        .power(
            "goblin",
            "jinx",
            "range = 'close 3', action = 'interrupt', triggers = ['hit'], effect = ['-2 attack']",
        )
        .d20(&[11])
        .play(SWING)
        .then("goblin: use jinx on fighter")
        .rolled("fighter>goblin miss");
}

#[test]
fn once_an_interrupt_has_turned_a_hit_nobody_else_may_answer_it() {
    let table = tricky("Fg o.", "interrupt", "hit", "+4 AC").attack(
        "orc",
        "avenge",
        "action = 'interrupt', triggers = ['ally-hit'], damage = 3",
    );
    table.clone().d20(&[13]).play(SWING).then("goblin: use trick").asks("fighter: turn");
    table.d20(&[14]).play(SWING).then("goblin: use trick").asks("orc: interrupt");
}

#[test]
fn a_reaction_to_one_attack_comes_before_the_next_and_to_the_last_after_the_effect_line() {
    let twice = "hit = [{ attack = '+5 vs AC', hit = ['3'] }], effect = ['slowed']";
    let table = with_riposte(on("Fg"), "goblin", "hit", "'stunned'").power("fighter", "sword", twice);
    table
        .clone()
        .d20(&[10, 10])
        .play(SWING)
        .then("goblin: use riposte on fighter")
        .rolled("fighter>goblin hit, goblin>fighter hit");
    table
        .d20(&[10, 10])
        .play(SWING)
        .is("goblin", "")
        .then("goblin: pass")
        .asks("goblin: reaction")
        .is("goblin", "slowed");
}
