//! Sums of dice, such as `2d6+3`.

use std::fmt;
use std::ops::Add;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use thiserror::Error;

/// The largest number that a file may hold, which keeps every sum far from overflow.
pub const MAX_NUMBER: i32 = 100_000;
const MAX_DICE: u32 = 100;
const MAX_SIDES: u32 = 1_000;

/// Some dice of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    /// How many are rolled.
    pub count: u16,
    /// The highest face of each.
    pub sides: u16,
}

/// One six-sided die.
pub const D6: Dice = Dice { count: 1, sides: 6 };
/// One eight-sided die.
pub const D8: Dice = Dice { count: 1, sides: 8 };
/// One twenty-sided die.
pub const D20: Dice = Dice { count: 1, sides: 20 };

/// Any number of dice and a flat bonus.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DiceExpr {
    dice: SmallVec<[Dice; 2]>,
    bonus: i32,
}

impl DiceExpr {
    /// The sides of each die, in the order that they are rolled.
    pub fn each_die(&self) -> impl Iterator<Item = u16> {
        self.dice.iter().flat_map(|dice| std::iter::repeat_n(dice.sides, dice.count.into()))
    }

    pub fn bonus(&self) -> i32 {
        self.bonus
    }

    /// The total, if there is no die to roll.
    pub fn fixed(&self) -> Option<i32> {
        self.dice.is_empty().then_some(self.bonus)
    }

    /// This expression without its prefix `start`.
    pub fn after(&self, start: &Self) -> Self {
        Self { dice: self.dice[start.dice.len()..].into(), bonus: self.bonus - start.bonus }
    }

    pub fn minimum(&self) -> i32 {
        self.bonus + self.dice.iter().map(|dice| i32::from(dice.count)).sum::<i32>()
    }

    pub fn maximum(&self) -> i32 {
        self.bonus + self.dice.iter().map(|dice| i32::from(dice.count) * i32::from(dice.sides)).sum::<i32>()
    }

    /// The mean, rounded down.
    pub fn average(&self) -> i32 {
        (self.minimum() + self.maximum()).div_euclid(2)
    }
}

impl From<Dice> for DiceExpr {
    fn from(dice: Dice) -> Self {
        Self { dice: smallvec::smallvec![dice], bonus: 0 }
    }
}

impl From<i32> for DiceExpr {
    fn from(bonus: i32) -> Self {
        Self { dice: SmallVec::new(), bonus }
    }
}

impl<T: Into<DiceExpr>> Add<T> for DiceExpr {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        let other = other.into();
        self.dice.extend(other.dice);
        self.bonus += other.bonus;
        self
    }
}

#[derive(Debug, Error, PartialEq)]
pub enum DiceError {
    #[error("`{0}` is not dice; write them like `1d8+4`, or a plain number")]
    Malformed(String),
    #[error(
        "`{0}` is too large: the limits are {MAX_DICE} dice, {MAX_SIDES} sides and a bonus of {MAX_NUMBER}"
    )]
    TooLarge(String),
}

impl FromStr for DiceExpr {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let malformed = || DiceError::Malformed(text.trim().to_owned());
        let too_large = || DiceError::TooLarge(text.trim().to_owned());
        let number = |digits: &str| match digits.trim() {
            digits if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) => Err(malformed()),
            digits => digits.parse::<u32>().ok().filter(|&n| n <= MAX_NUMBER as u32).ok_or_else(too_large),
        };
        let plain = text.to_lowercase().replace(['−', '–'], "-").replace('-', "+-");
        let plain = plain.trim();
        let mut sum = Self::default();
        for term in plain.strip_prefix('+').unwrap_or(plain).split('+') {
            if let Some((count, sides)) = term.split_once('d') {
                let count = if count.trim().is_empty() { 1 } else { number(count)? };
                let sides = number(sides)?;
                if count == 0 || sides == 0 {
                    return Err(malformed());
                }
                if sum.each_die().count() as u32 + count > MAX_DICE || sides > MAX_SIDES {
                    return Err(too_large());
                }
                sum.dice.push(Dice { count: count as u16, sides: sides as u16 });
            } else if let Some(digits) = term.trim().strip_prefix('-') {
                sum.bonus -= number(digits)? as i32;
            } else {
                sum.bonus += number(term)? as i32;
            }
            if sum.bonus.abs() > MAX_NUMBER {
                return Err(too_large());
            }
        }
        Ok(sum)
    }
}

impl fmt::Display for DiceExpr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, dice) in self.dice.iter().enumerate() {
            write!(f, "{}{}d{}", if index == 0 { "" } else { "+" }, dice.count, dice.sides)?;
        }
        match (self.dice.is_empty(), self.bonus) {
            (true, bonus) => write!(f, "{bonus}"),
            (false, 0) => Ok(()),
            (false, bonus) => write!(f, "{bonus:+}"),
        }
    }
}

impl TryFrom<String> for DiceExpr {
    type Error = DiceError;

    fn try_from(text: String) -> Result<Self, DiceError> {
        text.parse()
    }
}

impl From<DiceExpr> for String {
    fn from(dice: DiceExpr) -> Self {
        dice.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_read_as_people_type_them() {
        for (typed, tidy) in [
            ("1D8 + 4", "1d8+4"),
            ("d6", "1d6"),
            ("2d6 − 1", "2d6-1"),
            ("7", "7"),
            ("-2", "-2"),
            ("1d8+2d6+1", "1d8+2d6+1"),
        ] {
            assert_eq!(typed.parse::<DiceExpr>().unwrap().to_string(), tidy);
        }
    }

    #[test]
    fn nonsense_and_excess_are_told_apart() {
        for text in ["", "d", "0d6", "1d0", "1d6+", "4-1d6", "1 2", "fire"] {
            assert!(matches!(text.parse::<DiceExpr>(), Err(DiceError::Malformed(_))), "{text}");
        }
        for text in ["101d6", "1d1001", "60d6+60d6", "99999999999"] {
            assert!(matches!(text.parse::<DiceExpr>(), Err(DiceError::TooLarge(_))), "{text}");
        }
    }

    #[test]
    fn the_average_rounds_down() {
        let dice: DiceExpr = "3d6+4".parse().unwrap();
        assert_eq!((dice.minimum(), dice.average(), dice.maximum()), (7, 14, 22));
    }
}
