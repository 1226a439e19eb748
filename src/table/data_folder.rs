//! The saves, replays, gauntlets and medals in the platform's folder for a game's data.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bevy_ecs::prelude::Resource;
use strum::VariantArray;

use crate::content::{self, FileError, Subfolder};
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
        Self(content::project_dirs().map(|folders| folders.data_dir().to_owned()))
    }

    /// Everything in it, the newest first.
    pub fn items(&self) -> Vec<StoredFile> {
        let on = |subfolder: Subfolder| {
            let files =
                self.0.iter().flat_map(move |root| fs::read_dir(root.join(subfolder.to_string()))).flatten();
            files.flatten().filter_map(move |file| {
                let path = Some(file.path())
                    .filter(|path| path.extension().is_some_and(|ending| ending == "json"))?;
                Some(StoredFile { subfolder, path, written: file.metadata().ok()?.modified().ok()? })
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
        path.filter(|path| path.exists()).map(|path| Envelope::open(&path)).transpose()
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

    /// The lock file for this name. The operating system releases a lock however the game ends.
    pub(super) fn lock_file(&self, name: &OsStr) -> Option<File> {
        let folder = self.0.as_ref()?.join(LOCKS);
        fs::create_dir_all(&folder).ok()?;
        let path = folder.join(name).with_extension("lock");
        File::options().write(true).create(true).truncate(false).open(path).ok()
    }
}

/// A name that every platform allows, and that no file has.
fn free_name(folder: &Path, name: &str, gap: char, ending: &str) -> PathBuf {
    let kept = name.replace(|c: char| !c.is_alphanumeric() && !"'-_(),".contains(c), " ");
    let stem = Label::from(&*kept.chars().take(LONGEST_NAME).collect::<String>());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.to_lowercase().trim_end_matches(char::is_numeric));
    let stem = if stem.is_empty() || is_device { format!("A fight {stem}") } else { stem.to_string() };
    let numbered =
        |number| if number == 1 { stem.trim().to_owned() } else { format!("{}{gap}{number}", stem.trim()) };
    let mut paths = (1..).map(|number| folder.join(numbered(number) + "." + ending));
    paths.find(|path| !path.exists()).expect("there is no end to the names")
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
