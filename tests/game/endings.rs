//! Fights that risk never ending.

use nearmiss::{Fight, Level, Outcome};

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
