//! Universal VTT maps: a picture, with walls as lines over it.

mod walls;

use std::io::Cursor;

use base64::Engine;
use image::ImageFormat;
use serde::Deserialize;
use serde_json::Value;

use self::walls::{Point, Segment, Walls};
use super::floor_plan::{FloorPlan, check_size};
use super::{Handling, Imported, Options, Picture, Remark};
use crate::grid::Terrain;
use crate::model::counted;

/// The longer side of the picture that is kept, in pixels.
const WIDEST: u32 = 2048;
const MOST_SEGMENTS: usize = 100_000;

/// Every length is in squares.
#[derive(Deserialize)]
struct File {
    resolution: Resolution,
    #[serde(default)]
    line_of_sight: Vec<Vec<Point>>,
    #[serde(default)]
    objects_line_of_sight: Vec<Vec<Point>>,
    #[serde(default)]
    portals: Vec<Portal>,
    #[serde(default)]
    image: String,
}

#[derive(Deserialize)]
struct Resolution {
    /// Where the picture's top-left corner lies among the walls, if the export was cropped.
    #[serde(default)]
    map_origin: Point,
    map_size: Point,
}

#[derive(Deserialize)]
struct Portal {
    bounds: Vec<Point>,
}

pub fn is_it(json: &Value) -> bool {
    json.pointer("/resolution/map_size").is_some()
}

pub fn read(name: &str, json: Value, options: &Options) -> Result<Imported, String> {
    let file: File = serde_json::from_value(json)
        .map_err(|error| format!("this Universal VTT map is damaged ({error}); export it again"))?;
    let (scale, Resolution { map_origin, map_size }) =
        (f64::from(options.scale.unwrap_or(1).max(1)), file.resolution);
    let [width, height] = [map_size.x, map_size.y].map(|side| (side.round() * scale) as i64);
    check_size(width, height)?;
    let on_grid =
        |point: &Point| Point { x: (point.x - map_origin.x) * scale, y: (point.y - map_origin.y) * scale };
    let segments = |line: &Vec<Point>| {
        line.windows(2).map(|ends| [on_grid(&ends[0]), on_grid(&ends[1])]).collect::<Vec<_>>()
    };
    let lines: Vec<Segment> =
        file.line_of_sight.iter().chain(&file.objects_line_of_sight).flat_map(segments).collect();
    let doors: Vec<Segment> = file.portals.iter().flat_map(|portal| segments(&portal.bounds)).collect();
    if lines.len() + doors.len() > MOST_SEGMENTS {
        return Err(format!("it has over {MOST_SEGMENTS} pieces of wall; export it with simpler cave walls"));
    }
    let walls = Walls::of(width.max(0), height.max(0), &lines, &doors);

    let mut remarks =
        vec![Remark::new(name, Handling::Assumed, "each wall fills the squares on one side of its line")];
    let mut remark =
        |count: usize, fate, text: &str| remarks.extend((count > 0).then(|| Remark::new(name, fate, text)));
    remark(doors.len(), Handling::Assumed, "every door and window is open");
    let closed = format!(
        "{}, too narrow for a wall to stand in; import it at twice the scale",
        counted(walls.lost_passages, "passage")
    );
    remark(walls.lost_passages, Handling::LeftOut, &closed);
    let picture = picture(&file.image);
    if let Err(why) = &picture {
        remark(1, Handling::LeftOut, &format!("its picture, {why}"));
    }
    let cells =
        walls.squares().map(|(cell, is_wall)| (cell, if is_wall { Terrain::Wall } else { Terrain::Floor }));
    let plan = FloorPlan {
        name: name.into(),
        briefing: String::new(),
        cells: cells.collect(),
        blank: Terrain::Wall,
        entrance: walls.entrance,
        remarks,
        layers: Vec::new(),
    };
    plan.with_picture(&Options { scale: None, ..options.clone() }, picture.ok())
}

/// The picture as a PNG file that is small enough to show. An error is worded to follow "its picture,".
fn picture(base64: &str) -> Result<Picture, String> {
    let data = base64.rsplit("base64,").next().unwrap_or_default();
    let bytes =
        base64::engine::general_purpose::STANDARD.decode(data.trim()).map_err(|_| "which is damaged")?;
    let whole = image::load_from_memory(&bytes).map_err(|error| match bytes.is_empty() {
        true => "since the file has none".to_owned(),
        false => format!("which cannot be read ({error}); export it with fewer pixels to a square"),
    })?;
    let shown =
        if whole.width().max(whole.height()) > WIDEST { whole.thumbnail(WIDEST, WIDEST) } else { whole };
    let mut png = Vec::new();
    shown
        .to_rgb8()
        .write_to(&mut Cursor::new(&mut png), ImageFormat::Png)
        .map_err(|error| error.to_string())?;
    // The id follows from the contents, so writing the file replaces no other picture.
    Ok(Picture { id: format!("floor-{:08x}", crc32fast::hash(&png)), png })
}
