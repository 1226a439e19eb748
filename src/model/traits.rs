//! What a creature does with no action: its traits and its auras.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effects, Id, Status, Test, Trigger, Whom, vocabulary};

/// A rule of one creature's own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    /// Its name, which several traits may share. The effect `loses ID` stops them all.
    pub id: Id,
    /// Statuses that the creature always has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub has: Vec<Status>,
    /// What sets off its effects.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<Trigger>,
    /// What must be true for them to be set off.
    #[serde(default, rename = "if", skip_serializing_if = "Test::is_always")]
    pub test: Test,
    /// They are set off only once in a fight.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub once: bool,
    /// Its effects. Their target is the other creature in the event, or the creature itself if there is no other.
    #[serde(default, rename = "do", skip_serializing_if = "<[_]>::is_empty")]
    pub effects: Effects,
}

impl Trait {
    /// A trait that does nothing yet.
    pub fn named(id: Id) -> Self {
        Self { id, has: Vec::new(), when: Vec::new(), test: Test::default(), once: false, effects: [].into() }
    }
}

vocabulary! {
    /// When an aura or a zone acts on a creature.
    Moment, "moment" {
        Enters,
        TurnStart,
        TurnEnd,
    }
}

/// An effect on the creatures near its owner.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Aura {
    /// Auras with the same id do not stack.
    pub id: Id,
    /// The aura's radius in squares.
    pub size: u8,
    /// Who it affects.
    #[serde(default)]
    pub whom: Whom,
    /// What must be true of its owner, who is the user, and of a creature that it affects.
    #[serde(default, rename = "if", skip_serializing_if = "Test::is_always")]
    pub test: Test,
    /// Statuses that apply inside the aura.
    #[serde(default)]
    pub grants: Vec<Status>,
    /// When its effects happen. The default is `turn-start`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<Moment>,
    /// Effects on a creature inside the aura.
    #[serde(default, rename = "do")]
    pub effects: Effects,
}

impl Aura {
    pub fn moments(&self) -> &[Moment] {
        if self.when.is_empty() { &[Moment::TurnStart] } else { &self.when }
    }

    pub fn acts_at(&self, moment: Moment) -> bool {
        !self.effects.is_empty() && self.moments().contains(&moment)
    }
}
