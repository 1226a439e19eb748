//! The totals of a batch. They take the same memory however many fights are added.

use super::{Measure, Sums, measure::Sample};
use crate::model::{Cast, average_damage};

#[derive(Clone)]
pub struct Results {
    teams: usize,
    /// The most damage that one line of any power in the cast deals outright, on average.
    hardest_blow: i32,
    arms: Vec<ArmResults>,
}

#[derive(Clone)]
struct ArmResults {
    /// By measure. The differences are from the first set of rules, fight by fight.
    sums: Vec<Sums>,
    differences: Vec<Sums>,
    /// How many fights ended in each round.
    lengths: Vec<u64>,
    /// How many had each grade, and the lowest number among them.
    grades: Vec<(u64, u64)>,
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
    pub(super) fn new(cast: &Cast, arms: usize) -> Self {
        let sums = vec![Sums::default(); Measure::all(cast).count()];
        let totals = ArmResults {
            differences: sums.clone(),
            sums,
            lengths: Vec::new(),
            grades: vec![(0, u64::MAX); Sample::BEST],
        };
        let powers = cast.sheets.iter().flat_map(|sheet| &sheet.powers);
        let lines = powers.flat_map(|power| [&power.hit, &power.miss, &power.effect]);
        let blows = lines.map(average_damage);
        Self { teams: cast.teams.len(), hardest_blow: blows.fold(1, i32::max), arms: vec![totals; arms] }
    }

    /// Adds one fight, with a sample for each set of rules.
    pub(super) fn add(&mut self, number: u64, samples: &[Sample]) {
        for (totals, sample) in self.arms.iter_mut().zip(samples) {
            for (place, (&count, first)) in sample.counts.iter().zip(&samples[0].counts).enumerate() {
                totals.sums[place] += count.into();
                totals.differences[place] += (count - first).into();
            }
            let rounds = sample.counts[Measure::Rounds.place(self.teams)] as usize;
            totals.lengths.resize(totals.lengths.len().max(rounds + 1), 0);
            totals.lengths[rounds] += 1;
            let (count, first) = &mut totals.grades[sample.grade];
            (*count, *first) = (*count + 1, number.min(*first));
        }
    }

    pub fn fights(&self) -> u64 {
        self.sums(0, Measure::Rounds).fights
    }

    pub fn sums(&self, arm: usize, measure: Measure) -> Sums {
        self.arms[arm].sums[measure.place(self.teams)]
    }

    /// How much one rare event could add to a measure.
    pub fn step(&self, measure: Measure) -> f64 {
        if measure.is_damage() { self.hardest_blow.into() } else { 1.0 }
    }

    pub fn differences(&self, arm: usize, measure: Measure) -> Sums {
        self.arms[arm].differences[measure.place(self.teams)]
    }

    /// How many fights ended in each round, from round 0.
    pub fn lengths(&self, arm: usize) -> &[u64] {
        &self.arms[arm].lengths
    }

    /// The number of such a fight. The typical one is the median.
    pub fn notable_fight(&self, arm: usize, notable_fight: NotableFight) -> Option<u64> {
        let rank = match notable_fight {
            NotableFight::Worst => 0,
            NotableFight::Typical => self.fights() / 2,
            NotableFight::Best => self.fights().checked_sub(1)?,
        };
        let mut below = 0;
        let reaches_it = |grade: &&(u64, u64)| {
            below += grade.0;
            below > rank
        };
        self.arms[arm].grades.iter().find(reaches_it).map(|grade| grade.1)
    }
}
