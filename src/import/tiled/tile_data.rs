//! The tiles of a layer, in any of Tiled's encodings.

use std::io::{self, Cursor};
use std::path::Path;

use tiled::{Loader, TileLayer};

use super::Element;
use crate::import::floor_plan::{Cell, check_size};
use crate::import::pattern;

/// More than any encoding takes for a layer of the largest map.
const MOST_DATA: usize = 1 << 20;
pub const FLIP_BITS: u32 = 0xf000_0000;

/// The tile in each square that has one.
pub fn decode(layer: &Element, data: &Element) -> Result<Vec<(Cell, i64)>, String> {
    if data.get("compression") == Some("zstd") {
        return Err("it is compressed with Zstandard; set the map's tile layer format to CSV or zlib".into());
    }
    let chunks = Some(data.children("chunk").collect::<Vec<_>>()).filter(|chunks| !chunks.is_empty());
    let mut placed = Vec::new();
    for (frame, holder) in
        chunks.map_or(vec![(layer, data)], |chunks| chunks.into_iter().map(|it| (it, it)).collect())
    {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| frame.integer(key));
        check_size(width, height)?;
        let listed: Vec<&str> = holder.children("tile").map(|tile| tile.get("gid").unwrap_or("0")).collect();
        let text =
            data.get("encoding").map_or(listed.join(","), |_| holder.text.split_whitespace().collect());
        if !text.is_empty() {
            let tiles = unpack(data, &text, width, height)
                .ok_or("its data is damaged or cut short; save it again from Tiled")?;
            placed.extend(tiles.into_iter().map(|((column, row), tile)| ((x + column, y + row), tile)));
        }
    }
    Ok(placed)
}

/// The `tiled` crate panics on some damaged tilesets and on a short layer, so it is given one chunk in a map of ours.
fn unpack(data: &Element, text: &str, width: i64, height: i64) -> Option<Vec<(Cell, i64)>> {
    let word = |key| data.get(key).filter(|word: &&str| pattern!("^[a-z0-9]+$").is_match(word));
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
