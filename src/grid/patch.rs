//! A value for each square of a small part of the map.

use super::{Area, Map, Space, Square};

/// A rectangle of values. It covers only what a move could reach, so a short walk on a big map stays cheap.
#[derive(Clone, Debug)]
pub struct Patch<T> {
    window: Area,
    pub(super) width: usize,
    /// In reading order.
    pub(super) cells: Vec<T>,
}

impl<T: Copy> Patch<T> {
    /// The squares of the map within `steps` of `center`, or only `center` if it is off the map.
    pub fn around(map: &Map, center: Square, steps: u32, blank: T) -> Self {
        let on_map = Area::burst(center.into(), steps).within(map.area()).filter(|_| map.contains(center));
        let window = on_map.unwrap_or(Area { from: center, to: center });
        let [width, height] =
            [window.to.x - window.from.x, window.to.y - window.from.y].map(|n| n as usize + 1);
        Self { window, width, cells: vec![blank; width * height] }
    }

    #[inline]
    pub fn get(&self, square: Square) -> Option<T> {
        self.window.contains(square).then(|| self.cells[self.index(square)])
    }

    /// Changes each square that, as the top-left of a space of this side, lies within `reach` of `other`.
    #[inline]
    pub fn paint_near(&mut self, other: Space, reach: u32, side: u8, change: impl Fn(&mut T)) {
        let (near, overhang) = (other.grown(reach), i32::from(side) - 1);
        let corners = Area { from: near.from.shifted(-overhang, -overhang), ..near };
        let Some(Area { from, to }) = corners.within(self.window) else { return };
        for y in from.y..to.y + 1 {
            let first = self.index(Square::new(from.x, y));
            self.cells[first..=first + (to.x - from.x) as usize].iter_mut().for_each(&change);
        }
    }

    /// The index in `cells` of a square that the patch covers.
    #[inline]
    pub(super) fn index(&self, square: Square) -> usize {
        (square.y - self.window.from.y) as usize * self.width + (square.x - self.window.from.x) as usize
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::grid::test_maps::{random_maps, random_space};

    #[test]
    fn paint_covers_just_the_spaces_within_reach() {
        for (map, mut rng) in random_maps(100) {
            let [mover, other] = [(); 2].map(|()| random_space(&map, &mut rng));
            let (steps, reach) = (rng.random_range(0..6), rng.random_range(0..4));
            let mut patch = Patch::around(&map, mover.at, steps, false);
            patch.paint_near(other, reach, mover.side, |near| *near = true);
            for square in map.squares() {
                let is_near = mover.moved_to(square).distance(other) <= reach;
                assert_eq!(patch.get(square), (square.distance(mover.at) <= steps).then_some(is_near));
            }
        }
    }
}
