//! What the player has picked so far, and the messages that change it.

use bevy::prelude::*;

use crate::grid::Square;
use crate::model::{CreatureId, Gait, Id, Order, PowerId, Trigger};

/// What a click on the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// Moves to a square, or attacks a creature with the first at-will power that reaches.
    #[default]
    Auto,
    Power(PowerId),
    Gait(Gait),
    /// The next card that is picked is held ready for this.
    Ready(Trigger),
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub tool: Tool,
    /// The targets picked so far, of a power that takes several.
    pub named: Vec<CreatureId>,
    /// Squares that a move is to pass through.
    pub waypoints: Vec<Square>,
    /// Which page of cards is up.
    pub page: usize,
    pub aim: Option<Id>,
    /// Whether the player has been told that the turn that they are ending is unused.
    pub is_warned: bool,
    /// The order on the card that the pointer is over.
    pub hovered_order: Option<Order>,
}

/// What the player wants. Panels and keys only send these, since an egui pass may run twice in a frame.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Intent {
    Give(Order),
    SelectTool(Tool),
    Aim(Option<Id>),
    ClickBoard,
    Back,
    TurnPage,
    ShowPage(usize),
    ToggleThreats,
    /// Plans this monster's move next.
    PickMover(CreatureId),
    /// Logs the creature's note of this number as played, for the game master to apply.
    PlayByHand(usize),
    /// Ends the turn, passes, or confirms the planned moves.
    Finish,
}
