//! Plans a move or a charge, with the attack that follows it. A plan's value is its gain over standing idle.

use super::evaluator::Evaluator;
use super::movement_phase::Teamwork;
use super::positioning::{self, PositionScorer};
use super::powers::{GoalArea, PowerScorer, ScoredUse};
use super::square_search::{Destination, GoalAreas, Reachable, SquareSearch};
use super::{Candidate, Planned};
use crate::grid::{Flood, Onward, Patch, Space, Square};
use crate::model::{Gait, Grant, MAX_DISTANCE, Order, Power, PowerUse, Range};
use crate::rules::legal;

/// A move must gain this much, or creatures would shuffle for nothing.
const MOVE_COST: f32 = 0.3;
/// The charge's +1, as a factor on the attack's value.
const CHARGE_BONUS: f32 = 1.08;
/// The value of walking toward an enemy that is out of reach.
const APPROACH_VALUE: f32 = 1.0;

pub struct Planner<'j, 'a, 'w, 's> {
    pub eval: &'j Evaluator<'a, 'w, 's>,
    pub position: PositionScorer,
    teamwork: Teamwork,
    /// The powers that could follow a move.
    pub ahead: Vec<PowerScorer<'a>>,
    /// The position value of the actor's square.
    here: f32,
    /// Plans at or below this value are skipped.
    cutoff: f32,
    /// What a move of more than a square must be able to gain, to be searched for.
    pub least_gain: f32,
}

impl<'j, 'a, 'w, 's> Planner<'j, 'a, 'w, 's> {
    pub fn new(eval: &'j Evaluator<'a, 'w, 's>, teamwork: Teamwork, ahead: Vec<PowerScorer<'a>>) -> Self {
        let planner = Self {
            eval,
            position: PositionScorer::new(eval),
            teamwork,
            ahead,
            here: 0.0,
            cutoff: 0.0,
            least_gain: 0.0,
        };
        Self { here: planner.position_value(eval.me().space), ..planner }
    }

    /// Raises the cutoff, because a candidate of this value already exists.
    pub fn must_beat(&mut self, value: f32) {
        self.cutoff = self.cutoff.max(self.eval.width.cutoff(value));
    }

    fn position_value(&self, space: Space) -> f32 {
        self.position.position_value(self.eval, space) + self.teamwork.value(self.eval, space)
    }

    /// The most position value that a move could gain.
    fn headroom(&self, mobility: &legal::Mobility) -> f32 {
        self.position.ceiling(mobility.start, mobility.budget) + self.teamwork.ceiling() - self.here
    }

    /// The best attack from this space: its value, its index in `ahead`, and how to use it. If the best is at or
    /// below `cutoff`, this may return a worse one or none.
    pub fn best_use(
        &self,
        from: Space,
        cutoff: f32,
        allow: impl Fn(&Power) -> bool,
    ) -> Option<(f32, usize, ScoredUse<'a>)> {
        let (mut best, mut danger, mut cutoff) = (None::<(f32, usize, ScoredUse)>, None, cutoff);
        for (index, scorer) in self.ahead.iter().enumerate().filter(|(_, scorer)| allow(scorer.data)) {
            scorer.each_use(self.eval, from, false, cutoff, |usable| {
                let cost = if scorer.data.range.provokes() {
                    *danger.get_or_insert_with(|| positioning::danger(self.eval, from))
                } else {
                    0.0
                };
                let value = (usable.value.total() - cost).max(usable.value.total() / 8.0);
                if best.as_ref().is_none_or(|best| value > best.0) {
                    (best, cutoff) = (Some((value, index, usable)), cutoff.max(value));
                }
                cutoff
            });
        }
        best
    }

    /// A search of the squares from which some of the powers could be used. `max_value` turns a power's best
    /// value into the whole plan's.
    fn search<'m>(
        &self,
        mobility: &'m legal::Mobility,
        allow: impl Fn(&Power) -> bool,
        max_value: impl Fn(f32) -> f32,
    ) -> SquareSearch<'m> {
        let mut goals = GoalAreas::new();
        for scorer in self.ahead.iter().filter(|scorer| allow(scorer.data)) {
            let tell = |goal: GoalArea| goals.push(GoalArea { max_value: max_value(goal.max_value), ..goal });
            scorer.each_goal(self.eval, mobility.start, mobility.budget, tell);
        }
        let least_gain = if mobility.budget > 1 { self.least_gain } else { 0.0 };
        SquareSearch { mobility, goals, cutoff: self.cutoff, risk: self.position.risk, least_gain }
    }

    /// The best moves within a mobility, each with the attack that it sets up. `cost` is taken off each.
    pub fn moves(&self, mobility: &legal::Mobility, cost: f32) -> Vec<Candidate> {
        let (idle, allow) =
            (self.headroom(mobility) - cost - MOVE_COST, |power: &Power| power.range != Range::Personal);
        let mut search = self.search(mobility, allow, |attack| attack + idle);
        search.goals.push(GoalArea::anywhere(mobility.start, idle));
        let rate = |Reachable { space, path_cost, cutoff, .. }| {
            let position_value = self.position_value(space);
            let value = |attack| attack + position_value - self.here - path_cost - cost - MOVE_COST;
            let then = self.best_use(space, cutoff - value(0.0), allow);
            let value = value(then.as_ref().map_or(0.0, |then| then.0));
            Some(Destination { value, at: space.at, then: then.map(|(_, index, usable)| (index, usable)) })
        };
        let candidate = |destination: Destination<'a>| {
            self.candidate(Order::Move(mobility.gait, vec![destination.at]), destination, false)
        };
        search
            .run(self.eval, rate)
            .map_or_else(Vec::new, |(_, stops)| stops.into_iter().map(candidate).collect())
    }

    fn candidate(&self, order: Order, destination: Destination<'a>, charging: bool) -> Candidate {
        let planned = destination.then.map(|(index, usable)| Planned {
            from: destination.at,
            declared: PowerUse { charging, ..self.ahead[index].declare(self.eval, &usable) },
            damage: usable.value.damage,
        });
        Candidate { order, value: destination.value, planned }
    }

    fn is_basic(&self) -> impl Fn(&Power) -> bool {
        let basic = self.eval.board.sheet(self.eval.actor).melee_basic();
        move |power| basic.is_some_and(|basic| std::ptr::eq(power, &**basic.1))
    }

    fn search_charges<'m>(&self, mobility: &'m legal::Mobility, cost: f32) -> SquareSearch<'m> {
        let idle = self.headroom(mobility) - cost;
        self.search(mobility, self.is_basic(), |attack| attack * CHARGE_BONUS + idle)
    }

    /// Scores a square as the end of a charge, if the melee basic attack has a target from it.
    fn charge_to(
        &self,
        Reachable { space, path_cost, cutoff, .. }: Reachable,
        cost: f32,
    ) -> Option<Destination<'a>> {
        let (gain, path_cost) = (self.position_value(space) - self.here, path_cost + cost);
        let (value, index, usable) =
            self.best_use(space, (cutoff + path_cost - gain) / CHARGE_BONUS, self.is_basic())?;
        let destination = Destination {
            value: value * CHARGE_BONUS + gain - path_cost,
            at: space.at,
            then: Some((index, usable)),
        };
        destination.then.as_ref().is_some_and(|then| then.1.named.len() == 1).then_some(destination)
    }

    pub fn charges(&mut self, grant: Grant) -> Vec<Candidate> {
        let (eval, board, own) = (self.eval, self.eval.board, self.eval.me().space);
        let reach = eval.estimates.of(eval.actor).reach;
        let afar = || eval.foes().filter(|foe| own.distance(foe.space) >= 3.max(reach + 1));
        let Some(Ok(anywhere)) =
            afar().next().map(|_| legal::Mobility::granted(board, eval.actor, grant, Gait::Charge))
        else {
            return Vec::new();
        };
        let SquareSearch { mut goals, risk, least_gain, .. } = self.search_charges(&anywhere, 0.0);
        // The most promising go first, which may raise the cutoff past the rest.
        goals.sort_unstable_by(|a, b| b.max_value.total_cmp(&a.max_value));
        let mut charges = Vec::new();
        for goal in goals {
            let Some(foe) = afar().find(|foe| foe.space == goal.near) else { continue };
            let rate = |end: Reachable| {
                let destination = (end.space.distance(own) >= 2).then(|| self.charge_to(end, 0.0))?;
                destination.filter(|destination| {
                    destination.then.as_ref().is_some_and(|then| then.1.named[0] == foe.id)
                })
            };
            let (mobility, goals) = (&anywhere.drawn_to(foe.space), GoalAreas::from_slice(&[goal]));
            let search = SquareSearch { mobility, goals, cutoff: self.cutoff, risk, least_gain };
            let Some((_, stops)) = search.run(eval, rate) else { continue };
            for destination in stops.into_iter().take(2) {
                let (to, aim) =
                    (Some(destination.at), destination.then.as_ref().and_then(|then| then.1.aim.cloned()));
                self.must_beat(destination.value - eval.tolerance());
                let order = Order::Charge { target: board.sheet(foe.id).id.clone(), to, aim };
                charges.push((foe.id, self.candidate(order, destination, true)));
            }
        }
        charges.sort_by_key(|charge| charge.0);
        charges.into_iter().map(|charge| charge.1).collect()
    }

    /// Walks that bring it near enough to charge.
    pub fn moves_before_charge(&self, walk: &legal::Mobility) -> Vec<Candidate> {
        let speed = self.eval.board.speed(walk.mover);
        let whole = walk.stretched(walk.budget + speed);
        let reach = self.eval.estimates.of(walk.mover).reach;
        let strikes = |end: Space| self.eval.foes().any(|foe| foe.space.distance(end) <= reach);
        let rate = |end: Reachable| {
            (end.steps > walk.budget && strikes(end.space)).then(|| self.charge_to(end, MOVE_COST))?
        };
        let Some((flood, stops)) = self.search_charges(&whole, MOVE_COST).run(self.eval, rate) else {
            return Vec::new();
        };
        let candidate = |destination: Destination<'a>| {
            let path = flood.path(destination.at)?;
            let pause = self.farthest(walk, &flood, &path[..path.len().saturating_sub(2)])?;
            let is_near = flood.cost(destination.at)? - flood.cost(pause)? <= speed;
            is_near.then(|| self.candidate(Order::Move(Gait::Walk, vec![pause]), destination, true))
        };
        stops.into_iter().filter_map(candidate).take(3).collect()
    }

    /// The last square of a path that this move can end in, avoiding hindering terrain if it can.
    fn farthest(&self, walk: &legal::Mobility, flood: &Flood, path: &[Square]) -> Option<Square> {
        let fit = |square: &&Square| {
            let space = walk.start.moved_to(**square);
            flood.cost(**square) <= Some(walk.budget)
                && self.eval.others().all(|other| !other.space.overlaps(space))
        };
        let is_safe =
            |square: &&Square| !self.eval.board.is_hindering(walk.mover, walk.start.moved_to(**square));
        let back = || path.iter().rev().filter(fit);
        back().find(is_safe).or(back().next()).copied()
    }

    /// A move along the way to the nearest enemy, however far that is.
    pub fn approach(&self, walk: &legal::Mobility) -> Option<Candidate> {
        let (eval, board) = (self.eval, self.eval.board);
        let far = walk.stretched(4 * MAX_DISTANCE);
        let mut by_foe = Patch::around(board.map(), far.start.at, far.budget, false);
        eval.foes().for_each(|foe| by_foe.paint_near(foe.space, 1, far.start.side, |near| *near = true));
        let touches = |space: Space| {
            by_foe.get(space.at) == Some(true)
                && eval
                    .foes()
                    .any(|foe| foe.space.distance(space) == 1 && board.map().line_of_effect(space, foe.space))
        };
        let (mut goal, mut least) = (None, u32::MAX);
        let flood = far.steered(board, |square, so_far| {
            let space = far.start.moved_to(square);
            if touches(space) {
                let is_taken = eval.others().any(|other| other.space.overlaps(space));
                let trouble = so_far.cost + 3 * so_far.risk + 6 * u32::from(is_taken);
                if trouble < least {
                    (goal, least) = (Some(square), trouble);
                }
            }
            if so_far.cost < least { Onward::Spread } else { Onward::Stop }
        });
        eval.effort.on_flood(&flood);
        let destination = self.farthest(walk, &flood, &flood.path(goal?)?)?;
        Some(Candidate::plain(Order::Move(walk.gait, vec![destination]), APPROACH_VALUE))
    }
}
