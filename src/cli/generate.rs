//! `nearmiss generate`.

use std::io::Write;

use clap::Args;

use super::{Failure, parse_seed};
use crate::content::Scenario;
use crate::model::Id;
use crate::skirmish;
use crate::skirmish::{Foes, HIGHEST_LEVEL, Skirmish};

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss generate --level 3 > my-fight.toml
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
    /// XP budget for the monsters. The default is a standard fight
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
        let foes = if self.monsters.is_empty() {
            Foes::Budget { xp: self.xp.unwrap_or(skirmish::standard_budget(party.len(), self.level)), seed }
        } else {
            Foes::Picked(self.monsters)
        };
        let skirmish =
            Skirmish { party, level: self.level, map: self.map, map_seed: seed, foes, placed: Vec::new() };
        Scenario::from_toml("the skirmish", &skirmish.lay_out("classic")?.text)?.with_rules(&self.rules)?;
        Ok(write!(out, "# Generated from seed {seed}.\n{}", skirmish.lay_out(&self.rules)?.text)?)
    }
}
