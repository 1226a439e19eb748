//! `nearmiss check`.

use std::path::Path;

use serde_json::json;

use super::*;
use crate::{
    content::{self, Checked, Source},
    model::Label,
};

#[derive(Args)]
pub struct Check {
    /// Scenario, creature or rules files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut faults = Vec::new();
        for path in &self.files {
            let (name, checked) = (Label::from(&*path.to_string_lossy()), describe(path));
            match &checked {
                Ok(summary) if self.json => {
                    writeln!(out, "{}", json!({ "file": name, "ok": true, "summary": summary }))?
                }
                Err(error) if self.json => {
                    writeln!(out, "{}", json!({ "file": name, "ok": false, "error": error.to_string() }))?
                }
                Ok(summary) => writeln!(out, "{name}: ok, {summary}")?,
                Err(_) => {}
            }
            faults.extend(checked.err());
        }
        out.flush()?;
        let last = faults.pop();
        faults.iter().for_each(|fault| warn(format_args!("error: {fault}")));
        last.map_or(Ok(()), |fault| Err(fault.into()))
    }
}

fn describe(path: &Path) -> Result<String, FileError> {
    let count = |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let checked = match Source::open(path) {
        Ok(source) => content::check(&source)?,
        Err(unreadable) => Checked::Scenario(Box::new(Scenario::load(path).map_err(|_| unreadable)?)),
    };
    Ok(match checked {
        Checked::Creatures(creatures) => count(creatures, "creature"),
        Checked::Rules(switches) => format!("{} on", count(switches, "house rule")),
        Checked::Scenario(scenario) => {
            // Whether a step is legal can hang on dice that the script leaves to the seed.
            if let Err(stumble) = Fight::new(&scenario, 0).follow_script() {
                warn(format_args!("warning: {stumble}"));
            }
            if scenario.cast.teams.len() == 1 {
                warn(format_args!(
                    "warning: {}: everyone is on one team, so the fight is over at once",
                    Label::from(&*path.to_string_lossy())
                ));
            }
            let (map, creatures) = (&scenario.map, count(scenario.starts.len(), "creature"));
            format!("a scenario of {creatures} on {}x{} squares", map.width(), map.height())
        }
    })
}
