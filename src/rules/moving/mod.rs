//! Getting about the board, by choice or by force.

mod granted;
mod stride;

pub use granted::*;
pub use stride::*;

pub(super) fn plugin(app: &mut bevy_app::App) {
    app.add_plugins((stride::plugin, granted::plugin));
}
