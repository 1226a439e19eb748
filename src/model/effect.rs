//! Effects.
//!
//! Hit, Miss and Effect lines, triggers, auras, zones, miss reactions, relentless effects, aims and wounds are all
//! lists of these. An effect happens to a *target* and is caused by a *user*.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Damage, Duration, Gait, Label, Party, Skill, Status, ToHit, Whom, vocabulary};
use crate::dice::DiceExpr;
use crate::grid::Terrain;

/// A line of effects, applied in order.
pub type Effects = Arc<[Effect]>;

/// One thing that happens to a creature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Damage(Damage),
    /// On a Miss line: half of the Hit line's damage.
    HalfDamage,
    Status(Status, Duration),
    /// Hit points regained, on top of a healing surge if `surge` is set.
    Heal {
        surge: bool,
        amount: DiceExpr,
    },
    TemporaryHp(i32),
    /// The user moves the target up to this many squares.
    Force(Force, u32),
    /// The target may move itself up to this many squares.
    Move(Gait, u32),
    Simple(Simple),
    /// Effects on creatures other than the target.
    To(Pick, Effects),
    If {
        test: Test,
        then: Effects,
        otherwise: Effects,
    },
    /// Effects that need the user to pass a check against this difficulty.
    Check(Skill, i32, Effects),
    Secondary(Arc<Secondary>),
    Zone(Arc<Zone>),
}

vocabulary! {
    /// The effects that take no numbers.
    Simple, "effect" {
        Slain,
        /// The target drops to 0 hit points.
        Felled,
        /// The target makes a saving throw against its oldest effect that a save ends.
        Save,
        /// A dying target makes no more death saves until it takes damage.
        Stable,
        /// The target uses its second wind, if it still has it.
        SecondWind,
        BasicAttack,
        /// The user steps after a target that it has just pushed.
        Follow,
        /// The target has +2 to its next attack on the power's second target.
        AidAttack,
        /// The target has +2 to defenses against the next attack by the power's second target.
        AidDefense,
    }
}

vocabulary! {
    Force, "forced movement" {
        /// Each step is farther from the user.
        Push,
        /// Each step is nearer.
        Pull,
        /// In any direction.
        Slide,
    }
}

impl Effect {
    /// On an Effect line, these happen once, and not once per target.
    pub fn happens_once(&self) -> bool {
        matches!(self, Self::To(..) | Self::Zone(_))
    }

    /// Whether a stray applies this effect. Strays apply only damage and harmful statuses.
    pub fn is_harm(&self) -> bool {
        match self {
            Self::Damage(_) | Self::If { .. } | Self::Simple(Simple::Slain | Simple::Felled) => true,
            Self::Status(status, _) => !status.is_boon(),
            _ => false,
        }
    }

    /// Whether the effect damages its own target, always or conditionally.
    pub fn may_damage(&self) -> bool {
        match self {
            Self::If { then, otherwise, .. } => then.iter().chain(otherwise.iter()).any(Self::may_damage),
            _ => matches!(self, Self::Damage(_)),
        }
    }

    /// The lines nested directly inside it.
    pub fn nested(&self) -> Vec<&Effects> {
        match self {
            Self::To(_, effects) | Self::Check(_, _, effects) => vec![effects],
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Secondary(secondary) => vec![&secondary.hit, &secondary.miss],
            Self::Zone(zone) => vec![&zone.effects],
            _ => Vec::new(),
        }
    }
}

/// A line's unconditional damage.
pub fn damage_in(line: &Effects) -> impl Iterator<Item = &Damage> {
    line.iter().filter_map(|effect| if let Effect::Damage(damage) = effect { Some(damage) } else { None })
}

pub fn average_damage(line: &Effects) -> i32 {
    damage_in(line).map(|damage| damage.dice.average()).sum()
}

/// A line with only its damage. Conditional damage keeps its test.
pub fn damage_only(line: &[Effect]) -> Effects {
    let strip = |effect: &Effect| match effect {
        Effect::Damage(_) => Some(effect.clone()),
        Effect::If { test, then, otherwise } if effect.may_damage() => {
            Some(Effect::If { test: *test, then: damage_only(then), otherwise: damage_only(otherwise) })
        }
        _ => None,
    };
    line.iter().filter_map(strip).collect()
}

/// Which creatures a nested effect applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pick {
    The(Party),
    /// The members of a group near the user or the target. With `one`, the user chooses one of them.
    Near {
        one: bool,
        whom: Whom,
        within: u32,
        of: Party,
    },
}

/// A condition that is tested when an effect applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// The user had combat advantage against the target.
    Advantage,
    Bloodied(Party),
    /// No enemy is nearer to the user than the target is.
    Nearest,
    /// The target has this condition.
    Is(Condition),
}

/// A secondary attack, which has the range and keywords of its power.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Secondary {
    pub on: Pick,
    pub attack: ToHit,
    pub hit: Effects,
    pub miss: Effects,
}

/// A lasting effect on a power's area.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// How long the zone lasts.
    pub lasts: Duration,
    /// The terrain that the zone's open squares become.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terrain: Option<ZoneTerrain>,
    /// Who it affects.
    #[serde(default)]
    pub whom: Whom,
    /// Effects on a creature that enters the zone or starts its turn there, at most once a turn.
    #[serde(default, rename = "do")]
    pub effects: Effects,
}

vocabulary! {
    #[allow(missing_docs)]
    ZoneTerrain, "terrain" { Difficult, LightlyObscured, HeavilyObscured }
}

impl From<ZoneTerrain> for Terrain {
    fn from(terrain: ZoneTerrain) -> Self {
        match terrain {
            ZoneTerrain::Difficult => Self::Difficult,
            ZoneTerrain::LightlyObscured => Self::LightlyObscured,
            ZoneTerrain::HeavilyObscured => Self::HeavilyObscured,
        }
    }
}

/// A lasting injury with a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wound {
    /// The wound's name, worded to complete "leaves the troll ...".
    pub name: Label,
    /// What the injury does.
    #[serde(rename = "do")]
    pub effects: Effects,
}
