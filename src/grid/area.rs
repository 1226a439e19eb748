//! Rectangles of squares, such as the area of a burst or a blast, ignoring walls.

use serde::{Deserialize, Serialize};

use super::{Space, Square};

/// A rectangle from its top-left square to its bottom-right one, inclusive. It may extend past the map's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Area {
    pub from: Square,
    pub to: Square,
}

impl Area {
    #[inline]
    pub fn touches(self, space: Space) -> bool {
        let meets =
            |low: i16, high: i16, at: i16| at <= high && i32::from(at) + i32::from(space.side) > low.into();
        meets(self.from.x, self.to.x, space.at.x) && meets(self.from.y, self.to.y, space.at.y)
    }

    /// Everything within `n` squares of the origin, the origin included.
    #[inline]
    pub fn burst(origin: Space, n: u32) -> Area {
        let (Area { from, to }, n) = (origin.area(), signed(n));
        Area { from: from.shifted(-n, -n), to: to.shifted(n, n) }
    }

    /// The intersection with `bounds`, if any.
    #[inline]
    pub(super) fn within(self, bounds: Area) -> Option<Area> {
        let from = Square::new(self.from.x.max(bounds.from.x), self.from.y.max(bounds.from.y));
        let to = Square::new(self.to.x.min(bounds.to.x), self.to.y.min(bounds.to.y));
        (from.x <= to.x && from.y <= to.y).then_some(Area { from, to })
    }

    /// The block `n` squares across that starts at `top_left`.
    #[inline]
    pub fn blast(top_left: Square, n: u32) -> Area {
        let last = signed(n) - 1;
        Area { from: top_left, to: top_left.shifted(last, last) }
    }

    /// The top-left square of every blast of size `n` that adjoins `user`, in reading order.
    pub fn blasts_around(user: Space, n: u32) -> impl Iterator<Item = Square> {
        let (size, side) = (signed(n), i32::from(user.side));
        let (from, to) = (user.at.shifted(-size, -size), user.at.shifted(side, side));
        // The corners lie on the border of this rectangle. Anywhere further in, the blast would cover its user.
        (from.y..=to.y).flat_map(move |y| {
            let stride = if y == from.y || y == to.y { 1 } else { to.x.abs_diff(from.x).into() };
            (from.x..=to.x).step_by(usize::max(stride, 1)).map(move |x| Square::new(x, y))
        })
    }

    #[inline]
    pub fn contains(self, square: Square) -> bool {
        self.from.x <= square.x && square.x <= self.to.x && self.from.y <= square.y && square.y <= self.to.y
    }

    /// Its squares, in reading order.
    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let Area { from, to } = self;
        std::iter::successors((from.x <= to.x && from.y <= to.y).then_some(from), move |last| {
            if last.x < to.x {
                Some(Square::new(last.x + 1, last.y))
            } else {
                (last.y < to.y).then(|| Square::new(from.x, last.y + 1))
            }
        })
    }

    /// Whether the area is adjacent to the space, diagonals included, without overlapping it.
    pub fn adjoins(self, space: Space) -> bool {
        !self.touches(space) && self.within(space.grown(1)).is_some()
    }

    /// The bounding box of two spaces, which contains every line between them.
    #[inline]
    pub(super) fn spanning(a: Space, b: Space) -> Area {
        let (a, b) = (a.area(), b.area());
        Area {
            from: Square::new(a.from.x.min(b.from.x), a.from.y.min(b.from.y)),
            to: Square::new(a.to.x.max(b.to.x), a.to.y.max(b.to.y)),
        }
    }
}

#[inline]
fn signed(n: u32) -> i32 {
    n.try_into().unwrap_or(i32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::test_maps::{at, large};

    #[test]
    fn a_burst_grows_from_the_whole_space() {
        assert_eq!(Area::burst(large("C3"), 1), Area { from: at("B2").at, to: at("E5").at });
        assert_eq!(Area::burst(at("A1"), 2).squares().count(), 25);
    }

    #[test]
    fn the_blasts_around_a_user_are_exactly_those_that_adjoin_it() {
        for user in [at("A1"), large("C3")] {
            for n in 1..5 {
                let adjoining =
                    user.grown(6).squares().filter(|&corner| Area::blast(corner, n).adjoins(user));
                assert!(Area::blasts_around(user, n).eq(adjoining));
            }
        }
    }
}
