//! A web page. Each module here speaks to a script in `web/`.

mod files;
mod page;
#[cfg(feature = "audio")]
mod speaker;
mod thread;

use std::convert::Infallible;

use bevy::prelude::*;

pub use self::files::{FilePicker, export};
pub use self::page::{own_site, uses_command_key};
#[cfg(feature = "audio")]
pub use self::speaker::Speaker;
pub use self::thread::{Thread, cores, serve};
use super::shared::InstalledFont;

/// The page checks for WebGL 2 before it starts the game.
pub type LaunchError = Infallible;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((page::plugin, files::plugin));
    #[cfg(feature = "audio")]
    app.insert_resource(Speaker);
}

/// It returns at once, and the browser then calls for each frame.
pub fn run(build: impl FnOnce() -> App) -> Result<(), LaunchError> {
    build().run();
    Ok(())
}

/// A page cannot have a least size.
pub fn window(_least: Vec2) -> Window {
    Window {
        title: "Near Miss".into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    }
}

/// A page may not read the computer's fonts.
pub fn fonts_covering(_: Vec<char>) -> Vec<InstalledFont> {
    Vec::new()
}
