//! The path of a shot that misses and keeps going.

use std::iter;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Map, Space, Square};

/// What ends a shot that hits nobody. If several apply at once, the first listed is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RayEnd {
    /// A wall, or two that meet corner to corner.
    Wall,
    Edge,
    Range,
}

/// The squares under a straight flight from one center through another and beyond.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ray {
    /// The squares flown over, in order, without the attacker's own or the one that stops the shot.
    pub squares: Vec<Square>,
    /// Which of `squares` are the target's. It can be empty only if the two spaces overlap.
    pub target: Range<usize>,
    pub end: RayEnd,
}

/// Whether the line from one center through another continues across this space, ignoring walls.
#[inline]
pub fn lies_beyond(from: Space, through: Space, space: Space) -> bool {
    let ((dx, dy), (x, y)) = (from.bearing(through), from.bearing(space));
    (dx * y - dy * x).abs() < i64::from(space.side) * (dx.abs() + dy.abs())
        && dx * x + dy * y > dx * dx + dy * dy
}

impl Ray {
    /// Follows a shot from `from` through `through`, to at most `range` squares from the attacker.
    ///
    /// The attack was legal, so nothing stops the shot until it has passed the target. If the two centers
    /// coincide it flies east.
    pub fn cast(map: &Map, from: Space, through: Space, range: u32) -> Ray {
        let mut ray = Ray { squares: Vec::new(), target: 0..0, end: RayEnd::Edge };
        // The previous square, tracked only from the target onward.
        let mut behind = None;
        for square in flight(from, through) {
            let in_target = through.contains(square);
            if let Some(behind) = behind
                && !in_target
                && let Some(end) = obstacle(map, behind, square)
                    .or_else(|| (from.distance(square.into()) > range).then_some(RayEnd::Range))
            {
                ray.end = end;
                break;
            }
            if in_target && behind.is_none() {
                ray.target.start = ray.squares.len();
            }
            if !from.contains(square) {
                ray.squares.push(square);
            }
            if in_target {
                ray.target.end = ray.squares.len();
            }
            if in_target || behind.is_some() {
                behind = Some(square);
            }
        }
        ray
    }
}

/// What stops a shot between one square and the next.
fn obstacle(map: &Map, from: Square, to: Square) -> Option<RayEnd> {
    // On a straight step these two are `from` and `to` themselves, so only a diagonal can be pinched.
    let pinched = map.is_wall(Square::new(from.x, to.y)) && map.is_wall(Square::new(to.x, from.y));
    if map.contains(to) { (pinched || map.is_wall(to)).then_some(RayEnd::Wall) } else { Some(RayEnd::Edge) }
}

/// The squares whose interiors the ray crosses, from the attacker's center until the coordinates overflow.
fn flight(from: Space, through: Space) -> impl Iterator<Item = Square> {
    let ((center_x, center_y), (dx, dy)) = (from.center(), from.bearing(through));
    // A center on a grid line starts in the square that the ray heads into; or, if the ray follows that line,
    // in the square below it or to its right.
    let first = |center: i64, heading: i64| (center - i64::from(heading < 0)).div_euclid(2);
    let half_squares_to_leave =
        |at: i64, center: i64, heading: i64| if heading < 0 { center - 2 * at } else { 2 * at + 2 - center };
    iter::successors(Some((first(center_x, dx), first(center_y, dy))), move |&(x, y)| {
        // The times to the next column and the next row, both multiplied by `dx * dy` to stay integers.
        let column = half_squares_to_leave(x, center_x, dx) * dy.abs();
        let row = half_squares_to_leave(y, center_y, dy) * dx.abs();
        Some((x + i64::from(column <= row) * dx.signum(), y + i64::from(row <= column) * dy.signum()))
    })
    .map_while(|(x, y)| Some(Square::new(x.try_into().ok()?, y.try_into().ok()?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::test_maps::{at, large, map, random_maps, random_space};

    fn cast(rows: &str, from: Space, through: Space, range: u32) -> (String, Range<usize>, RayEnd) {
        let Ray { squares, target, end } = Ray::cast(&map(rows), from, through, range);
        (squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" "), target, end)
    }

    #[test]
    fn a_shot_flies_on_to_a_wall_the_edge_or_its_range() {
        assert_eq!(cast(".#.:#.", at("A1"), at("C1"), 9), ("B1 C1 D1".into(), 1..2, RayEnd::Wall));
        assert_eq!(cast("....", at("D1"), at("C1"), 9), ("C1 B1 A1".into(), 0..1, RayEnd::Edge));
        assert_eq!(cast("......", at("A1"), at("B1"), 3), ("B1 C1 D1".into(), 0..1, RayEnd::Range));
        assert_eq!(cast("......", at("A1"), at("D1"), 1), ("B1 C1 D1".into(), 2..3, RayEnd::Range));
    }

    #[test]
    fn a_shot_brushes_one_corner_but_stops_between_two() {
        assert_eq!(cast("... ..# ...", at("A1"), at("B2"), 9), ("B2 C3".into(), 0..1, RayEnd::Edge));
        assert_eq!(cast("... ..# .#.", at("A1"), at("B2"), 9), ("B2".into(), 0..1, RayEnd::Wall));
    }

    #[test]
    fn an_oblique_shot_visits_every_square_that_it_cuts() {
        assert_eq!(cast("..... ..... .....", at("A1"), at("C2"), 9).0, "B1 B2 C2 D2 D3 E3");
        assert_eq!(cast("..... .....", at("A1"), at("D2"), 9).0, "B1 C2 D2 E2");
    }

    #[test]
    fn a_shot_along_a_grid_line_keeps_below_it_or_to_its_right() {
        assert_eq!(cast("..... .....", large("D1"), large("B1"), 9), ("C2 B2 A2".into(), 0..2, RayEnd::Edge));
        assert_eq!(cast(".. .. .. .. ..", large("A4"), large("A2"), 9).0, "B3 B2 B1");
    }

    #[test]
    fn a_shot_between_coinciding_centers_flies_east() {
        assert_eq!(cast("...", at("A1"), at("A1"), u32::MAX), ("B1 C1".into(), 0..0, RayEnd::Edge));
    }

    #[test]
    fn every_ray_is_unbroken_and_clear_of_walls_past_its_target() {
        for (map, mut rng) in random_maps(60) {
            for _ in 0..60 {
                let (from, through) = (random_space(&map, &mut rng), random_space(&map, &mut rng));
                let ray = Ray::cast(&map, from, through, u32::MAX);
                assert!(from.overlaps(through) || !ray.target.is_empty());
                assert!(ray.squares.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
                for (index, &square) in ray.squares.iter().enumerate() {
                    assert_eq!(through.contains(square), ray.target.contains(&index));
                    assert!(index < ray.target.end || !map.is_wall(square));
                }
            }
        }
    }
}
