//! Line of effect: whether walls leave any clear line between two spaces.

use super::line::{Corner, Line, Passage};
use super::{Area, Map, Space, Square};

impl Map {
    /// Whether walls let sight and powers pass between two spaces. The order of the two never matters.
    ///
    /// Nothing reaches into a wall or out of one, so a wall's square is never a legal origin for an area.
    pub fn line_of_effect(&self, a: Space, b: Space) -> bool {
        if a.side == 1 && b.side == 1 {
            return self.cached_sight(a.at, b.at);
        }
        self.is_clear(Area::spanning(a, b))
            || a.squares().any(|from| b.squares().any(|to| self.cached_sight(from, to)))
    }

    /// Whether an area that spreads from `origin` includes `target`. One square of the target must be both inside the
    /// area and in line of effect, so a big creature is safe if the part inside the area is behind a wall.
    pub fn reaches(&self, origin: Space, area: Area, target: Space) -> bool {
        let reaches = |square| area.contains(square) && self.line_of_effect(origin, square.into());
        if target.side == 1 { reaches(target.at) } else { target.squares().any(reaches) }
    }

    #[inline]
    fn cached_sight(&self, from: Square, to: Square) -> bool {
        let (Some(a), Some(b)) = (self.index(from), self.index(to)) else { return false };
        let is_open = || self.is_clear(Area::spanning(from.into(), to.into()));
        self.sight.get_or_compute(a, b, || is_open() || self.trace_sight(from, to))
    }

    fn trace_sight(&self, from: Square, to: Square) -> bool {
        let (starts, ends) = (Corner::all_of(from.into()), Corner::all_of(to.into()));
        !self.is_wall(from)
            && !self.is_wall(to)
            && starts
                .iter()
                .any(|&start| ends.iter().any(|&end| Line(start, end).trace(self) == Passage::Clear))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::grid::test_maps::{at, large, map, random_maps, random_space};
    use crate::grid::{Direction, Terrain};

    #[test]
    fn a_pillar_straight_between_two_creatures_hides_them() {
        let map = map("..... ..#.. .....");
        assert!(!map.line_of_effect(at("B2"), at("D2")));
        assert!(!map.line_of_effect(at("A2"), at("E2")));
        assert!(map.line_of_effect(at("B2"), at("D1")));
        assert!(map.line_of_effect(large("A1"), at("D2")));
    }

    #[test]
    fn sight_grazes_the_corner_of_a_pillar_on_the_diagonal() {
        assert!(map("... .#. ...").line_of_effect(at("A1"), at("C3")));
    }

    #[test]
    fn neighbors_see_round_one_corner_but_not_between_two() {
        assert!(map(".# ..").line_of_effect(at("A1"), at("B2")));
        assert!(!map(".# #.").line_of_effect(at("A1"), at("B2")));
    }

    #[test]
    fn sight_runs_down_a_narrow_corridor_but_not_into_its_walls() {
        let map = map("##### ..... #####");
        assert!(map.line_of_effect(at("A2"), at("E2")));
        assert!(!map.line_of_effect(at("A2"), at("A1")));
        assert!(!map.line_of_effect(at("A2"), at("-A2")));
    }

    #[test]
    fn an_area_misses_a_large_creature_whose_only_square_inside_is_hidden() {
        let (map, origin, ogre) = (map(".#.. ...."), at("A1"), large("C1"));
        assert!(map.line_of_effect(origin, ogre));
        assert!(!map.reaches(origin, Area::blast(ogre.at, 1), ogre));
        assert!(map.reaches(origin, origin.grown(2), ogre));
    }

    #[test]
    fn sight_is_symmetric_and_its_shortcuts_agree_with_plain_tracing() {
        for (map, mut rng) in random_maps(60) {
            for _ in 0..60 {
                let (a, b) = (random_space(&map, &mut rng), random_space(&map, &mut rng));
                let plain =
                    |a: Space, b: Space| a.squares().any(|a| b.squares().any(|b| map.trace_sight(a, b)));
                let answers = [plain(b, a), map.line_of_effect(a, b), map.line_of_effect(b, a)];
                assert_eq!(answers, [plain(a, b); 3], "{a:?} and {b:?} on\n{map}");
            }
        }
    }

    #[test]
    fn nothing_crosses_a_diagonal_row_of_pinches() {
        for (scenery, mut rng) in random_maps(30) {
            let (fence, mirrored) = (rng.random_range(2..7), rng.random_range(0..2) == 1);
            let rank =
                |square: Square| square.y + if mirrored { scenery.width() - 1 - square.x } else { square.x };
            let ground = |square| if rank(square) == fence { Terrain::Wall } else { scenery.terrain(square) };
            let map = Map::new(scenery.squares().map(ground).collect(), scenery.width() as usize);
            for near in map.squares().filter(|&square| rank(square) < fence) {
                for far in map.squares().filter(|&square| rank(square) > fence) {
                    assert!(!map.line_of_effect(near.into(), far.into()), "{near} sees {far} on\n{map}");
                }
                let mut steps = Direction::ALL.into_iter().filter(|&way| map.can_step(near.into(), way));
                assert!(steps.all(|way| rank(near.step(way)) < fence));
            }
        }
    }
}
