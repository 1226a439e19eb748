//! `nearmiss odds`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::{Failure, FightFlags, print_odds};
use crate::fight::Fight;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss odds crossroads \"ranger: use longbow on pikeman\"
  nearmiss odds crossroads \"ranger: use longbow on pikeman\" --rules classic --json")]
pub struct OddsCommand {
    /// A file, or a built-in scenario's id
    scenario: PathBuf,
    /// Such as "ranger: use longbow on pikeman"
    #[arg(required = true)]
    order: Vec<String>,
    #[command(flatten)]
    setup: FightFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl OddsCommand {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut fight = Fight::new(&self.setup.scenario(&self.scenario)?, self.setup.seed.unwrap_or(0));
        fight.follow_script()?;
        let odds = fight.odds(&self.order.join(" ").parse()?)?;
        if self.json {
            return Ok(writeln!(out, "{}", odds.to_json(fight.cast()))?);
        }
        Ok(print_odds(out, &odds, fight.cast())?)
    }
}
