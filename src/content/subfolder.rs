//! Where the fights that the window keeps are.

use std::path::PathBuf;

use super::own_folders;

/// A subfolder of the platform's folder for a game's data.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Subfolder {
    Autosaves,
    Saves,
    Replays,
}

impl Subfolder {
    /// Its folder, unless there is no home to have one in.
    pub fn own_folder(self) -> Option<PathBuf> {
        Some(own_folders()?.data_dir().join(self.to_string()))
    }
}
