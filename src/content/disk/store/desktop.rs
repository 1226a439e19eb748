//! The file system.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;
use web_time::SystemTime;

fn project_dirs() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "nearmiss")
}

/// `None` if there is no home folder.
pub fn data_folder() -> Option<PathBuf> {
    Some(project_dirs()?.data_dir().into())
}

pub fn settings_folder() -> Option<PathBuf> {
    Some(project_dirs()?.config_dir().into())
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Whether a file will still be there the next time that the game runs.
pub fn is_lasting(_: &Path) -> bool {
    true
}

pub fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |found| found.len())
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|found| found.modified()).ok()
}

/// The one name of something that exists, through any links.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

pub fn names_in(folder: &Path) -> impl Iterator<Item = OsString> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name())
}

/// No more than `most` bytes, since a pipe or a device has no size to check first.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

/// Writes a file completely or not at all.
pub fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = open_atomic(file)?;
    file.write_all(bytes)?;
    file.commit()
}

pub fn check_writable(file: &Path) -> io::Result<()> {
    open_atomic(file)?.discard()
}

/// Opens a temporary file that replaces this one when it is committed.
fn open_atomic(file: &Path) -> io::Result<AtomicWriteFile> {
    // Renaming needs only the folder's permission, and would ignore the file's.
    if file.metadata().is_ok_and(|found| found.permissions().readonly()) {
        return Err(ErrorKind::ReadOnlyFilesystem.into());
    }
    AtomicWriteFile::open(file)
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}
