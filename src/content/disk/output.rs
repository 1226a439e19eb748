//! An output file that the user names. Writing it overwrites only the game's own earlier output.

use std::fs;
use std::path::{Path, PathBuf};

use super::read::SizeLimit;
use super::store;
use super::write::{Destination, write_atomically, write_error};
use crate::content::FileError;

/// What is already at an output's path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Existing {
    /// The game wrote it, and it has not changed. It is replaced.
    Unedited,
    /// The game wrote it, but it may hold a person's work. It is copied, and then replaced.
    WorthKeeping,
    /// This and the following kinds are never overwritten.
    Edited,
    Newer,
    Unrelated,
}

pub trait OutputKind {
    /// What a message calls it, such as "a replay".
    fn noun(&self) -> &'static str;

    fn recognize(&self, existing: &[u8]) -> Existing;

    /// Whether an unedited file holds a person's work that its replacement does not.
    fn would_lose_work(&self, _existing: &[u8], _replacement: &[u8]) -> bool {
        false
    }

    fn size_limit(&self) -> SizeLimit;
}

pub struct Output<K> {
    path: PathBuf,
    kind: K,
    destination: Destination,
}

/// A copy of a file that was overwritten.
pub struct Backup {
    pub of: PathBuf,
    pub at: PathBuf,
}

impl<K: OutputKind> Output<K> {
    /// Fails early if writing would fail. It changes nothing.
    pub fn new(path: &Path, kind: K) -> Result<Self, FileError> {
        let output = Self { path: path.into(), kind, destination: Destination::of(path)? };
        output.file_to_keep(None)?;
        if let Destination::File(file) = &output.destination {
            store::check_writable(file).map_err(|error| write_error(path, &error))?;
        }
        Ok(output)
    }

    /// Whether it is a file, and not a pipe or a device.
    pub fn is_file(&self) -> bool {
        matches!(self.destination, Destination::File(_))
    }

    /// Whether it is the program's standard output, under a name such as `/dev/stdout`.
    pub fn is_printed(&self) -> bool {
        self.destination == Destination::StandardOutput
    }

    /// Checks the file again first, since it may have changed since [`Self::new`].
    pub fn write(&self, bytes: &[u8]) -> Result<Option<Backup>, FileError> {
        self.kind.size_limit().check_output(&self.path, bytes)?;
        let backup = self.file_to_keep(Some(bytes))?.map(|file| self.back_up(file)).transpose()?;
        write_atomically(&self.path, bytes).map(|()| backup)
    }

    /// The file that must be copied before it is replaced. One that cannot be replaced is an error.
    fn file_to_keep(&self, replacement: Option<&[u8]>) -> Result<Option<&Path>, FileError> {
        let Destination::File(file) = &self.destination else { return Ok(None) };
        let (limit, size) = (self.kind.size_limit(), store::size(file));
        if size == 0 {
            return Ok(None);
        }
        let old = if limit.allows(size) { limit.read_bytes(&self.path)? } else { Vec::new() };
        let why = match self.kind.recognize(&old) {
            Existing::Unedited => {
                let loses_work = replacement.is_some_and(|new| self.kind.would_lose_work(&old, new));
                return Ok(loses_work.then_some(file));
            }
            Existing::WorthKeeping => return Ok(Some(file)),
            Existing::Edited => "it has been changed since the game wrote it".into(),
            Existing::Newer => "it holds a newer format than this game writes".into(),
            Existing::Unrelated => {
                format!("it already exists, and is not {} that the game wrote", self.kind.noun())
            }
        };
        Err(FileError::of(
            &self.path,
            format!("{why}, so it was not replaced; choose another name, or remove it"),
        ))
    }

    /// The copy ends in `.bak`, so that the game does not take it for content.
    fn back_up(&self, file: &Path) -> Result<Backup, FileError> {
        let named = |number| match number {
            1 => self.path.with_added_extension("bak"),
            _ => self.path.with_added_extension(format!("{number}.bak")),
        };
        let free = (1..).map(named).find(|name| name.symlink_metadata().is_err());
        let at = free.expect("the range is endless");
        fs::copy(file, &at).map_err(|error| write_error(&at, &error))?;
        Ok(Backup { of: self.path.clone(), at })
    }
}
