//! `nearmiss generate`.

use std::io::Write;

use clap::Args;

use super::balance::with_progress;
use super::{Failure, parse_seed};
use crate::balance::{Difficulty, Fitted, fit};
use crate::content::no_rules;
use crate::model::Id;
use crate::odds::percent;
use crate::skirmish;
use crate::skirmish::{Budget, Foes, HIGHEST_LEVEL, Skirmish, least_xp};

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss generate --level 3 --difficulty hard > my-fight.toml
  nearmiss generate --party fighter,rogue --monsters wolf,wolf --map crossroads")]
pub struct Generate {
    /// Comma-separated hero ids. The default is one of each role
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    party: Vec<Id>,
    /// The heroes' level
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(i32).range(1..=i64::from(HIGHEST_LEVEL)))]
    level: i32,
    /// Use this built-in scenario's map instead of a random one
    #[arg(long, value_name = "ID")]
    map: Option<Id>,
    /// Comma-separated monster ids, instead of random ones
    #[arg(long, value_name = "IDS", value_delimiter = ',', conflicts_with = "xp")]
    monsters: Vec<Id>,
    /// How often the heroes win under these rules: easy (92%), standard (75%), hard (55%) or deadly (30%)
    #[arg(long, value_name = "NAME", default_value_t, conflicts_with_all = ["monsters", "xp"])]
    difficulty: Difficulty,
    /// An XP budget for the monsters, instead of a difficulty
    #[arg(long, value_name = "N")]
    xp: Option<u32>,
    /// A preset, a comma list of house rules or a rules file
    #[arg(long, default_value = "skirmish")]
    rules: String,
    /// Random seed for the map and the monsters
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
}

impl Generate {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let party = if self.party.is_empty() { skirmish::default_party() } else { self.party };
        let is_fitted = self.monsters.is_empty() && self.xp.is_none();
        let foes = match self.monsters.is_empty() {
            true => Foes::Budget(Budget::new(self.xp.unwrap_or_else(least_xp), seed)),
            false => Foes::Picked(self.monsters),
        };
        let mut skirmish =
            Skirmish { party, level: self.level, map: self.map, map_seed: seed, foes, placed: Vec::new() };
        let rules = skirmish.scenario(&no_rules())?.with_rules(&self.rules)?.rules;
        let mut heading = format!("Generated from seed {seed}.");
        if is_fitted {
            let difficulty = self.difficulty;
            let Fitted { budget, win_rate } =
                with_progress(|progress| fit(&skirmish, (&rules, difficulty), seed, progress))?;
            skirmish.foes = Foes::Budget(budget);
            let [stated, measured] = [difficulty.win_rate(), win_rate].map(percent);
            heading += &format!(
                " The difficulty is {difficulty}, a win rate of {stated}. In trials it was {measured}."
            );
        }
        Ok(write!(out, "# {heading}\n{}", skirmish.lay_out(&self.rules)?.text)?)
    }
}
