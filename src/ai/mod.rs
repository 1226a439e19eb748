//! The AI. It sees only what its team knows, and gives orders through the same check as a player.
//!
//! Every order gets a value in hit points, and the highest wins. Take a hurt fighter's turn under `sweep`, with
//! an orc adjacent and a cleric beside both:
//!
//! 1. [`estimates`] has each creature's expected damage, and [`evaluator`] turns that into a value for each hit
//!    point: positive for the orc, negative for the cleric.
//! 2. [`candidates`] sees that the question offers a turn, and calls [`turn`].
//! 3. [`powers`] scores the sword from where the fighter stands. [`target_score`] multiplies the chance to hit by
//!    the Hit line's [`effect_value`], adds any aim from [`aims`], and takes off the [`miss_costs`]: a missed swing
//!    may hit the cleric.
//! 4. [`moves`] asks [`square_search`] for better squares, scored by the best attack from each plus its
//!    [`positioning`]. A shift away from the cleric keeps the attack and removes the miss cost, so it scores higher.
//! 5. `quick` stops there. `smart` rescores the best few with [`exact_odds`], and `deep` also plays them out in
//!    [`lookahead`].
//! 6. The best legal candidate is given: the shift. The attack is chosen afresh at the next question.

mod aims;
mod candidates;
mod effect_value;
mod effort;
mod estimates;
mod evaluator;
mod exact_odds;
mod granted_uses;
mod lookahead;
mod miss_costs;
mod move_scope;
mod movement_phase;
mod moves;
mod positioning;
mod powers;
mod random;
mod square_search;
mod stalemate;
mod status_value;
mod target_score;
mod teams;
mod turn;

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
pub use teams::{TeamAis, TeamLevels};

use self::estimates::Estimates;
use self::evaluator::{Evaluator, SearchWidth, Tactics};
use self::stalemate::StalemateWatch;
use crate::fight::{Fight, Illegal};
use crate::grid::Square;
use crate::model::{Order, PowerUse, vocabulary};

vocabulary! {
    /// How hard the AI tries.
    #[derive(Default)]
    #[non_exhaustive]
    Level, "AI level" {
        /// Any legal order.
        Random,
        /// Heuristics: it closes in, flanks, keeps archers back and finishes the wounded.
        #[default]
        Quick,
        /// It picks the most dangerous target, considers what others will do next, and uses the exact odds.
        Smart,
        /// It also plays its best candidates out for a round, many times.
        Deep,
    }
}

/// A player that can take any seat and answer any question.
pub struct Ai {
    level: Level,
    /// Separate from the fight's dice, so that thinking never changes them.
    rng: Xoshiro256PlusPlus,
    /// Estimates for the latest scenario, and a copy of the fight to look ahead on.
    cache: Option<(Estimates, Option<Fight>)>,
}

/// An order, and its estimated value in hit points.
struct Candidate {
    order: Order,
    value: f32,
    planned: Option<Planned>,
}

/// The use of a power that an order is, or leads up to.
struct Planned {
    from: Square,
    declared: PowerUse,
    /// The part of the candidate's value that is estimated damage.
    damage: f32,
}

impl Candidate {
    fn plain(order: Order, value: f32) -> Self {
        Self { order, value, planned: None }
    }

    fn best_first(&self, other: &Self) -> Ordering {
        other.value.total_cmp(&self.value)
    }
}

impl Ai {
    /// The seed matters only to [`Level::Random`].
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, rng: seeded_rng(seed), cache: None }
    }

    /// Its answer to the fight's question, or `None` if the fight is over.
    pub fn decide(&mut self, fight: &mut Fight) -> Option<Order> {
        if self.level == Level::Random {
            let (board, ask) = fight.view();
            return Some(random::any_order(&board, ask?, &mut self.rng));
        }
        // A hidden creature can make a candidate illegal, but never declining, which is always among them.
        self.candidates(fight)
            .into_iter()
            .map(|candidate| candidate.order)
            .find(|order| fight.check(order).is_ok())
    }

    /// Gives the order that it would [`decide`](Self::decide) on, which is then checked only once.
    fn act(&mut self, fight: &mut Fight) -> Result<(), Illegal> {
        if self.level != Level::Random
            && self.candidates(fight).iter().any(|candidate| fight.give(&candidate.order).is_ok())
        {
            return Ok(());
        }
        let order = self.decide(fight).unwrap_or(Order::Pass);
        fight.give(&order)
    }

    fn candidates(&mut self, fight: &mut Fight) -> Vec<Candidate> {
        let Some(asked) = fight.question().map(|ask| ask.creature) else { return Vec::new() };
        let unknown = fight.unknown_to(asked);
        fight.without(&unknown, |known| self.think(known))
    }

    fn think(&mut self, fight: &mut Fight) -> Vec<Candidate> {
        self.cache.take_if(|(estimates, _)| !Arc::ptr_eq(&estimates.scenario, fight.scenario()));
        let (estimates, scratch) = self.cache.get_or_insert_with(|| (Estimates::new(fight.scenario()), None));
        let (board, Some(ask)) = fight.view() else { return Vec::new() };
        if let Some(decline) = ask.offer.decline().filter(|_| estimates.is_walled_off(&board, ask.creature)) {
            return vec![Candidate::plain(decline, 0.0)];
        }
        let (tactics, width) = match self.level {
            Level::Random | Level::Quick => (Tactics::Basic, SearchWidth::Best),
            Level::Smart => (Tactics::Careful, exact_odds::width(estimates)),
            Level::Deep => (Tactics::Careful, SearchWidth::Within(f32::INFINITY)),
        };
        let mut candidates =
            candidates::for_question(&Evaluator::new(&board, estimates, tactics, width, ask.creature), ask);
        if self.level >= Level::Smart {
            exact_odds::rescore(fight, estimates, &mut candidates);
        }
        if self.level == Level::Deep {
            let scratch = scratch.get_or_insert_with(|| fight.scratch());
            lookahead::rescore(fight, scratch, estimates, &mut candidates);
        }
        candidates
    }

    /// Plays every side to the end, which is a draw once nothing can change. An error would be a bug in the AI.
    pub fn finish(&mut self, fight: &mut Fight) -> Result<(), Illegal> {
        play_out(fight, self.level == Level::Random, |fight| self.act(fight))
    }
}

/// Random orders are never stuck, since they may differ from round to round.
fn play_out(
    fight: &mut Fight,
    is_random: bool,
    mut act: impl FnMut(&mut Fight) -> Result<(), Illegal>,
) -> Result<(), Illegal> {
    let mut watch = StalemateWatch::default();
    while fight.question().is_some() {
        if !is_random && watch.sees_one(fight) {
            fight.declare_stalemate();
        } else {
            act(fight)?;
        }
    }
    Ok(())
}

fn seeded_rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(!seed)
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
