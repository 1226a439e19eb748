//! The answers that a question allows, and checked answers.

use serde::{Deserialize, Serialize};

use super::{
    Action, Cast, CreatureId, Effects, Force, Gait, Id, Label, Order, Pointed, Power, PowerId, Trigger, Verb,
};
use crate::grid::Square;

/// The answers that a question allows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offer {
    pub(crate) grant: Option<Grant>,
    pub(crate) choices: Vec<Choice>,
    pub(crate) optional: bool,
    /// Set if the offered power could make an incoming hit miss.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) guard: Option<Guard>,
    /// Whether the offered move is followed by an attack.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) leads_to_attack: bool,
}

/// What an interrupt that raises a defense or lowers an attack would do for the creature being hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Guard {
    pub target: CreatureId,
    /// The hit's average damage.
    pub harm: i32,
    /// Whether it would turn the hit into a miss.
    pub is_enough: bool,
}

impl Offer {
    /// One of these must be chosen. Odds assume the first.
    pub fn one_of(choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { choices: choices.into_iter().collect(), ..Self::default() }
    }

    /// The creature may act within these limits, or decline.
    pub(crate) fn to_act(grant: Grant) -> Self {
        Self { grant: Some(grant), optional: true, ..Self::default() }
    }

    /// The order that declines, if the question may be declined.
    pub(crate) fn decline(&self) -> Option<Order> {
        self.optional.then_some(if matches!(self.grant, Some(Grant::Turn { .. })) {
            Order::End
        } else {
            Order::Pass
        })
    }
}

/// An answer that is a word or two.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Choice {
    pub(crate) words: Label,
    pub(crate) stake: Stake,
}

impl Choice {
    /// The creature, if this is a choice of one.
    pub fn creature(&self, cast: &Cast) -> Option<CreatureId> {
        let creature = match &self.stake {
            Stake::Helps(creature) => *creature,
            Stake::Endangers(order) => *order.first()?,
            _ => return None,
        };
        cast[creature].id.is(&self.words).then_some(creature)
    }

    /// The choice that the order `words` selects.
    pub fn new(words: &str) -> Self {
        Self::with(words, Stake::Unknown)
    }

    pub(crate) fn with(words: &str, stake: Stake) -> Self {
        Self { words: words.into(), stake }
    }
}

/// What depends on a choice, so that the window can show it and the AI can score it without knowing the rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stake {
    Unknown,
    /// These creatures are attacked, in this order.
    Endangers(Vec<CreatureId>),
    Helps(CreatureId),
    /// The chooser does this to a creature.
    Does(CreatureId, Effects),
    /// A d20 roll of at least `needs` avoids about `harm` damage.
    Avoids {
        how: Label,
        needs: i32,
        harm: i32,
    },
}

/// The limits within which a creature may act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Grant {
    /// Whatever is left of its turn.
    Turn { may_move: bool, may_charge: bool },
    /// One action, from `least` to `most`.
    Action { least: Action, most: Action },
    /// One power, at no further cost, and against this creature if one is named.
    Power { which: WhichPower, on: Option<CreatureId>, verb: Verb },
    /// Movement that an effect gives.
    Move { gait: Gait, squares: u32 },
    /// Forced movement of another creature.
    Force { victim: CreatureId, force: Force, squares: u32 },
}

impl Grant {
    pub fn is_opportunity(self) -> bool {
        matches!(self, Self::Power { which: WhichPower::Opportunity, .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum WhichPower {
    Only(PowerId),
    Either(PowerId, PowerId),
    MeleeBasic,
    /// A melee basic attack, as an opportunity attack.
    Opportunity,
    AnyBasic,
    /// The creature's own powers that take this action.
    Taking(Action),
    /// Its own melee and ranged attacks that need no trigger.
    NamedAttack,
}

impl WhichPower {
    pub fn covers(self, id: PowerId, power: &Power) -> bool {
        match self {
            Self::Only(only) => id == only,
            Self::Either(one, other) => id == one || id == other,
            Self::MeleeBasic | Self::Opportunity => power.is_melee_basic(),
            Self::AnyBasic => power.basic && power.is_attack(),
            Self::Taking(action) => !power.common && !power.granted && power.action == action,
            Self::NamedAttack => {
                !power.common
                    && power.is_attack()
                    && power.range.is_melee_or_ranged()
                    && power.triggers.is_empty()
                    && !power.granted
            }
        }
    }
}

/// An order that has passed the legality check.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// `pass`, or `end`.
    Declined,
    /// The choice at this position in the offer.
    Chose(usize),
    /// An action to carry out.
    Acted(LegalAction),
}

impl Answer {
    /// The position of the choice that was made. An answer that is not a choice counts as the first.
    pub fn choice(&self) -> usize {
        if let Self::Chose(index) = self { *index } else { 0 }
    }

    pub(crate) fn deed(&self) -> Option<LegalAction> {
        if let Self::Acted(action) = self { Some(action.clone()) } else { None }
    }
}

/// A checked action, with its path and targets resolved.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LegalAction {
    pub actor: CreatureId,
    /// Which of the turn's actions pays for it. For an action out of turn, the rule that granted it pays.
    pub payment: Option<Action>,
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Act {
    Power(PowerUse),
    Move(Route),
    Charge(Route, PowerUse),
    Ready(PowerId, Trigger),
    /// One of the actions that plugins add by name.
    Named(Id),
}

/// A declared use of a power.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PowerUse {
    pub user: CreatureId,
    pub power: PowerId,
    pub pointed: Pointed<CreatureId>,
    pub aim: Option<Id>,
    pub verb: Verb,
    pub charging: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_opportunity: bool,
}

impl PowerUse {
    /// An ordinary use, with no aim.
    pub fn of(user: CreatureId, power: PowerId, pointed: Pointed<CreatureId>) -> Self {
        Self { user, power, pointed, aim: None, verb: Verb::Use, charging: false, is_opportunity: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Route {
    pub mover: CreatureId,
    pub gait: Gait,
    /// The starting space, which is smaller than the mover's own if it squeezes.
    pub start: crate::grid::Space,
    pub path: Vec<Square>,
    /// The movement left after paying for the path.
    pub spare: u32,
}
