//! The content embedded in the binary. The tests read all of it, so an error in it is a bug.

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};

use super::FileError;
use crate::model::tidy;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

pub fn asset(path: &str) -> Option<&'static str> {
    ASSETS.get_file(path)?.contents_utf8()
}

/// The ids of the TOML files in a folder of `assets`, sorted.
pub fn ids(folder: &str) -> impl Iterator<Item = &'static str> + use<> {
    stems(folder, ".toml").into_iter()
}

pub fn figure_ids() -> impl Iterator<Item = &'static str> {
    stems("figures", ".svg").into_iter()
}

fn stems(folder: &str, ending: &str) -> BTreeSet<&'static str> {
    let files = ASSETS.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(ending)).collect()
}

/// The id of the preset that a text names, in any letter case and spacing.
pub fn preset_id(text: &str) -> Option<&'static str> {
    let wanted = tidy(text).replace([' ', '_'], "-");
    ids("rules").find(|&id| id == wanted)
}

pub fn expect_valid<T>(read: Result<T, FileError>) -> T {
    read.unwrap_or_else(|error| panic!("built-in content is broken: {error}"))
}
