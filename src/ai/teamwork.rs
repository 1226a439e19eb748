//! In a movement phase the monsters move one after another before any of them attacks, so each leaves room
//! for those still to move.

use smallvec::SmallVec;

use super::judge::Judge;
use crate::rules::prelude::*;

/// The share of an attack that flanking is worth, to the two flankers together.
const FLANK: f32 = 0.3;

/// Each friend that has yet to move and could come to blows, with the places from which it could strike.
#[derive(Default)]
pub struct Teamwork(Vec<(f32, Vec<Space>)>);

impl Teamwork {
    pub fn new(judge: &Judge, phase: Grant) -> Self {
        let board = judge.board;
        let later = judge.friends().filter(|friend| {
            let (profile, speed) = (judge.dossier.of(friend.id), board.sheet(friend.id).speed);
            !profile.keeps_back
                && !board.is_hero(friend.id)
                && friend.space.distance(judge.me().space) <= judge.roam() + speed
                && board.place(friend.id) > board.place(judge.actor)
                && (profile.reach + 1..=profile.reach + speed).contains(&judge.gap(friend.id))
        });
        let options = later.filter_map(|friend| {
            let mobility = legal::Mobility::granted(board, friend.id, phase, Gait::Walk).ok()?;
            let (budget, reach) = (mobility.budget, judge.dossier.of(friend.id).reach);
            let foes = judge.foes().map(|foe| foe.space);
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
            judge.effort.on_flood(&flood);
            // The actor's own square counts, since it may be about to leave it.
            let is_free = |space: &Space| {
                judge.others().all(|other| other.id == friend.id || !other.space.overlaps(*space))
            };
            let strikes = |space: &Space| is_near(*space, 0);
            let places =
                flood.reached().map(|square| friend.space.moved_to(square)).filter(strikes).filter(is_free);
            Some((judge.threat(friend.id), places.collect()))
        });
        Self(options.collect())
    }

    /// No [`worth`](Self::worth) is greater than this.
    pub fn ceiling(&self) -> f32 {
        self.0.iter().map(|(threat, _)| FLANK * threat).fold(0.0, f32::max)
    }

    /// What standing here does for them: it may take a place that one of them needs, or offer one a flank.
    pub fn worth(&self, judge: &Judge, space: Space) -> f32 {
        let (mut taken, mut offered) = (0.0, 0.0_f32);
        for (threat, places) in &self.0 {
            let blocked = places.iter().filter(|place| place.overlaps(space)).count() as f32;
            taken += threat * (blocked / places.len().max(1) as f32).powi(2);
            let beside = || judge.foes().filter(|foe| foe.space.distance(space) == 1);
            if beside().any(|foe| places.iter().any(|&place| flanks(space, place, foe.space))) {
                offered = offered.max(FLANK * threat);
            }
        }
        offered - taken
    }
}
