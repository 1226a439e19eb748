//! The block of squares that one creature stands on.

use serde::{Deserialize, Serialize};

use super::{Area, Direction, Square};

/// A square block of squares. The rules measure between spaces, so that big creatures are no special case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Space {
    /// The top-left square.
    pub at: Square,
    /// The length of a side in squares, at least 1.
    pub side: u8,
}

impl From<Square> for Space {
    #[inline]
    fn from(at: Square) -> Self {
        Self::new(at, 1)
    }
}

impl Space {
    /// The block `side` squares across whose top-left square is `at`.
    #[inline]
    pub const fn new(at: Square, side: u8) -> Self {
        Self { at, side }
    }

    /// Its squares, in reading order.
    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        self.area().squares()
    }

    /// Whether the square is one of its own.
    #[inline]
    pub fn contains(self, square: Square) -> bool {
        self.area().contains(square)
    }

    /// Whether the two have a square in common.
    #[inline]
    pub fn overlaps(self, other: Space) -> bool {
        self.distance(other) == 0
    }

    /// The steps between their closest squares: 0 if they overlap, 1 if they are adjacent.
    #[inline]
    pub fn distance(self, other: Space) -> u32 {
        let gap = |a: i16, b: i16| {
            let apart = i32::from(b) - i32::from(a);
            (apart - i32::from(self.side)).max(-apart - i32::from(other.side)) + 1
        };
        gap(self.at.x, other.at.x).max(gap(self.at.y, other.at.y)).max(0).unsigned_abs()
    }

    /// A space of the same size with another top-left square.
    #[inline]
    pub const fn moved_to(self, at: Square) -> Space {
        Self { at, ..self }
    }

    /// The space with a margin of `n` squares on every side, as a burst or an aura covers.
    #[inline]
    pub fn grown(self, n: u32) -> Area {
        Area::burst(self, n)
    }

    /// The neighboring square in a direction, where a scattered shot lands.
    ///
    /// A side of even length has two middle squares. This picks the first of them going clockwise around the space.
    pub fn beside(self, direction: Direction) -> Square {
        let side = i32::from(self.side);
        let (low_middle, high_middle) = ((side - 1) / 2, side / 2);
        let (dx, dy) = match direction {
            Direction::North => (low_middle, -1),
            Direction::NorthEast => (side, -1),
            Direction::East => (side, low_middle),
            Direction::SouthEast => (side, side),
            Direction::South => (high_middle, side),
            Direction::SouthWest => (-1, side),
            Direction::West => (-1, high_middle),
            Direction::NorthWest => (-1, -1),
        };
        self.at.shifted(dx, dy)
    }

    #[inline]
    pub(super) fn area(self) -> Area {
        let last = i16::from(self.side) - 1;
        Area {
            from: self.at,
            to: Square::new(self.at.x.saturating_add(last), self.at.y.saturating_add(last)),
        }
    }

    /// The center, measured in half squares so that it is always a whole number.
    #[inline]
    pub(super) fn center(self) -> (i64, i64) {
        let side = i64::from(self.side);
        (2 * i64::from(self.at.x) + side, 2 * i64::from(self.at.y) + side)
    }

    /// From this center to the other, in half squares. Never zero: coinciding centers count as east.
    #[inline]
    pub(super) fn bearing(self, to: Space) -> (i64, i64) {
        let (from, to) = (self.center(), to.center());
        if from == to { (1, 0) } else { (to.0 - from.0, to.1 - from.1) }
    }
}

/// Whether `a` and `b` are positioned to flank `target`. The caller checks sight and conditions.
#[inline]
pub fn flanks(a: Space, b: Space, target: Space) -> bool {
    let Area { from, to } = target.area();
    let band = |at: i16, low: i16, high: i16| i8::from(at > high) - i8::from(at < low);
    // Each of the target's four sides and four corners gets a pair of signs. Opposite ones have opposite signs.
    let zone = |square: Square| (band(square.x, from.x, to.x), band(square.y, from.y, to.y));
    a.distance(target) == 1
        && b.distance(target) == 1
        && a.squares().map(zone).any(|(x, y)| b.squares().any(|square| zone(square) == (-x, -y)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::test_maps::{at, large};

    #[test]
    fn distance_is_between_the_closest_squares() {
        assert_eq!(["C3", "D4", "A1", "G2"].map(|name| large("B2").distance(at(name))), [0, 1, 1, 4]);
    }

    #[test]
    fn of_two_middle_squares_the_first_clockwise_is_beside_a_space() {
        let ring = Direction::ALL.map(|direction| large("B2").beside(direction).to_string());
        assert_eq!(ring, ["B1", "D1", "D2", "D4", "C4", "A4", "A3", "A1"]);
    }

    #[test]
    fn flankers_need_opposite_sides_or_opposite_corners() {
        let ogre = large("B2");
        assert!(flanks(at("A2"), at("D3"), ogre));
        assert!(flanks(at("A1"), at("D4"), ogre));
        assert!(!flanks(at("A1"), at("D3"), ogre));
        assert!(!flanks(at("A2"), at("E2"), ogre));
    }

    #[test]
    fn a_large_flanker_counts_from_each_of_its_squares() {
        assert!(flanks(large("A2"), at("D3"), at("C3")));
        assert!(flanks(large("A2"), at("D4"), at("C3")));
        assert!(!flanks(large("A2"), at("D2"), at("C3")));
    }
}
