//! `nearmiss edit`.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, open_window};
use crate::content::Source;
use crate::draft::Draft;
use crate::window_request::StartScreen;

#[derive(Args)]
#[command(after_help = "Examples:\n  nearmiss edit\n  nearmiss edit crossroads")]
pub struct Edit {
    /// A file, or the id of a scenario to start from
    scenario: Option<PathBuf>,
    /// Print each fight that is played from it, as `play --json` does
    #[arg(long)]
    json: bool,
}

impl Edit {
    pub fn run(self, fps: bool) -> Result<(), Failure> {
        let source = self.scenario.as_deref().map(Source::of_scenario).transpose()?;
        let draft = source.as_ref().map(Draft::read).transpose()?;
        open_window(StartScreen::Editor(draft.map(Box::new)), self.json, fps)
    }
}
