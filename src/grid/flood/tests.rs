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
fn enormous_tolls_do_not_overflow() {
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
            assert_eq!((flood.cost(square), flood.risk(square)), (Some(score.cost()), Some(score.risk())));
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
