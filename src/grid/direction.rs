//! The eight compass directions.

use serde::{Deserialize, Serialize};

use super::Space;

/// North is the top of the map. The variants are listed clockwise, in the order of the scatter die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    pub const ALL: [Direction; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// What one step adds to `x` and to `y`.
    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    #[inline]
    pub const fn turned(self, eighths_clockwise: u32) -> Direction {
        Self::ALL[(self as usize + (eighths_clockwise % 8) as usize) % 8]
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// The direction that best matches the bearing between two centers, or east if they coincide.
    pub fn nearest(from: Space, to: Space) -> Direction {
        let (dx, dy) = from.bearing(to);
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        // The boundary is short / long = tan 22.5° = √2 - 1, squared here. It is irrational, so there are no ties.
        let diagonal = (long + short).pow(2) > 2 * long.pow(2);
        let sign = |part: i64| if diagonal || part.abs() == long { part.signum() as i16 } else { 0 };
        let offset = (sign(dx), sign(dy));
        Self::ALL.into_iter().find(|direction| direction.offset() == offset).unwrap_or(Self::East)
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::*;
    use super::*;
    use crate::grid::Square;

    fn toward(x: i16, y: i16) -> Direction {
        Direction::nearest(Square::new(0, 0).into(), Square::new(x, y).into())
    }

    #[test]
    fn turning_goes_clockwise_and_wraps() {
        assert_eq!([North.turned(2), West.turned(3), North.turned(u32::MAX)], [East, NorthEast, NorthWest]);
    }

    #[test]
    fn the_nearest_direction_changes_half_way_to_the_diagonal() {
        assert_eq!([toward(5, 2), toward(12, 5), toward(2, 1)], [East, SouthEast, SouthEast]);
        assert_eq!([toward(-1, -3), toward(-1, -2)], [North, NorthWest]);
    }

    #[test]
    fn coinciding_centers_face_east() {
        assert_eq!(toward(0, 0), East);
    }
}
