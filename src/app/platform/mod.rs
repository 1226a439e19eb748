//! Everything that touches the operating system, or that would differ in a browser.

pub mod background;
pub mod clock;
pub mod console;
pub mod document;
mod file_picker;
pub mod files;
pub mod installed_fonts;
pub mod launch;
mod screen_size;
mod settings_file;
mod sleep;
#[cfg(feature = "audio")]
pub mod speaker;

use bevy::prelude::*;

pub use self::background::{BackgroundBatch, Job, LongJob};
pub use self::document::{Document, Recovery};
pub use self::file_picker::{FilePicker, FilePurpose};
pub use self::files::{DroppedFiles, FileVersion};
pub use self::launch::LaunchError;
pub use self::settings_file::SettingsFile;
pub use self::sleep::StayAwake;
use crate::table::DataFolder;

pub const USES_COMMAND_KEY: bool = cfg!(target_os = "macos");

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(DataFolder::in_default_place());
    app.add_plugins((launch::plugin, screen_size::plugin, settings_file::plugin, sleep::plugin));
    #[cfg(feature = "audio")]
    app.add_plugins(speaker::plugin);
}
