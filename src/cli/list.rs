//! `nearmiss list`.

use std::io::Write;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::{Failure, campaign, warn};
use crate::content;
use crate::content::{Found, UserContent};
use crate::model::listed;
use crate::rulebook::Switch;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss list
  nearmiss list campaign
  nearmiss list creatures --json")]
pub struct List {
    /// What to list. The default is everything but the campaign
    what: Option<Category>,
    /// Print one JSON object for each item, or one array for the campaign
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum, strum::Display)]
enum Category {
    /// Fights that `play`, `run` and `odds` take by id
    #[strum(to_string = "scenario")]
    Scenarios,
    /// The bestiary, for `is` in a file
    #[strum(to_string = "creature")]
    Creatures,
    /// The house rules
    #[strum(to_string = "rule")]
    Rules,
    /// Sets of house rules that `--rules` takes by name
    #[strum(to_string = "preset")]
    Presets,
    /// The chapters in order of play, with your medals
    Campaign,
}

impl Category {
    fn contents(self, user: &UserContent) -> Vec<(String, String)> {
        match self {
            Self::Scenarios => {
                let built_in = content::scenarios().iter().map(|(id, scenario)| (*id, scenario));
                described(built_in, &user.scenarios, |scenario| scenario.name().into())
            }
            Self::Creatures => {
                let built_in = content::bestiary().iter().map(|sheet| (&*sheet.id, sheet));
                described(built_in, &user.creatures, |sheet| {
                    format!("{}, {} hp. {}", sheet.subtitle(), sheet.max_hp, sheet.about).trim().into()
                })
            }
            Self::Campaign => Vec::new(),
            Self::Rules => Switch::all().map(|switch| (switch.to_string(), switch.summary.into())).collect(),
            Self::Presets => {
                let presets = content::presets();
                described(presets.iter().map(|(id, rules)| (*id, rules)), &user.rules, |rules| {
                    if rules.switches.is_empty() { "no house rules".into() } else { listed(&rules.switches) }
                })
            }
        }
    }
}

fn described<'a, T>(
    built_in: impl Iterator<Item = (&'a str, &'a T)>,
    user: &'a [Found<T>],
    describe: impl Fn(&T) -> String,
) -> Vec<(String, String)> {
    let all = built_in.chain(user.iter().map(|found| (&*found.id, &found.item)));
    all.map(|(id, item)| (id.to_owned(), describe(item))).collect()
}

impl List {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        if let Some(Category::Campaign) = self.what {
            return Ok(campaign::list(self.json, out)?);
        }
        let user = UserContent::load();
        user.errors.iter().for_each(warn);
        for category in self.what.as_ref().map_or(Category::value_variants(), std::slice::from_ref) {
            let kind_id = category.to_string();
            let kind = if self.what.is_none() { format!("{kind_id:10}") } else { String::new() };
            for (id, about) in category.contents(&user) {
                if self.json {
                    writeln!(out, "{}", json!({ "id": id, "kind": kind_id, "about": about }))?;
                } else {
                    writeln!(out, "{id:20} {kind}{about}")?;
                }
            }
        }
        Ok(())
    }
}
