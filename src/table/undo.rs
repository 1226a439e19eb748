//! Undo and redo, as far back as the last die that the game rolled or the last secret revealed.

use super::{Game, MovePlan, Roller};
use crate::engine::Entry;
use crate::fight::Checkpoint;
use crate::model::{Condition, CreatureId, Refusal, Status};
use crate::rules::{Arrived, StatusEnded};

#[derive(Default)]
pub(super) struct History {
    past: Vec<UndoPoint>,
    future: Vec<UndoPoint>,
    decisions: u32,
    /// How many of the fight's dice the players rolled themselves.
    pub(super) typed_dice: u64,
    rewinds: u32,
}

/// The state just before a player's decision.
struct UndoPoint {
    checkpoint: Checkpoint,
    plan: Option<MovePlan>,
    stops_for_dice: bool,
    last_to_answer: Option<CreatureId>,
}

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
        let before = self
            .history
            .past
            .pop()
            .ok_or("undo stops at the last die that the game rolled, or secret revealed")?;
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
        let (plan, stops_for_dice) = (self.plan.clone(), self.fight.stops_for_dice);
        UndoPoint {
            checkpoint: self.fight.checkpoint(),
            plan,
            stops_for_dice,
            last_to_answer: self.last_to_answer,
        }
    }

    fn swap(
        &mut self,
        UndoPoint { checkpoint, plan, stops_for_dice, last_to_answer }: UndoPoint,
    ) -> UndoPoint {
        let (now, player) = (self.undo_point(), self.player_at_screen());
        self.fight.return_to(checkpoint);
        self.fight.stops_for_dice = stops_for_dice && self.table.roller != Roller::Game;
        (self.plan, self.last_to_answer) = (plan, last_to_answer);
        self.stop_looking_alone_after(player);
        self.history.rewinds += 1;
        now
    }

    /// Makes a change that can be taken back, unless the game rolls a die or a secret is revealed.
    pub(super) fn undoably<E>(&mut self, change: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        let before = self.undo_point();
        self.change(|game| change(game).map(|()| game.history.past.push(before)))?;
        self.history.decisions += 1;
        Ok(())
    }

    /// Makes any change, and clears the undo history if the game rolls a die or a secret is revealed.
    pub(super) fn change<E>(&mut self, change: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        let rolled_by_game = |game: &Self| game.fight.dice_rolled - game.history.typed_dice;
        let (rolled, told, player) =
            (rolled_by_game(self), self.fight.journal().len(), self.player_at_screen());
        change(self)?;
        self.carry_on();
        self.stop_looking_alone_after(player);
        self.history.future.clear();
        if rolled_by_game(self) != rolled || self.fight.journal()[told..].iter().any(reveals_a_secret) {
            self.history.past.clear();
        }
        Ok(())
    }
}
