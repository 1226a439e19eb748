//! `nearmiss list`.

use clap::ValueEnum;
use serde_json::json;

use super::*;
use crate::{
    content,
    model::{Switch, listed},
};

#[derive(Args)]
pub struct List {
    /// Everything, if left out
    what: Option<Shelf>,
    /// Print one JSON object for each item
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shelf {
    /// Fights that `play`, `run` and `odds` take by id
    Scenarios,
    /// The bestiary, for `is` in a file
    Creatures,
    /// The thirteen switches
    Rules,
    /// Mixes of switches that `--rules` takes by name
    Presets,
}

impl Shelf {
    fn item(self) -> &'static str {
        match self {
            Self::Scenarios => "scenario",
            Self::Creatures => "creature",
            Self::Rules => "rule",
            Self::Presets => "preset",
        }
    }

    /// Each id, with a description.
    fn contents(self) -> Vec<(String, String)> {
        match self {
            Self::Scenarios => content::scenarios()
                .iter()
                .map(|(id, scenario)| (id.to_string(), scenario.name().into()))
                .collect(),
            Self::Creatures => (content::bestiary().iter())
                .map(|sheet| {
                    (
                        sheet.id.to_string(),
                        format!("{}, {} hp. {}", sheet.billing(), sheet.max_hp, sheet.about).trim().into(),
                    )
                })
                .collect(),
            Self::Rules => {
                Switch::ALL.iter().map(|switch| (switch.to_string(), switch.summary().into())).collect()
            }
            Self::Presets => (content::presets().into_iter())
                .map(|(id, rules)| {
                    (
                        id.into(),
                        if rules.switches.is_empty() {
                            "no house rules".into()
                        } else {
                            listed(&rules.switches)
                        },
                    )
                })
                .collect(),
        }
    }
}

impl List {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        for shelf in self.what.as_ref().map_or(Shelf::value_variants(), std::slice::from_ref) {
            let kind = if self.what.is_none() { format!("{:10}", shelf.item()) } else { String::new() };
            for (id, about) in shelf.contents() {
                if self.json {
                    writeln!(out, "{}", json!({ "id": id, "kind": shelf.item(), "about": about }))?;
                } else {
                    writeln!(out, "{id:20} {kind}{about}")?;
                }
            }
        }
        Ok(())
    }
}
