//! `nearmiss demo`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{Failure, open_window, record, warn};
use crate::content::UserContent;
use crate::demo::{Demo, Side};
use crate::model::Id;
use crate::window_request::{GifSource, StartScreen};

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss demo --list
  nearmiss demo sweep --text
  nearmiss demo sweep --record sweep.gif")]
pub struct DemoCommand {
    /// A demo's name or file. Without one, the gallery opens
    name: Option<PathBuf>,
    /// Print the name of each demo, built in or in your own folder
    #[arg(long, conflicts_with_all = ["name", "record"])]
    list: bool,
    /// Record it as a GIF, without opening a window
    #[arg(long, value_name = "FILE.gif", requires = "name", conflicts_with_all = ["text", "json"])]
    record: Option<PathBuf>,
    /// Print each side's log and captions, without opening a window
    #[arg(long)]
    text: bool,
    /// Print one JSON object for each demo listed, or for each side
    #[arg(long, conflicts_with = "text")]
    json: bool,
}

impl DemoCommand {
    pub fn run(self, fps: bool, out: &mut impl Write) -> Result<(), Failure> {
        let is_printed = self.list || self.text || self.json || !cfg!(feature = "gui");
        match (self.name.as_ref().map(Demo::load).transpose()?, &self.record) {
            (Some(demo), Some(path)) => record(&GifSource::Demo(demo), path, self.name.as_ref()),
            (demo, _) if !is_printed => open_window(StartScreen::Gallery(demo), false, fps),
            (Some(demo), _) if self.json => {
                Ok(demo.sides.iter().try_for_each(|side| print_json(out, side))?)
            }
            (Some(demo), _) => {
                writeln!(out, "{}\n{}", demo.name(), demo.shown().scenario.briefing)?;
                Ok(demo.sides.iter().try_for_each(|side| print_side(out, side))?)
            }
            (None, _) => Ok(all_demos().into_iter().try_for_each(|(id, demo)| match self.json {
                true => writeln!(out, "{}", json!({ "id": id, "name": demo.name(), "rule": demo.rule })),
                false => writeln!(out, "{id}"),
            })?),
        }
    }
}

/// The built-in demos, then the user's valid ones.
fn all_demos() -> Vec<(Id, Demo)> {
    let mut all: Vec<_> = Demo::all().into_iter().map(|(id, demo)| (id.into(), demo)).collect();
    let UserContent { demos, mut errors, .. } = UserContent::load();
    for found in demos {
        match Demo::read(&found.item) {
            Ok(demo) => all.push((found.id, demo)),
            Err(error) => errors.push(error),
        }
    }
    errors.iter().for_each(warn);
    all
}

fn print_side(out: &mut impl Write, side: &Side) -> io::Result<()> {
    writeln!(out, "\n{}", side.label)?;
    for (entry, place) in side.journal.iter().zip(1..) {
        entry.tell(&side.scenario.cast).into_iter().try_for_each(|line| writeln!(out, "    {line}"))?;
        let mut captions = side.pauses.iter().filter(|pause| pause.place == place && !pause.text.is_empty());
        captions.try_for_each(|pause| writeln!(out, "  > {}", pause.text))?;
    }
    Ok(())
}

fn print_json(out: &mut impl Write, side: &Side) -> io::Result<()> {
    let events: Vec<_> = side.journal.iter().map(|entry| entry.to_json(&side.scenario.cast)).collect();
    let captions = side.pauses.iter().filter(|pause| !pause.text.is_empty());
    let captions: Vec<_> =
        captions.map(|pause| json!({ "after": pause.place, "text": pause.text })).collect();
    let whole = json!({ "label": side.label, "events": events, "captions": captions, "unused_dice": side.unused_dice });
    writeln!(out, "{whole}")
}
