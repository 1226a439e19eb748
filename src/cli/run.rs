//! `nearmiss run`.

use super::*;
use crate::{engine::Tone, table::Table};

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
        let scenario_file = self.scenario.as_ref().filter(|path| path.is_file());
        self.save.iter().try_for_each(|path| check_distinct(path, &[scenario_file, self.replay.as_ref()]))?;
        self.replay.iter().try_for_each(|path| check_distinct(path, &[scenario_file, self.load.as_ref()]))?;
        let (mut fight, table, seed) = self.begin()?;
        let is_scripted = fight.scenario().script.is_some();
        let mut lineup = Lineup::new(&self.ai.levels(fight.cast(), Level::Quick)?, seed.unwrap_or(0));
        if is_scripted && !self.ai.chosen.is_empty() {
            warn("warning: `--ai` does nothing here, because the scenario's script gives every order");
        }
        let played = match is_scripted {
            true => fight.follow_script().map_err(Failure::from),
            false => lineup.finish(&mut fight).map_err(Failure::of_ai),
        };
        // The files come first, since a reader that stops early ends the command.
        let kept = played.and_then(|()| Ok(self.keep(&mut fight, table)?));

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

    fn keep(&self, fight: &mut Fight, table: Option<Table>) -> Result<(), FileError> {
        self.save.iter().try_for_each(|path| Envelope::write(path, &fight.save_with(&table)))?;
        self.replay.iter().try_for_each(|path| Envelope::write(path, &Replay::of(fight).to_json()))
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
