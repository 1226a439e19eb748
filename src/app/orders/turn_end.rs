//! Ends a turn in which there is nothing left to do.

use bevy::prelude::*;

use super::options::OrderOptions;
use super::selection::Intent;
use crate::app::session::{FightSystems, GameChanged, TriedDemo};
use crate::app::ui::Screen;
use crate::content::Settings;

pub(super) fn plugin(app: &mut App) {
    let end = end_spent_turn.after(FightSystems::Preview).before(FightSystems::Decide);
    app.add_systems(Update, end.run_if(in_state(Screen::Fight)).run_if(not(resource_exists::<TriedDemo>)));
}

/// A turn that an undo has led back to stays open, or nobody could undo past it.
fn end_spent_turn(
    (mut changes, mut was_undone): (MessageReader<GameChanged>, Local<bool>),
    (options, settings): (Res<OrderOptions>, Res<Settings>),
    mut intents: MessageWriter<Intent>,
) {
    *was_undone = changes.read().last().map_or(*was_undone, |&change| change == GameChanged::Jumped);
    if settings.general.end_spent_turn && options.is_spent() && !*was_undone {
        intents.write(Intent::Finish);
    }
}
