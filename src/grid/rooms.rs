//! The connected regions of a map. No step, line of effect or burst leads from one to another.

use super::{Direction, Map, Square};

/// For each square of a map, the index of the first square of its region.
pub struct Rooms(Vec<Option<usize>>);

impl Rooms {
    pub fn of(map: &Map) -> Self {
        let mut rooms = vec![None; map.squares().count()];
        for first in map.squares() {
            let mut open = vec![first];
            while let Some(square) = open.pop() {
                if let Some(index) =
                    map.index(square).filter(|&index| rooms[index].is_none() && !map.is_wall(square))
                {
                    rooms[index] = map.index(first);
                    let ways = Direction::ALL.into_iter().filter(|&way| map.can_step(square.into(), way));
                    open.extend(ways.map(|way| square.step(way)));
                }
            }
        }
        Self(rooms)
    }

    pub fn are_joined(&self, map: &Map, a: Square, b: Square) -> bool {
        let room = |square| map.index(square).and_then(|index| self.0[index]);
        room(a) == room(b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::test_maps::random_maps;

    #[test]
    fn squares_in_different_rooms_have_no_line_of_effect() {
        let mut parted = 0;
        for (map, _) in random_maps(20) {
            let rooms = Rooms::of(&map);
            let open: Vec<Square> = map.squares().filter(|&square| !map.is_wall(square)).collect();
            for (&a, &b) in open.iter().flat_map(|a| open.iter().map(move |b| (a, b))) {
                if !rooms.are_joined(&map, a, b) {
                    assert!(!map.line_of_effect(a.into(), b.into()), "{a} sees {b} on\n{map}");
                    parted += 1;
                }
            }
        }
        assert!(parted > 0);
    }
}
