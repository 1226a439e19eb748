//! A batch of fights, and the threads that play it while the window goes on.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use crate::{
    fight::Illegal,
    sim::{Batch, Run},
};

pub struct Study {
    pub run: Arc<Run>,
    pub workers: Vec<JoinHandle<Result<(), Illegal>>>,
}

impl Study {
    /// One core is left to the window.
    pub fn begin(batch: Batch) -> Self {
        let (run, cores) =
            (Arc::new(Run::new(batch)), thread::available_parallelism().map_or(1, usize::from));
        let spawn = |run: Arc<Run>| thread::spawn(move || run.work(|| {}));
        Self { workers: (0..(cores - 1).max(1)).map(|_| spawn(run.clone())).collect(), run }
    }

    pub fn is_running(&self) -> bool {
        self.workers.iter().any(|worker| !worker.is_finished())
    }
}

impl Drop for Study {
    fn drop(&mut self) {
        self.run.stop();
    }
}
