//! What the editor's panels ask for, and the tool that a click on the map uses.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::app::platform::{Document, document};
use crate::content::FileError;
use crate::draft::Edit;
use crate::grid::Terrain;
use crate::model::{CreatureId, Id};
use crate::table::DataFolder;

/// A file for the user's folder.
#[derive(Clone)]
pub struct UserFile {
    pub folder: &'static str,
    pub name: String,
    pub ending: String,
    pub bytes: Vec<u8>,
    /// The first creature in it.
    pub creature: Option<Id>,
}

impl UserFile {
    pub fn of(folder: &'static str, path: &Path, bytes: Vec<u8>) -> Self {
        let word =
            |part: Option<&std::ffi::OsStr>| document::stem(&part.unwrap_or_default().to_string_lossy());
        Self { folder, name: word(path.file_stem()), ending: word(path.extension()), bytes, creature: None }
    }

    pub fn write(&self, library: &DataFolder) -> Result<PathBuf, FileError> {
        library.add_own(self.folder, &self.name, &self.ending, &self.bytes)
    }
}

/// What a click on an empty square does.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum EditorTool {
    #[default]
    Point,
    Paint(Terrain),
    Place(Id),
    Repeat(CreatureId),
    /// Marks out the exit of the goal with this index.
    Exit(usize),
}

#[derive(Message, Clone)]
pub enum EditorAction {
    Edit(Edit),
    /// The mouse has been pressed, so the next edit is a new undo step.
    EndGesture,
    Undo,
    Redo,
    Save(Option<PathBuf>),
    Open(Box<Document>),
    AddFile(UserFile),
    Play,
    OpenLab,
    Leave,
}
