//! A search by batches of fights, which runs while the window goes on.

use std::time::Duration;

use bevy_egui::egui::Ui;

use crate::app::platform::{Work, Worker};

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
        Some(self.worker.poll(|()| self.fights += 1)?.unwrap_or_else(|failed| Err(failed.to_string())))
    }

    pub fn show_progress(&self, ui: &mut Ui) {
        ui.label(format!("Searching: {} fights played.", self.fights));
        ui.ctx().request_repaint_after(Duration::from_millis(200));
    }
}
