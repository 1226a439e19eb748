//! The user's files. Saves, replays and reports are written through the `DataFolder` resource.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::FileDragAndDrop;

use crate::content::{self, FileError, Source, UserContent};
use crate::fight::Envelope;
use crate::table::StoredFile;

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
    FileVersion(path.into(), path.metadata().and_then(|file| file.modified()).ok())
}

pub fn user_content() -> UserContent {
    UserContent::load()
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    content::read_bytes(path)
}

/// A file's text as it is written, and as a source to parse.
pub fn read_source(path: &Path) -> Result<(String, Source), FileError> {
    Ok((content::read_text(path)?, Source::open(path)?))
}

pub fn read_save(item: &StoredFile) -> Result<Envelope, FileError> {
    Envelope::open(&item.path)
}

/// Writes over a file that has just been read.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    content::write_atomically(path, bytes)
}

pub fn has_file(path: &Path) -> bool {
    path.is_file()
}

pub fn delete(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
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
