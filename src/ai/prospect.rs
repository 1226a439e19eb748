//! What a power could achieve, from any square. Whatever does not depend on the square is worked out once.

use smallvec::SmallVec;

use super::{
    chance,
    judge::{Body, Judge},
    mark::Mark,
    misses::Misses,
    worth::{Landing, Worth},
};
use crate::rules::prelude::*;

/// The share of a round's attacks that a limited power must bring, beyond what an at-will one would.
const THRIFT: f32 = 0.3;
/// How many of the best squares for a burst are tried.
const ORIGINS: usize = 10;

pub struct Prospect<'a> {
    power: PowerId,
    pub data: &'a Power,
    verb: Verb,
    marks: Vec<Mark<'a>>,
    misses: Misses,
    /// What it does for its user and those around them, whoever it is pointed at.
    besides: Worth,
    /// For an area burst: the best squares to center it on, best first.
    origins: Vec<(Worth, Square)>,
}

/// One way to use a power.
#[derive(Clone, Default)]
pub struct Usable<'a> {
    pub worth: Worth,
    pub named: SmallVec<[CreatureId; 4]>,
    pub at: Option<Square>,
    aim: Option<&'a Id>,
}

impl<'a> Prospect<'a> {
    /// Each power that the grant allows and that has something to offer.
    pub fn all(judge: &Judge<'a, '_, '_>, grant: Grant) -> Vec<Self> {
        let (board, actor) = (judge.board, judge.actor);
        let sheet = board.sheet(actor);
        let is_armed = sheet.powers.iter().any(|power| power.is_attack() && !power.common);
        let someone_lies = || judge.others().any(|body| !body.is_foe && !body.is_up());
        let is_sensible = |power: &Power| match power.whom {
            Whom::AllyThenEnemy => false,
            _ if !power.common => true,
            Whom::Allies => someone_lies(),
            // Anyone with a weapon has better things to do than wrestle, unless it is to free a friend.
            _ => !power.is_attack() || !is_armed || !judge.captors().is_empty(),
        };
        let usable = sheet
            .powers()
            .filter(|&(power, data)| is_sensible(data) && legal::may_use(board, actor, power, grant).is_ok());
        usable.filter_map(|(power, _)| Self::new(judge, power, grant)).collect()
    }

    fn new(judge: &Judge<'a, '_, '_>, power: PowerId, grant: Grant) -> Option<Self> {
        let (board, actor) = (judge.board, judge.actor);
        let data = &*board.sheet(actor)[power];
        let (only, verb) =
            if let Grant::Power { on, verb, .. } = grant { (on, verb) } else { (None, Verb::Use) };
        let is_concerned = |body: &&Body| match data.range {
            Range::Personal => body.id == actor,
            _ if data.range.names_targets() => {
                only.is_none_or(|only| only == body.id)
                    && (body.is_foe || !data.is_attack())
                    && legal::may_name(board, actor, body.space, data, body.id, 0).is_ok()
            }
            _ => {
                board.is_among(data.whom, actor, body.id)
                    && (body.id != actor || data.range.provokes() || data.whom == Whom::Party)
            }
        };
        let misses = Misses::new(judge, data);
        let concerned = judge.others().chain([judge.me()]).filter(is_concerned);
        let marks: Vec<Mark> = concerned.map(|body| Mark::new(judge, power, &misses, body, verb)).collect();
        let for_user = data.effect.iter().filter(|effect| Mark::is_apart_from_targets(effect));
        let besides: Worth = for_user.map(|effect| judge.effect(Landing::from(actor), effect, actor)).sum();
        let mut prospect = Self { power, data, verb, marks, misses, besides, origins: Vec::new() };
        if let Range::AreaBurst { radius, .. } = data.range {
            let wanted = prospect.marks.iter().filter(|mark| mark.in_area().total() > 0.0);
            let mut squares: Vec<Square> =
                wanted.flat_map(|mark| mark.body.space.grown(radius).squares()).collect();
            squares.sort_unstable();
            squares.dedup();
            let rate =
                |at: Square| (prospect.area_worth(judge, at.into(), Area::burst(at.into(), radius)), at);
            let open = squares.into_iter().filter(|&square| board.map().fits(square.into()));
            prospect.origins = open.map(rate).filter(|origin| origin.0.total() > 0.0).collect();
            prospect.origins.sort_by(|a, b| b.0.total().total_cmp(&a.0.total()));
        }
        let promises =
            besides.total() > 0.0 || prospect.marks.iter().any(|mark| mark.in_area().total() > 0.0);
        promises.then_some(prospect)
    }

    fn area_worth(&self, judge: &Judge, origin: Space, area: Area) -> Worth {
        let caught = |mark: &&Mark| {
            area.touches(mark.body.space) && judge.board.map().reaches(origin, area, mark.body.space)
        };
        self.marks.iter().filter(caught).map(Mark::in_area).sum()
    }

    /// Offers each way to use it from a space. Cover is costly to work out, so only a `careful` look does.
    pub fn each_use(&self, judge: &Judge, from: Space, careful: bool, mut offer: impl FnMut(Usable<'a>)) {
        let (range, map) = (self.data.range, judge.board.map());
        let is_near =
            |mark: &&Mark| mark.body.id == judge.actor || from.distance(mark.body.space) <= range.longest();
        if self.data.is_attack() && !self.marks.iter().any(|mark| mark.body.is_foe && is_near(&mark)) {
            return;
        }
        let price = if self.data.usage == Usage::AtWill { 0.0 } else { THRIFT * judge.threat(judge.actor) };
        let mut finish = |mut usable: Usable<'a>, all_miss: f32| {
            if usable.worth.total() > 0.0 || (!self.data.is_attack() && self.besides.total() > 0.0) {
                // Even a poor attack is better than none, so no cost takes all of its worth.
                let gross = usable.worth + self.besides;
                let costs = (all_miss * self.misses.openings(from) - price).max(-0.55 * gross.total());
                usable.worth = gross + Worth::rest(costs);
                offer(usable);
            }
        };
        let mut cover = |worth, at| finish(Usable { worth, at, ..Usable::default() }, 0.3);
        match range {
            Range::Personal => cover(self.marks.iter().map(Mark::in_area).sum(), None),
            Range::CloseBurst(size) => cover(self.area_worth(judge, from, Area::burst(from, size)), None),
            Range::CloseBlast(size) => Area::blasts_around(from, size)
                .for_each(|at| cover(self.area_worth(judge, from, Area::blast(at, size)), Some(at))),
            Range::AreaBurst { within, .. } => {
                let tried = self.origins.iter().take(if careful { usize::MAX } else { ORIGINS });
                let legal = tried.filter(|(_, at)| {
                    from.distance((*at).into()) <= within && map.line_of_effect(from, (*at).into())
                });
                legal.take(if careful { 3 } else { 1 }).for_each(|&(worth, at)| cover(worth, Some(at)));
            }
            Range::Melee(_) | Range::Ranged { .. } => {
                let mut singles: SmallVec<[(Worth, f32, &Mark); 8]> = SmallVec::new();
                for mark in
                    self.marks.iter().filter(is_near).filter(|mark| map.line_of_effect(from, mark.body.space))
                {
                    let (worth, miss) = mark.named(judge, self.data, &self.misses, from, careful);
                    singles.push((worth, miss, mark));
                    finish(
                        Usable {
                            worth,
                            named: SmallVec::from_slice(&[mark.body.id]),
                            at: None,
                            aim: mark.aim,
                        },
                        miss,
                    );
                }
                singles.retain(|single| self.data.targets > 1 && single.0.total() > 0.0);
                if singles.len() > 1 {
                    singles.sort_by(|a, b| b.0.total().total_cmp(&a.0.total()));
                    singles.truncate(self.data.targets.into());
                    let named = singles.iter().map(|single| single.2.body.id).collect();
                    let worth = singles.iter().map(|single| single.0).sum();
                    finish(
                        Usable { worth, named, at: None, aim: singles[0].2.aim },
                        singles.iter().map(|single| single.1).product(),
                    );
                }
            }
        }
    }

    pub fn declare(&self, judge: &Judge, usable: &Usable) -> PowerUse {
        let pointed = match usable.at {
            Some(square) => Pointed::At(square),
            None if usable.named.is_empty() => Pointed::Around,
            None => Pointed::On(usable.named.to_vec()),
        };
        PowerUse {
            aim: usable.aim.cloned(),
            verb: self.verb,
            ..PowerUse::of(judge.actor, self.power, pointed)
        }
    }

    /// The chance that its first target is hit by 5 or more.
    pub fn hard_hit(&self) -> f32 {
        self.marks.first().map_or(0.0, |mark| chance(mark.edge - crate::variants::common::HARD_MARGIN))
    }
}
