//! The terminal that all players share. It shows each audience only what it may know, and is cleared after a player's
//! private turn.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use super::autosave::{CLEAR_SCREEN, SharedExit};
use crate::cli::print_line;
use crate::table::{Audience, Game, Player, SeatView};

pub struct Screen {
    logs: BTreeMap<Audience, AudienceLog>,
    /// Who is looking.
    audience: Audience,
    /// False if both input and output are pipes, which are never cleared.
    is_terminal: bool,
    exit: SharedExit,
}

struct AudienceLog {
    view: SeatView,
    /// How many lines of its log have been printed.
    printed: usize,
}

impl Screen {
    pub fn new(game: &mut Game, exit: SharedExit) -> Self {
        let audience = game.table.public(game.fight.cast());
        let current = AudienceLog { view: SeatView::new(game, audience.clone()), printed: 0 };
        let is_terminal = io::stdin().is_terminal() || io::stdout().is_terminal();
        Self { logs: [(audience.clone(), current)].into(), audience, is_terminal, exit }
    }

    /// What those who are looking may know.
    pub fn view(&mut self) -> &mut SeatView {
        &mut self.current().view
    }

    fn current(&mut self) -> &mut AudienceLog {
        self.logs.get_mut(&self.audience).expect("whoever is looking has a view")
    }

    /// Prints new log lines. A private view ends as soon as it is no longer needed.
    pub fn print_new_lines(&mut self, game: &mut Game, out: &mut impl Write) -> io::Result<()> {
        for AudienceLog { view, printed } in self.logs.values_mut() {
            view.refresh(game);
            *printed = view.log.len().min(*printed);
        }
        if game.audience() != self.audience {
            self.make_public(game, out)?;
        }
        self.print_log(out)
    }

    /// The player who must be alone with the screen before the fight can go on.
    pub fn awaited_player(&self, game: &mut Game) -> Option<Player> {
        game.private_audience().filter(|private| private.1 != self.audience).map(|private| private.0)
    }

    /// Switches to that player's private view, and prints what they have missed.
    pub fn hand_over(&mut self, game: &mut Game, out: &mut impl Write) -> io::Result<()> {
        self.audience = game.audience();
        self.exit.lock().clears_screen = self.is_terminal;
        let fresh = || AudienceLog { view: SeatView::new(game, self.audience.clone()), printed: 0 };
        self.logs.entry(self.audience.clone()).or_insert_with(fresh);
        self.print_log(out)
    }

    /// Clears a player's private view from the screen.
    pub fn make_public(&mut self, game: &mut Game, out: &mut impl Write) -> io::Result<()> {
        let public = game.table.public(game.fight.cast());
        if self.audience == public {
            return Ok(());
        }
        self.audience = public;
        writeln!(out, "{}\nEveryone may look.", if self.is_terminal { CLEAR_SCREEN } else { "" })?;
        out.flush()?;
        self.exit.lock().clears_screen = false;
        self.print_log(out)
    }

    fn print_log(&mut self, out: &mut impl Write) -> io::Result<()> {
        let AudienceLog { view, printed } = self.current();
        let news = &view.log[std::mem::replace(printed, view.log.len())..];
        news.iter().try_for_each(|line| print_line(out, line.clone()))
    }
}
