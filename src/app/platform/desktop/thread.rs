//! Long work on a thread.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use bevy::platform::cell::SyncCell;

use crate::app::platform::shared::{Report, ReportOf, Work};

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub struct Thread<W: Work>(SyncCell<Receiver<ReportOf<W>>>);

impl<W: Work> Thread<W> {
    pub fn start(work: W) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let output = work.run(&|progress| sender.send(Report::Progress(progress)).is_ok());
            // It may no longer be wanted.
            let _ = sender.send(Report::Done(output));
        });
        Self(SyncCell::new(receiver))
    }

    pub fn receive(&mut self) -> Option<ReportOf<W>> {
        match self.0.get().try_recv() {
            Ok(report) => Some(report),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Report::Failed),
        }
    }
}
