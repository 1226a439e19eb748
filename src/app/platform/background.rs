//! Work that runs on other threads while the window goes on.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use bevy::tasks::AsyncComputeTaskPool;
use bevy::tasks::futures::check_ready;
use rayon::prelude::*;

use crate::fight::Illegal;
use crate::sim::{Batch, Run};

/// Short work, on Bevy's task pool. Dropping it discards the result.
pub struct Job<T>(bevy::tasks::Task<T>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(AsyncComputeTaskPool::get().spawn(async move { work() }))
    }

    pub fn take_result(&mut self) -> Option<T> {
        check_ready(&mut self.0)
    }
}

/// Long work, on a thread of its own so that it holds up no [`Job`].
pub struct LongJob<T>(JoinHandle<T>);

impl<T: Send + 'static> LongJob<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(thread::spawn(work))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// `None` if the work panicked.
    pub fn join(self) -> Option<T> {
        self.0.join().ok()
    }
}

pub fn parallel_map<T: Send, U: Send>(items: Vec<T>, map: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    items.into_par_iter().map(map).collect()
}

/// A batch of fights that is being played. Dropping it stops the batch.
pub struct BackgroundBatch {
    pub run: Arc<Run>,
    pub workers: Vec<JoinHandle<Result<(), Illegal>>>,
}

impl BackgroundBatch {
    /// One core is left to the window.
    pub fn begin(batch: Batch) -> Self {
        let run = Arc::new(Run::new(batch));
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let spawn = |run: Arc<Run>| thread::spawn(move || run.work(|| {}));
        Self { workers: (0..(cores - 1).max(1)).map(|_| spawn(run.clone())).collect(), run }
    }

    pub fn is_running(&self) -> bool {
        self.workers.iter().any(|worker| !worker.is_finished())
    }
}

impl Drop for BackgroundBatch {
    fn drop(&mut self) {
        self.run.stop();
    }
}
