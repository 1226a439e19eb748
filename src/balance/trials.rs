//! Measures the heroes' win rate, with as few fights as each question needs.

use std::ops::Range;

use super::BalanceError;
use crate::ai::TeamLevels;
use crate::content::Scenario;
use crate::sim::{Batch, Measure, RuleSet, Run};

/// A probe plays up to each of these totals in turn, until its win rate is clearly on one side of the target.
const PROBE_FIGHTS: [u64; 6] = [24, 60, 150, 300, 550, 900];
/// How many standard errors from the target is clear.
const CLEAR: f64 = 2.6;
/// The fights that measure the target, and those that check the result. No probe has their numbers.
const BASELINE: Range<u64> = 10_000..11_200;
const CHECK: Range<u64> = 20_000..20_600;

/// The most fights that a probe may play.
#[derive(Clone, Copy)]
pub(super) enum Precision {
    Rough = 150,
    Medium = 300,
    Fine = 900,
}

/// It is called after each fight of a search, and returns whether to go on.
pub type Progress<'a> = dyn Fn() -> bool + Sync + 'a;

pub(super) struct Trials<'a> {
    pub levels: TeamLevels,
    pub seed: u64,
    pub progress: &'a Progress<'a>,
}

impl Trials<'_> {
    pub fn baseline(&self, scenario: &Scenario) -> Result<f64, BalanceError> {
        Ok(self.wins(scenario, BASELINE)? / BASELINE.count() as f64)
    }

    pub fn check(&self, scenario: &Scenario) -> Result<f64, BalanceError> {
        Ok(self.wins(scenario, CHECK)? / CHECK.count() as f64)
    }

    /// A win rate that is only as exact as comparing it with `target` needs.
    pub fn probe(&self, scenario: &Scenario, target: f64, precision: Precision) -> Result<f64, BalanceError> {
        let variance = (target * (1.0 - target)).max(0.04);
        let (mut wins, mut played) = (0.0, 0);
        for total in PROBE_FIGHTS.into_iter().filter(|&total| total <= precision as u64) {
            (wins, played) = (wins + self.wins(scenario, played..total)?, total);
            if (wins / played as f64 - target).abs() > CLEAR * (variance / played as f64).sqrt() {
                break;
            }
        }
        Ok(wins / played as f64)
    }

    fn wins(&self, scenario: &Scenario, fights: Range<u64>) -> Result<f64, BalanceError> {
        let rule_sets = vec![RuleSet::new(scenario.rules.clone())];
        let (levels, seed) = (self.levels.clone(), self.seed);
        let run = Run::new(Batch { scenario: scenario.clone(), rule_sets, levels, seed, fights });
        let tick = || {
            if !(self.progress)() {
                run.stop();
            }
        };
        run.work_in_parallel(tick)?;
        if run.is_stopped() {
            return Err(BalanceError::Stopped);
        }
        Ok(run.report().results.sums(0, Measure::Wins(scenario.cast.home_team())).sum as f64)
    }
}
