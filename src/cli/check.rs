//! `nearmiss check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::{Failure, note, warn};
use crate::campaign::Medals;
use crate::content;
use crate::content::{Checked, FileError, Scenario, SizeLimit, Source};
use crate::demo::Demo;
use crate::fight::{Contents, Envelope, Fight, Replay};
use crate::gauntlet::Gauntlet;
use crate::model::{Label, Sheet, counted};
use crate::table::Game;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss generate > my-fight.toml
  nearmiss check my-fight.toml")]
pub struct Check {
    /// Scenario, demo, creature, rules or settings files, saves, replays, gauntlets or medals
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut errors = Vec::new();
        for path in &self.files {
            let (name, mut warnings) = (Label::from(&*path.to_string_lossy()), Vec::new());
            let checked = check(path, &name, &mut warnings);
            match &checked {
                Ok(summary) if self.json => {
                    let result =
                        json!({ "file": name, "ok": true, "summary": summary, "warnings": warnings });
                    writeln!(out, "{result}")?;
                }
                Ok(summary) if warnings.is_empty() => writeln!(out, "{name}: ok, {summary}")?,
                Ok(summary) => {
                    warnings.iter().for_each(warn);
                    writeln!(out, "{name}: ok, {summary}, with {}", counted(warnings.len(), "warning"))?;
                }
                Err(error) if self.json => {
                    writeln!(out, "{}", json!({ "file": name, "ok": false, "error": error.to_string() }))?
                }
                Err(_) => {}
            }
            errors.extend(checked.err());
            out.flush()?;
        }
        let last = errors.pop();
        errors.iter().for_each(|error| note(format_args!("error: {error}")));
        last.map_or(Ok(()), |error| Err(error.into()))
    }
}

/// Returns a summary of a valid file, and adds to `warnings`.
fn check(path: &Path, name: &str, warnings: &mut Vec<String>) -> Result<String, FileError> {
    let of_creatures =
        |sheets: &[Sheet]| content::warnings(sheets, path).into_iter().map(|it| format!("{name}: {it}"));
    let checked = if path.exists() && !path.is_dir() {
        let bytes = SizeLimit::FIGHT.read_bytes(path)?;
        let text = content::decode(name, &bytes)?;
        if text.trim_start().starts_with('{') {
            return check_stored(&Envelope::read(name, &text)?);
        }
        SizeLimit::CONTENT.check_input(path, bytes.len() as u64)?;
        let source = Source::of_file(path, &text);
        if content::DemoFile::is_demo(&source) {
            let demo = Demo::read(&source)?;
            warnings.extend(of_creatures(&demo.shown().scenario.cast.sheets));
            for side in demo.sides.iter().filter(|side| side.unused_dice > 0) {
                let unused = counted(side.unused_dice, "scripted roll");
                warnings.push(format!("{name}: `{}` leaves {unused} unused", side.label));
            }
            return Ok(format!("a demo with {}", counted(demo.sides.len(), "side")));
        }
        content::check(&source)?
    } else {
        Checked::Scenario(Box::new(Scenario::load(path)?))
    };
    Ok(match checked {
        Checked::Settings => "settings".into(),
        Checked::Rules(switches) => format!("{} on", counted(switches, "house rule")),
        Checked::Creatures(sheets) => {
            warnings.extend(of_creatures(&sheets));
            counted(sheets.len(), "creature")
        }
        Checked::Scenario(scenario) => {
            warnings.extend(of_creatures(&scenario.cast.sheets));
            warnings.extend(content::missing_ground(&scenario, path).map(|it| format!("{name}: {it}")));
            // Only a warning: whether a step is legal can depend on dice that the script leaves to the seed.
            if scenario.script.is_some()
                && let Err(error) = Fight::new(&scenario, 0).follow_script()
            {
                warnings.push(error.to_string());
            }
            if scenario.cast.teams.len() == 1 {
                warnings.push(format!("{name}: everyone is on one team; give someone another `team`"));
            }
            let (map, creatures) = (&scenario.map, counted(scenario.starts.len(), "creature"));
            format!("a scenario of {creatures} on {}x{} squares", map.width(), map.height())
        }
    })
}

fn check_stored(stored: &Envelope) -> Result<String, FileError> {
    let fight = match stored.contents {
        Contents::Medals => return Ok(counted(Medals::unpack(Some(stored))?.count(), "medal")),
        Contents::Gauntlet => {
            let gauntlet = Gauntlet::unpack(stored)?;
            return Ok(format!(
                "a gauntlet of seed {}, with {} won",
                gauntlet.seed,
                counted(gauntlet.fights_won(), "fight")
            ));
        }
        Contents::Save => Game::unpack(stored)?.fight,
        Contents::Replay => Replay::unpack(stored)?.into_fight(),
    };
    let events = counted(fight.journal().len(), "event");
    Ok(format!("a {} of {}, with {events}", stored.contents, fight.scenario().name()))
}
