//! `nearmiss sim`.

mod data;
mod text;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use indicatif::ProgressBar;

use super::{AiLevels, Failure, FightFlags, note, outputs, progress_bar, warn};
use crate::ai::Level;
use crate::content::{Export, Output};
use crate::sim::{Batch, RuleSet, Run};

const MOST_FIGHTS: u64 = 1 << 32;

#[derive(Args)]
#[command(after_help = "\
Examples:
  nearmiss sim crossroads --fights 500
  nearmiss sim crossroads --rules classic --against line,scatter --html report.html")]
pub struct Sim {
    /// A file, or a built-in scenario's id
    scenario: PathBuf,
    #[command(flatten)]
    setup: FightFlags,
    #[command(flatten)]
    ai: AiLevels,
    /// How many fights to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=MOST_FIGHTS))]
    fights: u64,
    /// The number of the first fight, from 0, for splitting a batch across machines
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..MOST_FIGHTS))]
    first_fight: u64,
    #[command(flatten)]
    threads: Threads,
    /// Play the same seeds under these rules too, and compare
    #[arg(long, value_name = "RULES")]
    against: Option<String>,
    /// Turn each house rule on or off in turn, and rank them by their effect
    #[arg(long, conflicts_with = "against")]
    each_rule: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write a row for each measure, to a file or else to standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<Option<PathBuf>>,
    /// Write one self-contained page with charts, to a file or else to standard output
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,
}

#[derive(Args)]
pub struct Threads {
    /// How many fights to play at once. The default is one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn play(&self, run: &Run, progress: &ProgressBar) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let pool = pool.map_err(|error| Failure::Other(format!("{error}; ask for fewer `--threads`")))?;
        pool.install(|| run.work_in_parallel(|| progress.inc(1))).map_err(Failure::of_ai)
    }
}

impl Sim {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let printed =
            [self.json, self.csv == Some(None), self.html == Some(None)].into_iter().filter(|&is| is).count();
        if printed > 1 {
            return Err(Failure::bad_input(
                "print only one of `--json`, `--csv` and `--html`; give the others a file",
            ));
        }
        let run = Arc::new(Run::new(self.batch()?));
        let [csv, html] = [&self.csv, &self.html].map(|form| form.as_ref().and_then(Option::as_ref));
        let read = [&self.setup.rules, &self.against].map(|rules| rules.as_ref().map(PathBuf::from));
        let prepare = |path: Option<&PathBuf>, kind, other| {
            let others = [Some(&self.scenario), read[0].as_ref(), read[1].as_ref(), other];
            path.map(|path| outputs::prepare(path, kind, &others)).transpose()
        };
        let files = [prepare(csv, data::CSV, html)?, prepare(html, Export::Html, None)?];

        stop_on_interrupt(run.clone());
        let (progress, began) = (progress_bar(self.fights), Instant::now());
        self.threads.play(&run, &progress)?;
        progress.finish_and_clear();
        let report = run.report();
        let played = report.results.fights() * run.batch.rule_sets.len() as u64;
        let stopped = if run.is_stopped() { "stopped after " } else { "" };
        note(format_args!("{stopped}{played} fights in {:.2} s", began.elapsed().as_secs_f64()));

        // Print the results even if a file cannot be written.
        let mut written = Ok(());
        let forms = [(&self.csv, data::csv as fn(&_) -> String), (&self.html, crate::sim::html)];
        for ((form, render), file) in forms.into_iter().zip(&files) {
            match (form, file) {
                (_, Some(file)) => written = written.and(outputs::write(file, render(&report).as_bytes())),
                (Some(_), None) => write!(out, "{}", render(&report))?,
                (None, None) => {}
            }
        }
        if self.json {
            writeln!(out, "{}", data::json(&report))?;
        } else if printed == 0 && !files.iter().flatten().any(Output::is_printed) {
            text::print(out, &report)?;
        }
        Ok(written?)
    }

    fn batch(&self) -> Result<Batch, Failure> {
        let scenario = self.setup.scenario(&self.scenario)?;
        let rule_sets = match &self.against {
            Some(other) => RuleSet::pair(scenario.rules.clone(), scenario.clone().with_rules(other)?.rules),
            None if self.each_rule => RuleSet::each_rule(&scenario.rules),
            None => vec![RuleSet::new(scenario.rules.clone())],
        };
        let (levels, seed) = (self.ai.levels(&scenario.cast, Level::Quick)?, self.setup.seed.unwrap_or(0));
        Ok(Batch {
            scenario,
            rule_sets,
            levels,
            seed,
            fights: self.first_fight..self.first_fight + self.fights,
        })
    }
}

/// The first Ctrl-C finishes the fights in progress and reports. The second exits at once.
fn stop_on_interrupt(run: Arc<Run>) {
    let handled =
        ctrlc::set_handler(move || if run.is_stopped() { std::process::exit(1) } else { run.stop() });
    if handled.is_err() {
        warn("Ctrl-C will end this without a report");
    }
}
