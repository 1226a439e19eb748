//! Using a power. All of an attack's rolls are made before any effect applies, which makes exact odds possible: rolling
//! only reads the world, and defers every change to a later [`Phase`].

mod declare;
mod hit_and_miss;
mod interrupts;
mod matchup;
mod roll;
mod roll_terms;

use std::sync::Arc;

pub use declare::*;
pub use hit_and_miss::*;
pub use interrupts::*;
pub use matchup::*;
pub use roll::*;
pub use roll_terms::*;

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step::<Attack>("attack").add_plugins((declare::plugin, roll::plugin, hit_and_miss::plugin));
}

/// One use of a power, attack or not. It stays on the stack below all the steps that it causes, and holds the state
/// that its rolls share. It is resolved last.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Attack {
    pub user: CreatureId,
    pub power: PowerId,
    pub verb: Verb,
    pub charging: bool,
    /// The declared aim, which applies to the first target.
    pub aim: Option<Id>,
    pub secondary: Option<Arc<Secondary>>,
    /// The intended targets.
    pub targets: Group,
    /// Where cover is measured from.
    pub origin: Space,
    pub area: Option<Area>,
    pub weakened: bool,
    pub fate: Fate,
    /// Intended targets that the attack no longer affects.
    pub spared: Group,
    /// Creatures that a stray has already been rolled against or has hit, and that another stray could reach. Sorted.
    pub touched: Group,
    /// Whether the first attack roll has been resolved.
    pub opened: bool,
    /// Whether every target so far was missed by an attack roll.
    pub all_missed: bool,
    pub striker_claimed: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_opportunity: bool,
    /// How many rolls against intended targets have hit. They are counted only for a power whose Effect line asks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hits: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fate {
    Rolled,
    /// The first target's defense roll replaced the attack roll, which counts as a natural 20.
    FirstTwenty,
    /// Every roll against an intended target is a natural 20.
    Twenties,
    /// The attack is cancelled.
    Void,
}

impl Attack {
    pub fn is_primary(&self) -> bool {
        self.secondary.is_none()
    }

    pub fn data<'a>(&self, board: &'a Board) -> &'a Power {
        &board.sheet(self.user)[self.power]
    }

    pub fn circumstances(&self) -> Circumstances {
        let Self { charging, is_opportunity, hits, .. } = *self;
        Circumstances {
            charging,
            is_opportunity,
            has_one_target: self.targets.len() == 1,
            hits: hits.unwrap_or(0),
            ..Circumstances::using(self.user, self.power)
        }
    }

    pub fn to_hit(&self, board: &Board) -> Option<ToHit> {
        self.secondary.as_ref().map(|secondary| secondary.attack).or(self.data(board).attack)
    }

    pub fn hit_line(&self, board: &Board) -> Effects {
        self.secondary.as_ref().map_or(&self.data(board).hit, |secondary| &secondary.hit).clone()
    }

    pub fn miss_line(&self, board: &Board) -> Effects {
        self.secondary.as_ref().map_or(&self.data(board).miss, |secondary| &secondary.miss).clone()
    }

    pub fn strike_at(&self, target: CreatureId) -> Strike {
        Strike { attacker: self.user, target, power: self.power, stray: !self.targets.contains(&target) }
    }

    /// Whether the declared aim applies to this target.
    pub fn is_aimed_at(&self, target: CreatureId) -> bool {
        self.aim.is_some() && self.targets.first() == Some(&target)
    }

    /// Whether the roll against this intended target counts as a natural 20, with no die.
    pub fn is_fated_to_hit(&self, target: CreatureId) -> bool {
        self.fate == Fate::Twenties
            || (self.fate == Fate::FirstTwenty && self.targets.first() == Some(&target))
    }

    /// Whether damage is rolled once for all targets.
    pub fn shares_damage(&self, board: &Board) -> bool {
        self.area.is_some() || matches!(self.data(board).range, Range::Close(_))
    }

    /// Cancels the rest of the attack against one intended target.
    pub fn spare(&mut self, target: CreatureId) {
        self.spared.push(target);
        self.all_missed = false;
    }

    /// Whether the attack can still affect this intended target.
    pub fn is_live_against(&self, target: CreatureId) -> bool {
        self.fate != Fate::Void && !self.spared.contains(&target)
    }
}

/// One attacker against one creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strike {
    /// The creature that attacks.
    pub attacker: CreatureId,
    /// The creature that is attacked.
    pub target: CreatureId,
    /// The attacker's power.
    pub power: PowerId,
    /// Whether the attack was meant for another creature.
    pub stray: bool,
}

const WITHIN_ATTACK: &str = "this step comes only in the course of an attack";

impl<S: Data> Step<'_, S> {
    /// Defers `next` until that phase of the current attack. Outside an attack, it is queued normally.
    pub fn later(&mut self, phase: Phase, next: impl Data) {
        self.defer::<Attack>(phase.into(), next);
    }

    pub(crate) fn attack(&self) -> &Attack {
        self.pending().expect(WITHIN_ATTACK)
    }

    pub(crate) fn attack_mut(&mut self) -> &mut Attack {
        self.pending_mut().expect(WITHIN_ATTACK)
    }
}
