//! Tiled's maps. Nothing in the format says what a wall is, so a `terrain` property or a name does.

mod element;
mod shapes;
mod terrain;
mod tile_data;
mod tilesets;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use self::element::Element;
use self::element::Point;
use self::shapes::Shape;
use self::tile_data::FLIP_BITS;
use self::tilesets::{Tile, Tilesets};
use super::floor_plan::{Cell, FloorPlan, check_size};
use super::{Handling, Options, Remark};
use crate::grid::Terrain;
use crate::model::{BadText, Label, listed, tidy};

const NAME: &str = "A map from Tiled";
/// How many tests of a square against an edge all of a map's objects may take.
const MOST_EDGE_TESTS: usize = 200_000_000;
/// A tile that is larger than this many squares is taken to be this large.
const WIDEST_TILE: i64 = 16;

/// What a layer takes from the groups that it is in.
#[derive(Clone, Copy, Default)]
struct Inherited {
    terrain: Option<Terrain>,
    /// The user has named it as walls.
    is_chosen: bool,
    /// In pixels.
    offset: Point,
}

/// Lays a map's layers on its squares, lowest first.
struct Painter<'a> {
    folder: Option<&'a Path>,
    options: &'a Options,
    /// The size of a square in pixels.
    square: Point,
    is_infinite: bool,
    tilesets: Tilesets,
    templates: BTreeMap<String, Option<(Element, Tilesets)>>,
    cells: BTreeMap<Cell, Terrain>,
    chosen_walls: BTreeSet<Cell>,
    layers: Vec<String>,
    remarks: Vec<Remark>,
    budget: usize,
}

pub fn read(map: &Element, folder: Option<&Path>, options: &Options) -> Result<FloorPlan, String> {
    let orientation = map.get("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        return Err(format!(
            "this map is {orientation}, and the game is played on squares; give an orthogonal map"
        ));
    }
    let mut painter = Painter {
        folder,
        options,
        square: (map.number("tilewidth").max(1.0), map.number("tileheight").max(1.0)),
        is_infinite: matches!(map.get("infinite"), Some("1" | "true")),
        tilesets: Tilesets::of(map, folder)?,
        templates: BTreeMap::new(),
        cells: BTreeMap::new(),
        chosen_walls: BTreeSet::new(),
        layers: Vec::new(),
        remarks: Vec::new(),
        budget: MOST_EDGE_TESTS,
    };
    if !painter.is_infinite {
        let (width, height) = (map.integer("width"), map.integer("height"));
        check_size(width, height)?;
        painter.cells.extend((0..width).flat_map(|x| (0..height).map(move |y| ((x, y), Terrain::Floor))));
    }
    painter.paint_layers(map, Inherited::default())?;
    painter.finish()
}

impl Painter<'_> {
    fn remark(&mut self, fate: Handling, text: &str) {
        let remark = Remark::new(NAME, fate, text);
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    fn assume(&mut self, text: &str) {
        self.remark(Handling::Assumed, text);
    }

    fn leave_out(&mut self, text: &str) {
        self.remark(Handling::LeftOut, text);
    }

    fn paint_layers(&mut self, group: &Element, above: Inherited) -> Result<(), String> {
        let is_layer = |it: &&Element| ["layer", "objectgroup", "imagelayer", "group"].contains(&&*it.tag);
        for layer in group.children.iter().filter(is_layer) {
            let name = Label::from(layer.get("name").unwrap_or_default()).to_string();
            let inherited = Inherited {
                terrain: terrain::of(layer)?.or(above.terrain),
                is_chosen: above.is_chosen || self.options.walls.iter().any(|wall| tidy(wall) == tidy(&name)),
                offset: (above.offset.0 + layer.number("offsetx"), above.offset.1 + layer.number("offsety")),
            };
            if layer.tag == "imagelayer" {
                if inherited.terrain.is_some_and(|terrain| terrain != Terrain::Floor) {
                    self.leave_out(&format!("the terrain of `{name}`, which is only a picture"));
                }
                continue;
            }
            self.layers.push(name.clone());
            let in_layer = |why| format!("the layer `{name}` cannot be read: {why}");
            for data in layer.children("data") {
                self.paint_tiles(layer, data, inherited, &name).map_err(in_layer)?;
            }
            for object in layer.children("object") {
                self.paint_object(object, inherited, &name).map_err(in_layer)?;
            }
            self.paint_layers(layer, inherited)?;
        }
        Ok(())
    }

    fn paint_tiles(
        &mut self,
        layer: &Element,
        data: &Element,
        inherited: Inherited,
        name: &str,
    ) -> Result<(), String> {
        let shift = (inherited.offset.0 / self.square.0, inherited.offset.1 / self.square.1);
        for ((x, y), number) in tile_data::decode(layer, data)? {
            let (tile, x, y) =
                (self.tilesets.tile(number), x + shift.0.round() as i64, y + shift.1.round() as i64);
            let Some(terrain) = self.terrain(None, Some(tile), inherited) else {
                if self.is_infinite {
                    self.cells.entry((x, y)).or_insert(Terrain::Floor);
                }
                continue;
            };
            if shift.0.fract() != 0.0 || shift.1.fract() != 0.0 {
                self.assume(&format!("the offset of `{name}` is rounded to whole squares"));
            }
            // A tile that is larger than a square spreads up and to the right.
            let span = |pixels: f64, square: f64| 0..((pixels / square).round() as i64).clamp(1, WIDEST_TILE);
            let (across, up) = (span(tile.size.0, self.square.0), span(tile.size.1, self.square.1));
            self.paint(
                across.flat_map(|dx| up.clone().map(move |dy| (x + dx, y - dy))),
                terrain,
                inherited,
                name,
            );
        }
        Ok(())
    }

    fn paint_object(&mut self, object: &Element, inherited: Inherited, name: &str) -> Result<(), String> {
        let tile_of = |object: &Element, tilesets: &Tilesets| {
            object.get("gid").map(|_| tilesets.tile(object.integer("gid") & i64::from(!FLIP_BITS)))
        };
        let mut tile = tile_of(object, &self.tilesets);
        let mut object = object.clone();
        if let Some(source) = object.get("template").map(String::from) {
            let Some((template, tilesets)) = self.template(&source)? else {
                self.leave_out(&format!(
                    "the objects made from the template `{source}`, which cannot be read"
                ));
                return Ok(());
            };
            tile = tile.or(tile_of(template, tilesets));
            object = object.over(template);
        }
        let terrain = self.terrain(terrain::of(&object)?, tile, inherited);
        let Some(terrain) = terrain.filter(|_| object.child("text").is_none()) else { return Ok(()) };
        let cover = Shape::of(&object, tile, inherited.offset, self.square).cover(&mut self.budget)?;
        if cover.is_thickened {
            self.assume(&format!(
                "points, lines and thin shapes in `{name}` fill the squares that they cross"
            ));
        }
        self.paint(cover.cells.into_iter(), terrain, inherited, name);
        Ok(())
    }

    fn template(&mut self, source: &str) -> Result<Option<&(Element, Tilesets)>, String> {
        if !self.templates.contains_key(source) {
            let path = self.folder.map(|folder| folder.join(source));
            let file = path.as_deref().and_then(Element::open).unwrap_or_default();
            let tilesets = Tilesets::of(&file, path.as_deref().and_then(Path::parent))?;
            self.tilesets.missing.extend(tilesets.missing.iter().cloned());
            self.templates
                .insert(source.into(), file.child("object").map(|object| (object.clone(), tilesets)));
        }
        Ok(self.templates[source].as_ref())
    }

    /// The user's choice outranks an object, an object its tile, and a tile its layer.
    fn terrain(
        &mut self,
        of_object: Option<Terrain>,
        tile: Option<Tile>,
        layer: Inherited,
    ) -> Option<Terrain> {
        let tile = tile.unwrap_or_default();
        let terrain =
            layer.is_chosen.then_some(Terrain::Wall).or(of_object).or(tile.terrain).or(layer.terrain);
        if tile.has_collision_shape && terrain.is_none_or(|terrain| terrain == Terrain::Floor) {
            self.leave_out("the collision shapes of its tiles; give those tiles a `terrain`");
        }
        terrain
    }

    fn paint(&mut self, cells: impl Iterator<Item = Cell>, terrain: Terrain, layer: Inherited, name: &str) {
        for cell in cells {
            if self.is_infinite || self.cells.contains_key(&cell) {
                self.cells.insert(cell, terrain);
                self.chosen_walls.extend(layer.is_chosen.then_some(cell));
            } else {
                self.leave_out(&format!("what `{name}` has beyond the edge of the map"));
            }
        }
    }

    fn finish(mut self) -> Result<FloorPlan, String> {
        let is_unknown = |wall: &&String| self.layers.iter().all(|name| tidy(name) != tidy(wall));
        if let Some(unknown) = self.options.walls.iter().find(is_unknown) {
            return Err(BadText::unknown("layer", unknown, &self.layers).0);
        }
        for source in std::mem::take(&mut self.tilesets.missing) {
            self.leave_out(&format!("the terrain of the tiles in `{source}`, which cannot be read"));
        }
        self.cells.extend(self.chosen_walls.iter().map(|&cell| (cell, Terrain::Wall)));
        if !self.cells.values().any(|&terrain| terrain == Terrain::Wall) {
            let names = listed(&self.layers);
            self.assume(&format!(
                "no walls, since none are marked; name a layer with `--walls`, out of {names}"
            ));
        }
        self.leave_out("its pictures, and any object that has no terrain");
        let Self { cells, remarks, layers, .. } = self;
        Ok(FloorPlan {
            name: NAME.into(),
            briefing: String::new(),
            cells,
            blank: Terrain::Floor,
            entrance: None,
            remarks,
            layers,
        })
    }
}
