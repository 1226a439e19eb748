//! Where to go and what to do there. A plan is worth what it gains over standing idle.

use super::{
    Idea, Planned,
    ground::Ground,
    judge::{Judge, Temper},
    prospect::{Prospect, Usable},
    teamwork::Teamwork,
};
use crate::rules::prelude::*;

/// A move must gain this much, or creatures would shuffle for nothing.
const INERTIA: f32 = 0.3;
/// What the +1 of a charge makes of an attack.
const MOMENTUM: f32 = 1.08;
/// What it is worth to set out for an enemy that is out of reach.
const SETTING_OUT: f32 = 1.0;

pub struct Planner<'j, 'a, 'w, 's> {
    pub judge: &'j Judge<'a, 'w, 's>,
    pub ground: Ground,
    pub teamwork: Teamwork,
    /// The powers that could follow a move.
    pub ahead: Vec<Prospect<'a>>,
}

/// A square to go to, and the best thing to do there.
struct Stop<'a> {
    worth: f32,
    at: Square,
    then: Option<(usize, Usable<'a>)>,
}

impl<'a> Planner<'_, 'a, '_, '_> {
    fn comfort(&self, space: Space) -> f32 {
        self.ground.comfort(self.judge, space) + self.teamwork.worth(self.judge, space)
    }

    /// What using a power that provokes would cost in this space.
    pub fn danger(&self, from: Space) -> f32 {
        let (judge, board) = (self.judge, self.judge.board);
        let near = judge.foes().filter(|foe| foe.space.distance(from) <= board.sheet(foe.id).reach());
        let guards = near.filter(|foe| board.guarded_reach(foe.id) >= Some(foe.space.distance(from)));
        guards.count() as f32 * self.ground.risk
    }

    /// The best of the powers ahead from this space: its worth, its place among them, and how to use it.
    pub fn best_use(&self, from: Space, allow: impl Fn(&Power) -> bool) -> Option<(f32, usize, Usable<'a>)> {
        let (mut best, mut danger) = (None::<(f32, usize, Usable)>, None);
        for (index, prospect) in self.ahead.iter().enumerate().filter(|(_, prospect)| allow(prospect.data)) {
            prospect.each_use(self.judge, from, false, |usable| {
                let cost = if prospect.data.range.provokes() {
                    *danger.get_or_insert_with(|| self.danger(from))
                } else {
                    0.0
                };
                let worth = (usable.worth.total() - cost).max(usable.worth.total() / 8.0);
                if best.as_ref().is_none_or(|best| worth > best.0) {
                    best = Some((worth, index, usable));
                }
            });
        }
        best
    }

    /// The best moves within a mobility, each with the attack that it sets up. `cost` is taken off each.
    pub fn moves(&self, mobility: &legal::Mobility, cost: f32) -> Vec<Idea> {
        let (board, here) = (self.judge.board, self.comfort(self.judge.me().space));
        let flood = mobility.flood(board);
        let squares = if mobility.gait == Gait::Teleport {
            mobility.destinations(board)
        } else {
            mobility.stops(board, &flood)
        };
        let stop = |at| {
            let space = mobility.start.moved_to(at);
            let then = self.best_use(space, |power| power.range != Range::Personal);
            let toll = if mobility.gait == Gait::Teleport { 0.0 } else { self.toll(&flood, at) };
            let worth =
                then.as_ref().map_or(0.0, |then| then.0) + self.comfort(space) - here - toll - cost - INERTIA;
            Stop { worth, at, then: then.map(|(_, index, usable)| (index, usable)) }
        };
        let idea = |stop: Stop| self.idea(Order::Move(mobility.gait, vec![stop.at]), stop, false);
        self.shortlist(squares.into_iter().map(stop).collect()).into_iter().map(idea).collect()
    }

    fn toll(&self, flood: &Flood, square: Square) -> f32 {
        flood.risk(square).unwrap_or(0) as f32 * self.ground.risk
            + flood.cost(square).unwrap_or(0) as f32 * 0.02
    }

    /// The best stop or, for a wary judge, the best few that differ in more than the square.
    fn shortlist(&self, mut stops: Vec<Stop<'a>>) -> Vec<Stop<'a>> {
        const MOST: usize = 6;
        const MOST_ALIKE: usize = 3;
        stops.retain(|stop| stop.worth > 0.0);
        let by_worth = |a: &Stop, b: &Stop| b.worth.total_cmp(&a.worth);
        if self.judge.temper == Temper::Plain {
            return stops.into_iter().min_by(by_worth).into_iter().collect();
        }
        stops.sort_by(by_worth);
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

    fn idea(&self, order: Order, stop: Stop, charging: bool) -> Idea {
        let planned = stop.then.map(|(index, usable)| Planned {
            from: stop.at,
            declared: PowerUse { charging, ..self.ahead[index].declare(self.judge, &usable) },
            blows: usable.worth.blows,
        });
        Idea { order, worth: stop.worth, planned }
    }

    /// A place to strike from with the melee basic attack, if it is one.
    fn charge_to(&self, space: Space, toll: f32) -> Option<Stop<'a>> {
        let basic = self.judge.board.sheet(self.judge.actor).melee_basic()?.1;
        let (worth, index, usable) = self.best_use(space, |power| power.id == basic.id)?;
        let gain = self.comfort(space) - self.comfort(self.judge.me().space);
        let stop = Stop { worth: worth * MOMENTUM + gain - toll, at: space.at, then: Some((index, usable)) };
        stop.then.as_ref().is_some_and(|then| then.1.named.len() == 1).then_some(stop)
    }

    pub fn charges(&self, grant: Grant) -> Vec<Idea> {
        let (judge, board, own) = (self.judge, self.judge.board, self.judge.me().space);
        let (reach, speed) = (board.sheet(judge.actor).reach(), board.speed(judge.actor));
        let mut ideas = Vec::new();
        for foe in
            judge.foes().filter(|foe| (3.max(reach + 1)..=speed + reach).contains(&own.distance(foe.space)))
        {
            let Ok(mobility) = legal::Mobility::charging(board, judge.actor, grant, foe.id) else { break };
            let flood = mobility.flood(board);
            let ends = mobility.stops(board, &flood).into_iter().map(|square| own.moved_to(square));
            let ends = ends.filter(|end| end.distance(foe.space) <= reach && end.distance(own) >= 2);
            let stops = ends.filter_map(|end| self.charge_to(end, self.toll(&flood, end.at)));
            let on_foe =
                stops.filter(|stop| stop.then.as_ref().is_some_and(|then| then.1.named[0] == foe.id));
            for stop in self.shortlist(on_foe.collect()).into_iter().take(2) {
                let mut idea = self.idea(Order::Pass, stop, true);
                let (to, aim) =
                    idea.planned.as_ref().map(|plan| (plan.from, plan.declared.aim.clone())).unzip();
                idea.order = Order::Charge { target: board.sheet(foe.id).id.clone(), to, aim: aim.flatten() };
                ideas.push(idea);
            }
        }
        ideas
    }

    /// Walks that bring it near enough to charge.
    pub fn run_ups(&self, walk: &legal::Mobility) -> Vec<Idea> {
        let board = self.judge.board;
        let (reach, speed) = (board.sheet(walk.mover).reach(), board.speed(walk.mover));
        let whole = walk.stretched(walk.budget + speed);
        let flood = whole.flood(board);
        let ends = whole.stops(board, &flood).into_iter().filter(|&end| flood.cost(end) > Some(walk.budget));
        let ends = ends.map(|end| walk.start.moved_to(end));
        let ends = ends.filter(|&end| self.judge.foes().any(|foe| foe.space.distance(end) <= reach));
        let stops = ends.filter_map(|end| self.charge_to(end, self.toll(&flood, end.at) + INERTIA));
        let idea = |stop: Stop<'a>| {
            let path = flood.path(stop.at)?;
            let pause = self.farthest(walk, &flood, &path[..path.len().saturating_sub(2)])?;
            let is_near = flood.cost(stop.at)? - flood.cost(pause)? <= speed;
            is_near.then(|| self.idea(Order::Move(Gait::Walk, vec![pause]), stop, true))
        };
        self.shortlist(stops.collect()).into_iter().filter_map(idea).take(3).collect()
    }

    /// The last square of a path that this move can end in, short of any that hurts.
    fn farthest(&self, walk: &legal::Mobility, flood: &Flood, path: &[Square]) -> Option<Square> {
        let fit = |square: &&Square| {
            let space = walk.start.moved_to(**square);
            flood.cost(**square) <= Some(walk.budget)
                && self.judge.others().all(|other| !other.space.overlaps(space))
        };
        let is_safe =
            |square: &&Square| !self.judge.board.is_hindering(walk.mover, walk.start.moved_to(**square));
        let back = || path.iter().rev().filter(fit);
        back().find(is_safe).or(back().next()).copied()
    }

    /// A move along the way to the nearest enemy, however far that is.
    pub fn approach(&self, walk: &legal::Mobility) -> Option<Idea> {
        let (judge, board) = (self.judge, self.judge.board);
        let flood = walk.stretched(4 * MAX_DISTANCE).flood(board);
        let touches = |space: Space| {
            judge
                .foes()
                .any(|foe| foe.space.distance(space) == 1 && board.map().line_of_effect(space, foe.space))
        };
        let trouble = |square: &Square| {
            let is_taken = judge.others().any(|other| other.space.overlaps(walk.start.moved_to(*square)));
            Some(flood.cost(*square)? + 3 * flood.risk(*square)? + 6 * u32::from(is_taken))
        };
        let goal =
            flood.reached().filter(|&square| touches(walk.start.moved_to(square))).min_by_key(trouble)?;
        let stop = self.farthest(walk, &flood, &flood.path(goal)?)?;
        Some(Idea::plain(Order::Move(walk.gait, vec![stop]), SETTING_OUT))
    }
}
