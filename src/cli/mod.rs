//! The command line, a file for each command.

mod check;
mod completions;
mod crash;
mod demo;
mod edit;
mod findings;
mod generate;
mod import;
mod list;
mod odds;
mod outputs;
mod play;
mod replay;
mod run;
mod schema;
mod sim;
mod text_board;
mod text_keeper;
mod text_orders;
mod text_play;
mod text_question;
mod text_screen;
mod text_words;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Args, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use thiserror::Error;

use crate::{
    ai::{Level, TeamAis, TeamLevels},
    content::{Export, FileError, Scenario},
    fight::{Envelope, Fight, Illegal, Replay},
    model::{BadText, Cast, Label, is_layout_control},
    start_screen::{DebugOutput, GifSource, StartScreen},
    table::Game,
    window,
};

const EXAMPLES: &str = "\
Examples:
  nearmiss                                   # open the window
  nearmiss play crossroads --text            # play in the terminal
  nearmiss demo sweep --record sweep.gif     # see one rule, and pass it on
  nearmiss run crossroads --seed 7           # watch the AI play both sides
  nearmiss odds crossroads \"ranger: use longbow on pikeman\"
  nearmiss sim crossroads --against classic  # measure what the house rules do to a fight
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
    /// With no command: print each fight that is played in the window, as `play --json` does
    #[arg(long)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play a skirmish, in the window or the terminal
    Play(play::Play),
    /// See a house rule at work, beside the same moment without it
    Demo(demo::Show),
    /// Follow a scenario's script, or let the AI play it to the end, and print the log
    Run(run::Run),
    /// Give the exact odds of an order, in the position where the script ends
    Odds(odds::Ask),
    /// Watch a recorded fight, or print its log
    Replay(replay::Watch),
    /// Let the AI play many fights, and measure what the rules do
    Sim(sim::Sim),
    /// Measure each rule across the built-in scenarios, and print a page of Markdown
    Findings(findings::Findings),
    /// Print a custom skirmish as a scenario file
    Generate(generate::Generate),
    /// Build or change an encounter in the window
    Edit(edit::Edit),
    /// Convert another tool's monsters, heroes or map
    Import(import::Import),
    /// Check any file that the game reads
    Check(check::Check),
    /// List what is built in, and what is in your own folder
    List(list::List),
    /// Print the JSON Schema of a kind of file, for a text editor to complete from
    Schema(schema::Schema),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Completions),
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
    fn seed(&self, scenario: &Scenario) -> u64 {
        self.seed.unwrap_or_else(|| if scenario.script.is_some() { 0 } else { rand::random::<u32>().into() })
    }

    fn start(&self, scenario: &Scenario) -> (Fight, u64) {
        let seed = self.seed(scenario);
        (Fight::new(scenario, seed), seed)
    }

    /// A saved fight keeps its dice, but may go on under other rules.
    fn resume(&self, path: &Path) -> Result<Game, Failure> {
        let mut game = Game::unpack(&Envelope::open(path)?)?;
        if self.seed.is_some() {
            warn("warning: `--seed` does not change the dice of a saved fight");
        }
        if let Some(rules) = self.rules.as_ref().filter(|_| game.fight.outcome().is_none()) {
            let rules = Scenario::clone(game.fight.scenario()).with_rules(rules)?.rules;
            if rules != game.fight.scenario().rules {
                game.fight
                    .change_rules(rules)
                    .map_err(|why| BadText(format!("`--rules` is refused: {why}")))?;
            }
        }
        Ok(game)
    }
}

#[derive(Args)]
struct AiLevels {
    /// How a team's AI plays: random, quick, smart or deep
    #[arg(long = "ai", value_name = "TEAM=LEVEL", value_parser = for_team::<Level>)]
    chosen: Vec<(String, Level)>,
}

impl AiLevels {
    fn levels(&self, cast: &Cast, default: Level) -> Result<TeamLevels, BadText> {
        let mut levels = TeamLevels::all(cast, default);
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
    crash::advise_on_panic();
    let out = &mut io::BufWriter::new(io::stdout());
    let Cli { command, fps, json } = Cli::parse();
    let done = match command {
        Some(_) if json => Err(BadText("`--json` comes too early; put it after the command".into()).into()),
        None => open_window(StartScreen::Menu, json, fps),
        Some(Command::Play(play)) => play.run(fps, out),
        Some(Command::Demo(show)) => show.run(fps, out),
        Some(Command::Run(run)) => run.run(out),
        Some(Command::Odds(ask)) => ask.run(out),
        Some(Command::Replay(watch)) => watch.run(fps, out),
        Some(Command::Sim(sim)) => sim.run(out),
        Some(Command::Findings(findings)) => findings.run(out),
        Some(Command::Generate(generate)) => generate.run(out),
        Some(Command::Edit(edit)) => edit.run(fps),
        Some(Command::Import(import)) => import.run(out),
        Some(Command::Check(check)) => check.run(out),
        Some(Command::List(list)) => list.run(out),
        Some(Command::Schema(schema)) => schema.run(out),
        Some(Command::Completions(completions)) => completions.run(out),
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

fn open_window(screen: StartScreen, json: bool, fps: bool) -> Result<(), Failure> {
    let instead = match screen {
        StartScreen::Replay(_) | StartScreen::Gallery(_) => "To print its log instead, add `--text`",
        StartScreen::Editor(_) => "A scenario is a text file, which any editor can change",
        _ => "To play in the terminal instead, run `nearmiss play --text`",
    };
    window::open(screen, DebugOutput { json, fps })
        .map_err(|why| Failure::Other(format!("{why}. {instead}.")))
}

/// Writes a GIF, with a progress bar.
fn record(subject: &GifSource, path: &Path, source: Option<&PathBuf>) -> Result<(), Failure> {
    const STEPS: f32 = 1000.0;
    let output = outputs::prepare(path, Export::Recording, &[source])?;
    if output.is_file() && !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif")) {
        return Err(FileError::of(path, "a recording is a GIF; end its name in `.gif`").into());
    }
    let bar = progress_bar(STEPS as u64);
    let gif = window::record(subject, |share| bar.set_position((share * STEPS) as u64));
    bar.finish_and_clear();
    let gif = gif.map_err(|why| Failure::Other(why.to_string()))?;
    outputs::write(&output, &gif)?;
    warn(format_args!("wrote {}, of {:.2} MB", path.display(), gif.len() as f64 / 1e6));
    Ok(())
}

/// It shows only when standard error is a terminal.
fn progress_bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("it is a template");
    ProgressBar::new(steps).with_style(style)
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
fn warn(line: impl std::fmt::Display) {
    let text = line.to_string().replace(is_layout_control, "");
    let text = text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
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
