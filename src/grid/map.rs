//! The terrain of a battlefield, and the steps that it allows.

use std::sync::Arc;

use super::pair_cache::PairCache;
use super::wall_counts::WallCounts;
use super::{Area, Direction, Space, Square, Terrain};

/// A rectangle of terrain, surrounded by wall. Parse one from its text.
///
/// A map never changes, so clones are cheap and share their caches, across threads too.
#[derive(Clone)]
pub struct Map {
    width: i16,
    height: i16,
    ground: Arc<[Terrain]>,
    walls: Arc<WallCounts>,
    /// For each square, a bit for each direction in which the walls let a creature of one square step.
    exits: Arc<[u8]>,
    pub(super) has_pinch: bool,
    /// Whether two squares see each other.
    pub(super) sight: Arc<PairCache>,
    /// Whether a wall blocks the line between two grid points.
    pub(super) walled_lines: Arc<PairCache>,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.ground == other.ground
    }
}

impl Eq for Map {}

impl Map {
    pub const MAX_SIDE: usize = 256;

    /// `ground` is in reading order: whole rows, at least one, within [`Self::MAX_SIDE`] both ways.
    pub(super) fn new(ground: Vec<Terrain>, width: usize) -> Self {
        let map = Self {
            width: width as i16,
            height: (ground.len() / width) as i16,
            walls: Arc::new(WallCounts::new(&ground, width)),
            has_pinch: false,
            sight: Arc::new(PairCache::new(ground.len())),
            walled_lines: Arc::new(PairCache::new((width + 1) * (ground.len() / width + 1))),
            ground: ground.into(),
            exits: Arc::default(),
        };
        Self {
            exits: map.squares().map(|square| map.find_exits(square.into())).collect(),
            has_pinch: map.squares().any(|square| map.is_pinch_above_left_of(square)),
            ..map
        }
    }

    /// The same walls, with other terrain in these open squares.
    pub fn overlaid(&self, squares: impl IntoIterator<Item = Square>, terrain: Terrain) -> Self {
        debug_assert_ne!(terrain, Terrain::Wall, "the copy shares what is known about sight");
        let mut ground = self.ground.to_vec();
        let open = squares.into_iter().filter(|&square| !self.is_wall(square));
        open.filter_map(|square| self.index(square)).for_each(|index| ground[index] = terrain);
        Self { ground: ground.into(), ..self.clone() }
    }

    pub fn width(&self) -> i16 {
        self.width
    }

    pub fn height(&self) -> i16 {
        self.height
    }

    /// Whether the square is on the map, wall or not.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        // A negative coordinate wraps to a number larger than any map.
        (square.x as u16) < self.width as u16 && (square.y as u16) < self.height as u16
    }

    /// Squares off the map count as wall, so that other rules need no bounds check.
    #[inline]
    pub fn terrain(&self, square: Square) -> Terrain {
        self.index(square).map_or(Terrain::Wall, |index| self.ground[index])
    }

    /// Every square of the map, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        self.area().squares()
    }

    #[inline]
    pub(super) fn area(&self) -> Area {
        Area { from: Square::new(0, 0), to: Square::new(self.width - 1, self.height - 1) }
    }

    /// Whether the space contains no wall.
    #[inline]
    pub fn fits(&self, space: Space) -> bool {
        if space.side == 1 { !self.is_wall(space.at) } else { self.is_clear(space.area()) }
    }

    #[inline]
    pub fn touches(&self, space: Space, terrain: Terrain) -> bool {
        self.terrain(space.at) == terrain
            || (space.side > 1 && space.squares().any(|square| self.terrain(square) == terrain))
    }

    /// Whether walls allow the step. A diagonal needs room on both sides, or it would clip a corner.
    #[inline]
    pub fn can_step(&self, from: Space, direction: Direction) -> bool {
        let has_room = |direction| self.fits(from.moved_to(from.at.step(direction)));
        has_room(direction)
            && (!direction.is_diagonal() || has_room(direction.turned(1)) && has_room(direction.turned(7)))
    }

    /// A bit for each direction that [`can_step`](Self::can_step) allows. It is 0 off the map.
    #[inline]
    pub(super) fn exits(&self, from: Space) -> u8 {
        self.index(from.at)
            .map_or(0, |index| if from.side == 1 { self.exits[index] } else { self.find_exits(from) })
    }

    fn find_exits(&self, from: Space) -> u8 {
        Direction::ALL.into_iter().map(|way| u8::from(self.can_step(from, way)) << way as u8).sum()
    }

    /// The movement that a step costs: 2 if it enters a new square of difficult terrain, otherwise 1.
    #[inline]
    pub fn step_cost(&self, from: Space, direction: Direction) -> u32 {
        let to = from.moved_to(from.at.step(direction));
        let slowed = match from.side {
            1 => self.terrain(to.at) == Terrain::Difficult,
            _ => self.is_newly_difficult(from, to),
        };
        1 + u32::from(slowed)
    }

    fn is_newly_difficult(&self, from: Space, to: Space) -> bool {
        to.squares().any(|square| self.terrain(square) == Terrain::Difficult && !from.contains(square))
    }

    /// Whether a pinch (two walls that meet corner to corner) lies between a space and the square
    /// [`beside`](Space::beside) it.
    pub fn crosses_pinch(&self, from: Space, direction: Direction) -> bool {
        let (dx, dy) = direction.offset();
        let corner = |offset: i16| if offset > 0 { i32::from(from.side) } else { 0 };
        let point = from.at.shifted(corner(dx), corner(dy));
        direction.is_diagonal() && self.is_pinch_above_left_of(point) && !self.is_wall(from.beside(direction))
    }

    /// Whether, of the four squares around this one's top-left corner, exactly one diagonal pair is wall.
    pub(super) fn is_pinch_above_left_of(&self, square: Square) -> bool {
        let wall = self.is_wall(square);
        self.is_wall(square.shifted(-1, 0)) != wall
            && self.is_wall(square.shifted(0, -1)) != wall
            && self.is_wall(square.shifted(-1, -1)) == wall
    }

    #[inline]
    pub(super) fn is_wall(&self, square: Square) -> bool {
        self.terrain(square) == Terrain::Wall
    }

    /// Whether the rectangle is wholly on the map and holds no wall, in constant time.
    #[inline]
    pub(super) fn is_clear(&self, area: Area) -> bool {
        self.contains(area.from) && self.contains(area.to) && self.walls.none_in(area)
    }

    /// The index of a square's top-left corner among the grid's points, which include the right and bottom edges.
    #[inline]
    pub(super) fn point_index(&self, point: Square) -> Option<usize> {
        let is_on_grid = point.x as u16 <= self.width as u16 && point.y as u16 <= self.height as u16;
        is_on_grid.then(|| point.y as usize * (self.width as usize + 1) + point.x as usize)
    }

    /// The square's index in reading order, if it is on the map.
    #[inline]
    pub(super) fn index(&self, square: Square) -> Option<usize> {
        self.contains(square).then(|| square.y as usize * self.width as usize + square.x as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::*;
    use super::*;
    use crate::grid::test_maps::{at, large, map, random_maps, random_space};

    #[test]
    fn a_map_can_be_shared_between_threads() {
        fn shared(_: impl Send + Sync) {}
        shared(map("."));
    }

    #[test]
    fn no_diagonal_step_clips_a_corner() {
        let map = map("..# ... ...");
        assert!(!map.can_step(at("B1"), SouthEast));
        assert!(map.can_step(at("B1"), SouthWest));
        assert!(!map.can_step(large("A1"), SouthEast));
        assert!(map.can_step(large("A1"), South));
        assert!(!map.can_step(at("A1"), North));
    }

    #[test]
    fn a_large_creature_pays_only_for_ground_that_it_newly_enters() {
        let map = map(".:.: ....");
        assert_eq!([map.step_cost(large("A1"), East), map.step_cost(large("B1"), East)], [1, 2]);
        assert_eq!([map.step_cost(at("A1"), East), map.step_cost(at("B1"), East)], [2, 1]);
    }

    #[test]
    fn a_pinch_is_two_walls_corner_to_corner() {
        assert!(map(".# #.").crosses_pinch(at("A1"), SouthEast));
        assert!(map("#. .#").crosses_pinch(at("A2"), NorthEast));
        assert!(map("... ..# .#.").crosses_pinch(large("A1"), SouthEast));
        assert!(!map(".# ..").crosses_pinch(at("A1"), SouthEast));
        assert!(!map(".# ##").crosses_pinch(at("A1"), SouthEast));
        assert!(!map(".# #.").crosses_pinch(at("A1"), East));
    }

    #[test]
    fn the_table_of_walls_agrees_with_looking_at_each_square() {
        for (map, mut rng) in random_maps(50) {
            for _ in 0..50 {
                let space = random_space(&map, &mut rng);
                assert_eq!(map.fits(space), !map.touches(space, Terrain::Wall), "{space:?} on\n{map}");
            }
        }
    }
}
