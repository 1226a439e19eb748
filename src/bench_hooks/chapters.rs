//! Measures the campaign's chapters, also with heroes who give one kind of order whenever they can.

use std::ops::Range;

use rayon::prelude::*;

use crate::ai::{Ai, Level};
use crate::campaign::{Chapter, Medal, chapters};
use crate::fight::{Fight, Summary};
use crate::model::{Grant, Order, PowerUse, Verb};
use crate::rules::legal;

/// What the heroes do whenever they can. Otherwise they play as `smart` does.
#[derive(Clone, Copy)]
pub enum Habit {
    /// Nothing but `smart`'s own choices.
    None,
    /// An attack or a charge with an aim that slays.
    AimToKill,
    /// A counter, in answer to every telegraph.
    Counter,
}

/// Sums over the fights.
#[derive(Default)]
pub struct Totals {
    /// The win, the clean win and the feat.
    pub medals: [u64; 3],
    /// The rounds played.
    pub rounds: u64,
    /// How often the rules that the chapter brings in fired.
    pub new_rule_fired: u64,
}

/// Each chapter's id, and whether it is as written.
pub fn campaign() -> impl Iterator<Item = (&'static str, bool)> {
    chapters().iter().map(|chapter| (&*chapter.id, chapter.is_as_written()))
}

/// Plays a chapter once with each seed.
pub fn measure_chapter(id: &str, habit: Habit, seeds: Range<u64>) -> Totals {
    let chapter = chapters().iter().find(|chapter| chapter.id.is(id)).expect("it is a chapter");
    let fights: Vec<Totals> = seeds.into_par_iter().map(|seed| play(chapter, habit, seed)).collect();
    Totals {
        medals: [0, 1, 2].map(|medal| fights.iter().map(|fight| fight.medals[medal]).sum()),
        rounds: fights.iter().map(|fight| fight.rounds).sum(),
        new_rule_fired: fights.iter().map(|fight| fight.new_rule_fired).sum(),
    }
}

fn play(chapter: &Chapter, habit: Habit, seed: u64) -> Totals {
    let (mut fight, mut ai) = (Fight::new(chapter.scenario, seed), Ai::new(Level::Smart, seed));
    while let Some(own) = ai.decide(&mut fight) {
        let habitual = habitual_orders(&mut fight, habit, &own);
        let is_given = habitual.iter().chain([&own]).any(|order| fight.give(order).is_ok());
        assert!(is_given, "the AI's order is legal");
    }
    let (earned, fired) = (chapter.medals_for(&fight), Summary::of(fight.journal(), fight.cast()).fired);
    Totals {
        medals: [Medal::Win, Medal::Clean, Medal::Feat].map(|medal| earned.contains(&medal).into()),
        rounds: fight.board().round().into(),
        new_rule_fired: chapter
            .introduces
            .iter()
            .filter_map(|rule| fired.get(rule))
            .map(|&count| u64::from(count))
            .sum(),
    }
}

/// Orders to try in place of the AI's own, which stands if it already follows the habit.
fn habitual_orders(fight: &mut Fight, habit: Habit, own: &Order) -> Vec<Order> {
    let (board, Some(ask)) = fight.view() else { return Vec::new() };
    let Some(grant) = ask.offer.grant.filter(|_| board.is_hero(ask.creature)) else { return Vec::new() };
    let is_on_enemies = |used: &PowerUse| {
        let targets = legal::targets(&board, used);
        !targets.is_empty() && targets.iter().all(|&target| board.are_enemies(target, used.user))
    };
    let is_own_attack = |used: &PowerUse| {
        let power = &board.sheet(used.user)[used.power];
        power.is_attack() && !power.common
    };
    let attacks = || legal::uses(&board, ask.creature, grant).filter(is_own_attack).filter(is_on_enemies);
    let slaying = || board.extra_actions().aims.iter().filter(|aim| aim.slays()).map(|aim| &aim.id);
    match (habit, own) {
        (Habit::Counter, Order::Power { verb: Verb::Counter, .. }) => Vec::new(),
        (Habit::Counter, _) if matches!(grant, Grant::Power { verb: Verb::Counter, .. }) => {
            attacks().map(|used| legal::order_for(&board, &used)).collect()
        }
        (Habit::AimToKill, Order::Power { aim: Some(aim), .. } | Order::Charge { aim: Some(aim), .. })
            if slaying().any(|id| id == aim) =>
        {
            Vec::new()
        }
        (Habit::AimToKill, _) => {
            let aimed = |used: PowerUse| {
                slaying().map(move |aim| PowerUse { aim: Some(aim.clone()), ..used.clone() })
            };
            let charges = board.enemies(ask.creature).flat_map(|enemy| {
                let target = &board.sheet(enemy).id;
                slaying().map(|aim| Order::Charge {
                    target: target.clone(),
                    to: None,
                    aim: Some(aim.clone()),
                })
            });
            attacks().flat_map(aimed).map(|used| legal::order_for(&board, &used)).chain(charges).collect()
        }
        (Habit::None | Habit::Counter, _) => Vec::new(),
    }
}
