//! A square of the board, and its name.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Direction;

/// A square, counted from zero at the top left and written like a spreadsheet cell: `E2`.
///
/// A blast or a scattered shot can go past the map's edge, so squares there have names too. Rows continue upward as 0,
/// -1, and columns leftward as `-A`, `-B`. A square that parses may therefore be off the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The column, growing to the right.
    pub x: i16,
    /// The row, growing downward.
    pub y: i16,
}

impl Square {
    /// Whether it can be written like `E2`. Those to the north or the west of a map cannot.
    pub(crate) fn has_name(self) -> bool {
        self.x >= 0 && self.y >= 0
    }

    /// The square in column `x` and row `y`, both counted from zero.
    #[inline]
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// How many steps apart two squares are on an empty board, where a diagonal is one step.
    #[inline]
    pub fn distance(self, other: Square) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y)).into()
    }

    /// The neighbor in a direction, whatever is there.
    #[inline]
    pub fn step(self, direction: Direction) -> Square {
        let (dx, dy) = direction.offset();
        Square::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// Saturates at the limits of `i16`, far outside any map, so that extreme input cannot wrap onto the map.
    #[inline]
    pub(super) fn shifted(self, dx: i32, dy: i32) -> Square {
        let shift = |at: i16, by: i32| {
            i32::from(at).saturating_add(by).clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        Square::new(shift(self.x, dx), shift(self.y, dy))
    }
}

/// Reading order: row by row, and left to right within a row.
impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A column's letters: `A` to `Z`, then `AA`. Columns left of the map are `-A`, `-B` and so on.
pub fn column_name(x: i16) -> String {
    let mut name = String::new();
    let mut rest = if x < 0 { x.unsigned_abs() } else { x.unsigned_abs() + 1 };
    while rest > 0 {
        rest -= 1;
        name.insert(0, char::from(b'A' + (rest % 26) as u8));
        rest /= 26;
    }
    if x < 0 {
        name.insert(0, '-');
    }
    name
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", column_name(self.x), i32::from(self.y) + 1))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SquareError {
    #[error("`{0}` is not a square: write the column's letter and then the row's number, like E2")]
    Malformed(String),
    #[error("`{0}` is far beyond any map: name a square on the map, like E2")]
    TooFar(String),
}

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(text: &str) -> Result<Self, SquareError> {
        let name = text.trim();
        let unsigned = name.strip_prefix('-').unwrap_or(name);
        let (letters, number) =
            unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_alphabetic).count());
        let digits = number.strip_prefix('-').unwrap_or(number);
        if letters.is_empty() || digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(SquareError::Malformed(text.to_owned()));
        }
        let column = letters.bytes().try_fold(0_i32, |column, letter| {
            column.checked_mul(26)?.checked_add(i32::from(letter.to_ascii_uppercase() - b'A') + 1)
        });
        let x = column.map(|column| if name.starts_with('-') { -column } else { column - 1 });
        let y = number.parse::<i32>().ok().and_then(|row| row.checked_sub(1));
        match (x.map(i16::try_from), y.map(i16::try_from)) {
            (Some(Ok(x)), Some(Ok(y))) => Ok(Square::new(x, y)),
            _ => Err(SquareError::TooFar(text.to_owned())),
        }
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use serde::de::value::{Error, StrDeserializer};

    use super::*;

    #[test]
    fn squares_are_named_like_spreadsheet_cells() {
        assert_eq!(Square::new(4, 1).to_string(), "E2");
        assert_eq!([25, 26, 255, -1].map(column_name), ["Z", "AA", "IV", "-A"]);
        assert_eq!("aB10".parse(), Ok(Square::new(27, 9)));
    }

    #[test]
    fn squares_off_the_map_keep_their_names() {
        let wild = [i16::MIN, -27, -2, -1, 0, 26, 702, i16::MAX];
        for square in wild.into_iter().flat_map(|x| wild.map(|y| Square::new(x, y))) {
            assert_eq!(Square::deserialize(StrDeserializer::<Error>::new(&square.to_string())), Ok(square));
        }
    }

    #[test]
    fn bad_names_are_refused() {
        for text in ["", "E", "2", "2E", "E+2", "E 2", "É2", "E2x", "-", "E-"] {
            assert_eq!(text.parse::<Square>(), Err(SquareError::Malformed(text.into())));
        }
        for text in ["ZZZZZZZZZZZZ1", "A32769", "A99999999999999999999", "A-2147483648"] {
            assert_eq!(text.parse::<Square>(), Err(SquareError::TooFar(text.into())));
        }
    }

    #[test]
    fn squares_sort_in_reading_order() {
        assert!(Square::new(9, 0) < Square::new(0, 1));
    }
}
