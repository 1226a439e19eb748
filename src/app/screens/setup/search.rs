//! A search by batches of fights, which runs while the window goes on.

use bevy_egui::egui::Ui;

use crate::app::platform::{Work, Worker, wake_soon};

/// Its work reports each fight that it plays. Dropping it stops the search.
pub struct Search<W: Work> {
    worker: Worker<W>,
    fights: u64,
}

impl<T, W: Work<Progress = (), Output = Result<T, String>>> Search<W> {
    pub fn begin(work: W) -> Self {
        Self { worker: Worker::start(work), fights: 0 }
    }

    pub fn take_result(&mut self) -> Option<Result<T, String>> {
        self.worker.poll_fallible(|()| self.fights += 1)
    }

    pub fn show_progress(&self, ui: &mut Ui) {
        ui.label(format!("Searching: {} fights played.", self.fights));
        wake_soon(ui.ctx());
    }
}
