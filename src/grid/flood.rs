//! Pathfinding: every square that a creature can reach, and the best path to each.

use super::{Direction, Map, Patch, Space, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PathCost {
    /// The movement spent. No step is free, so 0 counts as 1.
    pub cost: u32,
    /// Danger, in any unit. It only breaks ties between paths of equal cost.
    pub risk: u32,
}

/// How a flood continues from a square that it has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Onward {
    /// Continue to the square's neighbors.
    Spread,
    /// Do not continue from this square.
    Skip,
    /// End the search.
    Stop,
}

impl Onward {
    /// Steers a flood towards one square. It finds the same path as a full flood, because it skips only squares that
    /// are too far from the goal to be on any path within the budget.
    #[inline]
    pub fn towards(goal: Square, budget: u32) -> impl Fn(Square, PathCost) -> Onward {
        move |square, so_far| match square.distance(goal) {
            0 => Onward::Stop,
            steps if steps > budget - so_far.cost => Onward::Skip,
            _ => Onward::Spread,
        }
    }
}

/// A path's totals, packed into one number so that the smaller is the better path. From the top: 32 bits of cost, 16 of
/// risk, and 16 that count diagonals, without which a walk across a room would zigzag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score(u64);

impl Score {
    const UNREACHED: Self = Self(u64::MAX);

    #[inline]
    fn cost(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    fn risk(self) -> u32 {
        (self.0 >> 16) as u32 & 0xffff
    }

    /// The totals after the cheapest and safest possible step. The cost must not overflow.
    #[inline]
    fn at_best(self, direction: Direction) -> Score {
        Score(self.0 + (1 << 32) + u64::from(direction.is_diagonal()))
    }

    /// The totals one step later. `None` if the cost overflows.
    #[inline]
    fn after(self, direction: Direction, step_cost: PathCost) -> Option<Score> {
        let cost = self.cost().checked_add(step_cost.cost.max(1))?;
        let risk = self.risk().saturating_add(step_cost.risk).min(0xffff);
        let diagonals = (self.0 & 0xffff) + u64::from(direction.is_diagonal());
        Some(Score(u64::from(cost) << 32 | u64::from(risk) << 16 | diagonals))
    }
}

/// The best way found to a square.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    score: Score,
    /// `None` at the start.
    last_step: Option<Direction>,
}

/// The best paths from one space to all others within a budget. Squares here are the mover's top-left square.
#[derive(Clone, Debug)]
pub struct Flood {
    arrivals: Patch<Arrival>,
    reached: Vec<Square>,
}

impl Flood {
    /// Finds the cheapest paths from `start`. Ties go to the safest, then to the straightest.
    ///
    /// `enter` gets the spaces before and after a step that the walls allow, and the terrain's
    /// [`step_cost`](Map::step_cost). It returns the step's cost, or `None` to forbid it. It is not called for steps
    /// that cannot improve a path.
    pub fn spread(
        map: &Map,
        start: Space,
        budget: u32,
        enter: impl FnMut(Space, Space, u32) -> Option<PathCost>,
    ) -> Flood {
        Self::steered(map, start, budget, enter, |_, _| Onward::Spread)
    }

    /// Like [`spread`](Self::spread), but `steer` is called with each square reached and its path's totals, and decides
    /// how to continue. Only the squares passed to `steer` are guaranteed to have their best paths.
    pub fn steered(
        map: &Map,
        start: Space,
        budget: u32,
        mut enter: impl FnMut(Space, Space, u32) -> Option<PathCost>,
        mut steer: impl FnMut(Square, PathCost) -> Onward,
    ) -> Flood {
        let blank = Arrival { score: Score::UNREACHED, last_step: None };
        let mut arrivals = Patch::around(map, start.at, budget, blank);
        let (origin, width) = (arrivals.index(start.at), arrivals.width as isize);
        let stride = |(dx, dy): (i16, i16)| isize::from(dy) * width + isize::from(dx);
        let strides = Direction::ALL.map(|direction| stride(direction.offset()));
        let cells = arrivals.cells.as_mut_slice();
        cells[origin].score = Score::default();
        let index = |square: Square| {
            origin.wrapping_add_signed(stride((square.x - start.at.x, square.y - start.at.y)))
        };

        // Every step costs at least 1, so a square cannot improve another of the same cost, and `reached` serves as the
        // queue. Squares reached by a more expensive step wait in `later`.
        let (mut reached, mut later) = (Vec::with_capacity(cells.len()), Vec::<(u32, Square)>::new());
        reached.push(start.at);
        let (mut done, mut cost) = (0, 0_u32);
        'flood: loop {
            let (level, next) = (done..reached.len(), cost.saturating_add(1));
            later.retain(|&(due, square)| {
                reached.extend((due == next && cells[index(square)].score.cost() == due).then_some(square));
                due > next
            });
            done = level.end;
            for place in level {
                let (from, at) = (start.moved_to(reached[place]), index(reached[place]));
                let here = cells[at].score;
                let mut exits = match steer(from.at, PathCost { cost, risk: here.risk() }) {
                    Onward::Spread if cost < budget => map.exits(from),
                    Onward::Spread | Onward::Skip => continue,
                    Onward::Stop => {
                        reached.truncate(place + 1);
                        break 'flood;
                    }
                };
                while exits != 0 {
                    let way = exits.trailing_zeros() as usize % 8;
                    exits &= exits - 1;
                    let (direction, known) =
                        (Direction::ALL[way], &mut cells[at.wrapping_add_signed(strides[way])]);
                    if here.at_best(direction) < known.score
                        && let to = from.moved_to(from.at.step(direction))
                        && let Some(step_cost) = enter(from, to, map.step_cost(from, direction))
                        && let Some(score) = here.after(direction, step_cost)
                        && score.cost() <= budget
                        && score < known.score
                    {
                        let is_cheaper = known.last_step.is_none() || score.cost() < known.score.cost();
                        *known = Arrival { score, last_step: Some(direction) };
                        match is_cheaper {
                            true if score.cost() == next => reached.push(to.at),
                            true => later.push((score.cost(), to.at)),
                            false => {}
                        }
                    }
                }
            }
            cost = match later.iter().map(|waiting| waiting.0).min() {
                _ if done < reached.len() => next,
                Some(due) => due - 1,
                None => break,
            };
        }
        Flood { arrivals, reached }
    }

    /// The movement needed to reach a square, if it is within the budget.
    #[inline]
    pub fn cost(&self, square: Square) -> Option<u32> {
        self.arrival(square).map(|arrival| arrival.score.cost())
    }

    /// The total risk of the path to a square.
    #[inline]
    pub fn risk(&self, square: Square) -> Option<u32> {
        self.arrival(square).map(|arrival| arrival.score.risk())
    }

    /// The squares stepped into on the way there, in order. The path to the start is empty.
    pub fn path(&self, mut square: Square) -> Option<Vec<Square>> {
        let mut path = Vec::with_capacity(8);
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

    #[inline]
    fn arrival(&self, square: Square) -> Option<Arrival> {
        self.arrivals.get(square).filter(|arrival| arrival.score != Score::UNREACHED)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::RngExt;

    use super::*;
    use crate::grid::test_maps::{at, map, random_maps, random_space};

    fn walk(_: Space, _: Space, cost: u32) -> Option<PathCost> {
        Some(PathCost { cost, risk: 0 })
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
        let wary = |_, to, cost| Some(PathCost { cost, risk: u32::from(to == at("B2")) });
        assert_eq!(route(&Flood::spread(&map, at("A2"), 6, wary), "C2"), "B1 C2");
    }

    #[test]
    fn enormous_costs_do_not_overflow() {
        let ruinous = |_, _, _| Some(PathCost { cost: u32::MAX, risk: u32::MAX });
        assert_eq!(Flood::spread(&map("..."), at("A1"), u32::MAX, ruinous).reached().count(), 2);
    }

    /// Arbitrary costs that depend on both ends of the step. Some steps are forbidden.
    fn uneven(from: Space, to: Space, cost: u32) -> Option<PathCost> {
        let noise = (from.at.x * 7 + from.at.y * 13 + to.at.x * 31 + to.at.y * 17) as u32;
        (noise % 11 != 3).then_some(PathCost { cost: cost + noise % 5 / 4 * 3, risk: noise % 3 })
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
                        && next.cost() <= budget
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
                assert_eq!(
                    (flood.cost(square), flood.risk(square)),
                    (Some(score.cost()), Some(score.risk()))
                );
            }
        }
    }

    #[test]
    fn steering_for_a_square_finds_the_same_path() {
        for (map, mut rng) in random_maps(40) {
            let (start, budget) = (random_space(&map, &mut rng), rng.random_range(1..12));
            let whole = Flood::spread(&map, start, budget, uneven);
            for goal in map.squares() {
                let steered = Flood::steered(&map, start, budget, uneven, Onward::towards(goal, budget));
                assert_eq!(steered.path(goal), whole.path(goal));
            }
        }
    }
}
