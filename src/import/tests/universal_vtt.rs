use std::collections::BTreeSet;
use std::io::Cursor;

use base64::Engine;
use serde_json::{Value, json};

use super::*;
use crate::content::Scenario;
use crate::grid::{Direction, Space, Square};

/// A map of 9 by 7 squares, cropped at `origin`, with walls given from its top-left corner.
fn map(origin: (f64, f64), walls: &[&[(f64, f64)]], image: &str) -> String {
    let line = |line: &&[(f64, f64)]| {
        line.iter().map(|at| json!({ "x": at.0 + origin.0, "y": at.1 + origin.1 })).collect()
    };
    let resolution =
        json!({ "map_origin": { "x": origin.0, "y": origin.1 }, "map_size": { "x": 9, "y": 7 } });
    json!({ "resolution": resolution, "line_of_sight": walls.iter().map(line).collect::<Vec<Value>>(), "image": image }).to_string()
}

fn reachable(file: &str, from: &str) -> BTreeSet<String> {
    let scenario = Scenario::from_toml("", &converted(file).unwrap().toml).unwrap();
    let (mut seen, mut next) = (BTreeSet::new(), vec![from.parse::<Square>().unwrap()]);
    while let Some(square) = next.pop() {
        if scenario.map.fits(Space::from(square)) && seen.insert(square.to_string()) {
            next.extend(Direction::ALL.map(|direction| square.step(direction)));
        }
    }
    seen
}

#[test]
fn a_sealed_room_stays_sealed_wherever_the_map_was_cropped() {
    let room = [(2.0, 2.0), (6.0, 2.0), (6.0, 5.0), (2.0, 5.0), (2.0, 2.0)];
    let diamond = [(4.5, 0.7), (7.6, 3.5), (4.5, 6.3), (1.4, 3.5), (4.5, 0.7)];
    for walls in [room, diamond] {
        let inside = reachable(&map((0.0, 0.0), &[&walls], ""), "E4");
        assert!(inside.len() >= 2 && !inside.contains("A1") && !inside.contains("I7"), "{inside:?}");
        assert_eq!(reachable(&map((12.0, -3.0), &[&walls], ""), "E4"), inside);
    }
}

#[test]
fn a_room_with_a_door_keeps_all_its_squares() {
    let walls: [&[(f64, f64)]; 1] =
        [&[(6.0, 3.0), (6.0, 2.0), (2.0, 2.0), (2.0, 5.0), (6.0, 5.0), (6.0, 4.0)]];
    let door = r#"{"portals":[{"bounds":[{"x":6,"y":3},{"x":6,"y":4}]}],"#;
    let reached = reachable(&map((0.0, 0.0), &walls, "").replacen('{', door, 1), "E4");
    assert!(
        ["C3", "F3", "C5", "F5", "G4", "A1"].iter().all(|square| reached.contains(*square)),
        "{reached:?}"
    );
}

#[test]
fn its_picture_is_the_floor_and_a_damaged_one_is_reported() {
    let mut png = Vec::new();
    image::RgbImage::new(90, 70).write_to(&mut Cursor::new(&mut png), image::ImageFormat::Png).unwrap();
    let imported =
        converted(&map((0.0, 0.0), &[], &base64::engine::general_purpose::STANDARD.encode(png))).unwrap();
    assert!(imported.toml.contains(&imported.picture.unwrap().id), "{}", imported.toml);
    let damaged = converted(&map((0.0, 0.0), &[], "not a picture")).unwrap();
    assert!(
        damaged.picture.is_none()
            && damaged.remarks.iter().any(|it| it.text.contains("its picture, which is damaged"))
    );
}
