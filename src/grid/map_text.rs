//! The text form of a map: one line per row, one character per square.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Map, Square, Terrain};

/// Why some text is not a map. Every `line` and `column` counts from zero, in the text as it was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    #[error("the map is empty: draw at least one row, with `.` for floor and `#` for wall")]
    Empty,
    #[error("{symbol:?} is not a map symbol: use one of {}", legend())]
    UnknownSymbol { symbol: char, line: usize, column: usize },
    #[error("this row of the map is {found} wide but the first is {expected}: make every row the same width")]
    Ragged { expected: usize, found: usize, line: usize, column: usize },
    #[error("the map is too big: keep it within {most} by {most} squares", most = Map::MAX_SIDE)]
    TooLarge { line: usize, column: usize },
}

impl MapError {
    /// The line and column of the error, for underlining it in a file.
    pub fn place(&self) -> Option<(usize, usize)> {
        match *self {
            Self::Empty => None,
            Self::UnknownSymbol { line, column, .. }
            | Self::Ragged { line, column, .. }
            | Self::TooLarge { line, column } => Some((line, column)),
        }
    }
}

fn legend() -> String {
    Terrain::ALL.map(|terrain| format!("`{}` {}", terrain.symbol(), terrain.name())).join(", ")
}

/// Blank lines and white space around each row are ignored, since maps are pasted into indented files.
impl FromStr for Map {
    type Err = MapError;

    fn from_str(text: &str) -> Result<Self, MapError> {
        let lines = text.lines().enumerate().filter(|(_, text)| !text.trim().is_empty());
        let (mut ground, mut width) = (Vec::new(), None);
        for (y, (line, text)) in lines.enumerate() {
            let indent = text.trim_end().chars().take_while(|symbol| symbol.is_whitespace()).count();
            let row = text.trim();
            for (x, symbol) in row.chars().enumerate() {
                let column = indent + x;
                if x.max(y) >= Map::MAX_SIDE {
                    return Err(MapError::TooLarge { line, column });
                }
                ground.push(Terrain::from_symbol(symbol).ok_or(MapError::UnknownSymbol {
                    symbol,
                    line,
                    column,
                })?);
            }
            let found = row.chars().count();
            let expected = *width.get_or_insert(found);
            if found != expected {
                return Err(MapError::Ragged { expected, found, line, column: indent + found.min(expected) });
            }
        }
        Ok(Map::new(ground, width.ok_or(MapError::Empty)?))
    }
}

/// The rows, separated by line breaks, with none after the last.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.squares().try_for_each(|square @ Square { x, y }| {
            let line_break = if x == 0 && y > 0 { "\n" } else { "" };
            write!(f, "{line_break}{}", self.terrain(square).symbol())
        })
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Map").field(&self.to_string()).finish()
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(text: &str) -> MapError {
        text.parse::<Map>().unwrap_err()
    }

    #[test]
    fn white_space_round_a_map_is_ignored() {
        let map: Map = "\r\n \r\n  .=#: \r\n\r\n\t~%^.\r\n\r\n  ".parse().unwrap();
        assert_eq!(map.to_string(), ".=#:\n~%^.");
        assert_eq!(map.to_string().parse(), Ok(map));
    }

    #[test]
    fn an_error_points_into_the_text_as_given() {
        assert_eq!(fault("\n  ...\n  .é."), MapError::UnknownSymbol { symbol: 'é', line: 2, column: 3 });
        assert_eq!(fault("...\n ..").place(), Some((1, 3)));
        assert_eq!(fault("...\n.....").place(), Some((1, 3)));
        assert_eq!(fault("...\n  \n..").place(), Some((2, 2)));
        assert_eq!(fault(" \n\n"), MapError::Empty);
    }

    #[test]
    fn a_map_may_be_256_squares_each_way_and_no_more() {
        let text = |width, height| (".".repeat(width) + "\n").repeat(height);
        assert!(text(256, 256).parse::<Map>().is_ok());
        assert_eq!(fault(&text(257, 1)), MapError::TooLarge { line: 0, column: 256 });
        assert_eq!(fault(&text(1, 257)), MapError::TooLarge { line: 256, column: 0 });
    }
}
