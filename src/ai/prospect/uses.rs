//! The ways to use a power from one square, and ceilings on what they can be worth from any.

use std::cell::Cell;

use smallvec::SmallVec;

use super::{Concerned, Prospect, Usable};
use crate::{
    ai::{judge::Judge, mark::Mark, survey::Lure, worth::Worth},
    rules::prelude::*,
};

/// How many of the best squares for a burst are tried.
const ORIGINS: usize = 10;

impl<'a> Prospect<'a> {
    fn area_worth(&self, judge: &Judge<'a, '_, '_>, origin: Space, area: Area, careful: bool) -> Worth {
        judge.effort.on_use();
        let caught =
            |one: &&Concerned| area.touches(one.space) && judge.board.map().reaches(origin, area, one.space);
        let worth = |mark: &Mark| {
            // Cover is counted only where it lowers the worth, so that the ceilings hold.
            let counts_cover = careful && mark.body.is_foe;
            if counts_cover { mark.caught_from(judge, Some(origin)) } else { mark.in_area }
        };
        self.concerned.iter().filter(caught).map(|one| worth(self.mark(judge, one))).sum()
    }

    /// The whole worth of a use that does this to its targets and gives these openings.
    #[inline]
    fn net(&self, on_targets: Worth, openings: f32) -> Worth {
        let gross = on_targets + self.besides;
        // Even a poor attack is better than none, so no cost takes all of its worth.
        gross + Worth::rest((openings - self.price).max(-0.55 * gross.total()))
    }

    #[inline]
    fn ceiling(&self, on_targets: f32) -> f32 {
        self.net(Worth::rest(on_targets), 0.0).total().max(0.0)
    }

    /// Tells where it could be used after a move of so many steps, and the most that it could be worth there.
    pub fn each_lure(&self, judge: &Judge<'a, '_, '_>, from: Space, steps: u32, mut tell: impl FnMut(Lure)) {
        let (near, reach) = (self.near(judge, from, steps), self.data.range.longest());
        let on = |one| self.mark(judge, one).ceiling.max(0.0);
        let on_all = || self.ceiling(near.clone().map(on).sum());
        let foes = near.clone().filter(|one| one.is_foe);
        match self.data.range {
            Range::AreaBurst { within, .. } => {
                for &(worth, at) in self.origins.iter().take(ORIGINS) {
                    tell(Lure { near: at.into(), reach: within, hope: self.ceiling(worth.total()) });
                }
            }
            _ if !self.data.is_attack() => tell(Lure::anywhere(from, on_all())),
            range if range.names_targets() && self.data.targets == 1 => {
                foes.for_each(|one| tell(Lure { near: one.space, reach, hope: self.ceiling(on(one)) }));
            }
            _ => {
                let hope = on_all();
                foes.for_each(|one| tell(Lure { near: one.space, reach, hope }));
            }
        }
    }

    /// Offers each way to use it from a space, though perhaps none that is worth `bar` or less. `offer` answers
    /// with the bar from then on. Cover is costly to work out, so only a `careful` look does.
    pub fn each_use(
        &self,
        judge: &Judge<'a, '_, '_>,
        from: Space,
        careful: bool,
        bar: f32,
        mut offer: impl FnMut(Usable<'a>) -> f32,
    ) {
        let (range, map, near) = (self.data.range, judge.board.map(), self.near(judge, from, 0));
        if self.data.is_attack() && !near.clone().any(|one| one.is_foe) {
            return;
        }
        let bar = Cell::new(bar);
        let could_pass = |on_targets| self.ceiling(on_targets) + judge.slack() > bar.get();
        let mut finish = |usable: Usable<'a>, all_miss: f32| {
            if usable.worth.total() > 0.0 || (!self.data.is_attack() && self.besides.total() > 0.0) {
                let worth = self.net(usable.worth, all_miss * self.misses.openings(from));
                bar.set(offer(Usable { worth, ..usable }));
            }
        };
        let mut cover = |worth, at| finish(Usable { worth, at, ..Usable::default() }, 0.3);
        match range {
            Range::Personal => cover(near.map(|one| self.mark(judge, one).in_area).sum(), None),
            Range::CloseBurst(size) => {
                cover(self.area_worth(judge, from, Area::burst(from, size), careful), None)
            }
            Range::CloseBlast(_)
                if !could_pass(near.clone().map(|one| self.mark(judge, one).ceiling.max(0.0)).sum()) => {}
            Range::CloseBlast(size) => Area::blasts_around(from, size)
                .for_each(|at| cover(self.area_worth(judge, from, Area::blast(at, size), careful), Some(at))),
            Range::AreaBurst { within, radius } => {
                let tried = self.origins.iter().take(if careful { usize::MAX } else { ORIGINS });
                let legal = tried.take_while(|origin| could_pass(origin.0.total())).filter(|(_, at)| {
                    from.distance((*at).into()) <= within && map.line_of_effect(from, (*at).into())
                });
                for &(worth, at) in legal.take(if careful { 3 } else { 1 }) {
                    let again = || self.area_worth(judge, at.into(), Area::burst(at.into(), radius), true);
                    cover(if careful { again() } else { worth }, Some(at));
                }
            }
            Range::Melee(_) | Range::Ranged { .. } | Range::Close(_) => {
                let takes_several = self.data.targets > 1;
                let mut singles: SmallVec<[(Worth, f32, &Mark); 8]> = SmallVec::new();
                for mark in near.map(|one| self.mark(judge, one)) {
                    if (takes_several || could_pass(mark.ceiling))
                        && map.line_of_effect(from, mark.body.space)
                    {
                        let (worth, miss) = mark.named(judge, &self.misses, from, careful);
                        singles.extend((takes_several && worth.total() > 0.0).then_some((worth, miss, mark)));
                        let named = SmallVec::from_slice(&[mark.body.id]);
                        finish(Usable { worth, named, at: None, aim: mark.aim }, miss);
                    }
                }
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
}
