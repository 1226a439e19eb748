//! Everywhere that a creature can get to, and the best way to each place.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Area, Direction, Map, Space, Square};

/// What the mover pays for one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Toll {
    /// Movement out of the budget. No step is free, so 0 counts as 1.
    pub cost: u32,
    /// Danger in any unit that the caller likes. It only chooses between paths of equal cost.
    pub risk: u32,
}

/// The totals along a path. The fields are in order of importance, so the lesser score is the better path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    cost: u32,
    risk: u32,
    /// Diagonals cost no extra, so without this a walk across a room would zigzag.
    diagonals: u32,
}

impl Score {
    /// The totals one step later, unless the cost is past counting.
    #[inline]
    fn after(self, direction: Direction, toll: Toll) -> Option<Score> {
        Some(Score {
            cost: self.cost.checked_add(toll.cost.max(1))?,
            risk: self.risk.saturating_add(toll.risk),
            diagonals: self.diagonals + u32::from(direction.is_diagonal()),
        })
    }
}

/// The best way found to a square.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    score: Score,
    /// `None` at the start.
    last_step: Option<Direction>,
}

/// The best paths from one space to all within a budget. Every square here is the mover's top-left one.
#[derive(Clone, Debug)]
pub struct Flood {
    /// The part of the map that the budget could reach, so that a short walk on a big map stays cheap.
    window: Area,
    /// One for each square of the window, in reading order.
    arrivals: Vec<Option<Arrival>>,
    reached: Vec<Square>,
}

impl Flood {
    /// Finds the cheapest paths from `start`; among those the safest, and among those the straightest.
    ///
    /// `enter` prices a step that the walls allow, given the spaces before and after it and the terrain's
    /// [`step_cost`](Map::step_cost), or forbids it with `None`. It is not asked about steps that cannot help.
    pub fn spread(
        map: &Map,
        start: Space,
        budget: u32,
        mut enter: impl FnMut(Space, Space, u32) -> Option<Toll>,
    ) -> Flood {
        let mut flood = Flood::at_start(map, start.at, budget);
        // Every step costs something, so no square can better another of the same cost: a bucket needs no order.
        let mut buckets = BTreeMap::from([(0, vec![start.at])]);
        while let Some((cost, bucket)) = buckets.pop_first() {
            for square in bucket {
                // A square stays in its old bucket when a cheaper way to it turns up.
                let Some(here) = flood.score(square).filter(|score| score.cost == cost) else { continue };
                flood.reached.push(square);
                if cost == budget {
                    continue;
                }
                let from = start.moved_to(square);
                for direction in Direction::ALL {
                    let to = square.step(direction);
                    let Some(index) = flood.index(to) else { continue };
                    let known = flood.arrivals[index].map(|arrival| arrival.score);
                    if known.is_none_or(|known| known.cost > cost)
                        && map.can_step(from, direction)
                        && let Some(toll) = enter(from, start.moved_to(to), map.step_cost(from, direction))
                        && let Some(score) = here.after(direction, toll)
                        && score.cost <= budget
                        && known.is_none_or(|known| score < known)
                    {
                        flood.arrivals[index] = Some(Arrival { score, last_step: Some(direction) });
                        if known.is_none_or(|known| score.cost < known.cost) {
                            buckets.entry(score.cost).or_default().push(to);
                        }
                    }
                }
            }
        }
        flood
    }

    /// The movement that it takes to get there, if the budget allows.
    #[inline]
    pub fn cost(&self, square: Square) -> Option<u32> {
        self.score(square).map(|score| score.cost)
    }

    /// The risks along the path there, added up.
    #[inline]
    pub fn risk(&self, square: Square) -> Option<u32> {
        self.score(square).map(|score| score.risk)
    }

    /// The squares stepped into on the way there, in order. The path to the start is empty.
    pub fn path(&self, mut square: Square) -> Option<Vec<Square>> {
        let mut path = Vec::new();
        while let Some(step) = self.arrival(square)?.last_step {
            path.push(square);
            square = square.step(step.turned(4));
        }
        path.reverse();
        Some(path)
    }

    /// Every square within the budget, from the start outward by cost, in the same order every time.
    pub fn reached(&self) -> impl Iterator<Item = Square> + Clone {
        self.reached.iter().copied()
    }

    fn at_start(map: &Map, start: Square, budget: u32) -> Flood {
        let mut window = Area { from: start, to: start };
        if map.contains(start) {
            let Area { from, to } = Area::burst(start.into(), budget);
            window.from = Square::new(from.x.max(0), from.y.max(0));
            window.to = Square::new(to.x.min(map.width() - 1), to.y.min(map.height() - 1));
        }
        let size = offset_in(window, window.to) + 1;
        let mut arrivals = vec![None; size];
        arrivals[offset_in(window, start)] = Some(Arrival { score: Score::default(), last_step: None });
        Flood { window, arrivals, reached: Vec::with_capacity(size) }
    }

    #[inline]
    fn index(&self, square: Square) -> Option<usize> {
        self.window.contains(square).then(|| offset_in(self.window, square))
    }

    #[inline]
    fn arrival(&self, square: Square) -> Option<Arrival> {
        self.arrivals[self.index(square)?]
    }

    #[inline]
    fn score(&self, square: Square) -> Option<Score> {
        self.arrival(square).map(|arrival| arrival.score)
    }
}

/// The place in reading order of a square of the window.
#[inline]
fn offset_in(Area { from, to }: Area, square: Square) -> usize {
    (square.y - from.y) as usize * (to.x - from.x + 1) as usize + (square.x - from.x) as usize
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::grid::test_maps::{at, map, random_maps, random_space};

    fn walk(_: Space, _: Space, cost: u32) -> Option<Toll> {
        Some(Toll { cost, risk: 0 })
    }

    fn route(flood: &Flood, to: &str) -> String {
        flood.path(at(to).at).unwrap().iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn speed_five_enters_two_difficult_squares_and_twice_that_five() {
        let entered = |budget| Flood::spread(&map(".:::::::"), at("A1"), budget, walk).reached().count() - 1;
        assert_eq!([entered(0), entered(5), entered(10), entered(u32::MAX)], [0, 2, 5, 7]);
    }

    #[test]
    fn a_path_goes_straight_unless_a_bend_is_safer() {
        let map = map("..... .....");
        let flood = Flood::spread(&map, at("A2"), 6, walk);
        assert_eq!([route(&flood, "E2"), route(&flood, "A2")], ["B2 C2 D2 E2", ""]);
        let wary = |_, to, cost| Some(Toll { cost, risk: u32::from(to == at("B2")) });
        assert_eq!(route(&Flood::spread(&map, at("A2"), 6, wary), "C2"), "B1 C2");
    }

    #[test]
    fn enormous_tolls_do_not_overflow() {
        let ruinous = |_, _, _| Some(Toll { cost: u32::MAX, risk: u32::MAX });
        assert_eq!(Flood::spread(&map("..."), at("A1"), u32::MAX, ruinous).reached().count(), 2);
    }

    /// Arbitrary tolls that depend on both ends of the step, and forbid some.
    fn uneven(from: Space, to: Space, cost: u32) -> Option<Toll> {
        let noise = (from.at.x * 7 + from.at.y * 13 + to.at.x * 31 + to.at.y * 17) as u32;
        (noise % 11 != 3).then_some(Toll { cost: cost + noise % 5 / 4 * 3, risk: noise % 3 })
    }

    fn step(map: &Map, from: Space, score: Score, direction: Direction) -> Option<Score> {
        let to = map.can_step(from, direction).then(|| from.moved_to(from.at.step(direction)))?;
        score.after(direction, uneven(from, to, map.step_cost(from, direction))?)
    }

    /// Tries every step from every square until nothing improves.
    fn relax(map: &Map, start: Space, budget: u32) -> BTreeMap<Square, Score> {
        let mut best = BTreeMap::from([(start.at, Score::default())]);
        loop {
            let before = best.clone();
            for (&square, &score) in &before {
                for way in Direction::ALL {
                    if let Some(next) = step(map, start.moved_to(square), score, way)
                        && next.cost <= budget
                    {
                        best.entry(square.step(way)).and_modify(|old| *old = next.min(*old)).or_insert(next);
                    }
                }
            }
            if best == before {
                return best;
            }
        }
    }

    #[test]
    fn the_flood_agrees_with_naive_relaxation_and_its_paths_add_up() {
        for (map, mut rng) in random_maps(100) {
            let (start, budget) = (random_space(&map, &mut rng), [1, 3, 6, u32::MAX][rng.random_range(0..4)]);
            let (flood, best) = (Flood::spread(&map, start, budget, uneven), relax(&map, start, budget));
            assert_eq!(flood.reached().count(), best.len());
            for square in flood.reached() {
                let (mut here, mut score) = (start, Score::default());
                for next in flood.path(square).unwrap() {
                    let way = Direction::nearest(here.at.into(), next.into());
                    (here, score) = (here.moved_to(next), step(&map, here, score, way).unwrap());
                }
                assert_eq!((here.at, score), (square, best[&square]));
                assert_eq!((flood.cost(square), flood.risk(square)), (Some(score.cost), Some(score.risk)));
            }
        }
    }
}
