//! Which house rules a fight is played with, and their data.

use std::{collections::BTreeSet, fmt, ops::RangeInclusive, str::FromStr};

use bevy_ecs::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::*;

vocabulary! {
    /// A house rule that can be turned on. [`Switch::summary`] explains each.
    #[allow(missing_docs)]
    Switch, "rule" {
        Line, Scatter, Sweep, Flail, Openings, MissReactions, Overkill, Ongoing, Movement, InitiativeSlip,
        PlayerRolls, Unseen, Miscasts,
    }
}

impl Switch {
    /// Its name as a heading.
    pub fn title(self) -> String {
        capitalized(&self.to_string().replace('-', " "))
    }

    /// The rule in one sentence.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Line => "A shot that misses keeps flying, at whoever stands behind.",
            Self::Scatter => "A shot that misses may veer into someone beside the target.",
            Self::Sweep => "A swing that misses goes on round the attacker, friends included.",
            Self::Flail => "Missing for want of sight always endangers others.",
            Self::Openings => "When a monster misses, heroes within reach of it may act at once.",
            Self::MissReactions => "When a hero misses, a monster within reach makes them pay.",
            Self::Overkill => "Name what you aim for; beat the defense by 5 and it happens.",
            Self::Ongoing => "A monster's bite or stench works on every turn, not only its own.",
            Self::Movement => "The monsters move together as each round opens.",
            Self::InitiativeSlip => "Each attack may drop a hero down the turn order.",
            Self::PlayerRolls => "Monsters show their attack, and the hero defends or counters.",
            Self::Unseen => "A blow from hiding wounds or fells, whatever the hit points.",
            Self::Miscasts => "A 1 on a spell may fizzle, explode, or surge.",
        }
    }

    /// What this cast lacks for the rule ever to come into play, if anything.
    pub fn lack(self, cast: &Cast) -> Option<&'static str> {
        let of = |kind| cast.sheets.iter().filter(move |sheet| sheet.kind == kind);
        let attacks = || {
            let powers = cast.sheets.iter().flat_map(|sheet| &sheet.powers);
            powers.filter(|power| power.is_attack() && !power.common)
        };
        let (is_met, need) = match self {
            Self::Line | Self::Scatter => (attacks().any(|power| power.range.is_ranged()), "a ranged attack"),
            Self::Sweep => (attacks().any(|power| power.range.is_melee()), "a melee attack"),
            Self::Flail => {
                (attacks().any(|power| power.range.is_melee_or_ranged()), "a melee or ranged attack")
            }
            Self::Miscasts => (attacks().any(|power| power.has("spell")), "someone with an attack spell"),
            Self::Movement => (of(Kind::Monster).next().is_some(), "monsters"),
            Self::InitiativeSlip => (of(Kind::Hero).next().is_some(), "heroes"),
            Self::Ongoing => (
                of(Kind::Monster).any(|sheet| !sheet.relentless.is_empty()),
                "a monster with a relentless effect",
            ),
            Self::Openings | Self::MissReactions | Self::Overkill | Self::PlayerRolls | Self::Unseen => {
                let is_opposed = |hero: &Sheet| of(Kind::Monster).any(|monster| monster.team != hero.team);
                (of(Kind::Hero).any(is_opposed), "heroes against monsters")
            }
        };
        (!is_met).then_some(need)
    }
}

vocabulary! {
    /// On whose turns relentless effects fire.
    #[derive(Default)]
    #[allow(missing_docs)]
    OngoingTurns, "choice of turns" { #[default] All, Heroes }
}

vocabulary! {
    /// Where the attack bonus in a defense's difficulty comes from.
    #[derive(Default)]
    #[allow(missing_docs)]
    DefenseDc, "formula" { #[default] StatBlock, Level, HitDice }
}

/// Gentler or stricter readings of the house rules. The defaults are the rules as written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// A missed shot is first rolled against those in front of the target.
    pub line_before_target: bool,
    /// A sweep ends at the first creature that it hits.
    pub sweep_stops_on_hit: bool,
    /// An aim that slays works only on a minion or a bloodied creature.
    pub overkill_needs_bloodied: bool,
    /// An elite or a solo negates an aim with a saving throw.
    pub overkill_saves: bool,
    /// Taken off an aimed roll.
    pub aim_penalty: i16,
    /// On whose turns relentless effects fire.
    pub ongoing_turns: OngoingTurns,
    /// Monsters may charge under `movement`.
    pub monsters_charge: bool,
    /// A counter spends the hero's immediate action.
    pub counter_costs_immediate: bool,
    /// Where the attack bonus in a defense's difficulty comes from.
    pub defense_dc: DefenseDc,
    /// What that bonus is added to.
    pub defense_dc_base: i16,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            line_before_target: false,
            sweep_stops_on_hit: false,
            overkill_needs_bloodied: false,
            overkill_saves: false,
            aim_penalty: 0,
            ongoing_turns: OngoingTurns::All,
            monsters_charge: false,
            counter_costs_immediate: false,
            defense_dc: DefenseDc::StatBlock,
            defense_dc_base: 10,
        }
    }
}

/// The house rules of one fight.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rulebook {
    /// The rules that are on.
    pub switches: BTreeSet<Switch>,
    pub(crate) options: Options,
    pub(crate) miscasts: Vec<MiscastRow>,
    pub(crate) situations: Vec<Situation>,
    pub(crate) aims: Vec<Aim>,
}

/// What a hero can say they are aiming for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Aim {
    /// The word after `aiming` in an order.
    pub id: Id,
    /// The part that the target must have, if any.
    pub anatomy: Option<Id>,
    /// The power must be a melee one.
    #[serde(default)]
    pub melee: bool,
    /// The power must have one of these, if any are listed.
    #[serde(default)]
    pub keywords: Vec<Id>,
    /// What it does when it strikes home.
    pub wound: Wound,
}

impl Aim {
    pub fn has_part(&self, target: &Sheet) -> bool {
        self.anatomy.as_ref().is_none_or(|needed| target.anatomy.iter().any(|part| part.is(needed)))
    }

    /// Whether this is the kind of attack that can do it.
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
    /// What becomes of the spell.
    pub spell: SpellFate,
    /// One enemy may cut in with a power of its own.
    #[serde(default)]
    pub interrupt: bool,
    /// The magic that it lets loose.
    #[serde(default)]
    pub blasts: Vec<Blast>,
}

/// Loose magic, centered on the caster or on the spell's first target.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blast {
    /// Who it is centered on.
    pub center: Party,
    /// If given, it strikes everyone else within this distance, and spares the one at its center.
    pub within: Option<u8>,
    /// Damage, to which the caster's Charisma modifier is added.
    pub damage: Option<Damage>,
    /// What else it does to those that it strikes.
    #[serde(default, rename = "do")]
    pub effects: Effects,
}

vocabulary! {
    /// The two kinds of attack that can stray.
    #[allow(missing_docs)]
    Delivery, "kind of attack" { Melee, Ranged }
}

/// A table's own entry in the list of situations that change how a miss strays.
/// It applies when every test that it sets is met.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Situation {
    /// A note for the reader.
    pub name: Label,
    /// The attack is of this kind.
    pub attack: Option<Delivery>,
    /// The power has all of these.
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
