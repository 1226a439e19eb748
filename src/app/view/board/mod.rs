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

#[cfg(test)]
pub use self::tokens::Shown;
pub use self::{
    camera::Viewpoint,
    coordinates::{Layer, along_ray, center, in_world},
    egui_board::Sprites,
    painter::BoardPainter,
    tiles::{Pointer, ShownZones, Tile},
    tokens::{Gesture, Tokens},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewpoint>()
        .init_resource::<Pointer>()
        .init_resource::<ShownZones>()
        .add_plugins(tokens::plugin);
}

pub(super) fn window_plugin(app: &mut App) {
    app.add_plugins((camera::plugin, tiles::plugin));
}
