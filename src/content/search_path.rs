//! Where a user's files are looked for, when an id is not built in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::disk::{store, user_content_folder};
use crate::model::Id;

/// Keeps a search quick even if it is pointed at a whole disk.
const MOST_LOOKED_AT: usize = 20_000;

/// The places to look, in order. The user's folder always comes last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SearchPath {
    /// The folder of the file being read. Its subfolders are not searched.
    pub folder: Option<PathBuf>,
    /// These are searched with their subfolders.
    pub roots: Vec<PathBuf>,
}

impl SearchPath {
    pub fn of(file: &Path) -> Self {
        Self { folder: file.parent().map(Path::to_owned), roots: Vec::new() }
    }

    fn files(&self) -> Vec<PathBuf> {
        let mut walk = Walk::default();
        self.folder.iter().for_each(|folder| drop(walk.list(folder)));
        self.roots.iter().cloned().chain(user_content_folder()).for_each(|tree| walk.descend(tree));
        walk.files
    }

    pub(super) fn toml_files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        self.files().into_iter().filter(|path| is_toml(path))
    }

    pub(super) fn picture_ids(&self) -> Vec<Id> {
        self.files().iter().filter(|path| is_picture(path)).filter_map(|path| id_of(path)).collect()
    }
}

pub fn files_under(roots: &[PathBuf]) -> Vec<PathBuf> {
    let mut walk = Walk::default();
    roots.iter().for_each(|tree| walk.descend(tree.clone()));
    walk.files
}

pub(super) fn is_toml(path: &Path) -> bool {
    ends_in(path, "toml")
}

pub(super) fn is_picture(path: &Path) -> bool {
    ends_in(path, "png") || ends_in(path, "svg")
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|other| other.eq_ignore_ascii_case(ending))
}

/// A file's stem, with a hyphen for whatever an id cannot hold: `Old mill.toml` is `Old-mill`.
pub(super) fn id_of(path: &Path) -> Option<Id> {
    let stem = path.file_stem()?.to_string_lossy();
    let words = stem.split(|c: char| c.is_whitespace() || c.is_control() || ",:".contains(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").parse().ok()
}

/// Lists files in the same order on every platform, and each folder once however it is linked to.
#[derive(Default)]
struct Walk {
    files: Vec<PathBuf>,
    listed: BTreeSet<PathBuf>,
    descended: BTreeSet<PathBuf>,
    looked_at: usize,
}

impl Walk {
    /// Adds a folder's files, and returns its subfolders.
    fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        // The parent of a bare file name is the empty path, which is no folder to the platform.
        let Some(real) = store::real_path(&Path::new(".").join(folder)) else { return Vec::new() };
        let names: BTreeSet<_> = store::names_in(&real).take(MOST_LOOKED_AT - self.looked_at).collect();
        self.looked_at += names.len();
        let shown = names.into_iter().filter(|name| !name.to_string_lossy().starts_with('.'));
        let (folders, others): (Vec<_>, Vec<_>) =
            shown.map(|name| folder.join(name)).partition(|path| store::is_folder(path));
        if self.listed.insert(real) {
            self.files.extend(others.into_iter().filter(|path| store::is_file(path)));
        }
        folders
    }

    fn descend(&mut self, tree: PathBuf) {
        let mut waiting = vec![tree];
        while let Some(folder) = waiting.pop() {
            if store::real_path(&folder).is_some_and(|real| self.descended.insert(real)) {
                waiting.extend(self.list(&folder).into_iter().rev());
            }
        }
    }
}
