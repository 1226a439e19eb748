//! Searches the squares that a move can end in, by branch and bound.
//!
//! A square is skipped only if an upper bound on its value is too low, so the choice is the same as if every one
//! had been scored, or within `least_gain` of it.

use smallvec::SmallVec;

use super::evaluator::{Evaluator, SearchWidth};
use super::powers::{GoalArea, ScoredUse};
use crate::grid::{Flood, Onward, PathCost, Space, Square};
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
    /// A square is skipped unless it could beat the best so far by this much.
    pub least_gain: f32,
}

impl SquareSearch<'_> {
    /// The best destinations, best first, with the flood that leads to them. `None` if no goal beats the cutoff.
    pub fn run<'a>(
        self,
        eval: &Evaluator,
        rate: impl Fn(Reachable) -> Option<Destination<'a>>,
    ) -> Option<(Flood, Vec<Destination<'a>>)> {
        let Self { mobility, mut goals, mut cutoff, risk, least_gain } = self;
        let (board, start, budget) = (eval.board, mobility.start, mobility.budget);
        let teleports = mobility.gait == Gait::Teleport;
        // Every path provokes those who guard its first square.
        let first_risks = mobility.guards_at_start(board);
        let path_cost = |steps: u32, risks: u32| risks as f32 * risk + steps as f32 * STEP_COST;
        let could_win = |goal: &GoalArea, path_cost, cutoff| {
            goal.max_value + eval.tolerance() - path_cost > cutoff + least_gain
        };
        let least_cost = |steps| if teleports { 0.0 } else { path_cost(steps, first_risks) };
        goals.retain(|goal| could_win(goal, least_cost(goal.steps_from(start).max(1)), cutoff));
        if goals.is_empty() {
            return None;
        }
        goals.sort_unstable_by(|a, b| b.max_value.total_cmp(&a.max_value));

        let mut stops = Vec::new();
        let mut consider = |goals: &[GoalArea], space: Space, so_far: PathCost, cutoff: &mut f32| {
            let (steps, path_cost) = (so_far.cost, path_cost(so_far.cost, so_far.risk));
            let best = goals.iter().find(|goal| goal.steps_from(space) == 0);
            if best.is_some_and(|goal| could_win(goal, path_cost, *cutoff))
                && mobility.is_free(board, space.at)
            {
                eval.effort.on_square();
                let rated = rate(Reachable { space, steps, path_cost, cutoff: *cutoff });
                if let Some(destination) = rated.filter(|destination| destination.value > *cutoff) {
                    if eval.width == SearchWidth::Best {
                        *cutoff = destination.value;
                        stops.clear();
                    }
                    stops.push(destination);
                }
            }
        };
        // Squares are scored as the flood reaches them, so that it can end once no farther one could win.
        let flood = mobility.steered(board, |square, so_far| {
            let space = start.moved_to(square);
            while goals.last().is_some_and(|goal| !could_win(goal, least_cost(so_far.cost), cutoff)) {
                goals.pop();
            }
            if goals.is_empty() || teleports {
                return Onward::Stop;
            }
            if goals.iter().all(|goal| goal.steps_from(space) > budget - so_far.cost) {
                return Onward::Skip;
            }
            if so_far.cost > 0 {
                consider(&goals, space, so_far, &mut cutoff);
            }
            Onward::Spread
        });
        eval.effort.on_flood(&flood);
        for at in if teleports { mobility.destinations(board) } else { Vec::new() } {
            consider(&goals, start.moved_to(at), PathCost { cost: 0, risk: 0 }, &mut cutoff);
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
