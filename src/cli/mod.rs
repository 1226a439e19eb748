//! The command line, a file for each command.

mod balance;
mod campaign;
mod check;
mod completions;
mod crash;
mod demo;
mod edit;
mod failure;
mod findings;
mod flags;
mod gauntlet;
mod generate;
mod import;
mod list;
mod odds;
mod outputs;
mod play;
mod print;
mod replay;
mod run;
mod schema;
mod sim;
mod terminal;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::failure::Failure;
use self::flags::{AiLevels, FightFlags, for_team, parse_seed};
use self::print::{note, print_journal, print_line, print_odds, print_title, progress_bar, warn};
use self::window::{open_window, record};
use crate::window_request::StartScreen;

const EXAMPLES: &str = "\
Examples:
  nearmiss                                   # open the window
  nearmiss play crossroads --text            # play in the terminal
  nearmiss gauntlet --seed 7                 # draft the rules, over seven fights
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
    /// Print the window's frame rate to standard error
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
    /// Seven fights in a row, with a house rule drafted before each
    Gauntlet(gauntlet::GauntletCommand),
    /// Show a house rule side by side with the same scene without it
    Demo(demo::DemoCommand),
    /// Follow a scenario's script, or let the AI play it to the end, and print the log
    Run(run::Run),
    /// Give the exact odds of an order, in the position where the script ends
    Odds(odds::OddsCommand),
    /// Watch a recorded fight, or print its log
    Replay(replay::ReplayCommand),
    /// Let the AI play many fights, and measure what the rules do
    Sim(sim::Sim),
    /// Change an encounter's monsters until the heroes win as often as you want
    Balance(balance::Balance),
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

/// Runs the `nearmiss` program with this process's arguments.
pub fn main() -> ExitCode {
    crash::set_panic_hook();
    let out = &mut io::BufWriter::new(io::stdout());
    let Cli { command, fps, json } = Cli::parse();
    let done = match command {
        Some(_) if json => Err(Failure::bad_input("put `--json` after the command")),
        None => open_window(StartScreen::Menu, json, fps),
        Some(Command::Play(play)) => play.run(fps, out),
        Some(Command::Gauntlet(gauntlet)) => gauntlet.run(fps, out),
        Some(Command::Demo(demo)) => demo.run(fps, out),
        Some(Command::Run(run)) => run.run(out),
        Some(Command::Odds(odds)) => odds.run(out),
        Some(Command::Replay(replay)) => replay.run(fps, out),
        Some(Command::Sim(sim)) => sim.run(out),
        Some(Command::Balance(balance)) => balance.run(out),
        Some(Command::Findings(findings)) => findings.run(out),
        Some(Command::Generate(generate)) => generate.run(out),
        Some(Command::Edit(edit)) => edit.run(fps),
        Some(Command::Import(import)) => import.run(out),
        Some(Command::Check(check)) => check.run(out),
        Some(Command::List(list)) => list.run(out),
        Some(Command::Schema(schema)) => schema.run(out),
        Some(Command::Completions(completions)) => completions.run(Cli::command(), out),
    };
    let flushed = out.flush();
    match done.and(flushed.map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Terminal(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            note(format_args!("error: {failure}"));
            ExitCode::from(if matches!(failure, Failure::Other(_) | Failure::Terminal(_)) { 1 } else { 2 })
        }
    }
}
