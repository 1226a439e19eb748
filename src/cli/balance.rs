//! `nearmiss balance`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::print::warn;
use super::{AiLevels, Failure, FightFlags, outputs};
use crate::ai::Level;
use crate::balance::{BalanceError, Balanced, Difficulty, Progress, Request, balance};
use crate::content::{Export, FileError};
use crate::draft::Draft;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss balance goat-track --rules line,sweep --win 70 --out harder.toml")]
pub struct Balance {
    /// A file, or a built-in scenario's id
    scenario: PathBuf,
    /// Where to write the balanced scenario
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How often the heroes should win, or a difficulty such as `hard`. The default is as often as they do under `classic`
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true, value_parser = parse_percent)]
    win: Option<f64>,
    #[command(flatten)]
    setup: FightFlags,
    #[command(flatten)]
    ai: AiLevels,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_percent(text: &str) -> Result<f64, String> {
    match text.trim().trim_end_matches('%').trim().parse::<f64>() {
        Ok(percent) if (1.0..=100.0).contains(&percent) => Ok(percent / 100.0),
        _ => text.parse().map(Difficulty::win_rate).map_err(|_| {
            "write a percentage from 1 to 100, such as 70, or easy, standard, hard or deadly".into()
        }),
    }
}

impl Balance {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let scenario = self.setup.scenario(&self.scenario)?;
        let rules_file = self.setup.rules.as_ref().map(PathBuf::from);
        let output =
            outputs::prepare(&self.out, Export::Balanced, &[Some(&self.scenario), rules_file.as_ref()])?;
        let draft = Draft::of(&scenario)?;
        if output.is_file() && !draft.is_same_in(self.out.parent()) {
            let why = "the scenario uses files beside it, which would not be found there; choose the scenario's folder";
            return Err(FileError::of(&self.out, why).into());
        }
        let (levels, seed) = (self.ai.levels(&scenario.cast, Level::Quick)?, self.setup.seed.unwrap_or(0));
        let balanced =
            with_progress(|progress| balance(Request { draft, target: self.win, levels, seed }, progress))?;
        outputs::write(&output, &Export::Balanced.with_checksum(balanced.draft.text().as_bytes()))?;

        let Balanced { before, target, after, changes, .. } = &balanced;
        let cast = &balanced.draft.scenario().cast;
        balanced.shortfall().into_iter().for_each(warn);
        if !changes.is_empty() && scenario.script.is_some() {
            warn("the script was written for the old monsters, and may no longer play the same way");
        }
        if output.is_printed() {
            Ok(())
        } else if self.json {
            let mut object =
                json!({ "before": before, "target": target, "after": after, "changes": changes });
            object["partly_played"] = cast.partly_played().map(|sheet| sheet.id.to_string()).collect();
            Ok(writeln!(out, "{object}")?)
        } else {
            writeln!(out, "{}", balanced.summary())?;
            changes.iter().try_for_each(|change| writeln!(out, "  {change}"))?;
            Ok(cast.unplayed_warning().into_iter().try_for_each(|warning| writeln!(out, "{warning}"))?)
        }
    }
}

/// Shows a count of the fights that a search has played.
pub(super) fn with_progress<T>(
    search: impl FnOnce(&Progress) -> Result<T, BalanceError>,
) -> Result<T, Failure> {
    let style = ProgressStyle::with_template("{spinner} {pos} fights played").expect("it is a template");
    let spinner = ProgressBar::new_spinner().with_style(style);
    let result = search(&|| {
        spinner.inc(1);
        true
    });
    spinner.finish_and_clear();
    result.map_err(|error| match error {
        BalanceError::File(error) => error.into(),
        BalanceError::Skirmish(error) => error.into(),
        BalanceError::Ai(illegal) => Failure::of_ai(illegal),
        BalanceError::Stopped => Failure::Other(error.to_string()),
    })
}
