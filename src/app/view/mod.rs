//! The fight as far as it has been shown: the board, playback of the journal, and animations.

mod animation;
pub mod board;
mod playback;
pub mod scenario_preview;
#[cfg(feature = "audio")]
mod sounds;
mod visible_game;

use bevy::prelude::*;

pub use self::animation::Annotation;
pub use self::board::{
    BoardPainter, Pointer, ShownZones, Sprites, Tile, Tokens, Viewpoint, along_ray, center,
};
pub use self::playback::{ConfirmHandOver, HandOver, Lifetime, LogLine, Playback, ReplayCommand, Skip};
pub use self::scenario_preview::MapLayout;
pub use self::visible_game::{GameView, VisibleGame};

/// The part that needs no window.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((board::plugin, playback::plugin, animation::plugin, visible_game::plugin));
}

pub(super) fn window_plugin(app: &mut App) {
    app.add_plugins(board::window_plugin);
    #[cfg(feature = "audio")]
    app.add_plugins(sounds::plugin);
}
