//! Who has control: whether the game waits for a person, for dice or for the AI.

use bevy::prelude::*;

use super::schedule::reset;
use crate::app::ui::Screen;
use crate::content::Policy;
use crate::engine::QuestionKind;
use crate::table::{Game, Player, Seat};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), reset::<TurnControl>);
}

#[derive(Resource, Default)]
pub struct TurnControl {
    pub pause: Pause,
    /// How the current question is to be answered. `None` from each change until that has been worked out.
    pub(super) policy: Option<Policy>,
    /// The reaction that was last declined, and the tick of the clock. It is not offered again at each square.
    pub(super) declined: Option<(String, u32)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pause {
    #[default]
    None,
    /// A dialog is open, so the AI waits.
    Dialog,
    /// Everyone waits while rulings are made.
    GameMaster,
}

impl TurnControl {
    pub fn waiting(&self, game: &mut Game) -> Waiting {
        match (game.asked(), self.pause) {
            (_, Pause::GameMaster) => Waiting::Nothing,
            (None, _) if game.fight.pending_roll().is_some() => Waiting::Dice,
            (Some(Seat::Person(player)), _) if self.policy == Some(Policy::Ask) => Waiting::Person(player),
            (Some(_), Pause::None) => Waiting::Ai,
            _ => Waiting::Nothing,
        }
    }

    pub(super) fn is_ai_to_answer(&self) -> bool {
        self.policy == Some(Policy::Always) && self.pause == Pause::None
    }

    /// Whether moves are still coming in for a movement phase, which are to be shown together.
    pub fn is_gathering_moves(&self, game: &Game) -> bool {
        let in_phase = game.fight.question().is_some_and(|ask| ask.kind == QuestionKind::GroupMove);
        in_phase && self.policy != Some(Policy::Ask) && self.pause == Pause::None
    }
}

/// What must happen for the fight to go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waiting {
    Person(Player),
    Dice,
    Ai,
    Nothing,
}
