//! Rolls that the players make themselves: who is to roll, and taking back a number that was mistyped.

use super::{Game, Player, Seat};
use crate::dice::{DiceExpr, Faces};
use crate::engine::creatures_in;
use crate::model::{CreatureId, Label, Refusal};
use crate::rules::DealDamage;

/// Dice that the table is to roll.
#[derive(Clone)]
pub struct PendingRoll {
    pub dice: DiceExpr,
    pub purpose: String,
    /// Who rolls them, if there is more than one player.
    pub player: Option<Label>,
    /// The faces of a d20 that would fail, unless that would tell of a hidden creature.
    pub failing: Vec<u16>,
}

impl Game {
    /// Enters what the table's dice show, which can be undone. With `None`, the game rolls them.
    pub fn enter_roll(&mut self, faces: Option<Faces>) -> Result<(), Refusal> {
        self.undoably(|game| {
            let typed = faces.as_ref().map_or(0, |faces| faces.len() as u64);
            game.fight.enter_roll(faces).map(|()| game.history.typed_dice += typed)
        })
    }

    /// The creatures that the pending roll concerns.
    pub(super) fn creatures_in_roll(&self) -> Vec<CreatureId> {
        let engine = &self.fight.engine;
        let frame = engine.pending_dice().and(engine.flow.stack.last());
        let mut concerned = frame.map_or(Vec::new(), |frame| creatures_in(&frame.step.json()));
        concerned.sort_unstable();
        concerned.dedup();
        concerned
    }

    /// Whoever deals the damage, or is alone in the roll, or else gave the order that led to it. A game master
    /// rolls for the AI.
    pub(super) fn player_to_roll(&mut self) -> Option<Player> {
        let dealer = self.fight.engine.flow.stack.last()?.step.get::<DealDamage>().and_then(|it| it.source);
        let alone = if let [only] = self.creatures_in_roll()[..] { Some(only) } else { None };
        let board = self.fight.board();
        let creature = dealer.or(alone).or(self.last_to_answer).or(board.clock().active)?;
        match self.table.seat_of(&board, creature) {
            Seat::Person(player) => Some(player),
            Seat::Ai(_) => self.table.game_master,
        }
    }
}
