//! A search by batches of fights, which runs while the window goes on.

use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::Ui;

use crate::app::platform::LongJob;
use crate::balance::{BalanceError, Progress};

/// Dropping it stops the search.
pub struct Search<T> {
    job: Option<LongJob<Result<T, BalanceError>>>,
    progress: Arc<Progress>,
}

impl<T: Send + 'static> Search<T> {
    pub fn begin(search: impl FnOnce(&Progress) -> Result<T, BalanceError> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        Self { job: Some(LongJob::spawn(move || search(&shared))), progress }
    }

    pub fn take_result(&mut self) -> Option<Result<T, String>> {
        let result = self.job.take_if(|job| job.is_finished())?.join();
        Some(
            result
                .map_or(Err("the search failed".into()), |result| result.map_err(|error| error.to_string())),
        )
    }

    pub fn show_progress(&self, ui: &mut Ui) {
        ui.label(format!("Searching: {} fights played.", self.progress.fights()));
        ui.ctx().request_repaint_after(Duration::from_millis(200));
    }
}

impl<T> Drop for Search<T> {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;
    use crate::ai::{Level, TeamLevels};
    use crate::balance::{Request, balance};
    use crate::content::Scenario;
    use crate::draft::Draft;

    #[test]
    fn dropping_it_stops_the_fights() {
        let draft = Draft::of(&Scenario::load("crossroads").unwrap()).unwrap();
        let levels = TeamLevels::all(&draft.scenario().cast, Level::Quick);
        let (sender, receiver) = channel();
        drop(Search::begin(move |progress| {
            sender.send(balance(Request { draft, target: None, levels, seed: 0 }, progress)).unwrap();
            Ok(())
        }));
        assert!(matches!(receiver.recv(), Ok(Err(BalanceError::Stopped))));
    }
}
