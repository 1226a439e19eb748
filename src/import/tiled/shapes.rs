//! The squares that an object covers.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use super::Element;
use super::element::{Point, coordinate};
use super::tilesets::Tile;
use crate::import::floor_plan::{Cell, check_size};

/// How many points stand for an ellipse.
const ROUNDNESS: u8 = 32;
/// How often an outline is looked at along a square's side.
const SAMPLES: f64 = 8.0;

/// An object's outline, in squares.
pub struct Shape {
    points: Vec<Point>,
    is_closed: bool,
    /// The line down the middle of a box, which stands for a box too thin to cover any square.
    spine: Vec<Point>,
}

pub struct Cover {
    pub cells: BTreeSet<Cell>,
    /// Some of it is thinner than a square, and has been made a square thick.
    pub is_thickened: bool,
}

impl Shape {
    /// `offset` is its layer's and `square` the size of the map's tiles, in pixels.
    pub fn of(object: &Element, tile: Option<Tile>, offset: Point, square: Point) -> Self {
        let natural = tile.unwrap_or_default().size;
        let side = |key, natural| Some(object.number(key)).filter(|&side| side > 0.0).unwrap_or(natural);
        let (width, height) = (side("width", natural.0), side("height", natural.1));
        let anchor = tile.map_or((0.0, 0.0), |tile| tile.anchor.unwrap_or((0.0, 1.0)));
        let in_box = |(x, y): Point| ((x - anchor.0) * width, (y - anchor.1) * height);
        let line = object.children.iter().find(|child| ["polygon", "polyline"].contains(&&*child.tag));
        let points: Vec<Point> = if let Some(line) = line {
            let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| coordinate(x).zip(coordinate(y)));
            line.get("points").unwrap_or_default().split_whitespace().filter_map(point).collect()
        } else if object.child("ellipse").is_some() {
            let angles = (0..ROUNDNESS).map(|step| TAU * f64::from(step) / f64::from(ROUNDNESS));
            angles.map(|angle| in_box((0.5 + angle.cos() / 2.0, 0.5 + angle.sin() / 2.0))).collect()
        } else {
            [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(in_box).into()
        };
        let spine = match line {
            Some(_) => Vec::new(),
            None if width > height => [(0.0, 0.5), (1.0, 0.5)].map(in_box).into(),
            None => [(0.5, 0.0), (0.5, 1.0)].map(in_box).into(),
        };
        // Tiled turns an object clockwise about its own position.
        let (sin, cos) = object.number("rotation").to_radians().sin_cos();
        let at = (object.number("x") + offset.0, object.number("y") + offset.1);
        let place = |(x, y): Point| {
            // Rounding keeps a quarter turn from moving an edge off its grid line.
            let snap = |squares: f64| (squares * 1e6).round() / 1e6;
            (snap((at.0 + x * cos - y * sin) / square.0), snap((at.1 + x * sin + y * cos) / square.1))
        };
        Self {
            points: points.into_iter().map(place).collect(),
            spine: spine.into_iter().map(place).collect(),
            is_closed: line.is_none_or(|line| line.tag == "polygon"),
        }
    }

    /// The squares whose middles are inside it, and those that its thin parts pass through. `budget` counts down the
    /// tests that a map may still ask for.
    pub fn cover(&self, budget: &mut usize) -> Result<Cover, String> {
        let span = |axis: fn(&Point) -> f64| {
            let cells = self.points.iter().map(|point| axis(point).floor() as i64);
            cells.clone().min().unwrap_or(0)..=cells.max().unwrap_or(0)
        };
        let (columns, rows) = (span(|point| point.0), span(|point| point.1));
        let (width, height) = (columns.end() - columns.start(), rows.end() - rows.start());
        check_size(width - 1, height - 1).map_err(|_| "an object is wider than any map; shrink it")?;
        let cost =
            (width as usize + SAMPLES as usize) * (height as usize + SAMPLES as usize) * self.points.len();
        *budget = budget.checked_sub(cost).ok_or("it has too many large objects; paint them as tiles")?;

        let squares = columns.flat_map(|x| rows.clone().map(move |y| (x, y)));
        let is_inside = |&(x, y): &Cell| self.is_closed && self.contains((x as f64 + 0.5, y as f64 + 0.5));
        let mut cells: BTreeSet<Cell> = squares.filter(is_inside).collect();
        let inside = cells.len();
        let cell = |(x, y): Point| (x.floor() as i64, y.floor() as i64);
        if !self.is_closed {
            cells.extend(along(self.edges()).map(cell));
        } else if self.spine.is_empty() {
            let reach = [-0.501, 0.0, 0.501];
            let is_near = |(x, y): Point| {
                reach.iter().any(|dx| reach.iter().any(|dy| cells.contains(&cell((x + dx, y + dy)))))
            };
            let far: Vec<Cell> = along(self.edges()).filter(|&point| !is_near(point)).map(cell).collect();
            cells.extend(far);
        } else if inside == 0 || self.is_thin() {
            cells.extend(along([(self.spine[0], self.spine[1])].into_iter()).map(cell));
        }
        Ok(Cover { is_thickened: cells.len() > inside, cells })
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let closing = self.points.last().zip(self.points.first()).filter(|_| self.is_closed);
        self.points
            .windows(2)
            .map(|pair| (pair[0], pair[1]))
            .chain(closing.map(|(&last, &first)| (last, first)))
    }

    /// A slanted box less than a square wide covers only some of the middles along it.
    fn is_thin(&self) -> bool {
        let area: f64 = self.edges().map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum::<f64>().abs() / 2.0;
        let (from, to) = (self.spine[0], self.spine[1]);
        from.0 != to.0 && from.1 != to.1 && area < length(from, to)
    }

    /// By the even-odd rule.
    fn contains(&self, (x, y): Point) -> bool {
        let crosses = |(a, b): &(Point, Point)| {
            (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0)
        };
        self.edges().filter(crosses).count() % 2 == 1
    }
}

fn length(from: Point, to: Point) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// Points along some lines, short of their ends, which often lie on the edge of a square that they do not enter.
fn along(lines: impl Iterator<Item = (Point, Point)>) -> impl Iterator<Item = Point> {
    lines.flat_map(|(from, to)| {
        let steps = (length(from, to) * SAMPLES).ceil().max(1.0);
        (0..steps as u32).map(move |step| {
            let share = (f64::from(step) + 0.5) / steps;
            (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
        })
    })
}
