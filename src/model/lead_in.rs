//! Powers that move their user before they attack.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{
    Approach, BadText, Effect, Gait, Id, Power, Range, Test, Usage, Use, UseWay, Whom, stored_as_text, tidy,
};

/// How a power's user gets to where it attacks from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LeadIn {
    /// It may move, and then attacks.
    Before(Gait, u32),
    /// It attacks at any point of a move.
    During(Gait, u32),
    /// The attack ends a charge.
    Charge,
    /// The attack may end a charge, or be made without one.
    MayCharge,
}

impl FromStr for LeadIn {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let plain = tidy(text);
        match (&*plain, plain.rsplit_once(' ').map(|(stride, when)| (stride.parse(), when))) {
            ("charge", _) => Ok(Self::Charge),
            ("may charge", _) => Ok(Self::MayCharge),
            (_, Some((Ok(Effect::Move(gait, squares)), "before"))) => Ok(Self::Before(gait, squares)),
            (_, Some((Ok(Effect::Move(gait, squares)), "during"))) => Ok(Self::During(gait, squares)),
            _ => Err(BadText::expected(
                "a move",
                text,
                "`shift 1 before`, `walk 6 during`, `charge` or `may charge`",
            )),
        }
    }
}

impl fmt::Display for LeadIn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Before(gait, squares) => write!(f, "{gait} {squares} before"),
            Self::During(gait, squares) => write!(f, "{gait} {squares} during"),
            Self::Charge => f.write_str("charge"),
            Self::MayCharge => f.write_str("may charge"),
        }
    }
}

stored_as_text!(LeadIn);

impl LeadIn {
    fn leading_to(self, attack: &Id) -> Effect {
        let using = |way| Effect::Use(Use { power: attack.clone(), other: None, way });
        match self {
            Self::Before(gait, squares) | Self::During(gait, squares) => {
                let (effects, goes_on) = ([using(UseWay::Freely)].into(), matches!(self, Self::During(..)));
                Effect::Approach(Arc::new(Approach { gait, squares, effects, goes_on }))
            }
            Self::Charge => using(UseWay::Charging),
            Self::MayCharge => {
                Effect::Either([using(UseWay::Freely)].into(), [using(UseWay::Charging)].into())
            }
        }
    }
}

impl Power {
    /// The powers that a sheet holds for this one. Targets are chosen when a power is declared, so one with a move
    /// becomes a personal power that moves, and an attack which that lets its user make.
    pub(crate) fn split_at_its_move(mut self) -> Vec<Self> {
        let Some(mut lead_in) = self.lead_in.take() else { return vec![self] };
        let renamed = |power: Self, suffix: &str| Self {
            id: format!("{}-{}", power.id, suffix.replace(' ', "-")).parse().unwrap_or(power.id.clone()),
            name: format!("{} ({suffix})", power.name).as_str().into(),
            ..power
        };
        let mut mover = Self {
            range: Range::Personal,
            basic: false,
            targets: 1,
            whom: Whom::Creatures,
            size_limited: false,
            only: Test::default(),
            has: Vec::new(),
            attack: None,
            hit: [].into(),
            miss: [].into(),
            crit: None,
            tell: None,
            defend: Default::default(),
            wound: None,
            notes: Vec::new(),
            ..self.clone()
        };
        if self.usage == Usage::AtWill && lead_in != LeadIn::Charge {
            // With no uses to share, the attack stays a power of its own.
            mover = renamed(mover, if lead_in == LeadIn::MayCharge { "charging" } else { "on the move" });
            lead_in = if lead_in == LeadIn::MayCharge { LeadIn::Charge } else { lead_in };
        } else {
            mover.notes = std::mem::take(&mut self.notes);
            self.keywords.push(self.id.clone());
            let (usage, requires) = (Usage::AtWill, Test::default());
            self = renamed(Self { granted: true, usage, uses: 1, requires, ..self }, "attack");
        }
        mover.effect = [lead_in.leading_to(&self.id)].into();
        vec![self, mover]
    }
}
