//! Damage to followed creatures.
//!
//! The world holds only the last threshold that a creature has reached: bloodied, felled or dead. Damage beyond that
//! threshold is kept here as a distribution, so a damage roll has a few branches and not one per total.

use std::collections::BTreeMap;

use super::changes::Thresholds;
use super::graph::{CreatureEvent, Event};
use crate::dice::Distribution;
use crate::engine::Detail;
use crate::model::{CreatureId, Group};
use crate::rules::Board;

/// Chances are stored as multiples of this, so that two that differ only by rounding are equal.
const GRAIN: f64 = 1e-14;

type Beyond = Vec<(i32, u64)>;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct FollowedDamage {
    beyond: BTreeMap<CreatureId, Beyond>,
    /// The creatures that have been felled, whose risk is therefore complete.
    felled: Group,
}

/// One state that a damage roll can leave a creature in.
pub struct Split {
    pub creature: CreatureId,
    /// The damage that brings the creature to its new threshold.
    pub dealt: i32,
    beyond: Beyond,
    /// The expected damage of the roll, over all its splits.
    damage: f64,
    felled: bool,
}

impl FollowedDamage {
    fn beyond(&self, creature: CreatureId) -> Distribution {
        match self.beyond.get(&creature) {
            Some(losses) => losses.iter().map(|&(loss, grains)| (loss, grains as f64 * GRAIN)).collect(),
            None => Distribution::point(0, 1.0),
        }
    }

    /// How many pairs of totals it takes to add these losses.
    pub fn pairs(&self, creature: CreatureId, losses: &Distribution) -> usize {
        self.beyond.get(&creature).map_or(1, Vec::len).saturating_mul(losses.width())
    }

    /// Each way that these losses can leave a creature, with its chance.
    pub fn split(
        &self,
        board: &Board,
        creature: CreatureId,
        losses: &Distribution,
        detail: Detail,
    ) -> Vec<(Split, f64)> {
        let (limits, before) = (Thresholds::of(board, creature), self.beyond(creature));
        let after = before.combine(losses, |before, more| (before + more).min(limits.dead));
        let counts = !self.felled.contains(&creature);
        let counted: f64 =
            after.outcomes().map(|(loss, chance)| f64::from(loss.min(limits.felled)) * chance).sum();
        let damage = if counts { counted - before.mean() } else { 0.0 };
        let outcomes: Vec<(i32, f64)> = after.outcomes().collect();
        let alike = outcomes.chunk_by(|a, b| limits.reached(a.0, detail) == limits.reached(b.0, detail));
        let split = |outcomes: &[(i32, f64)]| {
            let (dealt, chance) =
                (limits.reached(outcomes[0].0, detail), outcomes.iter().map(|one| one.1).sum::<f64>());
            let beyond =
                outcomes.iter().map(|(loss, share)| (loss - dealt, (share / chance / GRAIN).round() as u64));
            let felled = counts && dealt >= limits.felled;
            (Split { creature, dealt, beyond: beyond.collect(), damage, felled }, chance)
        };
        alike.map(split).collect()
    }

    pub fn take(&mut self, Split { creature, beyond, damage, felled, .. }: Split) -> Event {
        match beyond[..] {
            [(0, _)] => self.beyond.remove(&creature),
            _ => self.beyond.insert(creature, beyond),
        };
        self.count(creature, damage, felled)
    }

    /// For an effect that fells or slays outright.
    pub fn fell(&mut self, board: &Board, creature: CreatureId) -> Event {
        let counts = !self.felled.contains(&creature);
        let left = f64::from(Thresholds::of(board, creature).felled) - self.beyond(creature).mean();
        self.beyond.remove(&creature);
        self.count(creature, if counts { left } else { 0.0 }, counts)
    }

    fn count(&mut self, creature: CreatureId, damage: f64, felled: bool) -> Event {
        self.felled.extend(felled.then_some(creature));
        self.felled.sort_unstable();
        Event::To(creature, CreatureEvent::Lost { damage, felled })
    }
}
