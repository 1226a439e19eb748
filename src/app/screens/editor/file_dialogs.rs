//! The dialogs that choose a file: Open and Save as.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Ui, vec2};

use super::actions::{Catalog, EditorAction};
use crate::app::platform::{Document, FilePurpose, document, files};
use crate::app::ui::{DialogState, PathField, PathResponse, forms, icon, widgets};
use crate::content::{self, FileError};
use crate::table::DataFolder;

pub struct OpenDialog {
    unsaved: Vec<PathBuf>,
    path: PathField,
    fault: Option<FileError>,
}

impl OpenDialog {
    pub fn new(folder: &DataFolder, present: &Document) -> Self {
        let mut unsaved = document::backups(folder);
        unsaved.retain(|backup| Some(backup.as_path()) != present.backup());
        Self { unsaved, path: PathField::default(), fault: None }
    }

    pub(super) fn show(&mut self, context: &egui::Context, catalog: &Catalog) -> DialogState<EditorAction> {
        let mut opened = None;
        let state = forms::confirm_dialog(context, ("Open", 520.0), |ui| {
            let height = (context.content_rect().height() - 270.0).min(360.0);
            forms::column(ui, vec2(ui.available_width(), height), |ui| opened = self.lists(ui, catalog));
            let hint = "Or the path of a scenario file";
            let PathResponse { field, is_picked } = self.path.show(ui, FilePurpose::OpenScenario, hint);
            self.fault.iter().for_each(|fault| drop(ui.label(widgets::fault(&fault.headline()))));
            let path = self.path.path();
            opened = opened
                .take()
                .or(path.as_deref().filter(|_| is_picked || widgets::is_entered(&field)).map(Document::open));
            ("Open that path", path)
        });
        let opened = match (opened, state) {
            (Some(opened), _) => opened,
            (None, DialogState::Confirmed(path)) => Document::open(&path),
            (None, DialogState::Cancelled) => return DialogState::Cancelled,
            (None, DialogState::Open) => return DialogState::Open,
        };
        let opened = opened.map_err(|fault| self.fault = Some(fault));
        opened.map_or(DialogState::Open, |it| DialogState::Confirmed(EditorAction::Open(Box::new(it))))
    }

    fn lists(&mut self, ui: &mut Ui, catalog: &Catalog) -> Option<Result<Document, FileError>> {
        let (mut opened, row) = (None, |ui: &mut Ui, name: &str| ui.selectable_label(false, name));
        if !self.unsaved.is_empty() {
            widgets::caption(ui, "Not saved yet");
        }
        self.unsaved.retain(|backup| {
            let shown = ui.horizontal(|ui| {
                if row(ui, &backup.file_stem().unwrap_or_default().to_string_lossy()).clicked() {
                    opened = Some(Document::recover(backup));
                }
                let sure = ui.menu_button(icon::TRASH, |ui| ui.button("Delete it permanently").clicked());
                sure.inner == Some(true) && files::delete(backup).is_ok()
            });
            !shown.inner
        });
        if !catalog.user.scenarios.is_empty() {
            widgets::caption(ui, "Yours");
        }
        for found in &catalog.user.scenarios {
            if row(ui, found.item.name()).on_hover_text(found.path.display().to_string()).clicked() {
                opened = Some(Document::open(&found.path));
            }
        }
        widgets::caption(ui, "Built in, to start from");
        for (id, scenario) in content::scenarios() {
            if row(ui, scenario.name()).clicked() {
                opened = Some(Document::open(Path::new(id)));
            }
        }
        opened
    }
}

pub(super) fn suggested_path(document: &Document) -> String {
    let folder = document.path().and_then(Path::parent).map(Path::to_owned).or_else(files::home_folder);
    let name = document::stem(document.draft.scenario().name()) + ".toml";
    folder.unwrap_or_default().join(name).display().to_string()
}

pub(super) fn save_as(context: &egui::Context, path: &mut PathField) -> DialogState<EditorAction> {
    let action = |path: &PathField| {
        let mut path = path.path()?;
        path.extension().is_none().then(|| path.set_extension("toml"));
        Some(EditorAction::Save(Some(path)))
    };
    let mut is_entered = false;
    let state = forms::confirm_dialog(context, ("Save as", 560.0), |ui| {
        let PathResponse { field, is_picked } =
            path.show(ui, FilePurpose::SaveScenario, "A path for the new file");
        is_entered = is_picked || widgets::is_entered(&field);
        widgets::offer_focus(&field);
        ("Save", action(path))
    });
    action(path).filter(|_| is_entered).map_or(state, DialogState::Confirmed)
}
