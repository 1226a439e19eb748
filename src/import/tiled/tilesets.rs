//! What a map's tilesets say of each tile.

use std::collections::BTreeMap;
use std::path::Path;

use super::element::Point;
use super::{Element, terrain};
use crate::grid::Terrain;

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub terrain: Option<Terrain>,
    /// In pixels, or zero if it is not known.
    pub size: Point,
    /// The point that a tile object stands on, as shares of its width and height. By default, its bottom left.
    pub anchor: Option<Point>,
    pub has_collision_shape: bool,
}

#[derive(Default)]
pub struct Tilesets {
    /// What holds for a whole tileset, by the number of its first tile.
    sets: BTreeMap<i64, Tile>,
    tiles: BTreeMap<i64, Tile>,
    /// The files that could not be read.
    pub missing: Vec<String>,
}

impl Tilesets {
    /// The tilesets of a map or of a template, which lies in `folder`.
    pub fn of(owner: &Element, folder: Option<&Path>) -> Result<Self, String> {
        let mut all = Self::default();
        for tileset in owner.children("tileset") {
            let (source, first) = (tileset.get("source"), tileset.integer("firstgid"));
            let outside = folder.zip(source).and_then(|(folder, source)| Element::open(&folder.join(source)));
            all.missing.extend(source.filter(|_| outside.is_none()).map(String::from));
            let tileset = outside.as_ref().unwrap_or(tileset);
            let shared = Tile {
                terrain: terrain::by_property(tileset)?,
                size: (tileset.number("tilewidth"), tileset.number("tileheight")),
                anchor: tileset.get("objectalignment").filter(|&word| word != "unspecified").map(anchor),
                has_collision_shape: false,
            };
            all.sets.insert(first, shared);
            for tile in tileset.children("tile") {
                // In a collection of images, each tile has a size of its own.
                let image = tile.child("image").map(|image| (image.number("width"), image.number("height")));
                let image = image.unwrap_or((tile.number("imagewidth"), tile.number("imageheight")));
                let own = Tile {
                    terrain: terrain::of(tile)?.or(shared.terrain),
                    size: if image.0 > 0.0 { image } else { shared.size },
                    has_collision_shape: tile
                        .child("objectgroup")
                        .is_some_and(|it| it.child("object").is_some()),
                    ..shared
                };
                all.tiles.insert(first + tile.integer("id"), own);
            }
        }
        Ok(all)
    }

    pub fn tile(&self, number: i64) -> Tile {
        let shared = || self.sets.range(..=number).next_back().map(|set| set.1);
        self.tiles.get(&number).or_else(shared).copied().unwrap_or_default()
    }
}

fn anchor(alignment: &str) -> Point {
    let share = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    (share("left", "right"), share("top", "bottom"))
}
