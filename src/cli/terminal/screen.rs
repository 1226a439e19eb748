//! The terminal that all players share. It shows each audience only what it may know, and is cleared after a player's
//! private turn.

use std::{
    collections::BTreeMap,
    io,
    io::{IsTerminal, Write},
};

use super::autosave::{Farewell, WIPE};
use crate::{
    cli::print::print_line,
    table::{Audience, Game, Player, SeatView},
};

pub struct Screen {
    readers: BTreeMap<Audience, Reader>,
    /// Who is looking.
    audience: Audience,
    /// False if both input and output are pipes, which are never cleared.
    is_terminal: bool,
    farewell: Farewell,
}

struct Reader {
    view: SeatView,
    /// How many lines of its log have been printed.
    told: usize,
}

impl Screen {
    pub fn new(game: &mut Game, farewell: Farewell) -> Self {
        let audience = game.table.public(game.fight.cast());
        let reader = Reader { view: SeatView::new(game, audience.clone()), told: 0 };
        let is_terminal = io::stdin().is_terminal() || io::stdout().is_terminal();
        Self { readers: [(audience.clone(), reader)].into(), audience, is_terminal, farewell }
    }

    /// What those who are looking may know.
    pub fn view(&mut self) -> &mut SeatView {
        &mut self.reader().view
    }

    fn reader(&mut self) -> &mut Reader {
        self.readers.get_mut(&self.audience).expect("whoever is looking has a view")
    }

    /// Prints new log lines. A private view ends as soon as it is no longer needed.
    pub fn catch_up(&mut self, game: &mut Game, out: &mut impl Write) -> io::Result<()> {
        for Reader { view, told } in self.readers.values_mut() {
            view.refresh(game);
            *told = view.log.len().min(*told);
        }
        if game.audience() != self.audience {
            self.make_public(game, out)?;
        }
        self.tell(out)
    }

    /// The player who must be alone with the screen before the fight can go on.
    pub fn awaited_player(&self, game: &mut Game) -> Option<Player> {
        game.private_audience().filter(|private| private.1 != self.audience).map(|private| private.0)
    }

    /// Switches to that player's private view, and prints what they have missed.
    pub fn hand_over(&mut self, game: &mut Game, out: &mut impl Write) -> io::Result<()> {
        self.audience = game.audience();
        self.farewell.lock().wipes = self.is_terminal;
        let fresh = || Reader { view: SeatView::new(game, self.audience.clone()), told: 0 };
        self.readers.entry(self.audience.clone()).or_insert_with(fresh);
        self.tell(out)
    }

    /// Clears a player's private view from the screen.
    pub fn make_public(&mut self, game: &mut Game, out: &mut impl Write) -> io::Result<()> {
        let public = game.table.public(game.fight.cast());
        if self.audience == public {
            return Ok(());
        }
        self.audience = public;
        writeln!(out, "{}\nEveryone may look.", if self.is_terminal { WIPE } else { "" })?;
        out.flush()?;
        self.farewell.lock().wipes = false;
        self.tell(out)
    }

    fn tell(&mut self, out: &mut impl Write) -> io::Result<()> {
        let Reader { view, told } = self.reader();
        let news = &view.log[std::mem::replace(told, view.log.len())..];
        news.iter().try_for_each(|line| print_line(out, line.clone()))
    }
}
