//! Tiled's `.tmx` maps. Nothing in the format says what a wall is, so a `terrain` property or a name does.

use std::{
    collections::BTreeMap,
    io::{self, Cursor},
    path::Path,
};

use roxmltree::Node;
use tiled::{Loader, TileLayer};

use super::{
    Fate, Options, Remark,
    floor_plan::{Cell, FloorPlan, check_size},
    pattern, whole,
    xml::{self, all},
};
use crate::{content, grid::Terrain, model::*};

/// More than any encoding takes for a layer of the largest map.
const MOST_DATA: usize = 1 << 20;
const FLIP_BITS: u32 = 0xf000_0000;

fn terrain_named(name: &str) -> Option<Terrain> {
    let names = [
        (pattern!(r"^(walls?|collisions?|obstacles?)\b"), Terrain::Wall),
        (pattern!(r"^difficult\b"), Terrain::Difficult),
        (pattern!(r"^lightly[ _-]obscured\b"), Terrain::LightlyObscured),
        (pattern!(r"^heavily[ _-]obscured\b"), Terrain::HeavilyObscured),
        (pattern!(r"^hindering\b"), Terrain::Hindering),
        (pattern!(r"^roads?\b"), Terrain::Road),
        (pattern!(r"^floors?\b"), Terrain::Floor),
    ];
    names.into_iter().find(|known| known.0.is_match(name.trim())).map(|known| known.1)
}

/// What a layer, a tile or an object says that it is.
fn terrain_of(node: Node) -> Result<Option<Terrain>, String> {
    let is_terrain = |property: &Node| property.attribute("name").is_some_and(|name| tidy(name) == "terrain");
    let Some(word) =
        all(node, "properties/property").into_iter().find(is_terrain).and_then(|it| it.attribute("value"))
    else {
        return Ok(["class", "type", "name"].into_iter().find_map(|key| terrain_named(node.attribute(key)?)));
    };
    let known = Terrain::ALL.map(|terrain| as_word(terrain.name().trim_end_matches(" terrain")));
    terrain_named(word).map(Some).ok_or_else(|| BadText::unknown("terrain", word, known).0)
}

fn number(node: Node, key: &str) -> i64 {
    node.attribute(key).and_then(whole).unwrap_or(0).into()
}

pub fn read(map: Node, folder: Option<&Path>, options: &Options) -> Result<FloorPlan, String> {
    let orientation = map.attribute("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        return Err(format!(
            "this map is {orientation}, and the game is played on squares; give an orthogonal map"
        ));
    }
    let name = "A map from Tiled".to_owned();
    let (mut cells, mut remarks) = (BTreeMap::new(), Vec::new());
    if number(map, "infinite") == 0 {
        let (width, height) = (number(map, "width"), number(map, "height"));
        check_size(width, height)?;
        cells.extend((0..width).flat_map(|x| (0..height).map(move |y| ((x, y), Terrain::Floor))));
    }
    let tiles = marked_tiles(map, folder, &mut |text| remarks.push(Remark::new(&name, Fate::LeftOut, text)))?;
    let is_layer = |node: &Node| {
        let is_of_map = node.ancestors().all(|above| !above.has_tag_name("tileset"));
        is_of_map && ["layer", "objectgroup"].contains(&node.tag_name().name())
    };
    let layers: Vec<Node> = map.descendants().filter(is_layer).collect();
    let names: Vec<String> = layers
        .iter()
        .map(|layer| Label::from(layer.attribute("name").unwrap_or_default()).to_string())
        .collect();
    if let Some(unknown) = options.walls.iter().find(|wall| names.iter().all(|name| tidy(name) != tidy(wall)))
    {
        return Err(BadText::unknown("layer", unknown, &names).0);
    }
    let mut walls = Vec::new();
    for (&layer, name) in layers.iter().zip(&names) {
        let is_chosen = options.walls.iter().any(|wall| tidy(wall) == tidy(name));
        let own = if is_chosen { Some(Terrain::Wall) } else { terrain_of(layer)? };
        let mut marks: Vec<(Cell, Option<Terrain>)> = Vec::new();
        for data in all(layer, "data") {
            let placed =
                decode(layer, data).map_err(|why| format!("the layer `{name}` cannot be read: {why}"))?;
            let of_tile = |tile| tiles.get(&tile).copied().filter(|_| !is_chosen).or(own);
            marks.extend(placed.into_iter().map(|(cell, tile)| (cell, of_tile(tile))));
        }
        for object in all(layer, "object") {
            let terrain = terrain_of(object)?.or(own);
            marks.extend(
                terrain
                    .iter()
                    .flat_map(|_| covered(object, map))
                    .filter(|cell| cells.contains_key(cell))
                    .map(|cell| (cell, terrain)),
            );
        }
        for (cell, terrain) in marks {
            let known = cells.entry(cell).or_insert(Terrain::Floor);
            *known = terrain.unwrap_or(*known);
            walls.extend((is_chosen && terrain.is_some()).then_some(cell));
        }
    }
    cells.extend(walls.into_iter().map(|cell| (cell, Terrain::Wall)));
    if !cells.values().any(|&terrain| terrain == Terrain::Wall) {
        let advice = format!(
            "no walls, since none are marked; name a layer with `--walls`, out of {}",
            listed(&names)
        );
        remarks.push(Remark::new(&name, Fate::Assumed, &advice));
    }
    remarks.push(Remark::new(&name, Fate::LeftOut, "its pictures, and any object that has no terrain"));
    Ok(FloorPlan {
        name,
        briefing: String::new(),
        cells,
        blank: Terrain::Floor,
        entrance: None,
        remarks,
        layers: names,
    })
}

/// The tiles that have a terrain of their own, by their number in the map.
fn marked_tiles(
    map: Node,
    folder: Option<&Path>,
    leave_out: &mut impl FnMut(&str),
) -> Result<BTreeMap<i64, Terrain>, String> {
    let mut marked = BTreeMap::new();
    for tileset in all(map, "tileset") {
        let source = tileset.attribute("source");
        let path =
            folder.zip(source).map(|(folder, source)| folder.join(source)).filter(|path| path.is_file());
        let text = path.and_then(|path| content::read_text(&path).ok());
        let document = text.as_deref().and_then(|text| xml::parse(text).ok());
        if let Some(source) = source.filter(|_| document.is_none()) {
            leave_out(&format!("the terrain of the tiles in `{source}`, which cannot be read"));
        }
        let first = number(tileset, "firstgid");
        for tile in all(document.as_ref().map_or(tileset, |document| document.root_element()), "tile") {
            marked.extend(terrain_of(tile)?.map(|terrain| (first + number(tile, "id"), terrain)));
        }
    }
    Ok(marked)
}

/// The squares whose middles are inside an object's box.
fn covered(object: Node, map: Node) -> impl Iterator<Item = Cell> + use<> {
    const WIDEST: i64 = 256;
    let across = |from: i64, length: i64, tile: i64| {
        let first = |edge: i64| (edge + (tile.max(1) - 1) / 2).div_euclid(tile.max(1));
        first(from)..first(from + length).min(first(from) + WIDEST)
    };
    // A tile object hangs from its bottom edge.
    let top = number(object, "y") - if object.has_attribute("gid") { number(object, "height") } else { 0 };
    let rows = across(top, number(object, "height"), number(map, "tileheight"));
    across(number(object, "x"), number(object, "width"), number(map, "tilewidth"))
        .flat_map(move |x| rows.clone().map(move |y| (x, y)))
}

/// The tile in each square that has one.
fn decode(layer: Node, data: Node) -> Result<Vec<(Cell, i64)>, String> {
    if data.attribute("compression") == Some("zstd") {
        return Err("it is compressed with Zstandard; set the map's tile layer format to CSV or zlib".into());
    }
    let chunks = Some(all(data, "chunk")).filter(|chunks| !chunks.is_empty());
    let mut placed = Vec::new();
    for (frame, holder) in
        chunks.map_or(vec![(layer, data)], |chunks| chunks.into_iter().map(|it| (it, it)).collect())
    {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| number(frame, key));
        check_size(width, height)?;
        let listed: Vec<&str> =
            all(holder, "tile").iter().map(|tile| tile.attribute("gid").unwrap_or("0")).collect();
        let text = data
            .attribute("encoding")
            .map_or(listed.join(","), |_| holder.text().unwrap_or_default().split_whitespace().collect());
        if !text.is_empty() {
            let tiles = unpack(data, &text, width, height)
                .ok_or("its data is damaged or cut short; save it again from Tiled")?;
            placed.extend(tiles.into_iter().map(|((column, row), tile)| ((x + column, y + row), tile)));
        }
    }
    Ok(placed)
}

/// The `tiled` crate panics on some damaged tilesets and on a short layer, so it is given one chunk in a map of ours.
fn unpack(data: Node, text: &str, width: i64, height: i64) -> Option<Vec<(Cell, i64)>> {
    let word = |key| data.attribute(key).filter(|word: &&str| pattern!("^[a-z0-9]+$").is_match(word));
    let compression = word("compression").map(|kind| format!(r#"compression="{kind}""#)).unwrap_or_default();
    let document = format!(
        r#"<map version="1" orientation="orthogonal" infinite="1" width="1" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" name="" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>
        <layer width="1" height="1"><data encoding="{}" {compression}>
        <chunk x="0" y="0" width="{width}" height="{height}">{text}</chunk></data></layer></map>"#,
        word("encoding").unwrap_or("csv")
    );
    let is_data = text.len() <= MOST_DATA && !text.contains(['<', '&']);
    let reader = |_: &Path| Ok::<_, io::Error>(Cursor::new(document.clone()));
    let map = is_data.then(|| Loader::with_reader(reader).load_tmx_map("layer.tmx").ok())??;
    let TileLayer::Infinite(layer) = map.get_layer(0)?.as_tile_layer()? else { return None };
    let squares = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
    let tile = |(x, y): Cell| {
        Some(((x, y), i64::from((layer.get_tile_data(x as i32, y as i32)?.id() + 1) & !FLIP_BITS)))
    };
    Some(squares.filter_map(tile).collect())
}
