//! The map of a skirmish, and where each side starts.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::content::{Scenario, Scenery};
use crate::grid::{Direction, Flood, Map, PathCost, Space, Square, Terrain};
use crate::model::{CreatureId, Damage, MAX_DISTANCE};

const WIDTH: i16 = 17;
const HEIGHT: i16 = 12;
/// The columns at each end that stay clear, so that both sides have room to form up.
const MARGIN: i16 = 3;

pub struct Battlefield {
    pub map: Map,
    pub scenery: Scenery,
    pub hazard: Damage,
    pub hero_start: Square,
    pub monster_start: Square,
}

/// Distances on foot for a creature of this space's size.
pub fn walk_from(map: &Map, start: Space) -> Flood {
    Flood::spread(map, start, 4 * MAX_DISTANCE, |_, _, _| Some(PathCost { cost: 1, risk: 0 }))
}

impl Battlefield {
    /// Heroes start where that scenario's first one does, and monsters where its farthest does.
    pub fn of(scenario: &Scenario) -> Self {
        let cast = &scenario.cast;
        let start = |creature: CreatureId| scenario.starts[creature.index()].at;
        let (ours, theirs): (Vec<_>, Vec<_>) =
            cast.ids().partition(|&creature| cast[creature].team == cast.home_team());
        let hero_start = start(ours[0]);
        let walk = walk_from(&scenario.map, hero_start.into());
        let monster_start =
            theirs.into_iter().map(start).max_by_key(|&square| walk.cost(square)).unwrap_or(hero_start);
        let Scenario { map, scenery, hazard, .. } = scenario;
        Self { map: map.clone(), scenery: *scenery, hazard: hazard.clone(), hero_start, monster_start }
    }

    /// Generates maps until one is fully connected, with a way across for a large creature.
    pub fn generate(rng: &mut impl Rng) -> Self {
        let scenery = *Scenery::ALL.choose(rng).expect("there is scenery");
        loop {
            let (hero_start, monster_start) = (
                Square::new(1, rng.random_range(3..HEIGHT - 3)),
                Square::new(WIDTH - 3, rng.random_range(2..HEIGHT - 3)),
            );
            let map = random_map(rng);
            let open = map.squares().filter(|&square| map.fits(square.into())).count();
            if walk_from(&map, hero_start.into()).reached().count() == open
                && walk_from(&map, Space::new(monster_start, 2)).cost(hero_start).is_some()
            {
                return Self { map, scenery, hazard: 5.into(), hero_start, monster_start };
            }
        }
    }
}

fn random_map(rng: &mut impl Rng) -> Map {
    let mut rows = [[Terrain::Floor; WIDTH as usize]; HEIGHT as usize];
    let mut paint = |x: i16, y: i16, terrain: Terrain| {
        let room = if matches!(terrain, Terrain::Wall | Terrain::Hindering) { MARGIN } else { 0 };
        if (room..WIDTH - room).contains(&x) && (0..HEIGHT).contains(&y) {
            rows[y as usize][x as usize] = terrain;
        }
    };
    let patches = [
        (Terrain::Difficult, 3..6, 5),
        (Terrain::LightlyObscured, 1..3, 9),
        (Terrain::HeavilyObscured, 0..2, 5),
        (Terrain::Hindering, 1..3, 3),
        (Terrain::Wall, 4..8, 3),
    ];
    for (terrain, count, size) in patches {
        for _ in 0..rng.random_range(count) {
            let mut square = Square::new(rng.random_range(2..WIDTH - 2), rng.random_range(0..HEIGHT));
            for _ in 0..size {
                paint(square.x, square.y, terrain);
                square = square.step(Direction::North.turned(2 * rng.random_range(0..4)));
            }
        }
    }
    // Most maps have a wall across the middle, with two gaps that are then worth holding.
    let (road, side_gap) = (rng.random_range(3..HEIGHT - 4), rng.random_range(0..HEIGHT));
    if rng.random_ratio(2, 3) {
        let x = rng.random_range(MARGIN + 3..WIDTH - MARGIN - 3);
        (0..HEIGHT).for_each(|y| paint(x, y, if y == side_gap { Terrain::Difficult } else { Terrain::Wall }));
    }
    let (bend, by) = (rng.random_range(2..WIDTH - 3), rng.random_range(-2..=2_i16));
    for x in 0..WIDTH {
        let (top, bottom) = match x - bend {
            ..0 => (road, road),
            0 | 1 => (road.min(road + by), road.max(road + by)),
            _ => (road + by, road + by),
        };
        (top..=bottom + 1).for_each(|y| paint(x, y, Terrain::Road));
    }
    let text = rows.map(|row| row.map(Terrain::symbol).iter().collect::<String>()).join("\n");
    text.parse().expect("it is a rectangle of terrain")
}
