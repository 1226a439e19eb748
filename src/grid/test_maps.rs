//! Maps and spaces for this module's tests, written inline or generated from a seed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Map, Space, Square, Terrain};

/// A map whose rows are separated by spaces.
pub(super) fn map(rows: &str) -> Map {
    rows.replace(' ', "\n").parse().unwrap()
}

pub(super) fn at(name: &str) -> Space {
    Space::new(name.parse().unwrap(), 1)
}

/// The 2x2 space with that top-left square.
pub(super) fn large(name: &str) -> Space {
    Space::new(name.parse().unwrap(), 2)
}

/// The same small maps on every run, from empty to full of walls, each with its random generator.
pub(super) fn random_maps(count: u64) -> impl Iterator<Item = (Map, Xoshiro256PlusPlus)> {
    (0..count).map(|seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (width, height) = (rng.random_range(4..11), rng.random_range(4..11));
        let walls_in_ten = seed % 5;
        let ground = (0..width * height).map(|_| match rng.random_range(0..10) {
            roll if roll < walls_in_ten => Terrain::Wall,
            9 => Terrain::Difficult,
            _ => Terrain::Floor,
        });
        (Map::new(ground.collect(), width), rng)
    })
}

/// A space that starts on the map, most often of one square. It may lie in walls or over the edge.
pub(super) fn random_space(map: &Map, rng: &mut Xoshiro256PlusPlus) -> Space {
    let at = Square::new(rng.random_range(0..map.width()), rng.random_range(0..map.height()));
    Space::new(at, [1, 1, 1, 1, 2, 3][rng.random_range(0..6)])
}
