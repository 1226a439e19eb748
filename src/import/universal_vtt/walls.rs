//! From walls that lie between squares to walls that fill squares.
//!
//! Wherever a line parts two neighbors, one of them becomes a wall. No step cuts a wall's corner, so whatever the
//! lines seal stays sealed.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::import::floor_plan::Cell;

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub type Segment = [Point; 2];
/// Two squares side by side, the upper or the left one first.
type Pair = (Cell, Cell);

/// How far a line is lengthened at each end, so that two which nearly meet leave no gap.
const OVERLAP: f64 = 0.02;
/// A square is taken to lie this far from its middle, so that no line passes exactly through it.
const NUDGE: Point = Point { x: 0.5003, y: 0.5007 };
const WAYS: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub struct Walls {
    size: Cell,
    parted: BTreeSet<Pair>,
    filled: BTreeSet<Cell>,
    /// How many more separate areas there are than the lines alone make.
    pub lost_passages: usize,
    /// A square inside, to start from.
    pub entrance: Option<Cell>,
}

/// The neighbors that a segment passes between.
fn crossings([from, to]: Segment, (width, height): Cell) -> Vec<Pair> {
    let length = (to.x - from.x).hypot(to.y - from.y).max(f64::EPSILON);
    let along =
        |from: f64, to: f64| [from - (to - from) / length * OVERLAP, to + (to - from) / length * OVERLAP];
    let (xs, ys) = (along(from.x, to.x).map(|x| x - NUDGE.x), along(from.y, to.y).map(|y| y - NUDGE.y));
    // Each row of squares that it crosses, and the last square of that row before it.
    let across = |[a, b]: [f64; 2], [p, q]: [f64; 2], rows: i64| {
        let (first, last) = ((a.min(b).ceil() as i64).max(0), (a.max(b).floor() as i64).min(rows - 1));
        (first..=last).map(move |row| (row, (p + (q - p) * (row as f64 - a) / (b - a)).floor() as i64))
    };
    let in_rows =
        across(ys, xs, height).filter(|it| (0..width - 1).contains(&it.1)).map(|(y, x)| ((x, y), (x + 1, y)));
    let in_columns =
        across(xs, ys, width).filter(|it| (0..height - 1).contains(&it.1)).map(|(x, y)| ((x, y), (x, y + 1)));
    in_rows.chain(in_columns).collect()
}

impl Walls {
    pub fn of(width: i64, height: i64, lines: &[Segment], doors: &[Segment]) -> Self {
        let size = (width, height);
        let doorways: BTreeSet<Pair> = doors.iter().flat_map(|&door| crossings(door, size)).collect();
        let parted = lines
            .iter()
            .flat_map(|&line| crossings(line, size))
            .filter(|pair| !doorways.contains(pair))
            .collect();
        let mut walls = Self { size, parted, filled: BTreeSet::new(), lost_passages: 0, entrance: None };
        let joined = walls.areas();
        let areas = Self { parted: &walls.parted | &doorways, filled: BTreeSet::new(), ..walls }.areas();
        let is_on_rim = |&(x, y): &Cell| x == 0 || y == 0 || x == width - 1 || y == height - 1;
        let outside: BTreeSet<usize> =
            areas.iter().filter(|area| is_on_rim(area.0)).map(|area| *area.1).collect();
        let by_doors: BTreeSet<Cell> = doorways.iter().flat_map(|pair| [pair.0, pair.1]).collect();
        // The side that can best spare a square: not a doorway or a passage, then the outside, then the deeper.
        let spare = |cell: Cell, away: Cell| {
            let depth = walls.depth(cell, away);
            (
                !by_doors.contains(&cell),
                depth > 0 || outside.contains(&areas[&cell]),
                outside.contains(&areas[&cell]),
                depth,
            )
        };
        let choose = |&(a, b): &Pair| {
            let way = (b.0 - a.0, b.1 - a.1);
            if spare(a, (-way.0, -way.1)) >= spare(b, way) { a } else { b }
        };
        let chosen: Vec<(Pair, Cell)> = walls.parted.iter().map(|pair| (*pair, choose(pair))).collect();
        for ((a, b), cell) in chosen {
            if !walls.filled.contains(&a) && !walls.filled.contains(&b) {
                walls.filled.insert(cell);
            }
        }
        // Two walls that meet at a corner would leave a gap to see through.
        for (cell, _) in walls.squares().collect::<Vec<_>>() {
            for across in [(cell.0 - 1, cell.1 + 1), (cell.0 + 1, cell.1 + 1)] {
                let is_open = |it: &Cell| areas.contains_key(it) && !walls.filled.contains(it);
                let is_gap =
                    [(cell.0, across.1), (across.0, cell.1)].iter().all(|it| walls.filled.contains(it));
                if is_gap && [cell, across].iter().all(is_open) && areas[&cell] != areas[&across] {
                    let spare = |it: &Cell| (!by_doors.contains(it), outside.contains(&areas[it]));
                    walls.filled.insert(std::cmp::max_by_key(cell, across, spare));
                }
            }
        }
        let left = walls.areas();
        let is_inside = |cell: &&Cell| !outside.contains(&areas[*cell]);
        let worth_having = |areas_of: &BTreeMap<Cell, usize>| {
            let cells = left.keys().filter(|cell| is_inside(cell) || by_doors.contains(cell));
            cells.map(|cell| areas_of[cell]).collect::<BTreeSet<_>>().len()
        };
        walls.lost_passages = worth_having(&left) - worth_having(&joined);
        let mut sizes = BTreeMap::<usize, (usize, Cell)>::new();
        left.keys().filter(is_inside).for_each(|&cell| sizes.entry(left[&cell]).or_insert((0, cell)).0 += 1);
        let largest = sizes.into_values().max().filter(|area| area.0 >= 9).map(|area| area.1);
        walls.entrance = by_doors.into_iter().find(|cell| left.contains_key(cell)).or(largest);
        walls
    }

    /// Each square, and whether it is a wall.
    pub fn squares(&self) -> impl Iterator<Item = (Cell, bool)> {
        let all = (0..self.size.0).flat_map(|x| (0..self.size.1).map(move |y| (x, y)));
        all.map(|cell| (cell, self.filled.contains(&cell)))
    }

    fn step(&self, from: Cell, way: Cell) -> Option<Cell> {
        let to = (from.0 + way.0, from.1 + way.1);
        let is_on_map = (0..self.size.0).contains(&to.0) && (0..self.size.1).contains(&to.1);
        (is_on_map && !self.filled.contains(&to) && !self.parted.contains(&(from.min(to), from.max(to))))
            .then_some(to)
    }

    /// How many steps can be taken from a square, up to a few.
    fn depth(&self, from: Cell, way: Cell) -> usize {
        std::iter::successors(self.step(from, way), |&cell| self.step(cell, way)).take(4).count()
    }

    /// For each open square, a number that it shares with all that can be reached from it.
    fn areas(&self) -> BTreeMap<Cell, usize> {
        let mut areas = BTreeMap::new();
        for (number, (start, _)) in self.squares().filter(|square| !square.1).enumerate() {
            let mut waiting = vec![start];
            while let Some(cell) = waiting.pop() {
                if let Entry::Vacant(entry) = areas.entry(cell) {
                    entry.insert(number);
                    waiting.extend(WAYS.iter().filter_map(|&way| self.step(cell, way)));
                }
            }
        }
        areas
    }
}
