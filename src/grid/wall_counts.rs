//! A summed-area table, which finds whether a rectangle contains a wall in four look-ups.

use super::{Area, Terrain};

/// For each grid point, the number of walls above and to the left of it.
pub(super) struct WallCounts {
    points_across: usize,
    counts: Vec<u32>,
}

impl WallCounts {
    /// Counts the walls in `ground`, which is in reading order.
    pub(super) fn new(ground: &[Terrain], width: usize) -> Self {
        let points_across = width + 1;
        let mut counts = vec![0; points_across];
        for row in ground.chunks(width) {
            let mut in_row = 0;
            counts.push(0);
            for &terrain in row {
                in_row += u32::from(terrain == Terrain::Wall);
                counts.push(counts[counts.len() - points_across] + in_row);
            }
        }
        Self { points_across, counts }
    }

    /// Whether there is no wall in `area`, both of whose corners must be on the map.
    #[inline]
    pub(super) fn none_in(&self, Area { from, to }: Area) -> bool {
        let before = |x: i16, y: i16| self.counts[y as usize * self.points_across + x as usize];
        let (right, bottom) = (to.x + 1, to.y + 1);
        before(right, bottom) + before(from.x, from.y) == before(right, from.y) + before(from.x, bottom)
    }
}
