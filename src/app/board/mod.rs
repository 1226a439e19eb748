//! The battle mat. Places on it are measured in squares, from its top-left corner, with y going down.

pub mod atlas;
mod camera;
pub mod painted;
pub mod plates;
pub mod preview;
mod tiles;
mod tokens;
pub mod warnings;

pub use camera::Viewpoint;
pub use tiles::{Pointer, ShownZones, Tile};
pub use tokens::{Gesture, Shown, Tokens};

use super::{art::TILE, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((figures_plugin, camera::plugin, tiles::plugin));
}

/// The part that needs no renderer.
pub(super) fn figures_plugin(app: &mut App) {
    app.init_resource::<Viewpoint>()
        .init_resource::<Pointer>()
        .init_resource::<ShownZones>()
        .add_plugins(tokens::plugin);
}

/// What is drawn over what.
#[derive(Clone, Copy)]
pub enum Layer {
    Grass,
    Road,
    Shadows,
    Features,
    Highlights,
    Bases,
    Figures,
    Props,
}

pub fn center(space: impl Into<Space>) -> Vec2 {
    let space = space.into();
    Vec2::new(space.at.x.into(), space.at.y.into()) + f32::from(space.side) / 2.0
}

/// A place on the board, in the world. Within a layer, what is lower on the board is in front.
pub fn in_world(place: Vec2, layer: Layer) -> Vec3 {
    Vec3::new(place.x * TILE, -place.y * TILE, layer as u8 as f32 + place.y / 1000.0)
}
