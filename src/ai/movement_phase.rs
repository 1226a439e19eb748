//! In a movement phase the monsters move one after another before any of them attacks, so each leaves room
//! for those still to move.

use smallvec::SmallVec;

use super::evaluator::Evaluator;
use crate::grid::{Onward, Space, flanks};
use crate::model::{Gait, Grant};
use crate::rules::legal;

/// The share of an attack that flanking is worth, to the two flankers together.
const FLANK: f32 = 0.3;

/// Each ally that has yet to move and could reach an enemy: its damage, and the places it could attack from.
#[derive(Default)]
pub struct Teamwork(Vec<(f32, Vec<Space>)>);

impl Teamwork {
    pub fn new(eval: &Evaluator, phase: Grant) -> Self {
        let board = eval.board;
        let later = eval.friends().filter(|friend| {
            let (profile, speed) = (eval.estimates.of(friend.id), board.sheet(friend.id).speed);
            !profile.prefers_range
                && !board.is_hero(friend.id)
                && friend.space.distance(eval.me().space) <= eval.move_range() + speed
                && board.place(friend.id) > board.place(eval.actor)
                && (profile.reach + 1..=profile.reach + speed).contains(&eval.enemy_distance(friend.id))
        });
        let options = later.filter_map(|friend| {
            let mobility = legal::Mobility::granted(board, friend.id, phase, Gait::Walk).ok()?;
            let (budget, reach) = (mobility.budget, eval.estimates.of(friend.id).reach);
            let foes = eval.foes().map(|foe| foe.space);
            let foes: SmallVec<[Space; 8]> =
                foes.filter(|foe| foe.distance(friend.space) <= budget + reach).collect();
            let is_near = |space: Space, steps| foes.iter().any(|foe| foe.distance(space) <= reach + steps);
            let flood = mobility.steered(board, |square, so_far| {
                if is_near(friend.space.moved_to(square), budget - so_far.cost) {
                    Onward::Spread
                } else {
                    Onward::Skip
                }
            });
            eval.effort.on_flood(&flood);
            // The actor's own square counts, since it may be about to leave it.
            let is_free = |space: &Space| {
                eval.others().all(|other| other.id == friend.id || !other.space.overlaps(*space))
            };
            let strikes = |space: &Space| is_near(*space, 0);
            let places =
                flood.reached().map(|square| friend.space.moved_to(square)).filter(strikes).filter(is_free);
            Some((eval.threat(friend.id), places.collect()))
        });
        Self(options.collect())
    }

    /// An upper bound on [`Self::value`].
    pub fn ceiling(&self) -> f32 {
        self.0.iter().map(|(threat, _)| FLANK * threat).fold(0.0, f32::max)
    }

    /// What standing here does for them: it may take a place that one of them needs, or offer one a flank.
    pub fn value(&self, eval: &Evaluator, space: Space) -> f32 {
        let (mut taken, mut offered) = (0.0, 0.0_f32);
        for (threat, places) in &self.0 {
            let blocked = places.iter().filter(|place| place.overlaps(space)).count() as f32;
            taken += threat * (blocked / places.len().max(1) as f32).powi(2);
            let beside = || eval.foes().filter(|foe| foe.space.distance(space) == 1);
            if beside().any(|foe| places.iter().any(|&place| flanks(space, place, foe.space))) {
                offered = offered.max(FLANK * threat);
            }
        }
        offered - taken
    }
}
