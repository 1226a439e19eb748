//! A fight in the terminal.

mod autosave;
mod board;
mod commands;
mod orders;
mod question;
mod screen;

use std::io::{self, BufRead, IsTerminal, Read, Write};

pub use autosave::{Autosaver, quoted};

use self::autosave::SharedExit;
use self::board::Tokens;
use self::screen::Screen;
use super::Failure;
use crate::content::Scenario;
use crate::model::{Label, Order, capitalized};
use crate::table::{Game, PendingRoll, Roller, Seat, SeatAis, SeatView, Table};

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 2_000;

/// Why play stopped before the fight ended.
pub enum Stop {
    Quit,
    InputEnded,
}

/// Plays until the fight or the input ends. `save` is called whenever there is something new to keep.
pub fn play(
    game: &mut Game,
    mut ais: SeatAis,
    exit: SharedExit,
    save: &mut impl FnMut(&mut Game),
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut screen = Screen::new(game, exit);
    let view = screen.view();
    let goals = view.goals.iter().map(|(team, task)| format!("{}: {task}.\n", view.cast()[*team].title()));
    let brief =
        format!("{}\n{}Type `help` for the orders.", view.scenario.briefing, goals.collect::<String>());
    writeln!(out, "{}", brief.trim())?;

    let stop = take_turns(game, &mut ais, &mut screen, save, out)?;
    screen.make_public(game, out)?;
    if let Some(Stop::InputEnded) = stop {
        writeln!(out, "\nThe input has ended, so the fight stops here.")?;
    }
    save(game);
    Ok(())
}

/// Draws a scenario as the heroes see it, before any die is rolled.
pub fn draw_start(scenario: &Scenario, out: &mut impl Write) -> io::Result<()> {
    let table = Table { roller: Roller::Table, ..Table::default_for(scenario) };
    let audience = table.public(&scenario.cast);
    let mut view = SeatView::new(&mut Game::start(scenario, table, 0), audience);
    let tokens = Tokens::of(&view);
    board::draw(out, &view.fight.board(), &tokens)
}

fn take_turns(
    game: &mut Game,
    ais: &mut SeatAis,
    screen: &mut Screen,
    save: &mut impl FnMut(&mut Game),
    out: &mut impl Write,
) -> Result<Option<Stop>, Failure> {
    let mut last_shown = None;
    loop {
        while let Some(order) = game.automatic_order() {
            game.follow(&order).map_err(Failure::of_ai)?;
        }
        if let Some(seat @ Seat::Ai(_)) = game.asked() {
            screen.print_new_lines(game, out)?;
            let order = ais.decide(seat, &mut game.fight).unwrap_or(Order::Pass);
            game.follow(&order).map_err(Failure::of_ai)?;
            continue;
        }
        save(game);
        screen.print_new_lines(game, out)?;
        if game.fight.outcome().is_some() {
            return Ok(None);
        }

        let mut typed_ahead = None;
        if let Some(player) = screen.awaited_player(game) {
            writeln!(out, "\nFor {} alone. Others, look away; then press Enter.", game.table.name(player))?;
            match prompt(out)? {
                Err(stop) => return Ok(Some(stop)),
                Ok(line) if line.is_empty() => {}
                // It may be the last player, who has not noticed that their turn is over.
                Ok(_) if io::stdin().is_terminal() => continue,
                Ok(line) => typed_ahead = Some(line),
            }
            screen.hand_over(game, out)?;
        }

        let player = game.player_at_screen().filter(|_| game.table.players.len() > 1);
        let whose = player.map(|player| format!("[{}] ", game.table.name(player))).unwrap_or_default();
        let view = screen.view();
        // Declining adds nothing to the log, so the question itself is part of the key.
        let question = (view.fight.question().map(|ask| ask.creature), view.prompt.clone());
        let moment = Some((view.audience().clone(), view.fight.journal().len(), view.log.len(), question));
        if let Some(PendingRoll { dice, purpose, player, .. }) = &view.pending_roll {
            let whose = player.as_ref().map(|name| format!("[{name}] ")).unwrap_or_default();
            writeln!(
                out,
                "{whose}{purpose}: roll {dice}. Type each die or their total, or nothing to have it rolled."
            )?;
        } else if last_shown != moment {
            question::print_question(out, view, &whose)?;
        }
        last_shown = moment;

        let line = match typed_ahead {
            Some(line) => writeln!(out, "> {line}").map(|()| line)?,
            None => match prompt(out)? {
                Ok(line) => line,
                Err(stop) => return Ok(Some(stop)),
            },
        };
        let taken = commands::run_line(game, view, ais, &line, out);
        // Save now: the AI may think for a long time, and the process may be killed meanwhile.
        save(game);
        match taken {
            Err(failure @ Failure::Terminal(_)) => return Err(failure),
            Err(refused @ Failure::File(_)) => writeln!(out, "{refused}")?,
            Err(refused) => writeln!(out, "{}", capitalized(&refused.to_string()))?,
            Ok(()) => {}
        }
    }
}

/// Reads one line. Piped input is echoed, so that the output reads like a typed session.
pub fn prompt(out: &mut impl Write) -> io::Result<Result<Label, Stop>> {
    write!(out, "> ")?;
    out.flush()?;
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
        0 => return Ok(Err(Stop::InputEnded)),
        LONGEST_LINE if !bytes.ends_with(b"\n") => drop(input.skip_until(b'\n')?),
        _ => {}
    }
    // The prompt shows orders in backticks, and people copy them.
    let line = Label::from(&*String::from_utf8_lossy(&bytes).replace(['\u{feff}', '`'], ""));
    if !input.is_terminal() {
        writeln!(out, "{line}")?;
    }
    Ok(if ["quit", "exit", "q"].contains(&&*line.to_lowercase()) { Err(Stop::Quit) } else { Ok(line) })
}
