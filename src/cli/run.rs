//! `nearmiss run`.

use std::{io, io::Write, path::PathBuf};

use clap::Args;

use super::{AiLevels, Failure, Setup, outputs, warn};
use crate::{
    ai::{Level, TeamAis},
    content::{FileError, Output},
    engine::Tone,
    fight::{Contents, Fight, Replay},
    table::{Game, Table},
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss run crossroads --seed 7
  nearmiss run crossroads --rules line,scatter --json
  nearmiss run crossroads --seed 7 --replay seen.json")]
pub struct Run {
    /// A file, or a built-in scenario's id
    #[arg(required_unless_present = "load")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    ai: AiLevels,
    /// Let the AI finish this saved fight, in place of a scenario
    #[arg(long, value_name = "FILE", conflicts_with = "scenario")]
    load: Option<PathBuf>,
    /// Save the fight where it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Record the fight, for `nearmiss replay`
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Print one JSON object for each event, then the final state
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (mut fight, table, seed) = self.begin()?;
        let files = self.files()?;
        let is_scripted = fight.scenario().script.is_some();
        let mut lineup = TeamAis::new(&self.ai.levels(fight.cast(), Level::Quick)?, seed.unwrap_or(0));
        if is_scripted && !self.ai.chosen.is_empty() {
            warn("warning: `--ai` does nothing here, because the scenario's script gives every order");
        }
        let played = match is_scripted {
            true => fight.follow_script().map_err(Failure::from),
            false => lineup.finish(&mut fight).map_err(Failure::of_ai),
        };
        // The files come first, since a reader that stops early ends the command.
        let kept = played.and_then(|()| Ok(files.write(&mut fight, table)?));
        if files.is_printed() && !self.json {
            return kept;
        }

        if !self.json {
            let origin = seed.map_or("from a save".into(), |seed| format!("seed {seed}"));
            writeln!(out, "{} ({origin})", fight.scenario().name())?;
        }
        print_journal(out, &fight, self.json)?;
        kept?;
        if self.json {
            let mut state = fight.state();
            state["seed"] = seed.into();
            writeln!(out, "{state}")?;
        } else if let Some(prompt) = fight.prompt() {
            writeln!(out, "\nThe script ends here. {prompt}")?;
        }
        Ok(())
    }

    /// The fight, with the table that it was saved with or else its seed.
    fn begin(&self) -> Result<(Fight, Option<Table>, Option<u64>), Failure> {
        if let Some(path) = &self.load {
            let Game { mut fight, table, .. } = self.setup.resume(path)?;
            fight.stops_for_dice = false;
            fight.advance();
            return Ok((fight, Some(table), None));
        }
        let (fight, seed) =
            self.setup.start(&self.setup.scenario(&self.scenario.clone().unwrap_or_default())?);
        Ok((fight, None, Some(seed)))
    }

    fn files(&self) -> Result<Files, FileError> {
        let scenario = self.scenario.as_ref().filter(|path| path.is_file());
        let prepare = |path: &Option<PathBuf>, contents, other: &Option<PathBuf>| {
            path.as_ref()
                .map(|path| outputs::prepare(path, contents, &[scenario, other.as_ref()]))
                .transpose()
        };
        Ok(Files {
            save: prepare(&self.save, Contents::Save, &self.replay)?,
            replay: prepare(&self.replay, Contents::Replay, &self.load)?,
        })
    }
}

struct Files {
    save: Option<Output<Contents>>,
    replay: Option<Output<Contents>>,
}

impl Files {
    /// Whether one of them takes the log's place on standard output.
    fn is_printed(&self) -> bool {
        self.save.iter().chain(&self.replay).any(Output::is_printed)
    }

    fn write(&self, fight: &mut Fight, table: Option<Table>) -> Result<(), FileError> {
        let write_line = |output, json: String| outputs::write(output, (json + "\n").as_bytes());
        self.save.iter().try_for_each(|output| write_line(output, fight.save_with(&table)))?;
        self.replay.iter().try_for_each(|output| write_line(output, Replay::of(fight).to_json()))
    }
}

pub fn print_journal(out: &mut impl Write, fight: &Fight, json: bool) -> io::Result<()> {
    for entry in fight.journal() {
        if json {
            writeln!(out, "{}", entry.to_json(fight.cast()))?;
        } else if let Some(line) = entry.line(fight.cast()) {
            print_line(out, line)?;
        }
    }
    Ok(())
}

pub fn print_line(out: &mut impl Write, (tone, text): (Tone, String)) -> io::Result<()> {
    if tone == Tone::Heading { writeln!(out, "\n{text}") } else { writeln!(out, "  {text}") }
}
