//! Writes a map into a scenario, keeping the quotes, indents and blank lines that it was typed with.

use toml_edit::{Item, Table, Value};

use super::document;
use crate::grid::{Square, Terrain};

pub fn write_map(root: &mut Table, width: i16, height: i16, terrain: impl Fn(Square) -> Terrain) {
    let row = |y| (0..width).map(|x| terrain(Square::new(x, y)).symbol()).collect::<String>();
    let rows: Vec<String> = (0..height).map(row).collect();
    let redrawn = root.get("map").and_then(Item::as_value).and_then(|old| with_layout_of(old, &rows));
    let afresh = || {
        format!("\"\"\"\n{}\n\"\"\"", rows.join("\n")).parse().expect("no terrain is a quote or a backslash")
    };
    document::set(root, "map", Some(redrawn.unwrap_or_else(afresh)));
}

/// It is `None` if the old layout cannot hold them, as one line cannot hold two rows.
fn with_layout_of(old: &Value, rows: &[String]) -> Option<Value> {
    let quoted = old.clone().decorated("", "").to_string();
    let inside = quoted.trim_matches(['"', '\'']);
    let quote = &quoted[..(quoted.len() - inside.len()) / 2];
    let line_end = if inside.contains("\\n") { "\\n" } else { "\n" };
    let old_lines: Vec<&str> = inside.split(line_end).collect();
    let last = old_lines.iter().rposition(|line| !line.trim().is_empty())?;

    let (mut lines, mut left) = (Vec::new(), rows.iter());
    for (place, &line) in old_lines.iter().enumerate() {
        let count = if place == last { usize::MAX } else { 1 };
        match line.trim() {
            "" => lines.push(line.to_owned()),
            old_row => lines.extend(left.by_ref().take(count).map(|row| line.replacen(old_row, row, 1))),
        }
    }
    format!("{quote}{}{quote}", lines.join(line_end)).parse().ok()
}
