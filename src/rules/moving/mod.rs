//! Getting about the board, by choice or by force.

mod granted;
mod steps;

pub use granted::*;
pub use steps::*;

pub(super) fn plugin(app: &mut bevy_app::App) {
    app.add_plugins((steps::plugin, granted::plugin));
}
