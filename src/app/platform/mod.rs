//! Everything that touches the operating system or the browser.

pub mod background;
mod batch;
#[cfg(target_family = "wasm")]
mod browser;
pub mod clock;
pub mod console;
#[cfg(not(target_family = "wasm"))]
mod desktop;
pub mod document;
mod executor;
pub mod files;
mod settings_file;
mod shared;
mod sleep;

use bevy::prelude::*;

pub use self::background::{Job, Worker};
pub use self::batch::BackgroundBatch;
#[cfg(target_family = "wasm")]
pub use self::batch::BatchShare;
#[cfg(target_family = "wasm")]
use self::browser as host;
#[cfg(not(target_family = "wasm"))]
use self::desktop as host;
pub use self::document::{Document, Recovery};
pub use self::executor::{run_systems_in_turn, use_few_threads};
pub use self::files::{DroppedFiles, FileVersion};
#[cfg(feature = "audio")]
pub use self::host::Speaker;
#[cfg(target_family = "wasm")]
pub use self::host::serve;
pub use self::host::{FilePicker, LaunchError, fonts_covering, own_site, run, uses_command_key, window};
pub use self::settings_file::SettingsFile;
pub use self::shared::{Address, AddressChange, FilePurpose, InstalledFont, Visit, Work};
pub use self::sleep::{StayAwake, wake_soon};
use crate::table::DataFolder;

/// A browser has no paths to type and no threads, and the user takes files out of it as downloads.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(DataFolder::in_default_place());
    app.add_plugins((host::plugin, settings_file::plugin, sleep::plugin));
}
