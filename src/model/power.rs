//! Powers, with their action costs, usage limits and triggers.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{
    BadText, Defense, Effect, Effects, Id, Label, LeadIn, Range, Simple, Status, Test, ToHit, Trigger, Whom,
    Wound, any_in, number, stored_as_text, tidy, vocabulary,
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
        /// It happens after its trigger, even to a creature that can take no action.
        None,
    }
}

impl Action {
    /// The kind of action that it is offered with.
    pub(crate) fn timing(self) -> Self {
        if self == Self::None { Self::Free } else { self }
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
    /// What must be true of its user, and of the event if it is triggered.
    #[serde(default, skip_serializing_if = "Test::is_always")]
    pub(crate) requires: Test,
    /// What must be true of each target.
    #[serde(default, skip_serializing_if = "Test::is_always")]
    pub(crate) only: Test,
    /// Statuses that its user has for this power alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) has: Vec<Status>,
    /// Only an effect can let it be used.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) granted: bool,
    /// A sheet has none, since it holds such a power as two.
    #[serde(default, rename = "move", skip_serializing_if = "Option::is_none")]
    pub(crate) lead_in: Option<LeadIn>,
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

    /// Whether it attacks, itself or by letting another power be used.
    pub(crate) fn makes_attacks(&self) -> bool {
        let grants_one = |effect: &Effect| {
            matches!(
                effect,
                Effect::Use(_)
                    | Effect::Simple(Simple::BasicAttack | Simple::MeleeBasicAttack | Simple::Charge)
            )
        };
        self.is_attack() || (self.range == Range::Personal && any_in(&self.effect, &grants_one))
    }

    /// Whether the power needs a trigger or a grant, and so is never one of a turn's actions.
    pub(crate) fn is_triggered(&self) -> bool {
        self.action > Action::Standard || !self.triggers.is_empty() || self.granted
    }

    pub(crate) fn is_weapon(&self) -> bool {
        ["weapon", "slashing", "piercing", "bludgeoning"].iter().any(|keyword| self.has(keyword))
    }

    pub(crate) fn is_melee_basic(&self) -> bool {
        self.basic && self.range.is_melee() && self.is_attack()
    }
}
