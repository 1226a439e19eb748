//! Flags that several commands share.

use std::path::Path;

use clap::Args;

use super::failure::Failure;
use super::print::warn;
use crate::ai::{Level, TeamLevels};
use crate::content::{FileError, Scenario};
use crate::fight::Envelope;
use crate::model::{BadText, Cast, Label};
use crate::table::Game;

/// The flags of every command that starts a fight.
#[derive(Args)]
pub struct FightFlags {
    /// A preset, a comma list of house rules or a rules file. Overrides the scenario's rules
    #[arg(long)]
    pub rules: Option<String>,
    /// Random seed. The same seed gives the same fight
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    pub seed: Option<u64>,
}

impl FightFlags {
    pub fn scenario(&self, path_or_id: &Path) -> Result<Scenario, FileError> {
        let scenario = Scenario::load(path_or_id)?;
        match &self.rules {
            Some(rules) => scenario.with_rules(rules),
            None => Ok(scenario),
        }
    }

    /// A scripted scenario is meant to go the same way every time, so its seed is 0 unless one is given.
    pub fn seed(&self, scenario: &Scenario) -> u64 {
        self.seed.unwrap_or_else(|| if scenario.script.is_some() { 0 } else { rand::random::<u32>().into() })
    }

    /// A saved fight keeps its dice, but may continue under other rules.
    pub fn resume(&self, path: &Path) -> Result<Game, Failure> {
        let mut game = Game::unpack(&Envelope::open(path)?)?;
        if self.seed.is_some() {
            warn("`--seed` does not change the dice of a saved fight");
        }
        if let Some(rules) = self.rules.as_ref().filter(|_| game.fight.outcome().is_none()) {
            let rules = Scenario::clone(game.fight.scenario()).with_rules(rules)?.rules;
            if rules != game.fight.scenario().rules {
                game.fight
                    .change_rules(rules)
                    .map_err(|why| BadText(format!("`--rules` cannot be applied: {why}")))?;
            }
        }
        Ok(game)
    }
}

#[derive(Args)]
pub struct AiLevels {
    /// A team's AI level: random, quick, smart or deep
    #[arg(long = "ai", value_name = "TEAM=LEVEL", value_parser = for_team::<Level>)]
    pub chosen: Vec<(String, Level)>,
}

impl AiLevels {
    pub fn levels(&self, cast: &Cast, default: Level) -> Result<TeamLevels, BadText> {
        let mut levels = TeamLevels::all(cast, default);
        for (team, level) in &self.chosen {
            *levels.of(cast.find_team(team)?) = *level;
        }
        Ok(levels)
    }
}

pub fn parse_seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

/// Reads `TEAM=VALUE`.
pub fn for_team<T: std::str::FromStr<Err = BadText>>(text: &str) -> Result<(String, T), BadText> {
    let (team, value) = text
        .rsplit_once('=')
        .ok_or_else(|| BadText("write the team, `=` and the choice, like `monsters=ai` for `--seat` or `heroes=smart` for `--ai`".into()))?;
    Ok((Label::from(team).to_string(), value.parse()?))
}
