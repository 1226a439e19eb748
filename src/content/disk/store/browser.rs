//! A browser's local storage as a tree of files, beside the files that the user has picked or dropped.
//!
//! Local storage is small, so files are compressed. It is used because a write is over when its call returns: a
//! failure is known at once, closing the tab loses nothing, and each tab sees what the others have written.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use wasm_bindgen::prelude::wasm_bindgen;
use web_time::{Duration, SystemTime};

use crate::content::disk::packed::{pack, unpack};

/// Messages show paths, so this reads as part of a sentence.
const ROOT: &str = "this browser";

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = allPaths)]
    fn all_paths() -> Vec<String>;
    /// The milliseconds at which it was written, a space, and its packed bytes.
    fn stored(path: &str) -> Option<String>;
    /// Returns the name of the browser's error, if there is one. With no text, the file is removed.
    fn store(path: &str, text: Option<&str>) -> Option<String>;
    #[wasm_bindgen(js_name = pickedSize)]
    fn picked_size(path: &str) -> Option<f64>;
    fn picked(path: &str) -> Option<Vec<u8>>;
}

fn key_of(path: &Path) -> String {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => parts.push(name.to_string_lossy()),
            Component::ParentDir => _ = parts.pop(),
            _ => {}
        }
    }
    parts.join("/")
}

pub fn data_folder() -> Option<PathBuf> {
    Some(ROOT.into())
}

pub fn settings_folder() -> Option<PathBuf> {
    data_folder()
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    picked_size(&key_of(path)).is_some() || stored(&key_of(path)).is_some()
}

pub fn is_folder(path: &Path) -> bool {
    !is_file(path) && names_in(path).next().is_some()
}

/// A file that was picked is gone after a reload.
pub fn is_lasting(path: &Path) -> bool {
    path.starts_with(ROOT)
}

/// A stored file's size is known only as it is read.
pub fn size(path: &Path) -> u64 {
    picked_size(&key_of(path)).unwrap_or_default() as u64
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    let milliseconds = stored(&key_of(path))?.split_once(' ')?.0.parse().ok()?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(milliseconds))
}

pub fn real_path(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| key_of(path).into())
}

pub fn names_in(folder: &Path) -> impl Iterator<Item = OsString> + use<> {
    let prefix = key_of(folder) + "/";
    let name = |path: String| Some(path.strip_prefix(&prefix)?.split('/').next()?.into());
    all_paths().into_iter().filter_map(name).collect::<BTreeSet<_>>().into_iter()
}

pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let key = key_of(path);
    if picked_size(&key).is_some() {
        return picked(&key).ok_or(ErrorKind::FileTooLarge.into());
    }
    let text = stored(&key).ok_or(ErrorKind::NotFound)?;
    unpack(text.split_once(' ').ok_or(ErrorKind::InvalidData)?.1, most)
}

pub fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    change(file, Some(&format!("{} {}", now.as_millis(), pack(bytes))))
}

fn change(file: &Path, text: Option<&str>) -> io::Result<()> {
    match store(&key_of(file), text).as_deref() {
        None => Ok(()),
        Some("QuotaExceededError") => {
            Err(io::Error::other("(this browser's storage is full); delete some saves or replays"))
        }
        Some(_) => Err(io::Error::other("(this browser forbids storage); allow this site to keep data")),
    }
}

/// Only a write can tell.
pub fn check_writable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A folder exists while it has a file.
pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn remove(file: &Path) -> io::Result<()> {
    change(file, None)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    change(to, Some(&stored(&key_of(from)).ok_or(ErrorKind::NotFound)?))?;
    remove(from)
}
