//! A fight with people round it: who plays whom, what they may see, their dice, and taking things back.

mod audience;
mod history;
mod march;
mod seats;
#[cfg(test)]
mod tests;

pub use audience::Audience;
pub use march::{March, Marcher};
pub use seats::{Arrangement, MOST_PLAYERS, Minds, Player, Roller, Seat, Table};

use self::history::History;
use crate::{
    content::{FileError, Scenario},
    fight::{Envelope, Fight, Illegal},
    rules::prelude::*,
};

/// The window and the terminal both play one of these.
pub struct Game {
    pub fight: Fight,
    pub table: Table,
    /// The moves that a person is laying out for a movement phase.
    march: Option<March>,
    history: History,
}

impl Game {
    pub fn new(fight: Fight, table: Table) -> Self {
        let mut game = Self { fight, table, march: None, history: History::default() };
        game.fight.stops_for_dice = game.table.roller != Roller::Game;
        game.carry_on();
        game
    }

    pub fn start(scenario: &Scenario, table: Table, seed: u64) -> Self {
        Self::new(Fight::at_table(scenario, seed, table.roller != Roller::Game), table)
    }

    /// The same people at another fight.
    pub fn rematch(&self, scenario: &Scenario, seed: u64) -> Self {
        Self::new(self.fight.rematch(scenario, seed, self.table.roller != Roller::Game), self.table.clone())
    }

    /// A fight that was saved with no table gets the one that its scenario is meant for.
    pub fn unpack(saved: &Envelope) -> Result<Self, FileError> {
        let fight = Fight::unpack(saved)?;
        let table =
            saved.part::<Option<Table>>("table")?.unwrap_or_else(|| Table::as_meant(fight.scenario()));
        Ok(Self::new(fight, table))
    }

    pub fn save(&mut self) -> String {
        self.fight.save_with(&self.table)
    }

    /// Who must answer the fight's question, if it has one.
    pub fn asked(&mut self) -> Option<Seat> {
        let (board, ask) = self.fight.view();
        Some(self.table.seat_of(&board, ask?.creature))
    }

    /// A person's own order, which they may take back.
    pub fn give(&mut self, order: &Order) -> Result<(), Illegal> {
        self.undoably(|game| game.answer(order))
    }

    /// An order that no person chose just now: the AI's, or one that was settled beforehand.
    pub fn follow(&mut self, order: &Order) -> Result<(), Illegal> {
        self.watching_for_news(|game| game.answer(order))
    }

    fn answer(&mut self, order: &Order) -> Result<(), Illegal> {
        self.fight.stops_for_dice = match self.table.roller {
            Roller::Game => false,
            Roller::Players => matches!(self.asked(), Some(Seat::Person(_))),
            Roller::Table => true,
        };
        self.fight.give(order)
    }

    /// Enters what the table's dice show or, with `None`, lets the game roll them.
    pub fn enter_roll(&mut self, faces: Option<Faces>) -> Result<(), Refusal> {
        self.watching_for_news(|game| game.fight.enter_roll(faces))
    }

    pub fn rule(&mut self, ruling: Ruling) -> Result<(), Refusal> {
        self.need_game_master()?;
        self.undoably(|game| game.fight.rule(ruling))
    }

    pub fn amend(&mut self, rules: Rulebook) -> Result<(), Refusal> {
        self.need_game_master()?;
        self.undoably(|game| game.fight.amend(rules))
    }

    fn need_game_master(&self) -> Result<(), Refusal> {
        Refusal::unless(self.table.game_master.is_some(), "nobody holds the game master's seat")
    }

    /// Changes who plays whom, and who rolls.
    pub fn reseat(&mut self, table: Table) {
        self.fight.stops_for_dice &= table.roller != Roller::Game;
        (self.table, self.march) = (table, None);
        let Ok(()) = self.watching_for_news(|_| Ok::<(), std::convert::Infallible>(()));
    }

    /// Rolls what is no longer the table's to roll, and brings the march up to date.
    fn carry_on(&mut self) {
        self.fight.advance();
        self.muster();
    }
}
