//! Core combat, as plugins. Nothing here refers to house rules, which add their own handlers to these steps.

mod actions;
mod attack;
mod board;
mod checks;
mod choices;
mod damage;
mod dying;
mod effects;
mod granted_actions;
mod healing;
pub mod legal;
mod moving;
mod opportunity;
mod picks;
mod ruling_kinds;
mod ruling_log;
mod rulings;
mod setup;
mod simple_effects;
mod statuses;
mod traits;
mod triggers;
mod turn;
mod zones;

pub use actions::*;
pub use attack::*;
pub use board::*;
pub use checks::*;
pub(crate) use choices::*;
pub use damage::*;
pub use dying::*;
pub use effects::*;
pub(crate) use granted_actions::*;
pub use healing::*;
pub use moving::*;
pub use opportunity::*;
pub use ruling_kinds::*;
pub use setup::*;
pub use statuses::*;
pub(crate) use traits::*;
pub use triggers::*;
pub use turn::*;
pub use zones::*;

/// What nearly every rule needs.
pub mod prelude {
    pub use bevy_app::{App, Plugin};
    pub use bevy_ecs::prelude::{
        Commands, Component, Entity, Event, Query, Res, ResMut, Resource, With, World,
    };
    pub use serde::{Deserialize, Serialize};

    pub use super::*;
    pub use crate::dice::*;
    pub use crate::engine::*;
    pub use crate::grid::*;
    pub use crate::model::*;
}

pub fn core_rules(app: &mut bevy_app::App) {
    app.add_plugins((
        setup::plugin,
        rulings::plugin,
        actions::plugin,
        turn::plugin,
        moving::plugin,
        opportunity::plugin,
        attack::plugin,
        (triggers::plugin, traits::plugin, granted_actions::plugin, choices::plugin),
        (effects::plugin, checks::plugin, picks::plugin),
        damage::plugin,
        dying::plugin,
        healing::plugin,
        statuses::plugin,
        zones::plugin,
    ));
}
