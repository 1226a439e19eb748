//! `nearmiss check`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use clap::Args;
use serde_json::json;

use super::{Failure, warn};
use crate::{
    content::{self, Checked, FileError, Scenario, SizeLimit, Source},
    demo::Demo,
    fight::{Contents, Envelope, Fight, Replay},
    model::{Label, counted},
    table::Game,
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss generate > my-fight.toml
  nearmiss check my-fight.toml")]
pub struct Check {
    /// Scenario, demo, creature, rules or settings files, saves or replays
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
}

/// What there is to say of a sound file.
struct Verdict {
    summary: String,
    warnings: Vec<String>,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut faults = Vec::new();
        for path in &self.files {
            let name = Label::from(&*path.to_string_lossy());
            match judge(path, &name) {
                Ok(Verdict { summary, warnings }) if self.json => {
                    let verdict =
                        json!({ "file": name, "ok": true, "summary": summary, "warnings": warnings });
                    writeln!(out, "{verdict}")?;
                }
                Ok(Verdict { summary, warnings }) => {
                    warnings.iter().for_each(|warning| warn(format_args!("warning: {warning}")));
                    let but = (!warnings.is_empty())
                        .then(|| format!(", with {}", counted(warnings.len(), "warning")));
                    writeln!(out, "{name}: ok, {summary}{}", but.unwrap_or_default())?;
                }
                Err(error) => {
                    if self.json {
                        writeln!(
                            out,
                            "{}",
                            json!({ "file": name, "ok": false, "error": error.to_string() })
                        )?;
                    }
                    faults.push(error);
                }
            }
            out.flush()?;
        }
        let last = faults.pop();
        faults.iter().for_each(|fault| warn(format_args!("error: {fault}")));
        last.map_or(Ok(()), |fault| Err(fault.into()))
    }
}

fn judge(path: &Path, name: &str) -> Result<Verdict, FileError> {
    let checked = if path.exists() && !path.is_dir() {
        let bytes = SizeLimit::FIGHT.read_bytes(path)?;
        let text = content::decode(name, &bytes)?;
        if text.trim_start().starts_with('{') {
            return judge_stored(&Envelope::read(name, &text)?);
        }
        SizeLimit::CONTENT.check_input(path, bytes.len() as u64)?;
        let source = Source::of_file(path, &text);
        if content::DemoFile::is_one(&source) {
            return judge_demo(&Demo::read(&source)?, path, name);
        }
        content::check(&source)?
    } else {
        Checked::Scenario(Box::new(Scenario::load(path)?))
    };
    let warnings = |sheets| {
        content::warnings(sheets, path).into_iter().map(|doubt| format!("{name}: {doubt}")).collect()
    };
    Ok(match &checked {
        Checked::Creatures(sheets) => {
            Verdict { summary: counted(sheets.len(), "creature"), warnings: warnings(sheets) }
        }
        Checked::Settings => Verdict { summary: "settings".into(), warnings: Vec::new() },
        Checked::Rules(switches) => {
            Verdict { summary: format!("{} on", counted(*switches, "house rule")), warnings: Vec::new() }
        }
        Checked::Scenario(scenario) => {
            let mut warnings: Vec<String> = warnings(&scenario.cast.sheets);
            // Whether a step is legal can hang on dice that the script leaves to the seed.
            if scenario.script.is_some() {
                warnings
                    .extend(Fight::new(scenario, 0).follow_script().err().map(|stumble| stumble.to_string()));
            }
            if scenario.cast.teams.len() == 1 {
                warnings.push(format!(
                    "{name}: everyone is on one team, so the fight is over at once; give someone another `team`"
                ));
            }
            let (map, creatures) = (&scenario.map, counted(scenario.starts.len(), "creature"));
            let summary = format!("a scenario of {creatures} on {}x{} squares", map.width(), map.height());
            Verdict { summary, warnings }
        }
    })
}

fn judge_stored(stored: &Envelope) -> Result<Verdict, FileError> {
    let fight = match stored.contents {
        Contents::Save => Game::unpack(stored)?.fight,
        Contents::Replay => Replay::unpack(stored)?.into_fight(),
    };
    let events = counted(fight.journal().len(), "event");
    let summary = format!("a {} of {}, with {events}", stored.contents, fight.scenario().name());
    Ok(Verdict { summary, warnings: Vec::new() })
}

fn judge_demo(demo: &Demo, path: &Path, name: &str) -> Result<Verdict, FileError> {
    let wasteful = demo.sides.iter().filter(|side| side.unused_dice > 0);
    let unused = wasteful.map(|side| {
        format!("{name}: `{}` leaves {} unrolled", side.label, counted(side.unused_dice, "scripted face"))
    });
    let warnings = content::warnings(&demo.shown().scenario.cast.sheets, path)
        .into_iter()
        .map(|doubt| format!("{name}: {doubt}"));
    Ok(Verdict {
        summary: format!("a demo with {}", counted(demo.sides.len(), "side")),
        warnings: warnings.chain(unused).collect(),
    })
}
