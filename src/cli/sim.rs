//! `nearmiss sim`.

use std::time::Instant;

use serde_json::{Map, Value, json};

use super::*;
use crate::{
    model::{Cast, Outcome},
    odds::percent,
    sim::{Batch, Totals, interval},
};

#[derive(Args)]
pub struct Sim {
    /// A file, or a built-in scenario's id
    scenario: PathBuf,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    ai: AiLevels,
    /// How many fights to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1 << 32))]
    fights: u64,
    /// How many to play at once. The default is one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play the same seeds under these rules too
    #[arg(long, value_name = "RULES")]
    against: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Sim {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let scenario = self.setup.scenario(&self.scenario)?;
        let other = self.against.as_ref().map(|rules| scenario.clone().with_rules(rules)).transpose()?;
        let levels = self.ai.levels(&scenario.cast, Level::Quick)?;
        let batch = Batch { scenario, levels, seed: self.setup.seed.unwrap_or(0), fights: self.fights };
        let totals = self.play(&batch)?;
        let other =
            other.map(|scenario| self.play(&Batch { scenario, levels: batch.levels.clone(), ..batch }));
        let against = self.against.as_ref().zip(other.transpose()?);

        if self.json {
            let mut report = to_json(&batch, &totals);
            if let Some((_, totals)) = &against {
                report["against"] = to_json(&batch, totals);
            }
            return Ok(writeln!(out, "{report}")?);
        }
        writeln!(out, "{}: {} fights, seed {}", batch.scenario.name(), batch.fights, batch.seed)?;
        print_table(out, &batch, &totals)?;
        if let Some((rules, totals)) = &against {
            writeln!(out, "\nThe same seeds under {}", Label::from(&***rules))?;
            print_table(out, &batch, totals)?;
        }
        Ok(())
    }

    fn play(&self, batch: &Batch) -> Result<Totals, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let pool = pool.map_err(|error| Failure::Other(format!("{error}; ask for fewer `--threads`")))?;
        let (progress, began) = (progress_bar(batch.fights), Instant::now());
        let totals = pool.install(|| batch.play(|| progress.inc(1)));
        progress.finish_and_clear();
        warn(format_args!("{} fights in {:.2} s", batch.fights, began.elapsed().as_secs_f64()));
        totals.map_err(Failure::of_ai)
    }
}

/// Each way that a fight can end, with its word.
fn outcomes(cast: &Cast) -> impl Iterator<Item = (&str, Outcome)> {
    cast.teams().map(|team| (&*cast[team], Outcome::Won(team))).chain([("draw", Outcome::Draw)])
}

fn to_json(batch: &Batch, totals: &Totals) -> Value {
    let cast = &batch.scenario.cast;
    let wins = outcomes(cast).map(|(word, outcome)| (word.into(), totals.count(outcome).into()));
    let ai =
        cast.teams.iter().zip(batch.levels.by_team()).map(|(team, level)| (team.to_string(), json!(level)));
    json!({
        "fights": totals.fights,
        "seed": batch.seed,
        "ai": ai.collect::<Map<_, _>>(),
        "wins": wins.collect::<Map<_, _>>(),
        "mean_rounds": totals.mean_rounds(),
        "attack_rolls": totals.attack_rolls,
    })
}

fn print_table(out: &mut impl Write, batch: &Batch, totals: &Totals) -> io::Result<()> {
    let cast = &batch.scenario.cast;
    let width = outcomes(cast).map(|(word, _)| word.chars().count()).fold(6, usize::max);
    writeln!(out, "{:width$}  {:6}  {:>7}  {:>5}  95% interval", "winner", "AI", "fights", "share")?;
    let levels = batch.levels.by_team().map(|level| level.to_string()).chain([String::new()]);
    for ((word, outcome), level) in outcomes(cast).zip(levels) {
        let count = totals.count(outcome);
        let (low, high) = interval(count, totals.fights);
        let [share, low, high] = [count as f64 / totals.fights as f64, low, high].map(percent);
        writeln!(out, "{word:width$}  {level:6}  {count:>7}  {share:>5}  {low} to {high}")?;
    }
    let rolls = totals.attack_rolls as f64 / totals.fights as f64;
    writeln!(out, "On average, {:.1} rounds and {rolls:.1} attack rolls.", totals.mean_rounds())
}
