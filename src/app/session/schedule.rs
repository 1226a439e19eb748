//! The order of a fight's systems within a frame.

use bevy::prelude::*;

use crate::app::ui::Screen;

pub(super) fn plugin(app: &mut App) {
    use FightSystems::{Ai, Decide, Input, Play, Preview, Show};
    let sets = (Input, Preview, Decide, Ai, Play, Show).chain();
    app.configure_sets(Update, sets.run_if(in_state(Screen::Fight)));
}

/// One frame of a fight, in order. The game changes only in `Decide` and `Ai`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FightSystems {
    /// Keys and the pointer are read.
    Input,
    /// What a click would do is worked out.
    Preview,
    /// The players' orders reach the game.
    Decide,
    /// The AI's orders reach the game.
    Ai,
    /// Facts become events.
    Play,
    /// Sprites and tiles follow.
    Show,
}

/// A system for `OnEnter(Screen::Fight)`, so that nothing is left over from the last fight.
pub fn reset<R: Resource + Default>(mut commands: Commands) {
    commands.insert_resource(R::default());
}
