//! Tells what kind of file a text is from its keys, and finds files by kind and id.

use std::path::{Path, PathBuf};

use super::disk::store;
use super::search_path::{SearchPath, id_of};
use super::{FileError, Source, built_in};
use crate::model::{Id, suggest};

pub const NO_CONTENT: &str = "there is nothing in it; a file needs a `map`, a `[[creature]]` or `rules`";

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Scenario,
    Creatures,
    Rules,
    Settings,
}

impl FileKind {
    /// Misspelt keys count too, so that they are reported against the right list of keys.
    pub fn of(source: &Source) -> Result<Self, FileError> {
        let table = source.table()?.into_inner();
        if table.is_empty() {
            return Err(source.file_error(NO_CONTENT));
        }
        let has = |wanted: &str| {
            table.keys().any(|key| strsim::damerau_levenshtein(&key.get_ref().to_lowercase(), wanted) <= 1)
        };
        let creatures = table.get("creature").and_then(|value| value.get_ref().as_array());
        let placed = creatures.is_some_and(|all| all.iter().any(|one| one.get_ref().get("at").is_some()));
        Ok(if placed || has("map") || has("script") || (has("creature") && has("rules")) {
            Self::Scenario
        } else if has("creature") {
            Self::Creatures
        } else if has("settings") || has("questions") || has("keys") {
            Self::Settings
        } else {
            Self::Rules
        })
    }
}

impl SearchPath {
    pub(super) fn ids(&self, kind: FileKind) -> Vec<Id> {
        let has_kind =
            |path: &PathBuf| self.open(path).and_then(|source| FileKind::of(&source)).ok() == Some(kind);
        self.toml_files().filter(has_kind).filter_map(|path| id_of(&path)).collect()
    }

    /// The first file of a kind with this id. One too broken to have a kind counts, so that its error is shown.
    pub(super) fn find(&self, kind: FileKind, id: &str) -> Option<Result<Source, FileError>> {
        let named = self.toml_files().filter(|path| id_of(path).is_some_and(|other| other.is(id.trim())));
        named.map(|path| self.open(&path)).find(|opened| {
            opened
                .as_ref()
                .ok()
                .and_then(|source| FileKind::of(source).ok())
                .is_none_or(|other| other == kind)
        })
    }
}

impl Source {
    /// The file at this path or, if there is none, the built-in or user's scenario with that id.
    pub fn of_scenario(path: &Path) -> Result<Self, FileError> {
        Self::by_path_or_id(path, "scenario", || SearchPath::default().ids(FileKind::Scenario))
    }

    /// `noun` is "scenario" or "demo". `user_ids` are suggested if nothing is found.
    pub(super) fn by_path_or_id(
        path: &Path,
        noun: &str,
        user_ids: fn() -> Vec<Id>,
    ) -> Result<Self, FileError> {
        let (id, folder) = (path.to_string_lossy(), format!("{noun}s"));
        let users = || SearchPath::default().find(FileKind::Scenario, &id);
        if !store::is_file(path)
            && let Some(found) = Self::built_in(&folder, &id.to_lowercase()).map(Ok).or_else(users)
        {
            return found;
        } else if store::exists(path)
            || store::exists(&path.with_extension("toml"))
            || id.contains(['.', '/', '\\'])
        {
            return Self::open(path);
        }
        let hint = suggest(&id, built_in::ids(&folder).map(Id::from).chain(user_ids()));
        Err(FileError::about(&id, format!("there is no such file or built-in {noun}; {hint}")))
    }
}
