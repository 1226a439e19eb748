//! Where to go and what to do there. A plan is worth what it gains over standing idle.

use super::{
    Idea, Planned,
    ground::{self, Ground},
    judge::Judge,
    prospect::{Prospect, Usable},
    survey::{Candidate, Lure, Lures, Stop, Survey},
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
    teamwork: Teamwork,
    /// The powers that could follow a move.
    pub ahead: Vec<Prospect<'a>>,
    /// The comfort of where it stands.
    here: f32,
    /// The worth at or below which a plan is of no interest.
    bar: f32,
}

impl<'j, 'a, 'w, 's> Planner<'j, 'a, 'w, 's> {
    pub fn new(judge: &'j Judge<'a, 'w, 's>, teamwork: Teamwork, ahead: Vec<Prospect<'a>>) -> Self {
        let planner = Self { judge, ground: Ground::new(judge), teamwork, ahead, here: 0.0, bar: 0.0 };
        Self { here: planner.comfort(judge.me().space), ..planner }
    }

    /// Takes note that a plan of this worth is sure to be among the ideas.
    pub fn must_beat(&mut self, worth: f32) {
        self.bar = self.bar.max(self.judge.breadth.bar(worth));
    }

    fn comfort(&self, space: Space) -> f32 {
        self.ground.comfort(self.judge, space) + self.teamwork.worth(self.judge, space)
    }

    /// The most comfort that a move could gain.
    fn headroom(&self, mobility: &legal::Mobility) -> f32 {
        self.ground.ceiling(mobility.start, mobility.budget) + self.teamwork.ceiling() - self.here
    }

    /// The best of the powers ahead from this space: its worth, its place among them, and how to use it. If it
    /// is worth `bar` or less, the answer may be a worse one or none.
    pub fn best_use(
        &self,
        from: Space,
        bar: f32,
        allow: impl Fn(&Power) -> bool,
    ) -> Option<(f32, usize, Usable<'a>)> {
        let (mut best, mut danger, mut bar) = (None::<(f32, usize, Usable)>, None, bar);
        for (index, prospect) in self.ahead.iter().enumerate().filter(|(_, prospect)| allow(prospect.data)) {
            prospect.each_use(self.judge, from, false, bar, |usable| {
                let cost = if prospect.data.range.provokes() {
                    *danger.get_or_insert_with(|| ground::danger(self.judge, from))
                } else {
                    0.0
                };
                let worth = (usable.worth.total() - cost).max(usable.worth.total() / 8.0);
                if best.as_ref().is_none_or(|best| worth > best.0) {
                    (best, bar) = (Some((worth, index, usable)), bar.max(worth));
                }
                bar
            });
        }
        best
    }

    /// A survey of where some of the powers ahead could be used. `hope` makes a plan's worth of a power's.
    fn survey<'m>(
        &self,
        mobility: &'m legal::Mobility,
        allow: impl Fn(&Power) -> bool,
        hope: impl Fn(f32) -> f32,
    ) -> Survey<'m> {
        let mut lures = Lures::new();
        for prospect in self.ahead.iter().filter(|prospect| allow(prospect.data)) {
            let tell = |lure: Lure| lures.push(Lure { hope: hope(lure.hope), ..lure });
            prospect.each_lure(self.judge, mobility.start, mobility.budget, tell);
        }
        Survey { mobility, lures, bar: self.bar, risk: self.ground.risk }
    }

    /// The best moves within a mobility, each with the attack that it sets up. `cost` is taken off each.
    pub fn moves(&self, mobility: &legal::Mobility, cost: f32) -> Vec<Idea> {
        let (idle, allow) =
            (self.headroom(mobility) - cost - INERTIA, |power: &Power| power.range != Range::Personal);
        let mut survey = self.survey(mobility, allow, |attack| attack + idle);
        survey.lures.push(Lure::anywhere(mobility.start, idle));
        let rate = |Candidate { space, toll, bar, .. }| {
            let comfort = self.comfort(space);
            let worth = |attack| attack + comfort - self.here - toll - cost - INERTIA;
            let then = self.best_use(space, bar - worth(0.0), allow);
            let worth = worth(then.as_ref().map_or(0.0, |then| then.0));
            Some(Stop { worth, at: space.at, then: then.map(|(_, index, usable)| (index, usable)) })
        };
        let idea = |stop: Stop<'a>| self.idea(Order::Move(mobility.gait, vec![stop.at]), stop, false);
        survey.run(self.judge, rate).map_or_else(Vec::new, |(_, stops)| stops.into_iter().map(idea).collect())
    }

    fn idea(&self, order: Order, stop: Stop<'a>, charging: bool) -> Idea {
        let planned = stop.then.map(|(index, usable)| Planned {
            from: stop.at,
            declared: PowerUse { charging, ..self.ahead[index].declare(self.judge, &usable) },
            blows: usable.worth.blows,
        });
        Idea { order, worth: stop.worth, planned }
    }

    fn is_basic(&self) -> impl Fn(&Power) -> bool {
        let basic = self.judge.board.sheet(self.judge.actor).melee_basic();
        move |power| basic.is_some_and(|basic| std::ptr::eq(power, &**basic.1))
    }

    fn survey_charges<'m>(&self, mobility: &'m legal::Mobility, cost: f32) -> Survey<'m> {
        let idle = self.headroom(mobility) - cost;
        self.survey(mobility, self.is_basic(), |attack| attack * MOMENTUM + idle)
    }

    /// A place to strike from with the melee basic attack, if it is one.
    fn charge_to(&self, Candidate { space, toll, bar, .. }: Candidate, cost: f32) -> Option<Stop<'a>> {
        let (gain, toll) = (self.comfort(space) - self.here, toll + cost);
        let (worth, index, usable) = self.best_use(space, (bar + toll - gain) / MOMENTUM, self.is_basic())?;
        let stop = Stop { worth: worth * MOMENTUM + gain - toll, at: space.at, then: Some((index, usable)) };
        stop.then.as_ref().is_some_and(|then| then.1.named.len() == 1).then_some(stop)
    }

    pub fn charges(&mut self, grant: Grant) -> Vec<Idea> {
        let (judge, board, own) = (self.judge, self.judge.board, self.judge.me().space);
        let reach = judge.dossier.of(judge.actor).reach;
        let afar = || judge.foes().filter(|foe| own.distance(foe.space) >= 3.max(reach + 1));
        let Some(Ok(anywhere)) =
            afar().next().map(|_| legal::Mobility::granted(board, judge.actor, grant, Gait::Charge))
        else {
            return Vec::new();
        };
        let Survey { mut lures, risk, .. } = self.survey_charges(&anywhere, 0.0);
        // The likeliest go first, and may spare it the rest.
        lures.sort_unstable_by(|a, b| b.hope.total_cmp(&a.hope));
        let mut charges = Vec::new();
        for lure in lures {
            let Some(foe) = afar().find(|foe| foe.space == lure.near) else { continue };
            let rate = |end: Candidate| {
                let stop = (end.space.distance(own) >= 2).then(|| self.charge_to(end, 0.0))?;
                stop.filter(|stop| stop.then.as_ref().is_some_and(|then| then.1.named[0] == foe.id))
            };
            let (mobility, lures) = (&anywhere.drawn_to(foe.space), Lures::from_slice(&[lure]));
            let survey = Survey { mobility, lures, bar: self.bar, risk };
            let Some((_, stops)) = survey.run(judge, rate) else { continue };
            for stop in stops.into_iter().take(2) {
                let (to, aim) = (Some(stop.at), stop.then.as_ref().and_then(|then| then.1.aim.cloned()));
                self.must_beat(stop.worth - judge.slack());
                let order = Order::Charge { target: board.sheet(foe.id).id.clone(), to, aim };
                charges.push((foe.id, self.idea(order, stop, true)));
            }
        }
        charges.sort_by_key(|charge| charge.0);
        charges.into_iter().map(|charge| charge.1).collect()
    }

    /// Walks that bring it near enough to charge.
    pub fn run_ups(&self, walk: &legal::Mobility) -> Vec<Idea> {
        let speed = self.judge.board.speed(walk.mover);
        let whole = walk.stretched(walk.budget + speed);
        let reach = self.judge.dossier.of(walk.mover).reach;
        let strikes = |end: Space| self.judge.foes().any(|foe| foe.space.distance(end) <= reach);
        let rate = |end: Candidate| {
            (end.steps > walk.budget && strikes(end.space)).then(|| self.charge_to(end, INERTIA))?
        };
        let Some((flood, stops)) = self.survey_charges(&whole, INERTIA).run(self.judge, rate) else {
            return Vec::new();
        };
        let idea = |stop: Stop<'a>| {
            let path = flood.path(stop.at)?;
            let pause = self.farthest(walk, &flood, &path[..path.len().saturating_sub(2)])?;
            let is_near = flood.cost(stop.at)? - flood.cost(pause)? <= speed;
            is_near.then(|| self.idea(Order::Move(Gait::Walk, vec![pause]), stop, true))
        };
        stops.into_iter().filter_map(idea).take(3).collect()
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
        let far = walk.stretched(4 * MAX_DISTANCE);
        let mut by_foe = Patch::around(board.map(), far.start.at, far.budget, false);
        judge.foes().for_each(|foe| by_foe.paint_near(foe.space, 1, far.start.side, |near| *near = true));
        let touches = |space: Space| {
            by_foe.get(space.at) == Some(true)
                && judge
                    .foes()
                    .any(|foe| foe.space.distance(space) == 1 && board.map().line_of_effect(space, foe.space))
        };
        let (mut goal, mut least) = (None, u32::MAX);
        let flood = far.steered(board, |square, so_far| {
            let space = far.start.moved_to(square);
            if touches(space) {
                let is_taken = judge.others().any(|other| other.space.overlaps(space));
                let trouble = so_far.cost + 3 * so_far.risk + 6 * u32::from(is_taken);
                if trouble < least {
                    (goal, least) = (Some(square), trouble);
                }
            }
            if so_far.cost < least { Onward::Spread } else { Onward::Stop }
        });
        judge.effort.on_flood(&flood);
        let stop = self.farthest(walk, &flood, &flood.path(goal?)?)?;
        Some(Idea::plain(Order::Move(walk.gait, vec![stop]), SETTING_OUT))
    }
}
