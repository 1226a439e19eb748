//! Rates the squares that a move can end in, passing over those that could not beat a plan already in hand.
//!
//! Nothing is guessed: a square is left out only if a ceiling on its worth is too low, so the choice is the same
//! as if every one had been rated.

use smallvec::SmallVec;

use super::{
    judge::{Breadth, Judge},
    prospect::Usable,
};
use crate::rules::prelude::*;

/// What each square of a walk costs, so that the nearer of two equal places wins.
const FOOTSORE: f32 = 0.02;
/// The most stops that are kept, and the most of those that differ only in the square.
const MOST: usize = 6;
const MOST_ALIKE: usize = 3;

/// A reason to go somewhere: within `reach` of a space, as much as `hope` might be gained.
#[derive(Clone, Copy)]
pub struct Lure {
    pub near: Space,
    pub reach: u32,
    pub hope: f32,
}

pub type Lures = SmallVec<[Lure; 16]>;

impl Lure {
    pub fn anywhere(from: Space, hope: f32) -> Self {
        Self { near: from, reach: u16::MAX.into(), hope }
    }
}

/// A square to go to, and the best thing to do there: a power, by its place among those ahead, and its use.
pub struct Stop<'a> {
    pub worth: f32,
    pub at: Square,
    pub then: Option<(usize, Usable<'a>)>,
}

/// A place to rate.
pub struct Candidate {
    pub space: Space,
    /// The movement that it takes to get there.
    pub steps: u32,
    /// What the way there costs.
    pub toll: f32,
    /// The worth at or below which it is of no interest.
    pub bar: f32,
}

pub struct Survey<'m> {
    pub mobility: &'m legal::Mobility,
    /// Between them they must cover every square that is worth more than `bar`.
    pub lures: Lures,
    pub bar: f32,
    /// What one opportunity attack or hazard on the way costs.
    pub risk: f32,
}

impl Survey<'_> {
    /// The best stops, best first, with the flood that leads to them. `None` if nowhere was worth a look.
    pub fn run<'a>(
        self,
        judge: &Judge,
        rate: impl Fn(Candidate) -> Option<Stop<'a>>,
    ) -> Option<(Flood, Vec<Stop<'a>>)> {
        let Self { mobility, mut lures, mut bar, risk } = self;
        let (board, start, budget) = (judge.board, mobility.start, mobility.budget);
        lures.retain(|lure| lure.hope + judge.slack() > bar);
        if lures.is_empty() {
            return None;
        }
        lures.sort_unstable_by(|a, b| b.hope.total_cmp(&a.hope));
        let lures = &lures[..];
        let best_within =
            |space: Space, steps| lures.iter().find(|lure| lure.near.distance(space) <= lure.reach + steps);
        let flood = mobility.steered(board, |square, so_far| {
            best_within(start.moved_to(square), budget - so_far.cost).map_or(Onward::Skip, |_| Onward::Spread)
        });
        judge.effort.on_flood(&flood);
        let teleports = mobility.gait == Gait::Teleport;
        let mut stops = Vec::new();
        let rate = |candidate| {
            judge.effort.on_square();
            rate(candidate)
        };
        for at in if teleports { mobility.destinations(board) } else { mobility.stops(board, &flood) } {
            let space = start.moved_to(at);
            let Some(lure) = best_within(space, 0) else { continue };
            let (steps, risks) =
                flood.cost(at).zip(flood.risk(at)).filter(|_| !teleports).unwrap_or_default();
            let toll = risks as f32 * risk + steps as f32 * FOOTSORE;
            if lure.hope + judge.slack() - toll > bar
                && let Some(stop) =
                    rate(Candidate { space, steps, toll, bar }).filter(|stop| stop.worth > bar)
            {
                if judge.breadth == Breadth::Best {
                    bar = stop.worth;
                    stops.clear();
                }
                stops.push(stop);
            }
        }
        Some((flood, shortlist(stops)))
    }
}

/// The best few that differ in more than the square.
fn shortlist(mut stops: Vec<Stop>) -> Vec<Stop> {
    if stops.len() < 2 {
        return stops;
    }
    stops.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    let purpose =
        |stop: &Stop| stop.then.as_ref().map(|(index, usable)| (*index, usable.named.first().copied()));
    let mut kept: Vec<Stop> = Vec::new();
    for stop in stops {
        if kept.len() < MOST
            && kept.iter().filter(|other| purpose(other) == purpose(&stop)).count() < MOST_ALIKE
        {
            kept.push(stop);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ai::{Ai, Level, answers, dossier::Dossier, judge::Temper},
        content::Scenario,
        fight::Fight,
    };

    #[test]
    fn a_high_bar_never_hides_the_best_idea() {
        for (id, rules) in
            [("crossroads", "classic"), ("cinder-gate", "skirmish"), ("sunken-road", "as-written")]
        {
            let scenario = Scenario::load(id).unwrap().with_rules(rules).unwrap();
            let (mut fight, mut ai) = (Fight::new(&scenario, 0), Ai::new(Level::Quick, 0));
            let dossier = Dossier::new(fight.scenario());
            while let (board, Some(ask)) = fight.view() {
                let [narrow, wide] = [0.01, f32::INFINITY].map(|margin| {
                    let judge =
                        Judge::new(&board, &dossier, Temper::Wary, Breadth::Within(margin), ask.creature);
                    answers::ideas(&judge, ask).swap_remove(0).order
                });
                assert_eq!(narrow, wide, "in {id}");
                let order = ai.decide(&mut fight).unwrap();
                fight.give(&order).unwrap();
            }
        }
    }
}
