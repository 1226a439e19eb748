//! How far a power reaches, whom it may affect, and what it rolls against.

use std::fmt;
use std::str::FromStr;

use super::{BadText, Skill, number, stored_as_text, tidy, vocabulary};

/// No map is wider than this, so no distance needs to be.
pub const MAX_DISTANCE: u32 = 256;

/// A distance in squares, as a file writes it.
pub fn squares(text: &str) -> Option<u32> {
    number(text).filter(|&n| n <= MAX_DISTANCE)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Range {
    Personal,
    /// Named creatures within this reach.
    Melee(u32),
    /// Named creatures. An attack beyond `normal` takes a penalty, and `long` is the limit.
    Ranged {
        normal: u32,
        long: u32,
    },
    /// Named creatures in a close burst of this size. Unlike a ranged power, it neither provokes nor strays.
    Close(u32),
    /// Everyone within this distance of the user.
    CloseBurst(u32),
    /// Everyone in a square of this side, next to the user.
    CloseBlast(u32),
    /// Everyone within `radius` of a square that is at most `within` away.
    AreaBurst {
        radius: u32,
        within: u32,
    },
}

impl Range {
    pub(crate) fn can_end_a_charge(self) -> bool {
        matches!(self, Self::Melee(_) | Self::CloseBurst(_))
    }

    pub fn is_melee(self) -> bool {
        matches!(self, Self::Melee(_))
    }

    pub fn is_ranged(self) -> bool {
        matches!(self, Self::Ranged { .. })
    }

    /// Whether it attacks one creature at a time, so that concealment applies and a miss can stray.
    pub fn is_melee_or_ranged(self) -> bool {
        self.is_melee() || self.is_ranged()
    }

    /// Whether the user names its targets, as opposed to placing an area.
    pub fn names_targets(self) -> bool {
        self.is_melee_or_ranged() || matches!(self, Self::Close(_))
    }

    /// Whether using it next to an enemy provokes an opportunity attack.
    pub fn provokes(self) -> bool {
        matches!(self, Self::Ranged { .. } | Self::AreaBurst { .. })
    }

    pub fn is_long(self, distance: u32) -> bool {
        matches!(self, Self::Ranged { normal, .. } if distance > normal)
    }

    /// The greatest distance from its user that it can affect.
    pub fn longest(self) -> u32 {
        match self {
            Self::Personal => 0,
            Self::Melee(n) | Self::Ranged { long: n, .. } => n,
            Self::Close(n) | Self::CloseBurst(n) | Self::CloseBlast(n) => n,
            Self::AreaBurst { radius, within } => radius + within,
        }
    }
}

impl FromStr for Range {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let example = "`melee 1`, `ranged 10/20`, `close 5`, `close burst 1`, `close blast 3`, \
                       `area burst 1 within 10` or `personal`, with distances from 1 to 256";
        let plain = tidy(&text.replace('/', " / "));
        let words: Vec<&str> = plain.split(' ').collect();
        let some = |text| squares(text).filter(|&n| n > 0);
        let ranged = |normal, long| (normal <= long).then_some(Self::Ranged { normal, long });
        let read = || match words[..] {
            ["personal"] => Some(Self::Personal),
            ["melee"] => Some(Self::Melee(1)),
            ["melee", reach] => some(reach).map(Self::Melee),
            ["ranged", long] => ranged(some(long)?, some(long)?),
            ["ranged", normal, "/", long] => ranged(some(normal)?, some(long)?),
            ["close", size] => some(size).map(Self::Close),
            ["close", "burst", size] => some(size).map(Self::CloseBurst),
            ["close", "blast", size] => some(size).map(Self::CloseBlast),
            ["area", "burst", radius, "within", within] => {
                Some(Self::AreaBurst { radius: squares(radius)?, within: some(within)? })
            }
            _ => None,
        };
        read().ok_or_else(|| BadText::expected("a range", text, example))
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Personal => f.write_str("personal"),
            Self::Melee(reach) => write!(f, "melee {reach}"),
            Self::Ranged { normal, long } if normal == long => write!(f, "ranged {long}"),
            Self::Ranged { normal, long } => write!(f, "ranged {normal}/{long}"),
            Self::Close(size) => write!(f, "close {size}"),
            Self::CloseBurst(size) => write!(f, "close burst {size}"),
            Self::CloseBlast(size) => write!(f, "close blast {size}"),
            Self::AreaBurst { radius, within } => write!(f, "area burst {radius} within {within}"),
        }
    }
}

vocabulary! {
    /// Which creatures a power, an aura or a zone affects.
    #[derive(Default)]
    Whom, "group" {
        /// Everyone.
        #[default]
        Creatures,
        Enemies,
        /// The user's team, without the user.
        Allies,
        /// The user's team, with the user.
        Party,
        /// Any ally, then an enemy in range, for the aid actions.
        AllyThenEnemy,
    }
}

vocabulary! {
    Defense, "defense" {
        #[strum(to_string = "AC")] Ac,
        #[strum(to_string = "Fortitude")] Fortitude,
        #[strum(to_string = "Reflex")] Reflex,
        #[strum(to_string = "Will")] Will,
    }
}

/// `+7 vs AC`, or with an ability's bonus added, `strength +2 vs Reflex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ToHit {
    pub ability: Option<Skill>,
    pub bonus: i32,
    pub defense: Defense,
}

impl FromStr for ToHit {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let bad = || BadText::expected("an attack", text, "`+7 vs AC`");
        let plain = tidy(text).replace("vs.", "vs");
        let (attack, defense) = plain.split_once("vs").ok_or_else(bad)?;
        let attack = attack.replace(' ', "");
        let (ability, bonus) =
            attack.split_at(attack.find(|c: char| !c.is_alphabetic()).unwrap_or(attack.len()));
        let ability = if ability.is_empty() { None } else { Some(ability.parse()?) };
        let bonus = if bonus.is_empty() && ability.is_some() { 0 } else { number(bonus).ok_or_else(bad)? };
        Ok(Self { ability, bonus, defense: defense.parse()? })
    }
}

impl fmt::Display for ToHit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.ability, self.bonus) {
            (Some(ability), 0) => write!(f, "{ability} vs {}", self.defense),
            (Some(ability), bonus) => write!(f, "{ability} {bonus:+} vs {}", self.defense),
            (None, bonus) => write!(f, "{bonus:+} vs {}", self.defense),
        }
    }
}

stored_as_text!(Range, ToHit);
