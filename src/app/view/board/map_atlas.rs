//! An atlas for one map, in which each square's layers of terrain are a single tile. The ground is then drawn once a frame.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use resvg::tiny_skia::{IntRect, Pixmap, PixmapPaint, Transform};

use super::atlas::{self, GROUND_LAYERS};
use super::coordinates::Layer;
use crate::app::ui::{ATLAS_COLUMNS, TILE, raster};
use crate::content::Scenery;
use crate::grid::{Map, Square};

/// The side of a square on the screen, in pixels, above which its usual tile would look soft.
const SHARP_ABOVE: f32 = 1.4 * TILE;

/// How many pixels there are to the side of a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resolution {
    /// As many as on the screen. Such a tile is crisp, and needs no filtering, which is slow without a GPU.
    Exact(u32),
    Scaled(u32),
}

impl Resolution {
    pub const SMALLEST_EXACT: f32 = 8.0;

    /// What suits squares of this many pixels. A zoom changes too often for exact tiles.
    pub fn of(pixels: f32, is_zoomed_in: bool) -> Self {
        match pixels {
            Self::SMALLEST_EXACT..=SHARP_ABOVE if !is_zoomed_in => Self::Exact(pixels.round() as u32),
            ..=SHARP_ABOVE => Self::Scaled(TILE as u32),
            _ => Self::Scaled(2 * TILE as u32),
        }
    }

    pub fn side(self) -> u32 {
        let (Self::Exact(side) | Self::Scaled(side)) = self;
        side
    }
}

/// The tiles of the terrain atlas that lie on one square, from the bottom up.
type Stack = [Option<u32>; GROUND_LAYERS.len()];

pub struct MapAtlas {
    scenery: Scenery,
    opacities: [f32; GROUND_LAYERS.len()],
    stacks: Vec<Stack>,
}

impl MapAtlas {
    /// The tile that is tinted to mark a square.
    pub const HIGHLIGHT: u32 = 0;

    pub fn new(map: &Map, scenery: Scenery, opacity: fn(Layer) -> f32) -> Self {
        let mut atlas = Self { scenery, opacities: GROUND_LAYERS.map(opacity), stacks: Vec::new() };
        let mut stacks: Vec<Stack> = map.squares().filter_map(|square| atlas.stack(map, square)).collect();
        stacks.sort_unstable();
        stacks.dedup();
        atlas.stacks = stacks;
        atlas
    }

    fn stack(&self, map: &Map, square: Square) -> Option<Stack> {
        let shown =
            |at: usize| atlas::picture(map, square, GROUND_LAYERS[at]).filter(|_| self.opacities[at] > 0.0);
        Some(std::array::from_fn(shown)).filter(|stack: &Stack| stack.iter().any(Option::is_some))
    }

    /// The tile of a square, unless nothing is drawn there.
    pub fn tile(&self, map: &Map, square: Square) -> Option<u32> {
        Some(1 + self.stacks.binary_search(&self.stack(map, square)?).ok()? as u32)
    }

    pub fn draw(&self, resolution: Resolution) -> Image {
        let side = resolution.side();
        let terrain = raster::draw(&format!("terrain/{}", self.scenery), &[ATLAS_COLUMNS * side]).remove(0);
        let corner =
            |tile: u32| [tile % ATLAS_COLUMNS, tile / ATLAS_COLUMNS].map(|place| (place * side) as i32);
        let rows = (1 + self.stacks.len() as u32).div_ceil(ATLAS_COLUMNS);
        let mut canvas = Pixmap::new(ATLAS_COLUMNS * side, rows * side).expect("a tile is not empty");
        let mut copy = |from: u32, to: u32, opacity: f32| {
            let ([left, top], [x, y]) = (corner(from), corner(to));
            let tile = IntRect::from_xywh(left, top, side, side).and_then(|tile| terrain.clone_rect(tile));
            let (tile, paint) = (tile.expect("it is in the atlas"), PixmapPaint { opacity, ..default() });
            canvas.draw_pixmap(x, y, tile.as_ref(), &paint, Transform::identity(), None);
        };
        copy(atlas::HIGHLIGHT, Self::HIGHLIGHT, 1.0);
        for (stack, to) in self.stacks.iter().zip(1..) {
            let layers =
                stack.iter().zip(self.opacities).filter_map(|(&tile, opacity)| Some((tile?, opacity)));
            layers.for_each(|(tile, opacity)| copy(tile, to, opacity));
        }
        let sampler = match resolution {
            Resolution::Exact(_) => ImageSampler::nearest(),
            Resolution::Scaled(_) => ImageSampler::linear(),
        };
        Image { sampler, ..raster::straight(vec![canvas]) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Scenario;

    #[test]
    fn every_square_has_a_tile_that_hides_what_is_under_it() {
        let (map, side) = (&Scenario::load("crossroads").unwrap().map, 24);
        for &scenery in Scenery::ALL {
            let atlas = MapAtlas::new(map, scenery, |_| 1.0);
            let image = atlas.draw(Resolution::Exact(side));
            for square in map.squares() {
                let tile = atlas.tile(map, square).unwrap();
                let [x, y] = [tile % ATLAS_COLUMNS, tile / ATLAS_COLUMNS].map(|place| place * side);
                for (across, down) in [(0, 0), (side / 2, side / 2), (side - 1, side - 1)] {
                    assert_eq!(
                        image.get_color_at(x + across, y + down).unwrap().alpha(),
                        1.0,
                        "{scenery} {square}"
                    );
                }
            }
        }
    }

    #[test]
    fn only_a_fitted_board_gets_exact_tiles() {
        assert_eq!(Resolution::of(51.0, false), Resolution::Exact(51));
        assert_eq!(Resolution::of(51.0, true), Resolution::Scaled(96));
        assert_eq!(Resolution::of(3.0, false), Resolution::Scaled(96));
        assert_eq!(Resolution::of(208.0, false), Resolution::Scaled(192));
    }
}
