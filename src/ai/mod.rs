//! Opponents. They see only what their team knows, and give orders through the same check as anyone else.
//!
//! Each level builds on the one below. [`answers`] makes a sorted list of ideas by rules of thumb, [`exact`]
//! weighs the best of them again by the real odds, and [`lookahead`] plays those out.

mod answers;
mod dossier;
mod exact;
mod ground;
mod judge;
mod lineup;
mod lookahead;
mod mark;
mod misses;
mod plans;
mod prospect;
mod random;
mod teamwork;
mod turn;
mod worth;

use std::{cmp::Ordering, fmt, sync::Arc};

pub use lineup::{Levels, Lineup};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use self::{dossier::Dossier, judge::Temper};
use crate::{
    fight::{Fight, Illegal},
    rules::prelude::*,
};

vocabulary! {
    /// How hard the AI tries.
    #[derive(Default)]
    #[non_exhaustive]
    Level, "AI level" {
        /// Any legal order.
        Random,
        /// Rules of thumb: it closes in, flanks, keeps archers back and finishes the wounded.
        #[default]
        Quick,
        /// It picks the most dangerous target, minds what others will do next, and uses the exact odds.
        Smart,
        /// It also plays its best ideas out for a round, many times over.
        Deep,
    }
}

/// A player that can take any seat and answer any question.
pub struct Ai {
    level: Level,
    /// Its own, so that thinking never disturbs the fight's dice.
    whim: Xoshiro256PlusPlus,
    /// What it has learned of the scenario that it was last asked about, and an engine to look ahead on.
    study: Option<(Dossier, Option<Fight>)>,
}

/// An order, and what it is thought to be worth in hit points.
struct Idea {
    order: Order,
    worth: f32,
    planned: Option<Planned>,
}

/// The use of a power that an order is, or leads up to.
struct Planned {
    from: Square,
    declared: PowerUse,
    /// The part of the idea's worth that is a guess at its damage.
    blows: f32,
}

impl Idea {
    fn plain(order: Order, worth: f32) -> Self {
        Self { order, worth, planned: None }
    }

    fn best_first(&self, other: &Self) -> Ordering {
        other.worth.total_cmp(&self.worth)
    }
}

impl Ai {
    /// The seed matters only to [`Level::Random`].
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, whim: Xoshiro256PlusPlus::seed_from_u64(!seed), study: None }
    }

    /// Its answer to the fight's question, or `None` if the fight is over.
    pub fn decide(&mut self, fight: &mut Fight) -> Option<Order> {
        let (board, ask) = fight.view();
        let ask = ask?;
        if self.level == Level::Random {
            return Some(random::any_order(&board, ask, &mut self.whim));
        }
        let asked = ask.creature;
        let unknown = fight.unknown_to(asked);
        let ideas = fight.without(&unknown, |known| self.think(known));
        // What it does not know of can spoil an idea, but never declining, which is always among them.
        ideas.into_iter().map(|idea| idea.order).find(|order| fight.check(order).is_ok())
    }

    fn think(&mut self, fight: &mut Fight) -> Vec<Idea> {
        self.study.take_if(|(dossier, _)| !Arc::ptr_eq(&dossier.scenario, fight.scenario()));
        let (dossier, scratch) = self.study.get_or_insert_with(|| (Dossier::new(fight.scenario()), None));
        let (board, Some(ask)) = fight.view() else { return Vec::new() };
        let temper = if self.level == Level::Quick { Temper::Plain } else { Temper::Wary };
        let mut ideas = answers::ideas(&board, ask, dossier, temper);
        if self.level >= Level::Smart {
            exact::reweigh(fight, dossier, &mut ideas);
        }
        if self.level == Level::Deep {
            let scratch = scratch.get_or_insert_with(|| fight.scratch());
            lookahead::reweigh(fight, scratch, dossier, &mut ideas);
        }
        ideas
    }

    /// Plays every side to the end. An error would be a fault in the AI.
    pub fn finish(&mut self, fight: &mut Fight) -> Result<(), Illegal> {
        while let Some(order) = self.decide(fight) {
            fight.give(&order)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Ai {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Ai").field("level", &self.level).finish_non_exhaustive()
    }
}

/// The chance that a d20 plus `edge` comes to 0 or more, where a 1 always fails and a 20 never does.
#[inline]
fn chance(edge: i32) -> f32 {
    (21 + edge).clamp(1, 19) as f32 / 20.0
}
