//! The map and the figures on it.

mod atlas;
mod camera;
mod coordinates;
pub mod egui_board;
pub mod markers;
mod painter;
mod tiles;
mod tokens;

use bevy::prelude::*;

pub use self::camera::Viewpoint;
pub use self::coordinates::{Layer, along_ray, center, in_world};
pub use self::egui_board::Sprites;
pub use self::painter::BoardPainter;
pub use self::tiles::{Pointer, ShownZones, Tile};
#[cfg(test)]
pub use self::tokens::Shown;
pub use self::tokens::{Gesture, Tokens, drawing_of};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewpoint>()
        .init_resource::<Pointer>()
        .init_resource::<ShownZones>()
        .add_plugins(tokens::plugin);
}

pub(super) fn window_plugin(app: &mut App) {
    app.add_plugins((camera::plugin, tiles::plugin));
}
