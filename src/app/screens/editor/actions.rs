//! What the editor's panels read and ask for, and the tool that a click on the map uses.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::app::platform::{Document, document};
use crate::app::screens::user_content::LoadedContent;
use crate::app::ui::Art;
use crate::content;
use crate::content::FileError;
use crate::draft::{Draft, Edit, free_id};
use crate::grid::Terrain;
use crate::model::{CreatureId, Id, Sheet};
use crate::table::{DataFolder, Table};

/// The art, creatures and files that are available to the editor.
pub struct Catalog<'a> {
    pub art: &'a Art,
    pub user: &'a LoadedContent,
    pub folder: &'a DataFolder,
}

impl Catalog<'_> {
    pub fn creature(&self, id: &Id) -> Option<&Sheet> {
        content::bestiary()
            .iter()
            .chain(self.user.creatures.iter().map(|found| &found.item))
            .find(|sheet| sheet.id.is(id))
    }
}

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

    /// A creature of a draft, for the user's bestiary, under an id that no other has.
    pub fn of_creature(draft: &Draft, creature: CreatureId, catalog: &Catalog) -> Self {
        let name: String = draft.scenario().cast.name(creature).chars().take(40).collect();
        let wanted = document::stem(&name).parse().expect("a stem is one word");
        let id = free_id(&wanted, |id| catalog.creature(id).is_some());
        let file = Self::of(
            "creatures",
            &Path::new(&*id).with_extension("toml"),
            draft.creature_file(creature, &id).into(),
        );
        Self { creature: Some(id), ..file }
    }

    pub fn write(&self, folder: &DataFolder) -> Result<PathBuf, FileError> {
        folder.add_own(self.folder, &self.name, &self.ending, &self.bytes)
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
    /// The whole draft, as one undo step.
    Replace(Box<Draft>),
    Undo,
    Redo,
    Save(Option<PathBuf>),
    /// Gives the user a copy of the file.
    Export,
    CopyLink,
    Open(Box<Document>),
    AddFile(UserFile),
    Play(Box<Table>),
    OpenLab,
    Leave,
}
