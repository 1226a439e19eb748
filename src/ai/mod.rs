//! Opponents. They see only what their team knows, and give orders through the same check as anyone else.

mod answers;
mod ground;
mod lineup;
mod prospect;
mod random;
mod turn;
mod worth;

pub use lineup::{Levels, Lineup};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    fight::{Fight, Illegal},
    rules::prelude::*,
};

/// How many of its best ideas the smart AI works out exactly.
const SHORTLIST: usize = 5;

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
        /// The same, but it checks its attacks against the exact odds, and so minds where a miss would go.
        Smart,
    }
}

/// A player that can take any seat and answer any question.
#[derive(Clone, Debug)]
pub struct Ai {
    level: Level,
    /// Its own, so that thinking never disturbs the fight's dice.
    whim: Xoshiro256PlusPlus,
}

/// An order, and what it is thought to be worth in hit points.
struct Idea {
    order: Order,
    worth: f32,
}

impl Ai {
    /// The seed matters only to [`Level::Random`].
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, whim: Xoshiro256PlusPlus::seed_from_u64(!seed) }
    }

    /// Its answer to the fight's question, or `None` if the fight is over.
    pub fn decide(&mut self, fight: &mut Fight) -> Option<Order> {
        let (board, ask) = fight.view();
        let ask = ask?;
        if self.level == Level::Random {
            return Some(random::any_order(&board, ask, &mut self.whim));
        }
        let mut ideas = answers::ideas(&board, ask);
        let best_first = |ideas: &mut [Idea]| ideas.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        best_first(&mut ideas);
        if self.level == Level::Smart {
            ideas.iter_mut().take(SHORTLIST).for_each(|idea| idea.worth += side_effects(fight, &idea.order));
            let shortlist = ideas.len().min(SHORTLIST);
            best_first(&mut ideas[..shortlist]);
        }
        ideas.into_iter().next().map(|idea| idea.order)
    }

    /// Plays every side to the end. An error would be a fault in the AI.
    pub fn finish(&mut self, fight: &mut Fight) -> Result<(), Illegal> {
        while let Some(order) = self.decide(fight) {
            fight.give(&order)?;
        }
        Ok(())
    }
}

/// What an order may do to those that it is not meant for.
fn side_effects(fight: &mut Fight, order: &Order) -> f32 {
    let Ok(Answer::Acted(Deed { actor, act, .. })) = fight.check(order) else { return 0.0 };
    let Some(odds) = fight.odds_of(&act) else { return 0.0 };
    let board = fight.board();
    let intended = match &act {
        Act::Power(PowerUse { pointed: Pointed::On(named), .. })
        | Act::Charge(_, PowerUse { pointed: Pointed::On(named), .. }) => Group::from_slice(named),
        Act::Power(declared) => legal::targets(&board, declared),
        _ => Group::new(),
    };
    let judge = worth::Judge::new(&board, actor);
    let bystanders = odds.affected().filter(|(creature, _)| !intended.contains(creature));
    bystanders.map(|(creature, risk)| judge.loss(creature, risk.damage as f32, risk.felled as f32)).sum()
}
