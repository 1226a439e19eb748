//! `nearmiss replay`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::{Failure, open_window, print_journal, record};
use crate::fight::{Envelope, Replay};
use crate::window_request::{GifSource, StartScreen};

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss run crossroads --seed 7 --replay seen.json
  nearmiss replay seen.json
  nearmiss replay seen.json --text")]
pub struct ReplayCommand {
    /// A replay, or a saved fight
    file: PathBuf,
    /// Print its log, without opening a window
    #[arg(long)]
    text: bool,
    /// Print one JSON object for each event, without opening a window
    #[arg(long, conflicts_with = "text")]
    json: bool,
    /// Record it as a GIF, without opening a window
    #[arg(long, value_name = "FILE.gif", conflicts_with_all = ["text", "json"])]
    record: Option<PathBuf>,
}

impl ReplayCommand {
    pub fn run(self, fps: bool, out: &mut impl Write) -> Result<(), Failure> {
        let replay = Replay::unpack(&Envelope::open(&self.file)?)?;
        if let Some(path) = &self.record {
            return record(&GifSource::Replay(Box::new(replay)), path, Some(&self.file));
        } else if cfg!(feature = "gui") && !self.text && !self.json {
            return open_window(StartScreen::Replay(Box::new(replay)), false, fps);
        }
        let fight = replay.into_fight();
        if !self.json {
            writeln!(out, "{}", fight.scenario().name())?;
        }
        Ok(print_journal(out, &fight, self.json)?)
    }
}
