//! Each fight has its own autosave, so that playing one never overwrites another. A replay replaces it at the end.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::{DataFolder, Game};
use crate::content::{FileError, SizeLimit, Subfolder, store, write_atomically};
use crate::fight::Replay;

/// The file that one running game writes its fight or its gauntlet to.
pub struct Autosave {
    path: PathBuf,
    /// What the file held when this game last read or wrote it.
    text: String,
    /// While this is held, another game that opens the file goes on in a copy.
    _lock: Option<File>,
}

impl Autosave {
    /// Takes a file over, if it is in this subfolder and no running game has it. This comes before
    /// the fight is read from it, so that a change in between is noticed.
    pub fn adopt(data: &DataFolder, subfolder: Subfolder, path: &Path) -> Option<Self> {
        let subfolder = data.0.as_ref()?.join(subfolder.to_string());
        let path = store::real_path(path)?;
        let name = path.file_name().filter(|_| path.parent() == store::real_path(&subfolder).as_deref())?;
        let lock = data.lock_file(name);
        if matches!(lock.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock))) {
            return None;
        }
        Some(Self { text: SizeLimit::FIGHT.read_text(&path).ok()?, path: subfolder.join(name), _lock: lock })
    }

    /// Writes to the file in `slot`, or to a new one if there is none or something else has changed it.
    pub fn write(
        slot: &mut Option<Self>,
        (data, subfolder): (&DataFolder, Subfolder),
        name: &str,
        text: String,
    ) -> Result<PathBuf, FileError> {
        let is_written = slot.as_mut().is_some_and(|autosave| autosave.update(&text));
        let autosave = match slot {
            Some(autosave) if is_written => autosave,
            _ => slot.insert(Self::begin(data, subfolder, name, text)?),
        };
        Ok(autosave.path.clone())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes the file, unless something else has changed it.
    pub fn discard(self) {
        if self.is_untouched() {
            // One that cannot be removed is only clutter.
            let _ = store::remove(&self.path);
        }
    }

    fn begin(data: &DataFolder, subfolder: Subfolder, name: &str, text: String) -> Result<Self, FileError> {
        let path = data.add(subfolder, name, &text)?;
        let lock = path.file_name().and_then(|name| data.lock_file(name));
        Ok(Self { path, text, _lock: lock.filter(|lock| lock.try_lock().is_ok()) })
    }

    /// A text editor, or a folder that is shared between machines, ignores the lock.
    fn is_untouched(&self) -> bool {
        SizeLimit::FIGHT.read_text(&self.path).is_ok_and(|found| found == self.text)
    }

    /// Returns whether the file now holds this text.
    fn update(&mut self, text: &str) -> bool {
        let is_kept = self.is_untouched()
            && (self.text == text || write_atomically(&self.path, text.as_bytes()).is_ok());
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
            self.autosave.take().into_iter().for_each(Autosave::discard);
            return Ok(Some(replay));
        }
        let text = self.save();
        Autosave::write(&mut self.autosave, (data, Subfolder::Autosaves), &name, text).map(Some)
    }
}
