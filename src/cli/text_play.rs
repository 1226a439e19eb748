//! A fight in the terminal.

use std::{
    io,
    io::{BufRead, Read, Write},
};

use super::{Failure, text_keeper::Keeper, text_question, text_screen::Screen, text_words};
use crate::{
    model::{Label, Order, capitalized},
    table::{Game, Seat, SeatAis},
};

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 2_000;

/// Where the lines come from.
pub struct Keyboard<R> {
    pub input: R,
    /// Whether a person types them as they are asked for. Otherwise each is written out as it is read.
    pub is_live: bool,
}

/// Why play has stopped before the fight has.
enum Leaving {
    Quit,
    InputEnded,
}

impl<R: BufRead> Keyboard<R> {
    fn ask(&mut self, out: &mut impl Write) -> io::Result<Result<Label, Leaving>> {
        write!(out, "> ")?;
        out.flush()?;
        let Some(line) = read_line(&mut self.input)? else { return Ok(Err(Leaving::InputEnded)) };
        if !self.is_live {
            writeln!(out, "{line}")?;
        }
        Ok(if ["quit", "exit", "q"].contains(&&*line.to_lowercase()) { Err(Leaving::Quit) } else { Ok(line) })
    }
}

/// Plays until the fight or the input ends.
pub fn play(
    mut game: Game,
    mut ais: SeatAis,
    mut keeper: Keeper,
    keyboard: &mut Keyboard<impl BufRead>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut screen = Screen::new(&mut game, keeper.farewell(), keyboard.is_live);
    let view = screen.view();
    let goals = view.goals.iter().map(|(team, task)| format!("{}: {task}.\n", view.cast()[*team].title()));
    let brief =
        format!("{}\n{}Type `help` for the orders.", view.scenario.briefing, goals.collect::<String>());
    writeln!(out, "{}", brief.trim())?;

    let leaving = take_turns(&mut game, &mut ais, (&mut screen, &mut keeper), keyboard, out)?;
    screen.make_public(&mut game, out)?;
    if let Some(Leaving::InputEnded) = leaving {
        writeln!(out, "\nThe input has ended, so the fight stops here.")?;
    }
    Ok(keeper.take_leave(&mut game, out)?)
}

fn take_turns(
    game: &mut Game,
    ais: &mut SeatAis,
    (screen, keeper): (&mut Screen, &mut Keeper),
    keyboard: &mut Keyboard<impl BufRead>,
    out: &mut impl Write,
) -> Result<Option<Leaving>, Failure> {
    let mut posed = None;
    loop {
        while let Some(order) = game.automatic_order() {
            game.follow(&order).map_err(Failure::of_ai)?;
        }
        if let Some(seat @ Seat::Ai(_)) = game.asked() {
            screen.catch_up(game, out)?;
            let order = ais.decide(seat, &mut game.fight).unwrap_or(Order::Pass);
            game.follow(&order).map_err(Failure::of_ai)?;
            continue;
        }
        keeper.keep(game);
        screen.catch_up(game, out)?;
        if game.fight.outcome().is_some() {
            return Ok(None);
        }

        let mut typed_ahead = None;
        if let Some(player) = screen.awaited_player(game) {
            writeln!(out, "\nFor {} alone. Others, look away; then press Enter.", game.table.name(player))?;
            match keyboard.ask(out)? {
                Err(leaving) => return Ok(Some(leaving)),
                Ok(line) if line.is_empty() => {}
                // It may be the last player, who has not noticed that their turn is over.
                Ok(_) if keyboard.is_live => continue,
                Ok(line) => typed_ahead = Some(line),
            }
            screen.hand_over(game, out)?;
        }

        let player = game.player_at_screen().filter(|_| game.table.players.len() > 1);
        let whose = player.map(|player| format!("[{}] ", game.table.name(player))).unwrap_or_default();
        let view = screen.view();
        // Declining leaves no fact behind, so a new question can come with nothing new told.
        let question = (view.fight.question().map(|ask| ask.creature), view.prompt.clone());
        let moment = Some((view.audience().clone(), view.fight.journal().len(), view.log.len(), question));
        if let Some((dice, purpose)) = &view.pending_roll {
            writeln!(out, "{purpose}: roll {dice}. Type each die, or nothing to have it rolled.")?;
        } else if posed != moment {
            text_question::pose(out, view, &whose)?;
        }
        posed = moment;

        let line = match typed_ahead {
            Some(line) => writeln!(out, "> {line}").map(|()| line)?,
            None => match keyboard.ask(out)? {
                Ok(line) => line,
                Err(leaving) => return Ok(Some(leaving)),
            },
        };
        let taken = text_words::take(game, view, ais, &line, out);
        // The AI may think for long, and a kill must not cost the order that it is answering.
        keeper.keep(game);
        match taken {
            Err(failure @ Failure::Terminal(_)) => return Err(failure),
            Err(refused @ Failure::File(_)) => writeln!(out, "{refused}")?,
            Err(refused) => writeln!(out, "{}", capitalized(&refused.to_string()))?,
            Ok(()) => {}
        }
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Label>> {
    let mut line = Vec::new();
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE
        && !line.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    // The prompt shows orders in backticks, and people copy them.
    Ok((!line.is_empty())
        .then(|| String::from_utf8_lossy(&line).replace(['\u{feff}', '`'], "").as_str().into()))
}
