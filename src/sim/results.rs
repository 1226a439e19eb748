//! The totals of a batch. They take the same memory however many fights are added.

use super::measure::Sample;
use super::{Measure, Sums};
use crate::model::{Cast, average_damage};

#[derive(Clone)]
pub struct Results {
    teams: usize,
    /// The most damage that one line of any power in the cast deals outright, on average.
    highest_damage: i32,
    rule_sets: Vec<Totals>,
}

#[derive(Clone)]
struct Totals {
    /// By measure. The differences are from the first set of rules, fight by fight.
    sums: Vec<Sums>,
    differences: Vec<Sums>,
    /// How many fights ended in each round.
    lengths: Vec<u64>,
    /// How many had each grade, and the lowest number among them.
    scores: Vec<(u64, u64)>,
}

/// A fight worth watching, as the home team sees it.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum NotableFight {
    Typical,
    Best,
    Worst,
}

impl Results {
    pub fn new(cast: &Cast, rule_sets: usize) -> Self {
        let sums = vec![Sums::default(); Measure::all(cast).count()];
        let totals = Totals {
            differences: sums.clone(),
            sums,
            lengths: Vec::new(),
            scores: vec![(0, u64::MAX); Sample::BEST],
        };
        let powers = cast.sheets.iter().flat_map(|sheet| &sheet.powers);
        let lines = powers.flat_map(|power| [&power.hit, &power.miss, &power.effect]);
        let damages = lines.map(average_damage);
        Self {
            teams: cast.teams.len(),
            highest_damage: damages.fold(1, i32::max),
            rule_sets: vec![totals; rule_sets],
        }
    }

    /// Adds one fight, with a sample for each set of rules.
    pub fn add(&mut self, number: u64, samples: &[Sample]) {
        for (totals, sample) in self.rule_sets.iter_mut().zip(samples) {
            for (index, (&count, first)) in sample.counts.iter().zip(&samples[0].counts).enumerate() {
                totals.sums[index] += count.into();
                totals.differences[index] += (count - first).into();
            }
            let rounds = sample.counts[Measure::Rounds.index(self.teams)] as usize;
            totals.lengths.resize(totals.lengths.len().max(rounds + 1), 0);
            totals.lengths[rounds] += 1;
            let (count, first) = &mut totals.scores[sample.score];
            (*count, *first) = (*count + 1, number.min(*first));
        }
    }

    pub fn fights(&self) -> u64 {
        self.sums(0, Measure::Rounds).fights
    }

    pub fn sums(&self, set: usize, measure: Measure) -> Sums {
        self.rule_sets[set].sums[measure.index(self.teams)]
    }

    /// How much one rare event could add to a measure.
    pub fn step(&self, measure: Measure) -> f64 {
        if measure.is_damage() { self.highest_damage.into() } else { 1.0 }
    }

    pub fn differences(&self, set: usize, measure: Measure) -> Sums {
        self.rule_sets[set].differences[measure.index(self.teams)]
    }

    /// How many fights ended in each round, from round 0.
    pub fn lengths(&self, set: usize) -> &[u64] {
        &self.rule_sets[set].lengths
    }

    /// The number of such a fight. The typical one is the median.
    pub fn notable_fight(&self, set: usize, kind: NotableFight) -> Option<u64> {
        let rank = match kind {
            NotableFight::Worst => 0,
            NotableFight::Typical => self.fights() / 2,
            NotableFight::Best => self.fights().checked_sub(1)?,
        };
        let mut below = 0;
        let reaches_it = |score: &&(u64, u64)| {
            below += score.0;
            below > rank
        };
        self.rule_sets[set].scores.iter().find(reaches_it).map(|score| score.1)
    }
}
