//! Places on the board are measured in squares, from its top-left corner, with y going down.

use bevy::prelude::*;

use crate::app::ui::TILE;
use crate::grid::Space;

/// The point of the ray from `from` through `through` that is level with `place`.
pub fn along_ray(from: Vec2, through: Vec2, place: Vec2) -> Vec2 {
    from + (place - from).project_onto_normalized((through - from).normalize_or(Vec2::X))
}

/// What is drawn over what.
#[derive(Clone, Copy)]
pub enum Layer {
    Grass,
    Road,
    Shadows,
    Features,
    /// What a fight leaves on the ground.
    Marks,
    Highlights,
    Bases,
    Figures,
    Vfx,
}

pub fn center(space: impl Into<Space>) -> Vec2 {
    let space = space.into();
    Vec2::new(space.at.x.into(), space.at.y.into()) + f32::from(space.side) / 2.0
}

/// A place on the board, in the world. Within a layer, what is lower on the board is in front.
pub fn in_world(place: Vec2, layer: Layer) -> Vec3 {
    Vec3::new(place.x * TILE, -place.y * TILE, layer as u8 as f32 + place.y / 1000.0)
}
