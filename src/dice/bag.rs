//! The source of die rolls: scripted faces first, then a seeded generator.

use std::collections::{BTreeMap, VecDeque};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::DiceExpr;

/// What the dice of one roll showed.
pub type Faces = SmallVec<[u16; 4]>;

pub fn face_sum(faces: &[u16]) -> i32 {
    faces.iter().map(|&face| i32::from(face)).sum()
}

/// The dice of one fight. They are kept outside the rules' world, so nothing can look ahead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiceBag {
    generator: Xoshiro256PlusPlus,
    scripted: BTreeMap<u16, VecDeque<u16>>,
}

impl DiceBag {
    pub fn seeded(seed: u64) -> Self {
        Self { generator: Xoshiro256PlusPlus::seed_from_u64(seed), scripted: BTreeMap::new() }
    }

    /// Scripts the next faces for dice with this many sides.
    pub fn script(&mut self, sides: u16, faces: impl IntoIterator<Item = u16>) {
        self.scripted.entry(sides).or_default().extend(faces);
    }

    /// How many scripted faces have not been rolled.
    pub fn unused(&self) -> usize {
        self.scripted.values().map(VecDeque::len).sum()
    }

    pub fn roll(&mut self, dice: &DiceExpr) -> Faces {
        dice.each_die()
            .map(|sides| {
                let scripted = self.scripted.get_mut(&sides).and_then(VecDeque::pop_front);
                scripted.unwrap_or_else(|| self.generator.random_range(1..=sides))
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seeds are shared between players, so an upgrade of `rand` must not change what they roll.
    #[test]
    fn a_seed_always_rolls_the_same_faces() {
        assert_eq!(DiceBag::seeded(1).roll(&"6d20".parse().unwrap()).as_slice(), [17, 15, 3, 15, 4, 12]);
    }

    #[test]
    fn the_seed_takes_over_where_the_script_ends() {
        let mut bag = DiceBag::seeded(1);
        bag.script(20, [3]);
        bag.script(8, [2]);
        let faces = bag.roll(&"2d20".parse().unwrap());
        assert_eq!(faces.as_slice(), [3, DiceBag::seeded(1).roll(&"1d20".parse().unwrap())[0]]);
        assert_eq!(bag.unused(), 1);
    }
}
