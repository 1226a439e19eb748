//! The editor's state, and how each action changes it.

use bevy::prelude::*;

use super::actions::{EditorAction, EditorTool};
use super::canvas::Canvas;
use super::difficulty::DifficultyMeter;
use super::file_dialogs::OpenDialog;
use super::import_dialog::ImportDialog;
use super::new_monster::MonsterDialog;
use super::palette::Palette;
use super::stat_form::StatForm;
use crate::app::platform::{Document, IS_BROWSER, Recovery, document, files};
use crate::app::screens::setup::balance::BalanceDialog;
use crate::app::ui::PathField;
use crate::content::FileError;
use crate::draft::Draft;
use crate::model::CreatureId;
use crate::rulebook::Rulebook;
use crate::table::{DataFolder, Table};

/// It is kept while its encounter is played or is in the lab.
#[derive(Resource)]
pub struct Editor {
    pub document: Document,
    pub tool: EditorTool,
    pub chosen: Option<CreatureId>,
    pub palette: Palette,
    pub canvas: Canvas,
    pub meter: DifficultyMeter,
    pub dialog: Option<EditorDialog>,
    /// The result of the last action.
    pub status: Result<String, String>,
}

/// It opens on whatever was left unsaved last.
impl FromWorld for Editor {
    fn from_world(world: &mut World) -> Self {
        let backups = document::backups(world.resource());
        let left = backups.iter().find_map(|path| Document::recover(path).ok());
        let status = left.as_ref().map_or("", |_| "This is your unsaved work, as you left it.");
        Self { status: Ok(status.into()), ..Self::on(left.unwrap_or_default()) }
    }
}

impl Editor {
    pub fn on(document: Document) -> Self {
        let (tool, palette, canvas, meter) = default();
        Self { document, tool, chosen: None, palette, canvas, meter, dialog: None, status: Ok(String::new()) }
    }

    /// Restores any unsaved work on the open file, and returns a message about it.
    pub fn resume(&mut self, folder: &DataFolder) -> Option<&'static str> {
        self.document.resume(folder).map(|recovery| match recovery {
            Recovery::Resumed => "This is your unsaved work. Undo goes back to the file.",
            Recovery::Outdated => "Unsaved work on an older version is under Open.",
        })
    }

    /// Applies an action that needs only the data folder, and returns the message to show.
    pub fn apply(&mut self, action: &EditorAction, folder: &DataFolder) -> Result<Option<String>, FileError> {
        let (count, draft) = (self.document.count(), &mut self.document.draft);
        let status = match action {
            EditorAction::EndGesture => {
                draft.end_gesture();
                return Ok(None);
            }
            EditorAction::Edit(edit) => draft.apply(edit).map(|()| String::new())?,
            EditorAction::Undo => draft.undo().map(|()| String::new())?,
            EditorAction::Replace(balanced) => {
                draft.replace_with(Draft::clone(balanced));
                self.chosen = None;
                "Balanced. Undo takes it back.".into()
            }
            EditorAction::Redo => draft.redo().map(|()| String::new())?,
            EditorAction::Save(path) => {
                format!("Saved as {}", self.document.save(path.as_deref(), folder)?.display())
            }
            EditorAction::Export => {
                let name = document::stem(draft.scenario().name());
                files::export(folder, "copies", &name, "toml", draft.text().as_bytes())?
            }
            EditorAction::Open(document) => {
                let was_saved = self.document.is_saved();
                self.document.back_up(folder)?;
                let palette = std::mem::take(&mut self.palette);
                *self = Self { palette, ..Self::on(Document::clone(document)) };
                let kept = if was_saved { "" } else { "Your unsaved work is kept, under Open." };
                return Ok(Some(self.resume(folder).unwrap_or(kept).into()));
            }
            EditorAction::AddFile(file) => {
                let path = file.write(folder)?;
                if let Some(first) = &file.creature {
                    (self.tool, self.palette) = (EditorTool::Place(first.clone()), Palette::default());
                }
                if IS_BROWSER { "Added to Your files".into() } else { format!("Added as {}", path.display()) }
            }
            EditorAction::Play(_) | EditorAction::CopyLink | EditorAction::OpenLab | EditorAction::Leave => {
                return Ok(None);
            }
        };
        // Creature ids are indices, so removing a creature invalidates them.
        if self.document.count() < count {
            self.chosen = None;
            if matches!(self.tool, EditorTool::Repeat(_)) {
                self.tool = EditorTool::Point;
            }
        } else if self.document.count() > count {
            self.chosen = self.document.draft.scenario().cast.ids().last();
        }
        Ok(Some(status))
    }
}

pub enum EditorDialog {
    Balance(Box<BalanceDialog>),
    Rules(Box<Rulebook>),
    Seats(Box<Table>),
    Stats(Box<StatForm>),
    Open(OpenDialog),
    Monster(Box<MonsterDialog>),
    SaveAs(PathField),
    Import(Box<ImportDialog>),
}
