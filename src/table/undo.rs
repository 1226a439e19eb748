//! Undo and redo, as far back as the last die rolled or secret revealed.

use super::{Game, MovePlan};
use crate::engine::Entry;
use crate::fight::Checkpoint;
use crate::model::{Condition, Refusal, Status};
use crate::rules::{Arrived, StatusEnded};

#[derive(Default)]
pub(super) struct History {
    past: Vec<UndoPoint>,
    future: Vec<UndoPoint>,
    pub(super) decisions: u32,
    rewinds: u32,
}

/// The state just before a player's decision.
struct UndoPoint(Checkpoint, Option<MovePlan>);

fn reveals_a_secret(entry: &Entry) -> bool {
    entry.get::<StatusEnded>().is_some_and(|ended| ended.status == Status::Condition(Condition::Hidden))
        || entry.get::<Arrived>().is_some()
}

impl Game {
    /// How many things people have decided or rolled since it was started or loaded, undone or not.
    pub fn decisions(&self) -> u32 {
        self.history.decisions
    }

    /// How many times undo or redo has rewritten the journal.
    pub(super) fn rewinds(&self) -> u32 {
        self.history.rewinds
    }

    pub fn can_undo(&self) -> bool {
        !self.history.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.future.is_empty()
    }

    /// Takes back a person's last decision, and whatever followed from it.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        let before = self.history.past.pop().ok_or("undo stops at the last die rolled or secret revealed")?;
        let now = self.swap(before);
        self.history.future.push(now);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        let after = self.history.future.pop().ok_or("nothing has been undone")?;
        let now = self.swap(after);
        self.history.past.push(now);
        Ok(())
    }

    fn undo_point(&mut self) -> UndoPoint {
        UndoPoint(self.fight.checkpoint(), self.plan.clone())
    }

    fn swap(&mut self, UndoPoint(checkpoint, plan): UndoPoint) -> UndoPoint {
        let now = self.undo_point();
        self.fight.return_to(checkpoint);
        self.plan = plan;
        self.history.rewinds += 1;
        now
    }

    /// Makes a change that can be taken back, unless it rolls a die or reveals a secret.
    pub(super) fn undoably<E>(&mut self, change: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        let before = self.undo_point();
        self.change(|game| change(game).map(|()| game.history.past.push(before)))?;
        self.history.decisions += 1;
        Ok(())
    }

    /// Makes any change, and clears the undo history if it rolls a die or reveals a secret.
    pub(super) fn change<E>(&mut self, change: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        let (rolled, told) = (self.fight.dice_rolled, self.fight.journal().len());
        change(self)?;
        self.carry_on();
        self.history.future.clear();
        if self.fight.dice_rolled != rolled || self.fight.journal()[told..].iter().any(reveals_a_secret) {
            self.history.past.clear();
        }
        Ok(())
    }
}
