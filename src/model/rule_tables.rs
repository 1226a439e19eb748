//! The tables that house rules read, which a rules file can change.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use bevy_ecs::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    BadText, Condition, Damage, Effect, Effects, Id, Label, Party, Power, Sheet, Simple, Wound, number,
    stored_as_text, tidy, vocabulary,
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleTables {
    pub miscasts: Vec<MiscastRow>,
    pub situations: Vec<Situation>,
    pub aims: Vec<Aim>,
}

/// A called shot that a hero can declare.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Aim {
    /// The word after `aiming` in an order.
    pub id: Id,
    /// The body part that the target must have, if any.
    pub anatomy: Option<Id>,
    /// Whether the power must be a melee power.
    #[serde(default)]
    pub melee: bool,
    /// The power must have one of these keywords, if any are listed.
    #[serde(default)]
    pub keywords: Vec<Id>,
    /// The wound that a hard hit inflicts.
    pub wound: Wound,
}

impl Aim {
    pub fn has_part(&self, target: &Sheet) -> bool {
        self.anatomy.as_ref().is_none_or(|needed| target.anatomy.iter().any(|part| part.is(needed)))
    }

    /// Whether this power can be used for the aim.
    pub fn suits(&self, power: &Power) -> bool {
        (!self.melee || power.range.is_melee())
            && (self.keywords.is_empty() || self.keywords.iter().any(|keyword| power.has(keyword)))
    }

    pub fn slays(&self) -> bool {
        self.wound.effects.contains(&Effect::Simple(Simple::Slain))
    }
}

/// Totals of 2d6: `7` or `3-4`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Totals(pub RangeInclusive<i32>);

impl FromStr for Totals {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let plain = tidy(text);
        let (low, high) = plain.split_once('-').unwrap_or((&plain, &plain));
        let range =
            number(low).zip(number(high)).filter(|&(low, high)| 2 <= low && low <= high && high <= 12);
        range
            .map(|(low, high)| Self(low..=high))
            .ok_or_else(|| BadText::expected("a roll of 2d6", text, "`7` or `3-4`"))
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (low, high) = (self.0.start(), self.0.end());
        if low == high { low.fmt(f) } else { write!(f, "{low}-{high}") }
    }
}

stored_as_text!(Totals);

vocabulary! {
    /// What a miscast does to the spell itself.
    SpellFate, "fate of a spell" {
        /// It is used up and does nothing.
        Fizzles,
        /// The roll stays a 1.
        Misses,
        /// The roll becomes a 20.
        Twenty,
        /// Every roll against an intended target becomes a 20.
        AllTwenties,
    }
}

impl SpellFate {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Fizzles => "the spell fizzles",
            Self::Misses => "the spell misses",
            Self::Twenty => "the roll becomes a 20",
            Self::AllTwenties => "every roll becomes a 20",
        }
    }
}

/// One row of the miscast table.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MiscastRow {
    /// The totals of 2d6 that it covers.
    pub roll: Totals,
    /// What the log calls it.
    pub name: Label,
    /// What happens to the spell.
    pub spell: SpellFate,
    /// Whether one enemy may interrupt with a power of its own.
    #[serde(default)]
    pub interrupt: bool,
    /// The miscast's blasts.
    #[serde(default)]
    pub blasts: Vec<Blast>,
}

/// A miscast's blast, centered on the caster or on the spell's first target.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blast {
    /// Who it is centered on.
    pub center: Party,
    /// If set, the blast hits every other creature within this distance, and not the one at its center.
    pub within: Option<u8>,
    /// Damage, to which the caster's Charisma modifier is added.
    pub damage: Option<Damage>,
    /// Other effects on the creatures that it hits.
    #[serde(default, rename = "do")]
    pub effects: Effects,
}

vocabulary! {
    #[allow(missing_docs)]
    Delivery, "kind of attack" { Melee, Ranged }
}

/// A custom situation that changes how a miss strays. It applies when all of the tests that it sets are met.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Situation {
    /// A note for the reader.
    pub name: Label,
    /// The attack is of this kind.
    pub attack: Option<Delivery>,
    /// The power has all of these keywords.
    pub keywords: Vec<Id>,
    /// The attacker has all of these conditions.
    pub attacker: Vec<Condition>,
    /// The target has all of these conditions.
    pub target: Vec<Condition>,
    /// Whether the attacker has combat advantage.
    pub advantage: Option<bool>,
    /// Whether the target is at long range.
    pub long_range: Option<bool>,
    /// The defense minus the total is at least this.
    pub margin_at_least: Option<i32>,
    /// The defense minus the total is at most this.
    pub margin_at_most: Option<i32>,
    /// Forces a stray, or forbids one.
    pub strays: Option<bool>,
    /// Squares added to a sweep's reach.
    pub reach: i16,
    /// Squares added to a shot's range.
    pub range: i16,
}
