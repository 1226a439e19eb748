//! Effects.
//!
//! Hit, Miss and Effect lines, triggers, auras, zones, miss reactions, relentless effects, aims and wounds are all
//! lists of these. An effect happens to a *target* and is caused by a *user*.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Bonus, Condition, Damage, Duration, Gait, Id, Label, Moment, Party, Skill, Status, Test, ToHit, Trigger,
    Whom, vocabulary,
};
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
    /// Effects that need the user to pass a check against this difficulty. With no skill, the d20 alone counts.
    Check(Option<Skill>, i32, Effects),
    Secondary(Arc<Secondary>),
    Zone(Arc<Zone>),
    /// Statuses with what follows from them.
    Staged(Arc<Stages>),
    /// The target loses a condition.
    Ends(Condition),
    /// The target's power with this id can be used again.
    Recharge(Id),
    Use(Use),
    Approach(Arc<Approach>),
    /// The user chooses one of two lines.
    Either(Effects, Effects),
    /// The user moves up to this many squares, to the nearest square beside the target.
    MoveBeside(Gait, u32),
    /// The user moves the target up to this many squares, to the nearest square beside itself.
    ForceBeside(Force, u32),
    /// A bonus for the target's next attack on the creature that the power was used on.
    Aid(Bonus, Duration),
    /// The target resists so much of the damage that triggered the power, in place of what this power last gave.
    Adapt(i32),
}

/// A power that may be used at once, with no action.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    pub power: Id,
    /// One that may be used instead.
    pub other: Option<Id>,
    pub way: UseWay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UseWay {
    /// The target uses its own power, on whom it likes.
    Freely,
    /// The same, and those whom it names can make no opportunity attack in this turn.
    Evading,
    /// The user uses its power on the target.
    OnTarget,
    /// The target charges, and uses its own power at the end.
    Charging,
}

/// The target may move, and the effects happen to it on the way or at the end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Approach {
    pub gait: Gait,
    pub squares: u32,
    pub effects: Effects,
    /// What is left of the move may be used afterwards.
    pub goes_on: bool,
}

/// A line whose statuses have a sequel.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stages {
    pub effects: Effects,
    /// What happens at each failed save.
    pub fails: Effects,
    /// What takes the statuses' place at the first failed save.
    pub worsens: Effects,
    /// What happens once they are saved against, or run out.
    pub after: Effects,
    /// What the bearer may do or undergo that sets off `then`.
    pub when: Vec<Trigger>,
    /// What must be true for that. The bearer is its user.
    #[serde(default, skip_serializing_if = "Test::is_always")]
    pub only: Test,
    pub then: Effects,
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
        MeleeBasicAttack,
        /// The target may take a standard action now.
        StandardAction,
        MoveAction,
        LosesSurge,
        /// The target makes a saving throw against its newest effect that a save ends.
        SaveNewest,
        SaveAll,
        /// The attack roll that triggered the power is made again.
        Reroll,
        SaveOngoing,
        /// The target may charge.
        Charge,
        /// The user may charge the target.
        Charged,
        /// The target makes a basic attack on one of its allies, whom the user chooses.
        AttacksAlly,
        AttacksAllyInMelee,
        AttacksNearestAlly,
        /// The target may make a basic attack on the creature that the power was used on.
        JoinsAttack,
        JoinsAttackInMelee,
        /// The attack that triggered the power, which is not rolled yet, goes to the target in place of the user.
        DrawsAttack,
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
        /// To any square that it could teleport to.
        Displace,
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
            Self::Staged(_) | Self::Simple(Simple::LosesSurge) => true,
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
            Self::If { then, otherwise, .. } | Self::Either(then, otherwise) => vec![then, otherwise],
            Self::Secondary(secondary) => vec![&secondary.hit, &secondary.miss],
            Self::Zone(zone) => vec![&zone.effects],
            Self::Staged(stages) => {
                vec![&stages.effects, &stages.fails, &stages.worsens, &stages.after, &stages.then]
            }
            Self::Approach(approach) => vec![&approach.effects],
            _ => Vec::new(),
        }
    }
}

/// Whether some effect of a line passes a test, however deeply it is nested.
pub fn any_in(line: &[Effect], is_it: &impl Fn(&Effect) -> bool) -> bool {
    line.iter().any(|effect| is_it(effect) || effect.nested().into_iter().any(|inner| any_in(inner, is_it)))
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
        Effect::If { test, then, otherwise } if effect.may_damage() => Some(Effect::If {
            test: test.clone(),
            then: damage_only(then),
            otherwise: damage_only(otherwise),
        }),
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
    /// The members of a group in the power's area.
    InArea(Whom),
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
    /// Statuses that apply inside it. The test `source` is of the creature that made it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grants: Vec<Status>,
    /// When its effects happen. The default is `enters` and `turn-start`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<Moment>,
    /// Effects on a creature in the zone, at most once a turn.
    #[serde(default, rename = "do")]
    pub effects: Effects,
}

impl Zone {
    pub fn moments(&self) -> &[Moment] {
        if self.when.is_empty() { &[Moment::Enters, Moment::TurnStart] } else { &self.when }
    }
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
