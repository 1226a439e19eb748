//! The map and the figures on it.

mod atlas;
mod camera;
mod coordinates;
pub mod egui_board;
mod map_atlas;
pub mod markers;
mod painter;
mod tiles;
mod tokens;

use bevy::camera::visibility::VisibilitySystems;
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
    app.add_plugins((camera::plugin, tiles::plugin))
        .add_systems(PostUpdate, hide_clear_sprites.before(VisibilitySystems::VisibilityPropagate));
}

/// A sprite that has faded out, or is yet to arrive, would cost as much to draw as one that shows.
fn hide_clear_sprites(mut sprites: Query<(&Sprite, &mut Visibility)>) {
    for (sprite, mut visibility) in &mut sprites {
        let is_clear = sprite.color.is_fully_transparent();
        visibility.set_if_neq(if is_clear { Visibility::Hidden } else { Visibility::Inherited });
    }
}
