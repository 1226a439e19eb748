//! Movement, both voluntary and forced.

mod granted;
mod steps;

pub use granted::*;
pub use steps::*;

pub(super) fn plugin(app: &mut bevy_app::App) {
    app.add_plugins((steps::plugin, granted::plugin));
}
