//! Searches the squares that a move can end in, by branch and bound.
//!
//! A square is skipped only if an upper bound on its value is too low, so the choice is the same as if every one
//! had been scored.

use smallvec::SmallVec;

use super::evaluator::{Evaluator, SearchWidth};
use super::powers::{GoalArea, ScoredUse};
use crate::grid::{Flood, Onward, Space, Square};
use crate::model::Gait;
use crate::rules::legal;

/// What each square of a walk costs, so that the nearer of two equal places wins.
const STEP_COST: f32 = 0.02;
/// How many destinations are kept, and how many of those may differ only in the square.
const MOST: usize = 6;
const MOST_ALIKE: usize = 3;

pub type GoalAreas = SmallVec<[GoalArea; 16]>;

/// A square to go to, and the best attack from it: a power's index in the planner's list, and its use.
pub struct Destination<'a> {
    pub value: f32,
    pub at: Square,
    pub then: Option<(usize, ScoredUse<'a>)>,
}

/// A square to score.
pub struct Reachable {
    pub space: Space,
    /// The movement that it takes to get there.
    pub steps: u32,
    /// The cost of the path, in hit points.
    pub path_cost: f32,
    /// A score at or below this is discarded.
    pub cutoff: f32,
}

pub struct SquareSearch<'m> {
    pub mobility: &'m legal::Mobility,
    /// Together they must cover every square whose value is above `cutoff`.
    pub goals: GoalAreas,
    pub cutoff: f32,
    /// What one opportunity attack or hazard on the way costs.
    pub risk: f32,
}

impl SquareSearch<'_> {
    /// The best destinations, best first, with the flood that leads to them. `None` if no goal beats the cutoff.
    pub fn run<'a>(
        self,
        eval: &Evaluator,
        rate: impl Fn(Reachable) -> Option<Destination<'a>>,
    ) -> Option<(Flood, Vec<Destination<'a>>)> {
        let Self { mobility, mut goals, mut cutoff, risk } = self;
        let (board, start, budget) = (eval.board, mobility.start, mobility.budget);
        goals.retain(|goal| goal.max_value + eval.tolerance() > cutoff);
        if goals.is_empty() {
            return None;
        }
        goals.sort_unstable_by(|a, b| b.max_value.total_cmp(&a.max_value));
        let goals = &goals[..];
        let best_within =
            |space: Space, steps| goals.iter().find(|goal| goal.near.distance(space) <= goal.reach + steps);
        let flood = mobility.steered(board, |square, so_far| {
            best_within(start.moved_to(square), budget - so_far.cost).map_or(Onward::Skip, |_| Onward::Spread)
        });
        eval.effort.on_flood(&flood);
        let teleports = mobility.gait == Gait::Teleport;
        let mut stops = Vec::new();
        let rate = |candidate| {
            eval.effort.on_square();
            rate(candidate)
        };
        for at in if teleports { mobility.destinations(board) } else { mobility.stops(board, &flood) } {
            let space = start.moved_to(at);
            let Some(goal) = best_within(space, 0) else { continue };
            let (steps, risks) =
                flood.cost(at).zip(flood.risk(at)).filter(|_| !teleports).unwrap_or_default();
            let path_cost = risks as f32 * risk + steps as f32 * STEP_COST;
            if goal.max_value + eval.tolerance() - path_cost > cutoff
                && let Some(destination) = rate(Reachable { space, steps, path_cost, cutoff })
                    .filter(|destination| destination.value > cutoff)
            {
                if eval.width == SearchWidth::Best {
                    cutoff = destination.value;
                    stops.clear();
                }
                stops.push(destination);
            }
        }
        Some((flood, shortlist(stops)))
    }
}

/// The best few that differ in more than the square.
fn shortlist(mut stops: Vec<Destination>) -> Vec<Destination> {
    if stops.len() < 2 {
        return stops;
    }
    stops.sort_by(|a, b| b.value.total_cmp(&a.value));
    let purpose = |destination: &Destination| {
        destination.then.as_ref().map(|(index, usable)| (*index, usable.named.first().copied()))
    };
    let mut kept: Vec<Destination> = Vec::new();
    for destination in stops {
        if kept.len() < MOST
            && kept.iter().filter(|other| purpose(other) == purpose(&destination)).count() < MOST_ALIKE
        {
            kept.push(destination);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::estimates::Estimates;
    use crate::ai::evaluator::Tactics;
    use crate::ai::{Ai, Level, candidates};
    use crate::content::Scenario;
    use crate::fight::Fight;

    #[test]
    fn a_high_bar_never_hides_the_best_idea() {
        for (id, rules) in
            [("crossroads", "classic"), ("cinder-gate", "skirmish"), ("sunken-road", "as-written")]
        {
            let scenario = Scenario::load(id).unwrap().with_rules(rules).unwrap();
            let (mut fight, mut ai) = (Fight::new(&scenario, 0), Ai::new(Level::Quick, 0));
            let estimates = Estimates::new(fight.scenario());
            while let (board, Some(ask)) = fight.view() {
                let [narrow, wide] = [0.01, f32::INFINITY].map(|margin| {
                    let eval = Evaluator::new(
                        &board,
                        &estimates,
                        Tactics::Careful,
                        SearchWidth::Within(margin),
                        ask.creature,
                    );
                    candidates::for_question(&eval, ask).swap_remove(0).order
                });
                assert_eq!(narrow, wide, "in {id}");
                let order = ai.decide(&mut fight).unwrap();
                fight.give(&order).unwrap();
            }
        }
    }
}
