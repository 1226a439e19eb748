//! A line of text over the board, which stays until the game next changes.

use bevy::prelude::*;

use super::changes::GameChanged;
use super::schedule::{FightSystems, reset};
use crate::app::ui::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), reset::<Notice>)
        .add_systems(Update, clear_notice.in_set(FightSystems::Play));
}

#[derive(Resource, Default)]
pub struct Notice(pub Option<String>);

fn clear_notice(mut changes: MessageReader<GameChanged>, mut notice: ResMut<Notice>) {
    if changes.read().count() > 0 {
        notice.0 = None;
    }
}
