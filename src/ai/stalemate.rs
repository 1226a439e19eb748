//! Notices when a fight between AIs has come round to where it was, with no die rolled on the way. They would
//! only do the same again.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::target_score::HOLD_BACK_ROUNDS;
use crate::fight::Fight;
use crate::grid::Rooms;
use crate::model::{Presence, Task};
use crate::rules::Board;

#[derive(Default)]
pub struct StalemateWatch {
    round: u32,
    dice_rolled: u64,
    /// How each round began, since a die was last rolled.
    positions: Vec<u64>,
}

impl StalemateWatch {
    /// To be asked before each order.
    pub fn sees_one(&mut self, fight: &mut Fight) -> bool {
        let (dice_rolled, board) = (fight.dice_rolled, fight.board());
        if std::mem::replace(&mut self.round, board.round()) == self.round {
            return false;
        }
        if std::mem::replace(&mut self.dice_rolled, dice_rolled) != dice_rolled || does_time_matter(&board) {
            self.positions.clear();
            return false;
        }
        let position = position(&board);
        let is_repeated = self.positions.contains(&position);
        self.positions.push(position);
        is_repeated
    }
}

/// Whether a later round could go differently from this one, from the same position.
fn does_time_matter(board: &Board) -> bool {
    let can_enemies_meet = || {
        let rooms = Rooms::of(board.map());
        let can_meet = |a, b| {
            board.sheet(a).team != board.sheet(b).team
                && rooms.are_joined(board.map(), board.space(a).at, board.space(b).at)
        };
        board.living().any(|a| board.living().any(|b| can_meet(a, b)))
    };
    board.cast().goals.iter().any(|goal| matches!(goal.task, Task::HoldOut(_)))
        || board.states().any(|state| matches!(state.health.presence, Presence::Awaited(_)))
        || (board.round() <= HOLD_BACK_ROUNDS && can_enemies_meet())
}

fn position(board: &Board) -> u64 {
    let mut hasher = DefaultHasher::new();
    for state in board.states() {
        let actions = board.actions(state.id);
        (state.space, state.health, &actions.spent, actions.action_points).hash(&mut hasher);
    }
    board.all_statuses().for_each(|(_, lasting, status)| (lasting.duration, status).hash(&mut hasher));
    board.zones().for_each(|(_, lasting, placed)| (lasting.duration, placed.area).hash(&mut hasher));
    (board.clock().active, &board.clock().order).hash(&mut hasher);
    hasher.finish()
}
