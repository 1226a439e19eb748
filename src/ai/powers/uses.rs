//! Scores the ways to use a power from one square, and bounds their value from any square.

use std::cell::Cell;

use smallvec::SmallVec;

use super::{PossibleTarget, PowerScorer, ScoredUse};
use crate::ai::effect_value::Value;
use crate::ai::evaluator::Evaluator;
use crate::ai::target_score::TargetScore;
use crate::grid::{Area, Space};
use crate::model::Range;

/// How many of the best squares for a burst are tried.
const ORIGINS: usize = 10;

/// Squares within `reach` of `near` may be worth up to `max_value`, in hit points.
#[derive(Clone, Copy)]
pub struct GoalArea {
    pub near: Space,
    pub reach: u32,
    pub max_value: f32,
}

impl GoalArea {
    pub fn anywhere(from: Space, max_value: f32) -> Self {
        Self { near: from, reach: u16::MAX.into(), max_value }
    }

    /// The fewest steps from a space into the area.
    #[inline]
    pub fn steps_from(&self, space: Space) -> u32 {
        self.near.distance(space).saturating_sub(self.reach)
    }
}

impl<'a> PowerScorer<'a> {
    fn area_value(&self, eval: &Evaluator<'a, '_, '_>, origin: Space, area: Area, careful: bool) -> Value {
        eval.effort.on_use();
        let caught = |one: &&PossibleTarget| {
            area.touches(one.space) && eval.board.map().reaches(origin, area, one.space)
        };
        let value = |score: &TargetScore| {
            // Cover is counted only where it lowers the value, so that the upper bounds hold.
            let counts_cover = careful && score.unit.is_foe;
            if counts_cover { score.caught_from(eval, Some(origin)) } else { score.in_area }
        };
        self.targets.iter().filter(caught).map(|one| value(self.score(eval, one))).sum()
    }

    /// The net value of a use that does this to its targets and gives these openings.
    #[inline]
    fn net(&self, on_targets: Value, openings: f32) -> Value {
        let gross = on_targets + self.self_value;
        // Even a poor attack is better than none, so no cost takes all of its value.
        gross + Value::rest((openings - self.price).max(-0.55 * gross.total()))
    }

    #[inline]
    fn ceiling(&self, on_targets: f32) -> f32 {
        self.net(Value::rest(on_targets), 0.0).total().max(0.0)
    }

    /// Reports the areas from which it could be used after a move of so many steps, with an upper bound for each.
    pub fn each_goal(
        &self,
        eval: &Evaluator<'a, '_, '_>,
        from: Space,
        steps: u32,
        mut tell: impl FnMut(GoalArea),
    ) {
        let (near, reach) = (self.near(eval, from, steps), self.data.range.longest());
        let on = |one| self.score(eval, one).ceiling.max(0.0);
        let on_all = || self.ceiling(near.clone().map(on).sum());
        let foes = near.clone().filter(|one| one.is_foe);
        match self.data.range {
            Range::AreaBurst { within, .. } => {
                for &(value, at) in self.origins.iter().take(ORIGINS) {
                    tell(GoalArea { near: at.into(), reach: within, max_value: self.ceiling(value.total()) });
                }
            }
            _ if !self.data.is_attack() => tell(GoalArea::anywhere(from, on_all())),
            range if range.names_targets() && self.data.targets == 1 => {
                foes.for_each(|one| {
                    tell(GoalArea { near: one.space, reach, max_value: self.ceiling(on(one)) })
                });
            }
            _ => {
                let max_value = on_all();
                foes.for_each(|one| tell(GoalArea { near: one.space, reach, max_value }));
            }
        }
    }

    /// Reports each way to use it from a space, and may skip those at or below `cutoff`. `offer` returns the new
    /// cutoff. Cover is slow to work out, so it counts only if `careful`.
    pub fn each_use(
        &self,
        eval: &Evaluator<'a, '_, '_>,
        from: Space,
        careful: bool,
        cutoff: f32,
        mut offer: impl FnMut(ScoredUse<'a>) -> f32,
    ) {
        let (range, map, near) = (self.data.range, eval.board.map(), self.near(eval, from, 0));
        if self.data.is_attack() && !near.clone().any(|one| one.is_foe) {
            return;
        }
        let cutoff = Cell::new(cutoff);
        let could_pass = |on_targets| self.ceiling(on_targets) + eval.tolerance() > cutoff.get();
        let mut finish = |usable: ScoredUse<'a>, all_miss: f32| {
            if usable.value.total() > 0.0 || (!self.data.is_attack() && self.self_value.total() > 0.0) {
                let value = self.net(usable.value, all_miss * self.misses.openings(from));
                cutoff.set(offer(ScoredUse { value, ..usable }));
            }
        };
        let mut cover = |value, at| finish(ScoredUse { value, at, ..ScoredUse::default() }, 0.3);
        match range {
            Range::Personal => cover(near.map(|one| self.score(eval, one).in_area).sum(), None),
            Range::CloseBurst(size) => {
                cover(self.area_value(eval, from, Area::burst(from, size), careful), None)
            }
            Range::CloseBlast(_)
                if !could_pass(near.clone().map(|one| self.score(eval, one).ceiling.max(0.0)).sum()) => {}
            Range::CloseBlast(size) => Area::blasts_around(from, size)
                .for_each(|at| cover(self.area_value(eval, from, Area::blast(at, size), careful), Some(at))),
            Range::AreaBurst { within, radius } => {
                let tried = self.origins.iter().take(if careful { usize::MAX } else { ORIGINS });
                let legal = tried.take_while(|origin| could_pass(origin.0.total())).filter(|(_, at)| {
                    from.distance((*at).into()) <= within && map.line_of_effect(from, (*at).into())
                });
                for &(value, at) in legal.take(if careful { 3 } else { 1 }) {
                    let again = || self.area_value(eval, at.into(), Area::burst(at.into(), radius), true);
                    cover(if careful { again() } else { value }, Some(at));
                }
            }
            Range::Melee(_) | Range::Ranged { .. } | Range::Close(_) => {
                let takes_several = self.data.targets > 1;
                let mut singles: SmallVec<[(Value, f32, &TargetScore); 8]> = SmallVec::new();
                for score in near.map(|one| self.score(eval, one)) {
                    if (takes_several || could_pass(score.ceiling))
                        && map.line_of_effect(from, score.unit.space)
                    {
                        let (value, miss) = score.named(eval, &self.misses, from, careful);
                        singles
                            .extend((takes_several && value.total() > 0.0).then_some((value, miss, score)));
                        let named = SmallVec::from_slice(&[score.unit.id]);
                        finish(ScoredUse { value, named, at: None, aim: score.aim }, miss);
                    }
                }
                if singles.len() > 1 {
                    singles.sort_by(|a, b| b.0.total().total_cmp(&a.0.total()));
                    singles.truncate(self.data.targets.into());
                    let named = singles.iter().map(|single| single.2.unit.id).collect();
                    let value = singles.iter().map(|single| single.0).sum();
                    finish(
                        ScoredUse { value, named, at: None, aim: singles[0].2.aim },
                        singles.iter().map(|single| single.1).product(),
                    );
                }
            }
        }
    }
}
