//! Linux, Windows and macOS.

mod file_picker;
mod installed_fonts;
mod launch;
mod screen_size;
#[cfg(feature = "audio")]
mod speaker;
mod thread;

use bevy::prelude::*;
use bevy::window::WindowResizeConstraints;

pub use self::file_picker::FilePicker;
pub use self::installed_fonts::fonts_covering;
pub use self::launch::{LaunchError, run};
#[cfg(feature = "audio")]
pub use self::speaker::Speaker;
pub use self::thread::{Thread, cores};
use crate::content::FileError;
use crate::table::DataFolder;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((launch::plugin, screen_size::plugin));
    #[cfg(feature = "audio")]
    app.add_plugins(speaker::plugin);
}

pub fn window(least: Vec2) -> Window {
    let resize_constraints = WindowResizeConstraints { min_width: least.x, min_height: least.y, ..default() };
    Window { title: "Near Miss".into(), resolution: (1280, 720).into(), resize_constraints, ..default() }
}

pub fn uses_command_key() -> bool {
    cfg!(target_os = "macos")
}

/// The address of the browser game that was published with this build, if one was.
pub fn own_site() -> Option<String> {
    option_env!("NEARMISS_SITE").filter(|site| !site.is_empty()).map(String::from)
}

/// Gives the user a file, in a subfolder of the data folder, and returns what to tell them.
pub fn export(
    folder: &DataFolder,
    subfolder: &str,
    name: &str,
    ending: &str,
    bytes: &[u8],
) -> Result<String, FileError> {
    Ok(format!("Saved in {}", folder.add_file(subfolder, name, ending, bytes)?.display()))
}
