//! `nearmiss run`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::{AiLevels, Failure, FightFlags, outputs, print_journal, print_title, warn};
use crate::ai::{Level, TeamAis};
use crate::content::Output;
use crate::fight::{Contents, Fight, Replay};
use crate::table::{Game, Table};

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
    setup: FightFlags,
    #[command(flatten)]
    ai: AiLevels,
    /// Let the AI finish a saved fight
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
        let scenario = self.scenario.as_ref().filter(|path| path.is_file());
        let prepare = |path: &Option<PathBuf>, contents, other: &Option<PathBuf>| {
            let others = [scenario, other.as_ref()];
            path.as_ref().map(|path| outputs::prepare(path, contents, &others)).transpose()
        };
        let save = prepare(&self.save, Contents::Save, &self.replay)?;
        let replay = prepare(&self.replay, Contents::Replay, &self.load)?;
        let is_scripted = fight.scenario().script.is_some();
        let mut ais = TeamAis::new(&self.ai.levels(fight.cast(), Level::Quick)?, seed.unwrap_or(0));
        if is_scripted && !self.ai.chosen.is_empty() {
            warn("`--ai` does nothing here, because the scenario's script gives every order");
        }
        let played = match is_scripted {
            true => fight.follow_script().map_err(Failure::from),
            false => ais.finish(&mut fight).map_err(Failure::of_ai),
        };
        // Write the files first, since a closed pipe ends the command.
        let saved = played.and_then(|()| {
            let write = |output, json: String| outputs::write(output, (json + "\n").as_bytes());
            save.iter().try_for_each(|output| write(output, fight.save_with(&table)))?;
            Ok(replay.iter().try_for_each(|output| write(output, Replay::of(&fight).to_json()))?)
        });
        if save.iter().chain(&replay).any(Output::is_printed) && !self.json {
            return saved;
        }

        if !self.json {
            print_title(out, &fight, seed)?;
        }
        print_journal(out, &fight, self.json)?;
        saved?;
        if self.json {
            let mut state = fight.state();
            state["seed"] = seed.into();
            writeln!(out, "{state}")?;
        } else if let Some(prompt) = fight.prompt() {
            writeln!(out, "\nThe script ends here. {prompt}")?;
        }
        Ok(())
    }

    /// The fight, with its table if it is from a save, or else its seed.
    fn begin(&self) -> Result<(Fight, Option<Table>, Option<u64>), Failure> {
        if let Some(path) = &self.load {
            let Game { mut fight, table, .. } = self.setup.resume(path)?;
            fight.stops_for_dice = false;
            fight.advance();
            return Ok((fight, Some(table), None));
        }
        let scenario = self.setup.scenario(&self.scenario.clone().unwrap_or_default())?;
        let seed = self.setup.seed(&scenario);
        Ok((Fight::new(&scenario, seed), None, Some(seed)))
    }
}
