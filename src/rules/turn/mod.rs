//! Rounds and turns, and what happens as they start and end.

mod delay;
mod reinforcements;
mod relentless;
mod rounds;
mod saving_throws;
mod turns;
mod upkeep;
mod victory;

pub use delay::*;
pub use reinforcements::*;
pub use relentless::*;
pub use rounds::*;
pub use saving_throws::*;
pub use turns::*;
pub use upkeep::*;
pub use victory::*;

pub(super) fn plugin(app: &mut bevy_app::App) {
    app.add_plugins((
        rounds::plugin,
        turns::plugin,
        upkeep::plugin,
        saving_throws::plugin,
        relentless::plugin,
        reinforcements::plugin,
        victory::plugin,
        delay::plugin,
    ));
}
