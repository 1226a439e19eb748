//! A fight and its players: who controls what, what they may see, real dice, undo and autosaves.

mod audience;
mod autosave;
mod data_folder;
mod game_master;
mod journal_filter;
mod move_plan;
mod real_dice;
mod seat_view;
mod seats;
mod secret_questions;
#[cfg(test)]
mod tests;
mod undo;

pub use audience::Audience;
pub use autosave::Autosave;
#[cfg(target_family = "wasm")]
pub use data_folder::file_stem;
pub use data_folder::{DataFolder, StoredFile};
pub use game_master::Newcomer;
pub use journal_filter::{Filtered, JournalFilter};
pub use move_plan::{MovePlan, PlannedMove};
pub use real_dice::PendingRoll;
pub use seat_view::SeatView;
pub use seats::{Arrangement, MOST_PLAYERS, Player, Roller, Seat, SeatAis, Table};

use self::undo::History;
use crate::content::{FileError, Scenario};
use crate::fight::{Envelope, Fight, Illegal};
use crate::model::{CreatureId, Order};

/// The window and the terminal both play one of these.
pub struct Game {
    pub fight: Fight,
    pub table: Table,
    /// Where it is saved as it goes, once it has been.
    pub autosave: Option<Autosave>,
    plan: Option<MovePlan>,
    history: History,
    /// A player who has asked to have the screen alone.
    alone: Option<Player>,
    last_to_answer: Option<CreatureId>,
}

impl Game {
    pub fn new(fight: Fight, table: Table) -> Self {
        Self::with_plan(fight, table, None)
    }

    fn with_plan(fight: Fight, table: Table, plan: Option<MovePlan>) -> Self {
        let mut game = Self {
            fight,
            table,
            autosave: None,
            plan,
            history: History::default(),
            alone: None,
            last_to_answer: None,
        };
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
            saved.part::<Option<Table>>("table")?.unwrap_or_else(|| Table::default_for(fight.scenario()));
        Ok(Self::with_plan(fight, table, saved.part("march")?))
    }

    pub fn save(&mut self) -> String {
        self.fight.save_with_plan(&self.table, self.plan.as_ref())
    }

    /// Who must answer the fight's question, if it has one.
    pub fn asked(&mut self) -> Option<Seat> {
        let (board, ask) = self.fight.view();
        Some(self.table.seat_of(&board, ask?.creature))
    }

    /// A player's own order, which can be undone.
    pub fn give(&mut self, order: &Order) -> Result<(), Illegal> {
        self.undoably(|game| game.answer(order))
    }

    /// An order that no player chose just now: the AI's, or an automatic one.
    pub fn follow(&mut self, order: &Order) -> Result<(), Illegal> {
        self.change(|game| game.answer(order))
    }

    fn answer(&mut self, order: &Order) -> Result<(), Illegal> {
        self.fight.stops_for_dice = match self.table.roller {
            Roller::Game => false,
            Roller::Players => matches!(self.asked(), Some(Seat::Person(_))),
            Roller::Table => true,
        };
        let asked = self.fight.question().map(|ask| ask.creature);
        self.fight.give(&self.with_target_implied(order)).map(|()| self.last_to_answer = asked)
    }

    /// An answer that needs no decision: a confirmed move, or the answer to a question that would reveal a hidden
    /// creature.
    pub fn automatic_order(&mut self) -> Option<Order> {
        self.confirmed_move().or_else(|| self.secret_answer())
    }

    /// Changes who plays whom, and who rolls.
    pub fn reseat(&mut self, table: Table) {
        self.fight.stops_for_dice &= table.roller != Roller::Game;
        (self.table, self.alone) = (table, None);
        let Ok(()) = self.change(|_| Ok::<(), std::convert::Infallible>(()));
    }

    /// Makes the rolls that players are not to make, and brings the move plan up to date.
    fn carry_on(&mut self) {
        self.fight.advance();
        while self.is_roll_secret() && self.fight.enter_roll(None).is_ok() {}
        self.update_move_plan();
    }
}
