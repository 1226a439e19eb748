//! Many fights of one scenario under one or more sets of rules, on the same engine as the game.

mod batch;
mod estimate;
mod html;
mod measure;
mod report;
mod results;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

pub use batch::{Batch, RuleSet};
pub use estimate::{Estimate, Sums};
pub use html::html;
pub use measure::{Group, Measure, Sample};
pub use report::{Report, Row};
pub use results::{NotableFight, Results};

use crate::fight::Illegal;

/// A batch that is being played, by as many threads as call [`Run::work`].
pub struct Run {
    pub batch: Batch,
    next: AtomicU64,
    is_stopped: AtomicBool,
    results: Mutex<Results>,
}

impl Run {
    pub fn new(batch: Batch) -> Self {
        let results = Mutex::new(Results::new(&batch.scenario.cast, batch.rule_sets.len()));
        Self { next: batch.fights.start.into(), is_stopped: false.into(), results, batch }
    }

    /// Plays fights until none is left, calling `tick` after each. An error means a bug in the AI.
    ///
    /// They are handed out in order and each is finished, so a run that is stopped equals a shorter batch.
    pub fn work(&self, tick: impl Fn()) -> Result<(), Illegal> {
        let mut play = self.batch.player();
        while let Some(number) = self.claim() {
            let samples = play(number).inspect_err(|_| self.stop())?;
            self.results.lock().expect("adding up never panics").add(number, &samples);
            tick();
        }
        Ok(())
    }

    /// [`Self::work`], on every thread of the current rayon pool.
    pub fn work_in_parallel(&self, tick: impl Fn() + Sync) -> Result<(), Illegal> {
        rayon::broadcast(|_| self.work(&tick)).into_iter().collect()
    }

    fn claim(&self) -> Option<u64> {
        let fights = &self.batch.fights;
        let is_open = |next| next < fights.end && (next == fights.start || !self.is_stopped());
        let advance = |next| is_open(next).then_some(next + 1);
        self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok()
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    pub fn report(&self) -> Report<'_> {
        Report { batch: &self.batch, results: self.results.lock().expect("adding up never panics").clone() }
    }
}
