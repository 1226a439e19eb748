//! Tracing one line between the corners of two squares, on which both sight and cover are built.

use std::cmp::Ordering;

use super::{Map, Space, Square};

/// A grid point, as the corner of one particular square. The square matters where two walls meet at the point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    /// The point, named by the square whose top-left corner it is.
    pub(super) point: Square,
    owner: Square,
}

impl Corner {
    pub(super) fn all_of(space: Space) -> [Corner; 4] {
        let side = i32::from(space.side);
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| Corner {
            point: space.at.shifted(right * side, down * side),
            owner: space.at.shifted(right * (side - 1), down * (side - 1)),
        })
    }

    /// Whether a line from here to `other` starts on the wrong side of a pinch.
    fn is_pinched_from(self, other: Corner, map: &Map) -> bool {
        if !map.has_pinch || !map.is_pinch_above_left_of(self.point) {
            return false;
        }
        if self.point == other.point {
            return self.owner != other.owner;
        }
        let leaves =
            |owner: i16, here: i16, there: i16| if owner == here { there < here } else { there > here };
        leaves(self.owner.x, self.point.x, other.point.x) || leaves(self.owner.y, self.point.y, other.point.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passage {
    /// It touches walls at single points, if at all.
    Clear,
    /// It runs along a wall's face. That is unblocked for cover, but is not enough for line of effect.
    AlongFace,
    Blocked,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line(pub(super) Corner, pub(super) Corner);

impl Line {
    /// Follows the line through the walls. The answer is the same from either end.
    pub(super) fn trace(self, map: &Map) -> Passage {
        let Line(start, end) = self;
        let (from, to) = (start.point, end.point);
        if start.is_pinched_from(end, map) || end.is_pinched_from(start, map) {
            Passage::Blocked
        } else if from.x == to.x || from.y == to.y {
            trace_grid_line(map, from.min(to), from.max(to))
        } else {
            trace_slant(map, from, to)
        }
    }

    /// Whether [`trace`](Self::trace) would find it blocked. The map remembers the answer.
    #[inline]
    pub(super) fn is_walled(self, map: &Map) -> bool {
        let is_blocked = || self.trace(map) == Passage::Blocked;
        match (map.point_index(self.0.point), map.point_index(self.1.point)) {
            // At a pinch, the answer also depends on whose corner the point is.
            (Some(a), Some(b)) if !map.has_pinch => map.walled_lines.get_or_compute(a, b, is_blocked),
            _ => is_blocked(),
        }
    }

    /// Whether some of the line is strictly inside the space; touching its outline is not enough.
    pub(super) fn enters(self, space: Space) -> bool {
        let wide = |square: Square| (i64::from(square.x), i64::from(square.y));
        let ((x0, y0), (x1, y1), (left, top)) = (wide(self.0.point), wide(self.1.point), wide(space.at));
        let (right, bottom) = (left + i64::from(space.side), top + i64::from(space.side));
        if x0.max(x1) <= left || x0.min(x1) >= right || y0.max(y1) <= top || y0.min(y1) >= bottom {
            return false;
        }
        // Their bounding boxes overlap, so the line misses only if the whole space is on one side of it.
        let sides = [(left, top), (right, top), (left, bottom), (right, bottom)]
            .map(|(x, y)| ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)).signum());
        sides.contains(&1) && sides.contains(&-1)
    }
}

/// A horizontal or vertical line, from its top or left end. It runs between squares and enters none.
fn trace_grid_line(map: &Map, from: Square, to: Square) -> Passage {
    let (dx, dy) = if from.y == to.y { (1, 0) } else { (0, 1) };
    let mut passage = Passage::Clear;
    let mut point = from;
    while point != to {
        if point != from && map.is_pinch_above_left_of(point) {
            return Passage::Blocked;
        }
        match (map.is_wall(point), map.is_wall(point.shifted(-dy, -dx))) {
            (true, true) => return Passage::Blocked,
            (false, false) => {}
            _ => passage = Passage::AlongFace,
        }
        point = point.shifted(dx, dy);
    }
    passage
}

/// Any other line, taken one crossed square at a time.
fn trace_slant(map: &Map, from: Square, to: Square) -> Passage {
    let (across, down) = (i64::from(from.x.abs_diff(to.x)), i64::from(from.y.abs_diff(to.y)));
    let (dx, dy) = (if to.x > from.x { 1 } else { -1 }, if to.y > from.y { 1 } else { -1 });
    let mut square = from.shifted(dx.min(0), dy.min(0));
    // When the line next changes column and row, on a scale where its end is `across * down`.
    let (mut next_column, mut next_row) = (down, across);
    while !map.is_wall(square) {
        match next_column.cmp(&next_row) {
            Ordering::Less => (square, next_column) = (square.shifted(dx, 0), next_column + down),
            Ordering::Greater => (square, next_row) = (square.shifted(0, dy), next_row + across),
            Ordering::Equal if next_column == across * down => return Passage::Clear,
            Ordering::Equal if map.is_wall(square.shifted(dx, 0)) && map.is_wall(square.shifted(0, dy)) => {
                break;
            }
            Ordering::Equal => {
                (square, next_column, next_row) =
                    (square.shifted(dx, dy), next_column + down, next_row + across);
            }
        }
    }
    Passage::Blocked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::test_maps::{at, large, map, random_maps, random_space};

    const TOP_LEFT: usize = 0;
    const TOP_RIGHT: usize = 1;
    const BOTTOM_LEFT: usize = 2;
    const BOTTOM_RIGHT: usize = 3;

    fn line(from: &str, start: usize, to: &str, end: usize) -> Line {
        Line(Corner::all_of(at(from))[start], Corner::all_of(at(to))[end])
    }

    #[test]
    fn a_face_lets_a_line_by_but_a_seam_does_not() {
        let level = line("A2", TOP_LEFT, "D2", TOP_RIGHT);
        assert_eq!(level.trace(&map(".... ....")), Passage::Clear);
        assert_eq!(level.trace(&map(".#.. ....")), Passage::AlongFace);
        assert_eq!(level.trace(&map(".#.. .#..")), Passage::Blocked);
    }

    #[test]
    fn a_level_line_cannot_thread_a_pinch() {
        assert_eq!(line("A2", TOP_LEFT, "D2", TOP_RIGHT).trace(&map(".#.. ..#.")), Passage::Blocked);
    }

    #[test]
    fn a_line_from_a_pinch_must_keep_to_its_own_side() {
        let map = map(".#. #.. ...");
        assert_eq!(line("B2", TOP_LEFT, "C3", BOTTOM_RIGHT).trace(&map), Passage::Clear);
        assert_eq!(line("B2", TOP_LEFT, "B2", BOTTOM_LEFT).trace(&map), Passage::AlongFace);
        assert_eq!(line("A1", BOTTOM_RIGHT, "C3", BOTTOM_RIGHT).trace(&map), Passage::Blocked);
        assert_eq!(line("A1", BOTTOM_RIGHT, "B2", TOP_LEFT).trace(&map), Passage::Blocked);
    }

    #[test]
    fn a_line_enters_a_large_body_between_its_squares_but_not_along_its_outline() {
        assert!(line("A2", TOP_LEFT, "E2", TOP_LEFT).enters(large("B1")));
        assert!(!line("A2", TOP_LEFT, "E2", TOP_LEFT).enters(large("B2")));
    }

    #[test]
    fn tracing_agrees_with_testing_every_wall_and_pinch() {
        for (map, mut rng) in random_maps(60) {
            for index in 0..64 {
                let mut corner =
                    |index: usize| Corner::all_of(random_space(&map, &mut rng).at.into())[index % 4];
                let line @ Line(start, end) = Line(corner(index), corner(index / 4));
                assert_eq!(line.trace(&map), Line(end, start).trace(&map));
                let (from, to) = (start.point, end.point);
                if from.x == to.x || from.y == to.y {
                    continue;
                }
                let passes = |point: Square| {
                    (from.x.min(to.x) + 1..from.x.max(to.x)).contains(&point.x)
                        && (to.x - from.x) * (point.y - from.y) == (to.y - from.y) * (point.x - from.x)
                };
                let blocked = start.is_pinched_from(end, &map)
                    || end.is_pinched_from(start, &map)
                    || map.squares().any(|square| map.is_wall(square) && line.enters(square.into()))
                    || map.squares().any(|point| map.is_pinch_above_left_of(point) && passes(point));
                assert_eq!(line.trace(&map) == Passage::Blocked, blocked, "{line:?} on\n{map}");
            }
        }
    }
}
