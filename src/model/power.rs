//! Powers, with their action costs, usage limits and triggers.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{
    BadText, Defense, Effects, Id, Label, Range, ToHit, Whom, Wound, number, stored_as_text, tidy, vocabulary,
};
use crate::dice::DiceExpr;

vocabulary! {
    /// An action cost. The first four are in increasing order.
    #[derive(Default)]
    Action, "action" {
        Free,
        Minor,
        Move,
        #[default]
        Standard,
        /// An immediate action that happens before its trigger.
        Interrupt,
        /// An immediate action that happens after its trigger.
        Reaction,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Usage {
    #[default]
    AtWill,
    Encounter,
    Daily,
    /// Once, and again whenever a d6 at the start of the user's turn shows at least this.
    Recharge(u8),
}

impl FromStr for Usage {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let plain = tidy(text);
        let recharge = plain.strip_prefix("recharge").and_then(number).filter(|face| (1..=6).contains(face));
        match (plain.as_str(), recharge) {
            ("at-will" | "at will", _) => Ok(Self::AtWill),
            ("encounter", _) => Ok(Self::Encounter),
            ("daily", _) => Ok(Self::Daily),
            (_, Some(face)) => Ok(Self::Recharge(face)),
            _ => Err(BadText::unknown("usage", text, ["at-will", "encounter", "daily", "recharge 5"])),
        }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AtWill => f.write_str("at-will"),
            Self::Encounter => f.write_str("encounter"),
            Self::Daily => f.write_str("daily"),
            Self::Recharge(face) => write!(f, "recharge {face}"),
        }
    }
}

stored_as_text!(Usage);

vocabulary! {
    /// What lets a creature use an interrupt or a reaction. [`Trigger::meaning`] explains each.
    #[allow(missing_docs)]
    Trigger, "trigger" {
        Targeted, Hit, Missed, Damaged, Bloodied, AllyHit, MarkIgnored, MarkShifts, EnemyApproaches, EnemyMoves,
        EnemyAttacks,
    }
}

impl Trigger {
    /// The end of a sentence that starts "when".
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Targeted => "an enemy attacks it",
            Self::Hit => "an enemy hits it",
            Self::Missed => "an enemy misses it",
            Self::Damaged => "it takes damage",
            Self::Bloodied => "it becomes bloodied",
            Self::AllyHit => "an enemy hits an ally",
            Self::MarkIgnored => "an enemy that it has marked attacks someone else",
            Self::MarkShifts => "an enemy that it has marked shifts",
            Self::EnemyApproaches => "an enemy steps next to it",
            Self::EnemyMoves => "an enemy moves",
            Self::EnemyAttacks => "an enemy attacks",
        }
    }

    /// Whether an interrupt may use this trigger. The others allow only reactions.
    pub fn can_be_interrupted(self) -> bool {
        matches!(
            self,
            Self::Targeted
                | Self::Hit
                | Self::AllyHit
                | Self::MarkIgnored
                | Self::MarkShifts
                | Self::EnemyAttacks
        )
    }
}

/// An attack, a spell or any other action that is described by data.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Power {
    pub id: Id,
    pub name: Label,
    pub action: Action,
    pub range: Range,
    pub(crate) usage: Usage,
    /// How many times a limited power can be used.
    pub(crate) uses: u8,
    pub(crate) basic: bool,
    /// One of the actions that every creature has, and not a power of its own.
    pub(crate) common: bool,
    pub(crate) keywords: Vec<Id>,
    pub(crate) triggers: Vec<Trigger>,
    pub(crate) targets: u8,
    pub(crate) whom: Whom,
    /// The target may be at most one size larger than the user.
    pub(crate) size_limited: bool,
    pub(crate) attack: Option<ToHit>,
    pub(crate) hit: Effects,
    pub(crate) miss: Effects,
    pub(crate) effect: Effects,
    /// Extra dice rolled on a crit.
    pub(crate) crit: Option<DiceExpr>,
    /// How a telegraph describes the attack.
    pub(crate) tell: Option<Label>,
    /// Other defenses that a hero may use against it, each with its change to the DC.
    pub(crate) defend: BTreeMap<Defense, i32>,
    /// The wound that it inflicts as an unseen attack.
    pub(crate) wound: Option<Wound>,
    /// Rules text that the game does not apply, for players to apply by hand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<Label>,
}

impl Power {
    pub fn has(&self, keyword: &str) -> bool {
        self.keywords.iter().any(|own| own.is(keyword))
    }

    pub fn is_attack(&self) -> bool {
        self.attack.is_some()
    }

    /// Whether the power needs a trigger, and so is never used on its owner's turn.
    pub(crate) fn is_immediate(&self) -> bool {
        self.action > Action::Standard
    }

    pub(crate) fn is_weapon(&self) -> bool {
        ["weapon", "slashing", "piercing", "bludgeoning"].iter().any(|keyword| self.has(keyword))
    }

    pub(crate) fn is_melee_basic(&self) -> bool {
        self.basic && self.range.is_melee() && self.is_attack()
    }
}
