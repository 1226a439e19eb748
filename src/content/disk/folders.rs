//! Where the game keeps the user's files.

use std::env;
use std::path::PathBuf;

use super::store;

/// The user's folder: what `NEARMISS_CONTENT` names, or else `content` in the platform's folder for data.
pub fn user_content_folder() -> Option<PathBuf> {
    // Unit tests share a process, and so cannot each be given a folder by the environment.
    if cfg!(test) {
        return None;
    }
    let chosen = env::var_os("NEARMISS_CONTENT").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(store::data_folder()?.join("content")))
}

/// A subfolder of the platform's folder for a game's data.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Subfolder {
    Autosaves,
    Saves,
    Replays,
    Gauntlets,
    FinishedGauntlets,
}

impl Subfolder {
    pub fn default_folder(self) -> Option<PathBuf> {
        Some(store::data_folder()?.join(self.to_string()))
    }
}
