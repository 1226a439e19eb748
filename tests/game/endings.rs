//! Fights that risk never ending.

use nearmiss::{Ai, Fight, Level, Outcome};

use crate::referee::play_out;
use crate::table::{Table, on};

const LEVELS: [Level; 3] = [Level::Quick, Level::Smart, Level::Deep];

fn finish(table: &Table, level: Level) -> Fight {
    let mut fight = Fight::new(&table.scenario(), 0);
    play_out(&mut fight, level, 0, |_, _| {});
    fight
}

fn count(fight: &Fight, event: &str) -> usize {
    fight.journal().iter().filter(|entry| entry.name() == event).count()
}

/// Leaves a creature with only its melee attack.
fn without_shots(table: Table, id: &str) -> Table {
    table.power(id, "bow", "range = 'melee 1'").power(id, "bolt", "range = 'melee 1'")
}

#[test]
fn enemies_who_cannot_get_at_each_other_draw() {
    let rooted = on("F..g").being("fighter", "immobilized").being("goblin", "restrained");
    for table in [on("F.#.g"), without_shots(without_shots(rooted, "fighter"), "goblin")] {
        for level in LEVELS {
            assert_eq!(finish(&table, level).outcome(), Some(Outcome::Draw));
        }
    }
}

fn left_to_the_ai(table: &Table, level: Level) -> Fight {
    let mut fight = Fight::new(&table.scenario(), 0);
    Ai::new(level, 0).finish(&mut fight).unwrap();
    fight
}

#[test]
fn a_stalemate_between_ais_ends_once_nothing_can_change() {
    let rooted = on("F..g").being("fighter", "immobilized").being("goblin", "restrained");
    for (table, most) in [(on("F.#.g"), 3), (without_shots(without_shots(rooted, "fighter"), "goblin"), 12)] {
        for level in LEVELS {
            let fight = left_to_the_ai(&table, level);
            assert_eq!((fight.outcome(), count(&fight, "stalemate")), (Some(Outcome::Draw), 1));
            assert!(count(&fight, "round") <= most, "{level}: {} rounds", count(&fight, "round"));
        }
    }
}

#[test]
fn there_is_no_stalemate_while_someone_has_yet_to_arrive_or_is_still_being_hurt() {
    let late =
        left_to_the_ai(&on("Fo#.g").with("orc", "arrives = 30").with("fighter", "hp = 1"), Level::Quick);
    assert!(count(&late, "round") >= 30 && count(&late, "attack_roll") > 0);
    let wasting =
        on("F.#.g").with("goblin", "relentless = [{ when = 'turn-start', target = 'itself', damage = 1 }]");
    let wasted = left_to_the_ai(&wasting, Level::Quick);
    assert!(matches!(wasted.outcome(), Some(Outcome::Won(_))));
}

#[test]
fn the_ai_plays_on_when_its_charge_is_broken_at_any_step() {
    for effect in ["slain", "push 2", "prone", "stunned (save ends)"] {
        for step in 0..5 {
            let table = without_shots(on("RF.....g"), "goblin")
                .first("goblin")
                .power("ranger", "trap", "range = 'melee 9', action = 'reaction', triggers = ['enemy-moves']")
                .power("ranger", "trap", &format!("effect = ['{effect}']"));
            let mut fight = Fight::new(&table.scenario(), 0);
            fight.obey(&"goblin: charge fighter".parse().unwrap()).unwrap();
            for _ in 0..step {
                fight.obey(&"ranger: pass".parse().unwrap()).unwrap();
            }
            fight.obey(&"ranger: use trap on goblin".parse().unwrap()).unwrap();
            play_out(&mut fight, Level::Quick, 0, |_, _| {});
            assert_ne!(fight.outcome(), Some(Outcome::Draw), "{effect} at step {step}");
        }
    }
}

#[test]
fn with_every_switch_on_and_every_d20_a_one_nothing_bounces_and_no_turn_is_gained_or_lost() {
    let riposte = "action = 'reaction', triggers = ['missed', 'damaged'], damage = 1";
    let mut table = on("Fg. oRk").rules("as-written").d20(&[1; 3000]);
    for id in ["fighter", "ranger", "goblin", "orc"] {
        table = table.with(id, "hp = 100").attack(id, "riposte", riposte);
    }
    for level in [Level::Random, Level::Quick, Level::Smart] {
        let mut fight = finish(&table, level);
        assert_ne!(fight.state()["unused_dice"], 0, "the ones ran out");
        assert!(
            count(&fight, "miss_reaction") > 0
                && count(&fight, "initiative") > 0
                && count(&fight, "round") > 2
        );
    }
}
