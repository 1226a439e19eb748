//! Reading whole files, up to a size limit.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::encoding::decode;
use super::packed::unpack;
use super::store;
use crate::content::FileError;

/// The largest file of a kind that the game reads or writes.
#[derive(Clone, Copy)]
pub struct SizeLimit {
    megabytes: u64,
}

impl SizeLimit {
    /// For what people and other tools write.
    pub const CONTENT: Self = Self { megabytes: 16 };
    /// A Universal VTT map holds its picture.
    const MAP: Self = Self { megabytes: 256 };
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
        if store::is_folder(path) {
            return Err(fail("this is a folder; name a file in it"));
        }
        self.check_input(path, store::size(path))?;
        let bytes = store::read(path, self.one_too_many()).map_err(|error| {
            match (error.kind(), nearest_file(path)) {
                (ErrorKind::NotFound, Some(near)) => {
                    fail(&format!("there is no such file; did you mean `{}`?", near.display()))
                }
                (ErrorKind::NotFound, None) => fail("there is no such file; check the path"),
                (kind, _) => fail(&format!("it cannot be read ({kind}); check the path and its permissions")),
            }
        })?;
        self.check_input(path, bytes.len() as u64).map(|()| bytes)
    }

    /// The text that [`pack`](super::pack) was given. `None` if it is damaged.
    pub fn unpack_text(self, name: &str, packed: &str) -> Option<Result<String, FileError>> {
        let bytes = unpack(packed, self.one_too_many()).ok()?;
        Some(self.check_input(Path::new(name), bytes.len() as u64).and_then(|()| decode(name, &bytes)))
    }

    fn one_too_many(self) -> u64 {
        (self.megabytes << 20) + 1
    }

    pub fn read_text(self, path: &Path) -> Result<String, FileError> {
        decode(&path.display().to_string(), &self.read_bytes(path)?)
    }
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    SizeLimit::CONTENT.read_bytes(path)
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    let is_map =
        path.extension().is_some_and(|ending| ending.to_string_lossy().to_lowercase().ends_with("vtt"));
    if is_map { SizeLimit::MAP } else { SizeLimit::CONTENT }.read_text(path)
}

/// A file beside this missing one that has nearly its name, such as `fight.toml.txt`.
fn nearest_file(path: &Path) -> Option<PathBuf> {
    const MOST_LOOKED_AT: usize = 2_000;
    let wanted = path.file_name()?.to_string_lossy().to_lowercase();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let names = store::names_in(folder).take(MOST_LOOKED_AT);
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
