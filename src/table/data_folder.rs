//! The saves, replays, gauntlets and medals in the platform's folder for a game's data.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use bevy_ecs::prelude::Resource;
use strum::VariantArray;
use web_time::SystemTime;

use crate::content::{self, FileError, Subfolder, store};
use crate::fight::Envelope;
use crate::model::Label;

const LONGEST_NAME: usize = 48;
/// The subfolder of empty files that running games lock, to keep out of each other's way.
const LOCKS: &str = "locks";

/// `None` if the user has no home folder.
#[derive(Resource, Clone)]
pub struct DataFolder(pub Option<PathBuf>);

pub struct StoredFile {
    pub subfolder: Subfolder,
    pub path: PathBuf,
    pub written: SystemTime,
}

impl StoredFile {
    pub fn is_unfinished(&self) -> bool {
        !matches!(self.subfolder, Subfolder::Replays | Subfolder::FinishedGauntlets)
    }

    pub fn name(&self) -> Label {
        Label::from(&*self.path.file_stem().unwrap_or_default().to_string_lossy())
    }
}

impl DataFolder {
    pub fn in_default_place() -> Self {
        Self(store::data_folder())
    }

    /// Everything in it, the newest first.
    pub fn items(&self) -> Vec<StoredFile> {
        let on = |subfolder: Subfolder| {
            let folder = self.0.iter().map(move |root| root.join(subfolder.to_string()));
            let paths = folder.flat_map(|folder| store::names_in(&folder).map(move |name| folder.join(name)));
            let stored = paths.filter(|path| path.extension().is_some_and(|ending| ending == "json"));
            stored.filter_map(move |path| {
                Some(StoredFile { subfolder, written: store::modified(&path)?, path })
            })
        };
        let mut items: Vec<StoredFile> = Subfolder::VARIANTS.iter().copied().flat_map(on).collect();
        items.sort_by_key(|item| Reverse(item.written));
        items
    }

    pub fn add(&self, subfolder: Subfolder, name: &str, text: &str) -> Result<PathBuf, FileError> {
        self.add_file(&subfolder.to_string(), name, "json", text.as_bytes())
    }

    /// The file of this name at the top of the folder, if there is one.
    pub fn read(&self, name: &str) -> Result<Option<Envelope>, FileError> {
        let path = self.0.as_ref().map(|root| root.join(name));
        path.filter(|path| store::exists(path)).map(|path| Envelope::open(&path)).transpose()
    }

    /// Replaces that file with what `change` makes of it. No other game can change it in between.
    pub fn update(
        &self,
        name: &str,
        change: impl FnOnce(Option<Envelope>) -> Result<String, FileError>,
    ) -> Result<(), FileError> {
        let root = self.root(name)?;
        content::make_folder(root)?;
        let _lock = self.lock_file(name.as_ref()).filter(|lock| lock.lock().is_ok());
        content::write_atomically(&root.join(name), change(self.read(name)?)?.as_bytes())
    }

    fn root(&self, for_file: &str) -> Result<&PathBuf, FileError> {
        self.0
            .as_ref()
            .ok_or_else(|| FileError::about(for_file, "there is no home folder to keep it in; set HOME"))
    }

    /// Adds a file to the user's own content. Its name is its id, so it stays one word.
    pub fn add_own(
        &self,
        subfolder: &str,
        id: &str,
        ending: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, FileError> {
        let own = content::user_content_folder().and_then(|folder| std::path::absolute(folder).ok());
        self.write_new(
            own.unwrap_or("content".into()).join(subfolder),
            id,
            |folder| free_name(folder, id, '-', ending),
            bytes,
        )
    }

    /// Writes a new file, with a number after its name if that is taken.
    pub fn add_file(
        &self,
        folder: &str,
        name: &str,
        ending: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, FileError> {
        self.write_new(folder, name, |folder| free_name(folder, name, ' ', ending), bytes)
    }

    fn write_new(
        &self,
        folder: impl AsRef<Path>,
        name: &str,
        path_in: impl Fn(&Path) -> PathBuf,
        bytes: &[u8],
    ) -> Result<PathBuf, FileError> {
        let folder = self.root(name)?.join(folder);
        content::make_folder(&folder)?;
        // Two games must not find the same name free.
        let _lock = self.lock_file("new-file".as_ref()).filter(|lock| lock.lock().is_ok());
        let path = path_in(&folder);
        content::write_atomically(&path, bytes).map(|()| path)
    }

    /// The lock file for this name. The operating system releases a lock however the game ends. A browser
    /// has none, so its tabs rely on noticing that a file has changed.
    pub(super) fn lock_file(&self, name: &OsStr) -> Option<File> {
        let folder = self.0.as_ref()?.join(LOCKS);
        fs::create_dir_all(&folder).ok()?;
        let path = folder.join(name).with_extension("lock");
        File::options().write(true).create(true).truncate(false).open(path).ok()
    }
}

/// The nearest to a name that every platform allows for a file.
pub fn file_stem(name: &str) -> String {
    let kept = name.replace(|c: char| !c.is_alphanumeric() && !"'-_(),".contains(c), " ");
    let stem = Label::from(&*kept.chars().take(LONGEST_NAME).collect::<String>());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.to_lowercase().trim_end_matches(char::is_numeric));
    if stem.is_empty() || is_device { format!("A fight {stem}").trim().into() } else { stem.trim().into() }
}

/// A name that no file has.
fn free_name(folder: &Path, name: &str, gap: char, ending: &str) -> PathBuf {
    let stem = file_stem(name);
    let numbered = |number| if number == 1 { stem.clone() } else { format!("{stem}{gap}{number}") };
    let mut paths = (1..).map(|number| folder.join(numbered(number) + "." + ending));
    paths.find(|path| !store::exists(path)).expect("there is no end to the names")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_never_leaves_the_folder_or_takes_another_files_place() {
        let home = tempfile::tempdir().unwrap();
        let data = DataFolder(Some(home.path().into()));
        for name in ["../Friday: 9/9", "../Friday: 9/9", "???", "NUL"] {
            data.add(Subfolder::Saves, name, "{}").unwrap();
        }
        let mut names: Vec<String> = data.items().iter().map(|item| item.name().to_string()).collect();
        names.sort();
        assert_eq!(names, ["A fight", "A fight NUL", "Friday 9 9", "Friday 9 9 2"]);
    }

    #[test]
    fn a_folder_that_cannot_be_made_is_named_as_the_fault() {
        let in_the_way = tempfile::NamedTempFile::new().unwrap();
        let data = DataFolder(Some(in_the_way.path().into()));
        let told = data.add(Subfolder::Saves, "Friday", "{}").unwrap_err().to_string();
        assert!(told.contains("saves: it cannot be written"), "{told}");
    }
}
