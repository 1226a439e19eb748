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
    /// What the use of the power costs its user and bystanders.
    Backlash,
    /// A hidden attacker shows itself.
    Reveal,
    /// Those who were missed strike back.
    Retort,
    /// Others seize their chance.
    Openings,
    /// Immediate reactions.
    Reactions,
}

/// Orders the steps that are put off until a phase. The lowest goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Precedence(pub Phase, pub u16);

impl Phase {
    /// Within a phase, those with an earlier place in the initiative order go first.
    pub(crate) fn at(self, place: u16) -> Precedence {
        Precedence(self, place)
    }
}

impl From<Phase> for Precedence {
    fn from(phase: Phase) -> Self {
        phase.at(0)
    }
}
