//! The game in progress. `GameMut` makes every change to it, and writes a `GameChanged` for each.

pub mod ai;
mod changes;
mod game;
mod gauntlet;
mod medals;
pub mod saving;
mod schedule;
mod tried_demo;
mod turn_control;

use bevy::prelude::*;

pub use self::changes::{GameChanged, GameMut, Notice, change_cast};
pub use self::game::{ActiveGame, start_fight};
pub use self::gauntlet::ActiveGauntlet;
pub use self::medals::EarnedMedals;
pub use self::schedule::{FightSystems, reset};
pub use self::tried_demo::TriedDemo;
pub use self::turn_control::{Pause, TurnControl, Waiting};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((schedule::plugin, changes::plugin, turn_control::plugin, ai::plugin));
    app.add_plugins((saving::plugin, gauntlet::plugin, medals::plugin, tried_demo::plugin));
}
