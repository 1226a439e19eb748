//! The user's files. Saves, replays and reports are written through the `DataFolder` resource.

use std::path::{Path, PathBuf};
use std::{env, io};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::FileDragAndDrop;
use web_time::SystemTime;

pub use super::host::export;
use crate::content::{self, FileError, SizeLimit, Source, UserContent, store};
use crate::fight::Envelope;
use crate::table::DataFolder;

#[derive(SystemParam)]
pub struct DroppedFiles<'w, 's>(MessageReader<'w, 's, FileDragAndDrop>);

impl DroppedFiles<'_, '_> {
    pub fn read(&mut self) -> impl Iterator<Item = PathBuf> {
        self.0.read().filter_map(|event| match event {
            FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
            _ => None,
        })
    }
}

/// Differs whenever the file has been written again.
#[derive(Clone, PartialEq)]
pub struct FileVersion(PathBuf, Option<SystemTime>);

pub fn version(path: &Path) -> FileVersion {
    FileVersion(path.into(), store::modified(path))
}

pub fn user_content() -> UserContent {
    UserContent::load()
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    content::read_bytes(path)
}

/// A file's text as it is written, and as a source to parse.
pub fn read_source(path: &Path) -> Result<(String, Source), FileError> {
    let text = content::read_text(path)?;
    let source = Source::of_file(path, &text);
    Ok((text, source))
}

pub fn read_save(path: &Path) -> Result<Envelope, FileError> {
    Envelope::open(path)
}

/// Gives the user a copy of a file that the game keeps, and returns what to tell them.
pub fn export_copy(folder: &DataFolder, path: &Path) -> Result<String, FileError> {
    let [name, ending] =
        [path.file_stem(), path.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
    export(folder, "copies", &name, &ending, &SizeLimit::FIGHT.read_bytes(path)?)
}

/// Every file of the user's own content, valid or not.
pub fn user_files() -> Vec<PathBuf> {
    content::files_under(content::user_content_folder().as_slice())
}

/// Writes over a file that has just been read.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    content::write_atomically(path, bytes)
}

pub fn has_file(path: &Path) -> bool {
    store::is_file(path)
}

pub fn delete(path: &Path) -> io::Result<()> {
    store::remove(path)
}

pub fn home_folder() -> Option<PathBuf> {
    env::home_dir()
}

/// A path as it is pasted from a file manager or a shell.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches(['"', '\'']).trim_start_matches("file://");
    let home = text.strip_prefix("~/").and_then(|rest| Some(home_folder()?.join(rest)));
    (!text.is_empty()).then(|| home.unwrap_or(text.into()))
}
