//! Rounds and turns, and what happens at their edges.

mod relentless;
mod rounds;
mod saves;
mod turns;
mod upkeep;

pub use relentless::*;
pub use rounds::*;
pub use saves::*;
pub use turns::*;
pub use upkeep::*;

pub(super) fn plugin(app: &mut bevy_app::App) {
    app.add_plugins((rounds::plugin, turns::plugin, upkeep::plugin, saves::plugin, relentless::plugin));
}
