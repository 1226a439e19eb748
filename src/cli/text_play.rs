//! A fight in the terminal.

use std::io::BufRead;

use super::{odds::print_odds, run::print_line, text_board, *};
use crate::{
    ai::{Ai, Level},
    fight::{Seat, Seats, Secrets},
    model::{self, Label, Order},
    rules::legal,
};

const HELP: &str = "\
Orders
  move E5            walk there; name more squares to go by way of them. Also: shift, run
  use POWER on ID    a melee or ranged power; several targets take commas. Add `aiming AIM` to aim
  use POWER at E5    a burst's center, or a blast's top-left square
  use POWER          a power around yourself
  charge ID          also: stand, escape, action-point, second-wind, total-defense, delay, hide
  end                ends your turn; `pass` declines any other chance
To look around
  map                the board           look ID      a creature's stat block and powers
  odds ORDER         exact chances       hint         what the AI would do
  help               this list           quit         leave the fight";

pub fn play(
    mut fight: Fight,
    seats: &Seats,
    input: &mut impl BufRead,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (mut ai, mut secrets) = (Ai::new(Level::Smart, 0), Secrets::at_start(&fight));
    let (mut told, mut shown_at) = (0, None);
    writeln!(out, "{}", format!("{}\nType `help` for the orders.", fight.scenario().briefing).trim())?;
    loop {
        let fresh = fight.journal()[told..]
            .iter()
            .filter(|entry| secrets.allow(entry, fight.cast(), |team| seats.is_watched(team)));
        fresh.filter_map(|entry| entry.line(fight.cast())).try_for_each(|line| print_line(out, line))?;
        told = fight.journal().len();
        match seats.to_answer(&mut fight) {
            None => return Ok(()),
            Some(Seat::Ai) => {
                let order = ai.decide(&mut fight).unwrap_or(Order::Pass);
                fight
                    .give(&order)
                    .map_err(|illegal| Failure::Other(format!("the AI went wrong: {illegal}")))?;
            }
            Some(Seat::Human) => {
                if shown_at.replace(told) != Some(told) {
                    pose(&mut fight, out)?;
                }
                write!(out, "> ")?;
                out.flush()?;
                let mut line = Vec::new();
                if input.read_until(b'\n', &mut line)? == 0 {
                    return Ok(writeln!(out, "\nThe input has ended, so the fight stops here.")?);
                }
                let line = Label::from(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}'));
                if ["quit", "exit"].contains(&&*line.to_lowercase()) {
                    return Ok(());
                }
                match take(&mut fight, &mut ai, &line, out) {
                    Err(failure @ Failure::Terminal(_)) => return Err(failure),
                    Err(refused) => writeln!(out, "{}", model::capitalized(&refused.to_string()))?,
                    Ok(()) => {}
                }
            }
        }
    }
}

fn pose(fight: &mut Fight, out: &mut impl Write) -> io::Result<()> {
    let prompt = fight.prompt().unwrap_or_default();
    let (board, Some(ask)) = fight.view() else { return Ok(()) };
    if let Some(grant @ (model::Grant::Turn { .. } | model::Grant::Action { .. })) = ask.offer.grant {
        text_board::draw(out, &board, board.controller(ask.creature))?;
        text_board::list_powers(out, &board, ask.creature, grant)?;
    }
    writeln!(out, "\n{prompt}\n  {}", legal::forms(&board, ask).join(", "))
}

/// Carries out one typed line.
fn take(fight: &mut Fight, ai: &mut Ai, line: &str, out: &mut impl Write) -> Result<(), Failure> {
    let Some(asked) = fight.question().map(|ask| ask.creature) else { return Ok(()) };
    let creature = fight.cast()[asked].id.clone();
    let command = |text: &str| {
        if text.contains(':') {
            text.parse()
        } else {
            text.parse().map(|order| model::Command { creature, order })
        }
    };
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let (team, scenario) = (fight.board().controller(asked), fight.scenario().clone());
    match word.to_lowercase().as_str() {
        "" => {}
        "help" | "?" => writeln!(out, "{HELP}")?,
        "map" => text_board::draw(out, &fight.board(), team)?,
        "look" | "powers" => {
            let creature = if rest.is_empty() { asked } else { fight.cast().find(rest)? };
            text_board::describe(out, &fight.board(), &scenario.rules, creature)?;
        }
        "odds" => print_odds(out, &fight.odds(&command(rest)?)?, &scenario.cast)?,
        "hint" => writeln!(out, "{}", ai.decide(fight).unwrap_or(Order::Pass))?,
        _ => fight.obey(&command(line)?)?,
    }
    Ok(())
}
