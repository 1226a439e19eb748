//! The editor's draft and its files: the one that it is saved to, and a backup of unsaved changes.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{self, FileError, Source, store};
use crate::draft::Draft;
use crate::model::tidy;
use crate::table::DataFolder;

const BACKUP_FOLDER: &str = "drafts";
/// A backup is an ordinary scenario file, under a comment that names the original.
const MARK: &str = "# Unsaved work on ";

#[derive(Clone)]
pub struct Document {
    pub draft: Draft,
    file: Option<Original>,
    /// The text as it was last saved.
    saved: String,
    backup: Option<PathBuf>,
}

/// A file, and what it held when it was last read or written.
#[derive(Clone, Serialize, Deserialize)]
struct Original {
    path: PathBuf,
    checksum: Option<u32>,
}

impl Original {
    fn at(path: PathBuf) -> Self {
        let checksum = content::read_bytes(&path).ok().map(|bytes| crc32fast::hash(&bytes));
        Self { path: std::path::absolute(&path).unwrap_or(path), checksum }
    }

    /// Whether it is the same file, by whatever path or link.
    fn is_at(&self, path: &Path) -> bool {
        self.path == path
            || store::real_path(&self.path).is_some_and(|own| store::real_path(path) == Some(own))
    }
}

/// What became of the unsaved work on a file that has been opened.
#[derive(Debug, PartialEq)]
pub enum Recovery {
    Resumed,
    /// The file has changed since, so the backup is left as it is.
    Outdated,
}

impl Default for Document {
    fn default() -> Self {
        Self::of(Draft::default())
    }
}

/// The newest first.
pub fn backups(folder: &DataFolder) -> Vec<PathBuf> {
    let Some(folder) = folder.0.as_ref().map(|root| root.join(BACKUP_FOLDER)) else { return Vec::new() };
    let mut paths: Vec<PathBuf> = store::names_in(&folder).map(|name| folder.join(name)).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    paths.sort_by_key(|path| Reverse(store::modified(path)));
    paths
}

/// A file's name that can serve as an id.
pub fn stem(name: &str) -> String {
    let stem = tidy(&name.replace(|letter: char| !letter.is_alphanumeric(), " ")).replace(' ', "-");
    if stem.is_empty() { "unnamed".into() } else { stem }
}

impl Document {
    pub fn of(draft: Draft) -> Self {
        let (saved, file) = match draft.origin.clone() {
            Some(path) if !store::is_lasting(&path) => (String::new(), None),
            origin => (draft.text(), origin.map(Original::at)),
        };
        Self { saved, file, draft, backup: None }
    }

    /// A draft that exists nowhere else.
    pub fn unsaved(draft: Draft) -> Self {
        Self { saved: String::new(), ..Self::of(draft) }
    }

    /// A file, or a copy of the built-in scenario with that id.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Draft::read(&Source::of_scenario(path)?).map(Self::of)
    }

    pub fn recover(backup: &Path) -> Result<Self, FileError> {
        let text = content::SizeLimit::FIGHT.read_text(backup)?;
        let marked = text.strip_prefix(MARK).and_then(|rest| rest.split_once('\n'));
        let file: Option<Original> = marked.and_then(|(mark, _)| serde_json::from_str(mark).ok());
        let mut source = Source::new(&backup.display().to_string(), marked.map_or(&text, |marked| marked.1));
        source.search_path.folder = file.as_ref().and_then(|file| file.path.parent()).map(Path::to_owned);
        Ok(Self { file, backup: Some(backup.into()), ..Self::unsaved(Draft::read(&source)?) })
    }

    /// Restores the newest backup of a file that has just been opened, if there is one.
    pub fn resume(&mut self, folder: &DataFolder) -> Option<Recovery> {
        let file = self.file.as_ref().filter(|_| self.backup.is_none())?;
        let recovered = backups(folder).into_iter().filter_map(|backup| Self::recover(&backup).ok());
        let mut recovery = None;
        for document in recovered.filter(|document| document.draft.text() != self.saved) {
            let Some(theirs) = document.file.filter(|theirs| theirs.is_at(&file.path)) else { continue };
            if theirs.checksum == file.checksum {
                self.draft.replace_with(document.draft);
                self.backup = document.backup;
                return Some(Recovery::Resumed);
            }
            recovery = Some(Recovery::Outdated);
        }
        recovery
    }

    pub fn count(&self) -> usize {
        self.draft.scenario().starts.len()
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    pub fn backup(&self) -> Option<&Path> {
        self.backup.as_deref()
    }

    pub fn is_saved(&self) -> bool {
        self.draft.text() == self.saved
    }

    /// Writes the backup, or removes it if there are no unsaved changes.
    pub fn back_up(&mut self, folder: &DataFolder) -> Result<(), FileError> {
        let mark = self.file.as_ref().and_then(|file| serde_json::to_string(file).ok());
        let text = mark.map(|mark| format!("{MARK}{mark}\n")).unwrap_or_default() + &self.draft.text();
        let name = self.draft.scenario().name();
        match &self.backup {
            _ if self.is_saved() => drop(self.backup.take().map(|backup| store::remove(&backup))),
            Some(backup) => content::write_atomically(backup, text.as_bytes())?,
            None => self.backup = Some(folder.add_file(BACKUP_FOLDER, name, "toml", text.as_bytes())?),
        }
        Ok(())
    }

    /// Saves to `elsewhere`, or its own file, or a new one in the user's folder. It never overwrites a file that it has
    /// not read.
    pub fn save(&mut self, elsewhere: Option<&Path>, folder: &DataFolder) -> Result<PathBuf, FileError> {
        let (text, name) = (self.draft.text(), self.draft.scenario().name());
        if self.count() == 0 {
            let why = "a scenario needs a creature; place one. The map is kept meanwhile";
            return Err(FileError::about(name, why));
        }
        let original = self.path().and_then(|path| content::read_bytes(path).ok());
        let bytes = original.map_or_else(|| text.clone().into(), |file| self.draft.merge_into(&file));
        content::SizeLimit::CONTENT.check_output(Path::new(name), &bytes)?;
        let path = match elsewhere.or(self.path()) {
            Some(path) => {
                self.check_place(path)?;
                content::write_atomically(path, &bytes).map(|()| path.to_owned())?
            }
            None => {
                let is_built_in = content::scenarios().iter().any(|(id, _)| *id == stem(name));
                let stem = if is_built_in { format!("my-{}", stem(name)) } else { stem(name) };
                folder.add_own("scenarios", &stem, "toml", &bytes)?
            }
        };
        (self.file, self.saved) = (Some(Original::at(path.clone())), text);
        self.draft.set_folder(path.parent());
        self.back_up(folder).map(|()| path)
    }

    fn check_place(&self, path: &Path) -> Result<(), FileError> {
        let (there, name) = (Original::at(path.into()), path.display().to_string());
        let known = self.file.as_ref().filter(|file| file.is_at(&there.path));
        if store::exists(path) && known.is_none_or(|file| file.checksum != there.checksum) {
            let why =
                if known.is_some() { "has been changed by another program" } else { "is there already" };
            return Err(FileError::about(&name, format!("`{name}` {why}; use Save as, with a new name")));
        }
        let mut moved = Source::new(&name, &self.draft.text());
        moved.search_path.folder = path.parent().map(Path::to_owned);
        Draft::read(&moved).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::draft::Edit;
    use crate::grid::Square;
    use crate::model::CreatureId;

    fn place(document: &mut Document, x: i16) {
        document.draft.apply(&Edit::Place("zombie".into(), Square::new(x, 0))).unwrap();
    }

    #[test]
    fn unsaved_work_comes_back_and_saves_to_the_file_that_it_came_from() {
        let (home, mut document) = (tempfile::tempdir().unwrap(), Document::default());
        let folder = DataFolder(Some(home.path().into()));
        place(&mut document, 0);
        let path = document.save(None, &folder).unwrap();
        assert!(path.ends_with("content/scenarios/a-new-encounter.toml") && backups(&folder).is_empty());

        place(&mut document, 1);
        document.back_up(&folder).unwrap();
        let mut found = Document::recover(&backups(&folder)[0]).unwrap();
        assert_eq!((found.draft.text(), found.is_saved()), (document.draft.text(), false));
        assert_eq!(found.save(None, &folder).unwrap(), path);
        assert_eq!((fs::read_to_string(path).unwrap(), backups(&folder).len()), (document.draft.text(), 0));
    }

    const TYPED: &str =
        "\u{feff}Map = '....'\r\n[[Creature]]\r\nID = 'Ann'\r\nIs = 'fighter'\r\nAt = \"D1\"\r\n";

    /// A file, and a data folder that holds unsaved work on it.
    fn left_unsaved(home: &Path) -> (PathBuf, DataFolder) {
        let (path, folder) = (home.join("mill.toml"), DataFolder(Some(home.into())));
        fs::write(&path, TYPED).unwrap();
        let mut document = Document::open(&path).unwrap();
        document.draft.apply(&Edit::Move(CreatureId::new(0), Square::new(1, 0))).unwrap();
        document.back_up(&folder).unwrap();
        (path, folder)
    }

    #[test]
    fn a_file_opens_with_its_unsaved_work_and_saves_only_that_change() {
        let home = tempfile::tempdir().unwrap();
        let (path, folder) = left_unsaved(home.path());
        let mut document = Document::open(&home.path().join("drafts/../mill.toml")).unwrap();
        assert_eq!((document.resume(&folder), document.is_saved()), (Some(Recovery::Resumed), false));
        let mut undone = document.clone();
        undone.draft.undo().unwrap();
        assert!(undone.is_saved());

        document.save(Some(&path), &folder).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), TYPED.replace("D1", "B1"));
        assert!(backups(&folder).is_empty());
    }

    #[test]
    fn unsaved_work_hides_neither_a_newer_file_nor_another() {
        let home = tempfile::tempdir().unwrap();
        let (path, folder) = left_unsaved(home.path());
        let other = home.path().join("other.toml");
        for (path, text, recovery) in
            [(other, TYPED.into(), None), (path, TYPED.replace("D1", "A1"), Some(Recovery::Outdated))]
        {
            fs::write(&path, text).unwrap();
            let mut document = Document::open(&path).unwrap();
            assert_eq!((document.resume(&folder), document.is_saved()), (recovery, true));
            document.back_up(&folder).unwrap();
            assert_eq!(backups(&folder).len(), 1);
        }
    }

    #[test]
    fn a_file_that_it_has_not_read_is_never_replaced() {
        let (home, mut document) = (tempfile::tempdir().unwrap(), Document::default());
        let folder = DataFolder(Some(home.path().into()));
        place(&mut document, 0);
        let (own, other) = (document.save(None, &folder).unwrap(), home.path().join("other.toml"));
        for (path, why) in [(own, "changed by another program"), (other, "is there already")] {
            fs::write(&path, "# mine").unwrap();
            assert!(document.save(Some(&path), &folder).unwrap_err().message().contains(why));
            assert_eq!(fs::read_to_string(path).unwrap(), "# mine");
        }
    }
}
