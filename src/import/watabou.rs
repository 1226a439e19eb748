//! Watabou's One Page Dungeon.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::floor_plan::{Cell, FloorPlan, check_size};
use super::{Handling, Remark};
use crate::grid::Terrain;
use crate::model::counted;

const MOST_ROOMS: usize = 5_000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Dungeon {
    title: String,
    story: String,
    rects: Vec<Room>,
    doors: Vec<Door>,
    columns: Vec<Point>,
    water: Vec<Point>,
    notes: Vec<Note>,
}

#[derive(Deserialize)]
struct Room {
    x: i16,
    y: i16,
    w: u16,
    h: u16,
    #[serde(default)]
    rotunda: bool,
}

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Door {
    #[serde(default, rename = "type")]
    kind: u32,
}

#[derive(Deserialize)]
struct Note {
    text: String,
}

impl Door {
    fn noun(&self) -> &'static str {
        match self.kind {
            3 | 8 | 9 => "stairway",
            4 => "portcullis gate",
            6 => "secret door",
            7 => "barred door",
            _ => "door",
        }
    }
}

impl Point {
    fn cell(&self) -> Cell {
        (self.x.floor() as i64, self.y.floor() as i64)
    }
}

impl Room {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        let (x, y, w, h) = (i64::from(self.x), i64::from(self.y), i64::from(self.w), i64::from(self.h));
        (x..x + w).flat_map(move |x| (y..y + h).map(move |y| (x, y)))
    }
}

pub fn read(json: serde_json::Value) -> Result<FloorPlan, String> {
    let dungeon: Dungeon = serde_json::from_value(json)
        .map_err(|error| format!("the dungeon is damaged: {error}; export it again as JSON"))?;
    let rooms = &dungeon.rects;
    let extent = |edges: fn(&Room) -> (i16, u16)| {
        let ends = rooms
            .iter()
            .map(edges)
            .flat_map(|(from, length)| [i64::from(from), i64::from(from) + i64::from(length)]);
        ends.clone().max().unwrap_or(0) - ends.min().unwrap_or(0)
    };
    check_size(extent(|room| (room.x, room.w)), extent(|room| (room.y, room.h)))?;
    if rooms.len() > MOST_ROOMS {
        return Err(format!("the dungeon has too many rooms; keep at most {MOST_ROOMS}"));
    }
    let mut cells = BTreeMap::new();
    cells.extend(rooms.iter().flat_map(Room::cells).map(|cell| (cell, Terrain::Floor)));
    for cell in dungeon.water.iter().map(Point::cell) {
        cells.entry(cell).and_modify(|terrain| *terrain = Terrain::Difficult);
    }

    let name = if dungeon.title.trim().is_empty() { "A dungeon".into() } else { dungeon.title };
    let round = rooms.iter().filter(|room| room.rotunda).count();
    let mut doors = BTreeMap::new();
    dungeon.doors.iter().for_each(|door| *doors.entry(door.noun()).or_insert(0) += 1);
    let doors = doors.into_iter().map(|(noun, count)| (count, Handling::Assumed, noun, "open floor"));
    let simplified = [
        (dungeon.water.len(), Handling::Assumed, "flooded square", "difficult terrain"),
        (round, Handling::Assumed, "round room", "square"),
        (dungeon.columns.len(), Handling::LeftOut, "column", "corners of squares"),
    ];
    let remark = |(count, fate, noun, how)| {
        let link = if fate == Handling::LeftOut { "on the" } else { "taken as" };
        Remark::new(&name, fate, &format!("{} {link} {how}", counted(count, noun)))
    };
    let mut remarks: Vec<Remark> = doors.chain(simplified).filter(|kind| kind.0 > 0).map(remark).collect();
    remarks.extend(dungeon.notes.iter().map(|note| Remark::new(&name, Handling::LeftOut, &note.text)));
    let entrance = Some((0, 0)).filter(|origin| cells.contains_key(origin));
    Ok(FloorPlan {
        name,
        briefing: dungeon.story,
        cells,
        blank: Terrain::Wall,
        entrance,
        remarks,
        layers: Vec::new(),
    })
}
