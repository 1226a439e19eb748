//! A gauntlet and the file that it is saved in.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::Gauntlet;
use crate::content::{FileError, Subfolder};
use crate::fight::{Contents, Envelope};
use crate::table::{Autosave, DataFolder};

impl Gauntlet {
    pub fn to_json(&self) -> String {
        Envelope::seal(Contents::Gauntlet, json!({ "gauntlet": self }))
    }

    pub fn unpack(stored: &Envelope) -> Result<Self, FileError> {
        stored.expect(&[Contents::Gauntlet])?;
        let gauntlet: Self = stored.part("gauntlet")?;
        gauntlet.game().transpose().map_err(|error| stored.fault(error))?;
        Ok(gauntlet)
    }
}

pub struct GauntletFile {
    pub gauntlet: Gauntlet,
    autosave: Option<Autosave>,
    /// Where it is kept for good, once it is over.
    finished: Option<PathBuf>,
}

impl GauntletFile {
    pub fn new(gauntlet: Gauntlet) -> Self {
        Self { gauntlet, autosave: None, finished: None }
    }

    /// A file that is not in the data folder, or that another game has open, is continued in a copy.
    pub fn load(data: &DataFolder, path: &Path) -> Result<Self, FileError> {
        let autosave = Autosave::adopt(data, Subfolder::Gauntlets, path);
        let gauntlet = Gauntlet::unpack(&Envelope::open(path)?)?;
        Ok(Self { finished: gauntlet.is_over().then(|| path.into()), gauntlet, autosave })
    }

    /// Where it was last saved.
    pub fn path(&self) -> Option<&Path> {
        self.finished.as_deref().or(self.autosave.as_ref().map(Autosave::path))
    }

    /// Saves it, and returns the file. A gauntlet that is over moves to the finished ones.
    pub fn keep(&mut self, data: &DataFolder) -> Result<PathBuf, FileError> {
        let (name, text) = (self.gauntlet.title(), self.gauntlet.to_json());
        match &self.finished {
            Some(path) => Ok(path.clone()),
            None if self.gauntlet.is_over() => {
                let path = data.add(Subfolder::FinishedGauntlets, &name, &text)?;
                self.autosave.take().into_iter().for_each(Autosave::discard);
                Ok(self.finished.insert(path).clone())
            }
            None => Autosave::write(&mut self.autosave, (data, Subfolder::Gauntlets), &name, text),
        }
    }
}
