//! Reading and writing whole files, and where the platform keeps a game's own.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;

use super::FileError;

const MOST_MEGABYTES: usize = 16;

/// The platform's folders for this game, unless there is no home to put them in.
pub fn own_folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "nearmiss")
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let fail = |why: &str| FileError::about(&path.display().to_string(), why);
    if path.is_dir() {
        return Err(fail("this is a folder; name a file in it"));
    }
    let (mut bytes, most) = (Vec::new(), MOST_MEGABYTES << 20);
    let read = File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| match (error.kind(), nearest_file(path)) {
        (ErrorKind::NotFound, Some(near)) => {
            fail(&format!("there is no such file; did you mean `{}`?", near.display()))
        }
        (ErrorKind::NotFound, None) => fail("there is no such file; check the path"),
        (kind, _) => fail(&format!("it cannot be read ({kind}); check the path and its permissions")),
    })?;
    if bytes.len() > most {
        return Err(fail(&format!("it is too large; name a file of at most {MOST_MEGABYTES} MB")));
    }
    Ok(bytes)
}

/// The text of a file, in whichever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let text = decode(&read_bytes(path)?);
    if text.contains('\0') || text.starts_with("{\\rtf") {
        return Err(FileError::about(
            &path.display().to_string(),
            "it is not plain text; save it as a text file in UTF-8",
        ));
    }
    Ok(text)
}

/// Writes a file whole or not at all: what was there stays until the last byte is on the disk.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || -> io::Result<()> {
        // A pipe or a device has no contents to lose, and must not be replaced by a file.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return fs::write(path, bytes);
        }
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| unwritable(path, &error))
}

/// Makes a folder, with any above it that are missing.
pub fn make_folder(folder: &Path) -> Result<(), FileError> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> FileError {
    let kind = error.kind();
    let why = match kind {
        ErrorKind::NotFound => "(there is no such folder); make its folder first".into(),
        ErrorKind::PermissionDenied => format!("({kind}); make its folder writable"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            format!("({kind}); free some space")
        }
        _ => format!("({kind}); choose another place"),
    };
    FileError::about(&path.display().to_string(), format!("it cannot be written {why}"))
}

/// Text as editors save it: UTF-8, UTF-16, or failing those, Windows Latin.
fn decode(bytes: &[u8]) -> String {
    let unmarked = match bytes {
        // Every format starts with an ASCII character, to which UTF-16 adds a zero byte.
        [1..=127, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=127, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    unmarked.decode(bytes).0.into_owned()
}

/// A file beside this missing one that has nearly its name, such as `fight.toml.txt`.
fn nearest_file(path: &Path) -> Option<PathBuf> {
    const MOST_LOOKED_AT: usize = 2_000;
    let wanted = path.file_name()?.to_string_lossy().to_lowercase();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let names = fs::read_dir(folder).ok()?.take(MOST_LOOKED_AT).flatten().map(|entry| entry.file_name());
    let stem = |name: &str| {
        name.trim_end_matches(".txt").trim_end_matches(".toml").trim_end_matches(".json").to_owned()
    };
    let rated = names.filter_map(|name| {
        let lower = name.to_string_lossy().to_lowercase();
        (lower.contains(".toml") || lower.contains(".json"))
            .then(|| (strsim::jaro_winkler(&stem(&wanted), &stem(&lower)), name))
    });
    let (likeness, name) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness > 0.85).then(|| path.with_file_name(name))
}
