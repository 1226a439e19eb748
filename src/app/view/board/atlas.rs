//! Which tile of a terrain atlas shows each square. All the atlases are laid out alike.

use super::coordinates::Layer;
use crate::app::ui::ATLAS_COLUMNS;
use crate::grid::{Direction, Map, Square, Terrain};

/// From the bottom up.
pub const GROUND_LAYERS: [Layer; 4] = [Layer::Grass, Layer::Road, Layer::Shadows, Layer::Features];

/// How much of a layer shows over a picture of the ground. The terrain must still be told apart.
pub fn opacity_over_picture(layer: Layer) -> f32 {
    match layer {
        Layer::Features => 0.45,
        _ => 0.0,
    }
}

/// How dark the lines between squares are, over a picture of the ground.
pub const GRID_OVER_PICTURE: f32 = 0.35;

// Where things are in the atlas.
const GRASSES: u32 = 8;
const SHADOWS: u32 = 8;
pub const HIGHLIGHT: u32 = 11;
const WALLS: u32 = ATLAS_COLUMNS;
const ROADS: u32 = 2 * ATLAS_COLUMNS;
const FEATURES: u32 = 3 * ATLAS_COLUMNS;

pub fn picture(map: &Map, square: Square, layer: Layer) -> Option<u32> {
    use Direction::{East, North, South, West};
    let terrain = map.terrain(square);
    let [x, y] = [square.x as u32, square.y as u32];
    let mixed = x.wrapping_mul(0x9e37_79b1).wrapping_add(y.wrapping_mul(0x85eb_ca6b));
    let variety = mixed.wrapping_mul(0xc2b2_ae35) >> 20;
    let sides = |ways: &[Direction], is_like: &dyn Fn(Square) -> bool| {
        ways.iter().enumerate().map(|(bit, &way)| u32::from(is_like(square.step(way))) << bit).sum::<u32>()
    };
    let joins = || {
        sides(&[North, East, South, West], &|next| {
            if map.contains(next) { map.terrain(next) == terrain } else { terrain == Terrain::Road }
        })
    };
    match (layer, terrain) {
        // Hardly any of it shows, so one kind will do.
        (Layer::Grass, Terrain::Wall | Terrain::Road) => Some(0),
        (Layer::Grass, _) => Some(variety % GRASSES),
        (Layer::Road, Terrain::Road) => Some(ROADS + joins()),
        (Layer::Features, Terrain::Wall) => Some(WALLS + joins()),
        (Layer::Features, _) => {
            let kinds =
                [Terrain::Difficult, Terrain::LightlyObscured, Terrain::HeavilyObscured, Terrain::Hindering];
            let kind = kinds.iter().position(|&kind| kind == terrain)?;
            Some(FEATURES + 4 * kind as u32 + variety % 4)
        }
        (Layer::Shadows, _) if terrain != Terrain::Wall => {
            let walls =
                sides(&[North, West], &|next| map.contains(next) && map.terrain(next) == Terrain::Wall);
            walls.checked_sub(1).map(|shadow| SHADOWS + shadow)
        }
        _ => None,
    }
}
