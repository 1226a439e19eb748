//! Work that goes on beside the window.

use bevy::tasks::AsyncComputeTaskPool;
use bevy::tasks::futures::check_ready;
use rayon::prelude::*;
use thiserror::Error;

use super::host::Thread;
use super::shared::{Report, Work};

/// Short work, on Bevy's task pool. In a browser it runs between two frames. Dropping it discards the result.
pub struct Job<T>(bevy::tasks::Task<T>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(AsyncComputeTaskPool::get().spawn(async move { work() }))
    }

    pub fn take_result(&mut self) -> Option<T> {
        check_ready(&mut self.0)
    }
}

/// Long work, on a thread or a web worker of its own. Dropping it stops the work, at its next report at the latest.
pub struct Worker<W: Work>(Thread<W>);

#[derive(Debug, Error)]
#[error("the work failed unexpectedly; try again")]
pub struct WorkFailed;

impl<W: Work> Worker<W> {
    pub fn start(work: W) -> Self {
        Self(Thread::start(work))
    }

    /// Passes on the progress since the last call. It returns the result once, and should then be dropped.
    pub fn poll(&mut self, mut hear: impl FnMut(W::Progress)) -> Option<Result<W::Output, WorkFailed>> {
        loop {
            match self.0.receive()? {
                Report::Progress(progress) => hear(progress),
                Report::Done(output) => return Some(Ok(output)),
                Report::Failed => return Some(Err(WorkFailed)),
            }
        }
    }
}

impl<T, W: Work<Output = Result<T, String>>> Worker<W> {
    /// The same as `poll`, with a panic as one more error.
    pub fn poll_fallible(&mut self, hear: impl FnMut(W::Progress)) -> Option<W::Output> {
        Some(self.poll(hear)?.unwrap_or_else(|failed| Err(failed.to_string())))
    }
}

pub fn parallel_map<T: Send, U: Send>(items: Vec<T>, map: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    items.into_par_iter().map(map).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use serde::{Deserialize, Serialize};

    use super::*;

    static STOPPED: Barrier = Barrier::new(2);

    #[derive(Serialize, Deserialize)]
    enum Trial {
        Endless,
        Panic,
    }

    impl Work for Trial {
        type Progress = ();
        type Output = ();

        fn run(self, report: &(dyn Fn(()) -> bool + Sync)) {
            assert!(matches!(self, Self::Endless));
            while report(()) {}
            STOPPED.wait();
        }
    }

    #[test]
    fn work_stops_when_it_is_dropped_and_a_panic_is_an_error() {
        drop(Worker::start(Trial::Endless));
        STOPPED.wait();
        let mut worker = Worker::start(Trial::Panic);
        assert!(std::iter::repeat_with(|| worker.poll(drop)).flatten().next().unwrap().is_err());
    }
}
