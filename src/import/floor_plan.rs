//! From another tool's squares to a scenario.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use toml_edit::Value;

use super::{Handling, ImportKind, Imported, Options, Picture, Remark};
use crate::grid::{Direction, Map, Space, Square, Terrain};
use crate::model::Label;

/// A column and a row, which may be negative.
pub type Cell = (i64, i64);

pub struct FloorPlan {
    pub name: String,
    pub briefing: String,
    pub cells: BTreeMap<Cell, Terrain>,
    /// What every other square is.
    pub blank: Terrain,
    pub entrance: Option<Cell>,
    pub remarks: Vec<Remark>,
    pub layers: Vec<String>,
}

/// Refuses a map that is too large, before its squares are listed.
pub fn check_size(width: i64, height: i64) -> Result<(), String> {
    let most = Map::MAX_SIDE;
    let too_large =
        || format!("the map would be {width}x{height} squares; crop it to {most}x{most}, or scale it less");
    if width.max(height) > most as i64 { Err(too_large()) } else { Ok(()) }
}

impl FloorPlan {
    pub fn into_scenario(self, options: &Options) -> Result<Imported, String> {
        self.with_picture(options, None)
    }

    pub fn with_picture(mut self, options: &Options, picture: Option<Picture>) -> Result<Imported, String> {
        let span =
            |axis: fn(&Cell) -> i64| self.cells.keys().map(axis).min().zip(self.cells.keys().map(axis).max());
        let ((left, right), (top, bottom)) =
            span(|cell| cell.0).zip(span(|cell| cell.1)).ok_or("the map is empty; draw something on it")?;
        let scale = i64::from(options.scale.unwrap_or(1).max(1));
        let (width, height) = ((right - left + 1) * scale, (bottom - top + 1) * scale);
        check_size(width, height)?;
        let symbol =
            |x, y| self.cells.get(&(left + x / scale, top + y / scale)).unwrap_or(&self.blank).symbol();
        let rows: String =
            (0..height).flat_map(|y| (0..width).map(move |x| symbol(x, y)).chain(['\n'])).collect();
        let map: Map = rows.parse().map_err(|error| format!("{error}"))?;

        let entrance =
            self.entrance.map(|(x, y)| Square::new(((x - left) * scale) as i16, ((y - top) * scale) as i16));
        let [hero, monster] = placeholder_squares(&map, entrance)
            .ok_or("the map has no room for two creatures; mark fewer of its layers as walls")?;
        self.remarks.push(Remark::new(
            &self.name,
            Handling::Assumed,
            "one hero and one monster, for you to replace",
        ));
        let quoted = |text: &str| Value::from(&*Label::from(text));
        let briefing =
            (!self.briefing.is_empty()).then(|| format!("briefing = {}\n", quoted(&self.briefing)));
        let briefing = briefing.unwrap_or_default();
        let ground =
            picture.as_ref().map(|picture| format!("picture = \"{}\"\n", picture.id)).unwrap_or_default();
        let toml = format!(
            "format = 1\nname = {}\n{briefing}{ground}scenery = \"crypt\"\nrules = \"skirmish\"\nmap = \"\"\"\n{rows}\"\"\"\n\n\
             [[creature]]\nid = \"fighter\"\nis = \"fighter\"\nat = \"{hero}\"\n\n\
             [[creature]]\nid = \"zombie\"\nis = \"zombie\"\nat = \"{monster}\"\n",
            quoted(&self.name)
        );
        let summary = format!("a map of {width}x{height} squares");
        Ok(Imported {
            what: ImportKind::Map,
            toml,
            summary,
            remarks: self.remarks,
            layers: self.layers,
            picture,
        })
    }
}

/// Nearby squares for a placeholder hero and monster, since a scenario needs two sides.
fn placeholder_squares(map: &Map, entrance: Option<Square>) -> Option<[Square; 2]> {
    const MOST_SEARCHED: usize = 80;
    let is_open = |square: &Square| map.contains(*square) && map.terrain(*square) != Terrain::Wall;
    entrance.into_iter().chain(map.squares()).filter(is_open).find_map(|start| {
        let (mut seen, mut queue, mut last) = (BTreeSet::from([start]), VecDeque::from([start]), start);
        while let Some(from) = queue.pop_front().filter(|_| seen.len() < MOST_SEARCHED) {
            last = from;
            let steps = Direction::ALL.into_iter().filter(|&way| map.can_step(Space::from(from), way));
            queue.extend(steps.map(|way| from.step(way)).filter(|&next| seen.insert(next)));
        }
        (last != start).then_some([start, last])
    })
}
