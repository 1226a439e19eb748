//! An observer for each fact, which spawns its sprites and annotations. An animation decides nothing.

mod animator;
mod annotations;
mod attacks;
mod beheading;
mod creatures;
mod house_rules;
mod miscast_table;
mod sprites;
mod turns;

use bevy::prelude::*;

pub use self::annotations::Annotation;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((sprites::plugin, annotations::plugin));
    app.add_plugins((turns::plugin, creatures::plugin, attacks::plugin, house_rules::plugin));
}
