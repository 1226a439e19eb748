//! Conditions, and what each one forbids.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::vocabulary;

vocabulary! {
    /// A named state that a creature can be in. [`Condition::meaning`] explains each.
    #[allow(missing_docs)]
    Condition, "condition" {
        Blinded, Dazed, Dominated, Grabbed, Immobilized, Helpless, Marked, Prone, Restrained, Slowed,
        Stunned, Surprised, Unconscious, Dying, Petrified, Weakened, Hidden, Invisible, Insubstantial,
        Untrained, Drunk, Running, Squeezing, Exposed, Disarmed, Uncontrolled, Concealed, Deafened,
    }
}

use Condition::*;

impl Condition {
    /// What it does, in a sentence for players.
    pub fn meaning(self) -> &'static str {
        match self {
            Blinded => {
                "Cannot see: -5 to melee and ranged attacks, no opportunity attacks, grants advantage."
            }
            Dazed => "One action a turn, none out of turn. Grants advantage and cannot flank.",
            Dominated => "Its dominator picks one at-will action for it. Grants advantage.",
            Grabbed => "Cannot move until it escapes or is out of the grabber's reach.",
            Immobilized => "Cannot move, except by teleporting or being forced.",
            Helpless => "Grants advantage, and can be hit with a coup de grace.",
            Marked => "-2 to attacks that do not target the marker.",
            Prone => "-2 to attacks. Grants advantage in melee, +2 defenses against distant shots. Crawls.",
            Restrained => "Cannot move or be moved. -2 to attacks, and grants advantage.",
            Slowed => "Speed 2.",
            Stunned => "Takes no actions. Grants advantage.",
            Surprised => "Takes no actions in the surprise round. Grants advantage.",
            Unconscious => "Takes no actions. Helpless, prone, and -5 to defenses.",
            Dying => "Unconscious, with a death save each turn. Dies after three failures.",
            Petrified => "Unconscious, and resists 20 of all damage.",
            Weakened => "Its attacks deal half damage.",
            Hidden => "Enemies do not know where it is. It has advantage until it attacks.",
            Invisible => "-5 to melee and ranged attacks against it.",
            Insubstantial => "Takes half damage.",
            Untrained | Drunk | Uncontrolled => {
                "An uncontrolled caster: with miscasts on, a spell miscasts on 1 to 10."
            }
            Running | Squeezing => "-5 to attacks, and grants advantage.",
            Exposed => "Grants advantage.",
            Concealed => "-2 to melee and ranged attacks against it.",
            Deafened => "Cannot hear, which matters only to powers that say so.",
            Disarmed => "Its weapon powers deal half damage.",
        }
    }

    /// Whether the condition is beneficial.
    pub fn is_boon(self) -> bool {
        matches!(self, Hidden | Invisible | Insubstantial | Concealed)
    }
}

/// A creature's conditions, including those implied by others.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Condition>", into = "Vec<Condition>")]
pub struct Conditions(u32);

impl Conditions {
    /// Whether the set includes this condition.
    #[inline]
    pub fn has(self, condition: Condition) -> bool {
        self.0 & (1 << condition as u32) != 0
    }

    /// The conditions in the set.
    pub fn iter(self) -> impl Iterator<Item = Condition> {
        Condition::ALL.iter().copied().filter(move |&condition| self.has(condition))
    }

    pub(crate) fn with(self, condition: Condition) -> Self {
        Self(self.0 | Self::from_iter([condition]).0)
    }

    pub(crate) fn without(self, condition: Condition) -> Self {
        Self(self.0 & !(1 << condition as u32))
    }

    fn any<const N: usize>(self, conditions: [Condition; N]) -> bool {
        conditions.into_iter().any(|condition| self.has(condition))
    }

    /// Whether spells miscast on 1 to 10.
    pub(crate) fn is_uncontrolled(self) -> bool {
        self.any([Untrained, Drunk, Uncontrolled])
    }

    pub(crate) fn forbids_actions(self) -> bool {
        self.any([Stunned, Surprised, Unconscious])
    }

    /// Whether the creature has no immediate or opportunity actions, and at most one action on its turn.
    pub(crate) fn forbids_reactions(self) -> bool {
        self.forbids_actions() || self.any([Dazed, Dominated])
    }

    pub(crate) fn forbids_flanking(self) -> bool {
        self.forbids_reactions() || self.has(Blinded)
    }

    /// The condition that stops the creature from moving, if any.
    pub(crate) fn pinned_by(self) -> Option<Condition> {
        [Grabbed, Immobilized, Restrained].into_iter().find(|&condition| self.has(condition))
    }

    pub(crate) fn grants_advantage(self) -> bool {
        self.forbids_flanking() || self.any([Helpless, Restrained, Running, Squeezing, Exposed])
    }
}

impl FromIterator<Condition> for Conditions {
    fn from_iter<I: IntoIterator<Item = Condition>>(conditions: I) -> Self {
        let implied = |condition| match condition {
            Dying | Petrified | Unconscious => [Unconscious, Helpless, Prone].as_slice(),
            _ => &[],
        };
        let all = conditions.into_iter().flat_map(|one| implied(one).iter().copied().chain([one]));
        Self(all.fold(0, |bits, condition| bits | 1 << condition as u32))
    }
}

impl From<Vec<Condition>> for Conditions {
    fn from(conditions: Vec<Condition>) -> Self {
        conditions.into_iter().collect()
    }
}

impl From<Conditions> for Vec<Condition> {
    fn from(conditions: Conditions) -> Self {
        conditions.iter().collect()
    }
}
