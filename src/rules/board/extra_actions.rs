//! The actions and aims that plugins add to those in stat blocks.

use crate::rules::prelude::*;

/// An action that an order names with one word.
#[derive(Clone, Copy)]
pub struct NamedAction {
    pub word: &'static str,
    /// What it does, in a sentence for players.
    pub meaning: &'static str,
    /// The action that it costs this creature now, or why it is not allowed.
    pub cost: fn(&Board, CreatureId) -> Result<Action, Refusal>,
    pub begin: fn(&mut Flow, &Board, CreatureId),
}

/// What orders may name besides a creature's own powers. Plugins add to it.
#[derive(Resource, Default)]
pub struct ExtraActions {
    pub actions: Vec<NamedAction>,
    pub aims: Vec<Aim>,
}

pub fn add_action(app: &mut App, action: NamedAction) {
    app.world_mut().resource_mut::<ExtraActions>().actions.push(action);
}
