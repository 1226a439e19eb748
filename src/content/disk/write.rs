//! Atomic writes. Every file is written through here.

use std::fs::OpenOptions;
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use super::read::SizeLimit;
use super::store;
use crate::content::FileError;

/// What a path leads to, through any links.
#[derive(PartialEq)]
pub(super) enum Destination {
    /// A file, which need not exist yet.
    File(PathBuf),
    StandardOutput,
    StandardError,
    /// A pipe, a device, or a file that the shell has opened. It is added to, and never replaced.
    Stream,
}

impl Destination {
    pub(super) fn of(path: &Path) -> Result<Self, FileError> {
        const MOST_LINKS: usize = 40;
        if store::is_folder(path) || path.to_string_lossy().ends_with(path::is_separator) {
            return Err(FileError::of(path, "this is a folder; name a file in it"));
        }
        let descriptors = Path::new("/dev/fd").canonicalize().ok();
        let mut place = path.to_owned();
        for _ in 0..MOST_LINKS {
            let folder = Path::new(".").join(place.parent().unwrap_or(&place));
            if descriptors.is_some() && folder.canonicalize().ok() == descriptors {
                return Ok(match place.file_name().and_then(|name| name.to_str()) {
                    Some("1") => Self::StandardOutput,
                    Some("2") => Self::StandardError,
                    _ => Self::Stream,
                });
            }
            match place.read_link() {
                Ok(target) => place = folder.join(target),
                Err(_) if place.exists() && !place.is_file() => return Ok(Self::Stream),
                Err(_) => return Ok(Self::File(place)),
            }
        }
        Err(FileError::of(path, "its links form a circle; choose another name"))
    }
}

/// Writes a file completely or not at all.
///
/// It does not check what it overwrites, so use [`Output`](super::output::Output) for a path that the user names.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    SizeLimit::FIGHT.check_output(path, bytes)?;
    let write_to = |stream: &mut dyn Write| stream.write_all(bytes).and_then(|()| stream.flush());
    let written = match Destination::of(path)? {
        Destination::File(place) => store::replace(&place, bytes),
        Destination::StandardOutput => write_to(&mut io::stdout()),
        Destination::StandardError => write_to(&mut io::stderr()),
        Destination::Stream => {
            OpenOptions::new().append(true).open(path).and_then(|mut it| write_to(&mut it))
        }
    };
    match written {
        // A reader that closes its pipe early is not an error.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(write_error(path, &error)),
        _ => Ok(()),
    }
}

pub fn make_folder(folder: &Path) -> Result<(), FileError> {
    store::make_folder(folder).map_err(|error| write_error(folder, &error))
}

pub(super) fn write_error(path: &Path, error: &io::Error) -> FileError {
    let kind = error.kind();
    let why = match kind {
        ErrorKind::NotFound => "(there is no such folder); make its folder first".into(),
        ErrorKind::PermissionDenied => format!("({kind}); make its folder writable"),
        ErrorKind::ReadOnlyFilesystem => "(it is read-only); choose another place".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            format!("({kind}); free some space")
        }
        // The store has put it in its own words.
        ErrorKind::Other => error.to_string(),
        _ => format!("({kind}); choose another place"),
    };
    FileError::of(path, format!("it cannot be written {why}"))
}
