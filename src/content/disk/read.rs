//! Reading whole files, up to a size limit.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::encoding::decode;
use crate::content::FileError;

/// The largest file of a kind that the game reads or writes.
#[derive(Clone, Copy)]
pub struct SizeLimit {
    megabytes: u64,
}

impl SizeLimit {
    /// For what people and other tools write.
    pub const CONTENT: Self = Self { megabytes: 16 };
    /// Saves and replays store every creature in full, so they can be far larger than their scenario.
    pub const FIGHT: Self = Self { megabytes: 1024 };

    pub fn allows(self, bytes: u64) -> bool {
        bytes <= self.megabytes << 20
    }

    pub fn check_input(self, path: &Path, bytes: u64) -> Result<(), FileError> {
        if self.allows(bytes) {
            return Ok(());
        }
        Err(FileError::of(path, format!("it is too large; name a file of at most {} MB", self.megabytes)))
    }

    pub fn check_output(self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        if self.allows(bytes.len() as u64) {
            return Ok(());
        }
        let most = self.megabytes;
        Err(FileError::of(path, format!("it would be over the limit of {most} MB; put less in it")))
    }

    pub fn read_bytes(self, path: &Path) -> Result<Vec<u8>, FileError> {
        let fail = |why: &str| FileError::of(path, why);
        if path.is_dir() {
            return Err(fail("this is a folder; name a file in it"));
        }
        self.check_input(path, path.metadata().map_or(0, |found| found.len()))?;
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take((self.megabytes << 20) + 1).read_to_end(&mut bytes));
        read.map_err(|error| match (error.kind(), nearest_file(path)) {
            (ErrorKind::NotFound, Some(near)) => {
                fail(&format!("there is no such file; did you mean `{}`?", near.display()))
            }
            (ErrorKind::NotFound, None) => fail("there is no such file; check the path"),
            (kind, _) => fail(&format!("it cannot be read ({kind}); check the path and its permissions")),
        })?;
        self.check_input(path, bytes.len() as u64).map(|()| bytes)
    }

    pub fn read_text(self, path: &Path) -> Result<String, FileError> {
        decode(&path.display().to_string(), &self.read_bytes(path)?)
    }
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    SizeLimit::CONTENT.read_bytes(path)
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    SizeLimit::CONTENT.read_text(path)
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
    let (similarity, name) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (similarity > 0.85).then(|| path.with_file_name(name))
}
