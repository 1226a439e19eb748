//! The parts of an attack that follow its rolls.

use serde::{Deserialize, Serialize};

/// What comes after the rolls of an attack, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// Misses travel on.
    Stray,
    /// Hit and Miss lines, in the order rolled.
    Land,
    /// Further attacks that those lines make.
    Secondary,
    /// The Effect line.
    Effect,
    /// What using the power does to its user and to bystanders.
    Backlash,
    /// A hidden attacker is revealed.
    Reveal,
    /// Monsters that were missed react.
    Retort,
    /// Heroes use their openings.
    Openings,
    /// Immediate reactions.
    Reactions,
}

/// Orders deferred steps. The lowest goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Precedence(pub Phase, pub u16);

impl Phase {
    /// Within a phase, creatures earlier in the initiative order go first.
    pub(crate) fn at(self, place: u16) -> Precedence {
        Precedence(self, place)
    }
}

impl From<Phase> for Precedence {
    fn from(phase: Phase) -> Self {
        phase.at(0)
    }
}
