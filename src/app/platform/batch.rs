//! A batch of fights that is played beside the window.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::background::Worker;
use super::host;
use super::shared::Work;
use crate::sim::{Batch, Report, Results, Sample};

/// One worker's share of a batch: every so many fights, after skipping some.
#[derive(Serialize, Deserialize)]
pub struct BatchShare {
    batch: Batch,
    skipped: usize,
    every: usize,
}

impl Work for BatchShare {
    type Progress = (u64, Vec<Sample>);
    /// An error means a bug in the AI.
    type Output = Result<(), String>;

    fn run(self, report: &(dyn Fn(Self::Progress) -> bool + Sync)) -> Self::Output {
        let mut play = self.batch.player();
        for number in self.batch.fights.clone().skip(self.skipped).step_by(self.every) {
            if !report((number, play(number).map_err(|illegal| illegal.to_string())?)) {
                break;
            }
        }
        Ok(())
    }
}

/// Fights are counted in order, so a batch that is stopped equals a shorter one. Dropping it stops it.
pub struct BackgroundBatch {
    pub batch: Batch,
    /// Why it has stopped by itself.
    pub fault: Option<String>,
    results: Results,
    /// Fights that ended before one with a lower number.
    early: BTreeMap<u64, Vec<Sample>>,
    workers: Vec<Worker<BatchShare>>,
}

impl BackgroundBatch {
    /// One core is left to the window.
    pub fn begin(batch: Batch) -> Self {
        Self::shared_out(batch, (host::cores() - 1).max(1))
    }

    fn shared_out(batch: Batch, every: usize) -> Self {
        let start = |skipped| Worker::start(BatchShare { batch: batch.clone(), skipped, every });
        let results = Results::new(&batch.scenario.cast, batch.rule_sets.len());
        Self { workers: (0..every).map(start).collect(), batch, fault: None, results, early: BTreeMap::new() }
    }

    /// Counts the fights that have ended since the last call.
    pub fn update(&mut self) {
        self.workers.retain_mut(|worker| {
            let Some(end) =
                worker.poll_fallible(|(number, samples)| drop(self.early.insert(number, samples)))
            else {
                return true;
            };
            self.fault = end.err().or(self.fault.take());
            false
        });
        let next = |results: &Results| self.batch.fights.start + results.fights();
        while let Some((number, samples)) = self.early.remove_entry(&next(&self.results)) {
            self.results.add(number, &samples);
        }
        if self.fault.is_some() {
            self.stop();
        }
    }

    pub fn stop(&mut self) {
        self.workers.clear();
    }

    pub fn is_running(&self) -> bool {
        !self.workers.is_empty()
    }

    pub fn report(&self) -> Report<'_> {
        Report { batch: &self.batch, results: self.results.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{Level, TeamLevels};
    use crate::content::Scenario;
    use crate::sim::{RuleSet, Run, html};

    #[test]
    fn a_batch_that_is_sent_as_json_and_shared_out_gives_the_report_of_the_command_line() {
        let scenario = Scenario::load("crossroads").unwrap();
        let rule_sets = RuleSet::pair(scenario.rules.clone(), crate::content::preset("as-written").unwrap());
        let levels = TeamLevels::all(&scenario.cast, Level::Quick);
        let batch = Batch { scenario, rule_sets, levels, seed: u64::MAX, fights: 5..15 };
        let sent = serde_json::from_str(&serde_json::to_string(&batch).unwrap()).unwrap();
        let (run, mut shared) = (Run::new(batch), BackgroundBatch::shared_out(sent, 3));
        run.work(|| {}).unwrap();
        while shared.is_running() {
            shared.update();
        }
        assert!(html(&shared.report()) == html(&run.report()));
    }
}
