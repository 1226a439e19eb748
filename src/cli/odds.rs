//! `nearmiss odds`.

use std::{io, io::Write, path::PathBuf};

use clap::{Args, Parser};

use super::{Failure, Setup};
use crate::{
    engine::Omen,
    model::Cast,
    odds::{Odds, percent},
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss odds crossroads \"ranger: use longbow on pikeman\"
  nearmiss odds crossroads \"ranger: use longbow on pikeman\" --rules classic --json")]
pub struct Ask {
    /// A file, or a built-in scenario's id
    scenario: PathBuf,
    /// Such as "ranger: use longbow on pikeman"
    #[arg(required = true)]
    order: Vec<String>,
    #[command(flatten)]
    setup: Setup,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Ask {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let setup = Setup { seed: self.setup.seed.or(Some(0)), ..self.setup };
        let (mut fight, _) = setup.start(&setup.scenario(&self.scenario)?);
        fight.follow_script()?;
        let odds = fight.odds(&self.order.join(" ").parse()?)?;
        if self.json {
            writeln!(out, "{}", odds.to_json(fight.cast()))
        } else {
            print_odds(out, &odds, fight.cast())
        }?;
        Ok(())
    }
}

pub fn print_odds(out: &mut impl Write, odds: &Odds, cast: &Cast) -> io::Result<()> {
    if odds.affected().next().is_none() && odds.forecasts.is_empty() {
        return writeln!(out, "It can hit and hurt nobody.");
    }
    let width = odds.affected().map(|(creature, _)| cast[creature].id.chars().count()).fold(8, usize::max);
    writeln!(out, "{:width$}  {:>6}  {:>6}  {:>6}  {:>6}", "creature", "hit", "crit", "felled", "damage")?;
    for (creature, risk) in odds.affected() {
        let [hit, crit, felled] = [risk.hit, risk.crit, risk.felled].map(percent);
        writeln!(
            out,
            "{:width$}  {hit:>6}  {crit:>6}  {felled:>6}  {:>6.2}",
            cast[creature].id, risk.damage
        )?;
    }
    for forecast in &odds.forecasts {
        let Omen { text, endangers } = &forecast.omen;
        let at_risk = if endangers.is_empty() {
            String::new()
        } else {
            format!(" (at risk: {})", cast.names(endangers))
        };
        writeln!(out, "{:>6}  {text}{at_risk}", percent(forecast.chance))?;
    }
    Ok(())
}
