//! Each fight has its own autosave, so that playing one never overwrites another. A replay replaces it at the end.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::{DataFolder, Game};
use crate::content::{FileError, SizeLimit, Subfolder};
use crate::fight::{Envelope, Replay};

/// The file that one running game writes its fight to.
pub struct Autosave {
    path: PathBuf,
    /// What the file held when this game last read or wrote it.
    text: String,
    /// While this is held, another game that opens the file goes on in a copy.
    _lock: Option<File>,
}

impl Autosave {
    /// Takes a file over, if it is in the autosave folder and no running game has it. This comes before
    /// the fight is read from it, so that a change in between is noticed.
    pub fn adopt(data: &DataFolder, path: &Path) -> Option<Self> {
        let subfolder = data.0.as_ref()?.join(Subfolder::Autosaves.to_string());
        let path = path.canonicalize().ok()?;
        let name = path.file_name().filter(|_| path.parent() == subfolder.canonicalize().ok().as_deref())?;
        let lock = data.lock_file(name);
        if matches!(lock.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock))) {
            return None;
        }
        Some(Self { text: SizeLimit::FIGHT.read_text(&path).ok()?, path: subfolder.join(name), _lock: lock })
    }

    fn begin(data: &DataFolder, name: &str, text: String) -> Result<Self, FileError> {
        let path = data.add(Subfolder::Autosaves, name, &text)?;
        let lock = path.file_name().and_then(|name| data.lock_file(name));
        Ok(Self { path, text, _lock: lock.filter(|lock| lock.try_lock().is_ok()) })
    }

    /// A text editor, or a folder that is shared between machines, ignores the lock.
    fn is_untouched(&self) -> bool {
        SizeLimit::FIGHT.read_text(&self.path).is_ok_and(|found| found == self.text)
    }

    /// Returns whether the file now holds this text.
    fn update(&mut self, text: &str) -> bool {
        let is_kept = self.is_untouched() && (self.text == text || Envelope::write(&self.path, text).is_ok());
        if is_kept {
            text.clone_into(&mut self.text);
        }
        is_kept
    }
}

impl Game {
    /// Whether people have played it, or seen it end.
    fn is_worth_keeping(&self) -> bool {
        let cast = self.fight.cast();
        let has_people = cast.teams().any(|team| self.table.is_human(cast, team));
        self.autosave.is_some() || (has_people && (self.decisions() > 0 || self.fight.outcome().is_some()))
    }

    /// Writes the autosave or, once the fight is over, a replay in its place. Returns the file, if there is one.
    pub fn keep(&mut self, data: &DataFolder) -> Result<Option<PathBuf>, FileError> {
        if !self.is_worth_keeping() {
            return Ok(None);
        }
        let name = self.fight.scenario().name.clone();
        if self.fight.outcome().is_some() {
            let replay = data.add(Subfolder::Replays, &name, &Replay::of(&self.fight).to_json())?;
            if let Some(spent) = self.autosave.take().filter(Autosave::is_untouched) {
                // One that cannot be removed is only clutter.
                let _ = fs::remove_file(&spent.path);
            }
            return Ok(Some(replay));
        }
        let text = self.save();
        if !self.autosave.as_mut().is_some_and(|autosave| autosave.update(&text)) {
            self.autosave = Some(Autosave::begin(data, &name, text)?);
        }
        Ok(self.autosave.as_ref().map(|autosave| autosave.path.clone()))
    }
}
