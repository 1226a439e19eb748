//! Damage types and amounts.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{BadText, stored_as_text, tidy, vocabulary};
use crate::dice::DiceExpr;

vocabulary! {
    #[allow(missing_docs)]
    DamageType, "damage type" { Acid, Cold, Fire, Force, Lightning, Necrotic, Poison, Psychic, Radiant, Thunder }
}

/// A set of damage types. Untyped damage has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DamageTypes(u16);

impl DamageTypes {
    pub fn has(self, kind: DamageType) -> bool {
        self.0 & (1 << kind as u16) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = DamageType> {
        DamageType::ALL.iter().copied().filter(move |&kind| self.has(kind))
    }

    /// An amount followed by these types: "5 fire", or just "5".
    pub fn after(self, amount: impl fmt::Display) -> String {
        format!("{amount} {self}").trim_end().to_owned()
    }
}

impl FromStr for DamageTypes {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let text = tidy(text);
        let mut words = text.split([' ', ',']).filter(|word| !["", "and", "damage"].contains(word));
        words.try_fold(0, |bits, word| Ok(bits | 1 << word.parse::<DamageType>()? as u16)).map(Self)
    }
}

impl fmt::Display for DamageTypes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(|kind| kind.to_string()).collect::<Vec<_>>().join(" and "))
    }
}

/// What a resistance or a vulnerability covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Against {
    All,
    Type(DamageType),
}

impl FromStr for Against {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        if tidy(text) == "all" { Ok(Self::All) } else { text.parse().map(Self::Type) }
    }
}

impl fmt::Display for Against {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::All => f.write_str("all"),
            Self::Type(kind) => kind.fmt(f),
        }
    }
}

/// Dice and their types: `2d6+3 fire`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Damage {
    pub dice: DiceExpr,
    pub types: DamageTypes,
}

impl<T: Into<DiceExpr>> From<T> for Damage {
    fn from(dice: T) -> Self {
        Self { dice: dice.into(), types: DamageTypes::default() }
    }
}

impl FromStr for Damage {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let text = tidy(text);
        let (dice, types) =
            text.split_at(text.rfind(|c: char| c.is_ascii_digit()).map_or(text.len(), |at| at + 1));
        Ok(Self { dice: dice.parse().map_err(|error| BadText(format!("{error}")))?, types: types.parse()? })
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.types.after(&self.dice))
    }
}

stored_as_text!(DamageTypes, Against, Damage);

/// Why something is happening to a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// A Hit line, on an intended target.
    Hit,
    /// A Hit line, on someone else.
    Stray,
    Miss,
    /// An Effect line, an aura or a zone.
    Effect,
    Ongoing,
    Terrain,
    /// A monster's reaction to being missed.
    Reaction,
    /// An effect that fires as a turn starts or ends.
    Relentless,
    /// A miscast's blast.
    Miscast,
    /// A successful aim, or an unseen attack.
    Wound,
}

impl Cause {
    /// Whether this is a Hit line, whoever it was meant for.
    pub fn is_hit(self) -> bool {
        matches!(self, Self::Hit | Self::Stray)
    }
}
