//! The command line, a file for each command.

mod check;
mod generate;
mod list;
mod odds;
mod play;
mod run;
mod sim;
mod text_board;
mod text_orders;
mod text_play;
mod text_question;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Args, Parser, Subcommand};
use thiserror::Error;

use crate::{
    ai::{Level, Levels, Lineup},
    content::{FileError, Scenario},
    fight::{Fight, Illegal},
    model::{BadText, Cast, Label},
};

const EXAMPLES: &str = "\
Examples:
  nearmiss                                  open the window
  nearmiss play crossroads --text           play in the terminal
  nearmiss run crossroads --seed 7          watch the AI play both sides
  nearmiss odds crossroads \"ranger: use longbow on pikeman\"
  nearmiss sim crossroads --ai heroes=smart count who wins 1,000 fights
  nearmiss generate --level 3 > my-fight.toml
  nearmiss check my-fight.toml";

/// A grid tactics game in which every miss goes somewhere.
#[derive(Parser)]
#[command(name = "nearmiss", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// While the window is open, count its frames on standard error
    #[arg(long)]
    fps: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play a skirmish, in the window or the terminal
    Play(play::Play),
    /// Follow a scenario's script, or let the AI play it to the end, and print the log
    Run(run::Run),
    /// Give the exact odds of an order, in the position where the script ends
    Odds(odds::Ask),
    /// Let the AI play many fights, and count who wins
    Sim(sim::Sim),
    /// Print a custom skirmish as a scenario file
    Generate(generate::Generate),
    /// Check scenario, creature and rules files
    Check(check::Check),
    /// List what is built in
    List(list::List),
}

/// The flags of every command that starts a fight.
#[derive(Args, Default)]
struct Setup {
    /// A preset, a comma list of switches or a rules file, in place of the scenario's rules
    #[arg(long)]
    rules: Option<String>,
    /// Fix the dice: the same seed gives the same fight
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    seed: Option<u64>,
}

impl Setup {
    fn scenario(&self, path_or_id: &PathBuf) -> Result<Scenario, FileError> {
        let scenario = Scenario::load(path_or_id)?;
        match &self.rules {
            Some(rules) => scenario.with_rules(rules),
            None => Ok(scenario),
        }
    }

    /// A scripted scenario is meant to go the same way every time, so its seed is 0 unless one is given.
    fn start(&self, scenario: &Scenario) -> (Fight, u64) {
        let seed = self
            .seed
            .unwrap_or_else(|| if scenario.script.is_some() { 0 } else { rand::random::<u32>().into() });
        (Fight::new(scenario, seed), seed)
    }
}

#[derive(Args)]
struct AiLevels {
    /// How a team's AI plays: random, quick, smart or deep
    #[arg(long = "ai", value_name = "TEAM=LEVEL", value_parser = for_team::<Level>)]
    chosen: Vec<(String, Level)>,
}

impl AiLevels {
    fn levels(&self, cast: &Cast, default: Level) -> Result<Levels, BadText> {
        let mut levels = Levels::all(cast, default);
        for (team, level) in &self.chosen {
            *levels.of(cast.find_team(team)?) = *level;
        }
        Ok(levels)
    }
}

#[derive(Debug, Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Order(#[from] Illegal),
    #[error(transparent)]
    Text(#[from] BadText),
    #[error("{0}")]
    Other(String),
    #[error("the terminal cannot be used: {0}")]
    Terminal(#[from] io::Error),
}

impl Failure {
    /// An order from the AI was refused, which is no fault of the user's.
    fn of_ai(illegal: Illegal) -> Self {
        Self::Other(format!("the AI went wrong: {illegal}"))
    }
}

/// Runs the `nearmiss` program with this process's arguments.
pub fn main() -> ExitCode {
    let out = &mut io::BufWriter::new(io::stdout());
    let Cli { command, fps } = Cli::parse();
    let done = match command {
        None => play::open_menu(fps),
        Some(Command::Play(play)) => play.run(fps, out),
        Some(Command::Run(run)) => run.run(out),
        Some(Command::Odds(ask)) => ask.run(out),
        Some(Command::Sim(sim)) => sim.run(out),
        Some(Command::Generate(generate)) => generate.run(out),
        Some(Command::Check(check)) => check.run(out),
        Some(Command::List(list)) => list.run(out),
    };
    let flushed = out.flush();
    match done.and(flushed.map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Terminal(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            warn(format_args!("error: {failure}"));
            ExitCode::from(if matches!(failure, Failure::Other(_) | Failure::Terminal(_)) { 1 } else { 2 })
        }
    }
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
fn warn(line: impl std::fmt::Display) {
    let text = line.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    let _ = writeln!(io::stderr(), "{text}");
}

fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

/// Reads `TEAM=VALUE`.
fn for_team<T: std::str::FromStr<Err = BadText>>(text: &str) -> Result<(String, T), BadText> {
    let (team, value) = text
        .rsplit_once('=')
        .ok_or_else(|| BadText("write the team, `=` and the choice, like `monsters=ai` for `--seat` or `heroes=smart` for `--ai`".into()))?;
    Ok((Label::from(team).to_string(), value.parse()?))
}
