//! The Import dialog: pasted text or a file, what the game makes of it, and what it had to leave out.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::actions::{Catalog, EditorAction, UserFile};
use crate::app::platform::{Document, FilePurpose, document, files};
use crate::app::ui::{
    Art, DialogState, PathField, PathResponse, creature, forms, theme, user_picture, widgets,
};
use crate::app::view::scenario_preview;
use crate::content::{self, Checked, DemoFile, FileError, Source};
use crate::draft::{self, Draft};
use crate::import::{self, Handling, ImportKind, Options};
use crate::model::{Sheet, capitalized, listed};

const PASTED: &str = "the pasted text";

#[derive(Default)]
pub struct ImportDialog {
    text: String,
    path: PathField,
    options: Options,
    /// The layers of a map, of which some are its walls.
    layers: Vec<String>,
    /// `None` until the input has been read.
    importable: Option<Result<Option<Importable>, FileError>>,
    /// Files that were dropped with this one.
    waiting: Vec<PathBuf>,
}

/// What has been read, and the action that would import it.
struct Importable {
    summary: String,
    remarks: Vec<String>,
    sheets: Vec<Sheet>,
    is_map: bool,
    /// A map's picture, which is added to the user's files.
    ground: Option<UserFile>,
    action: EditorAction,
}

impl Importable {
    fn of(summary: impl Into<String>, action: EditorAction) -> Self {
        Self {
            summary: summary.into(),
            remarks: Vec::new(),
            sheets: Vec::new(),
            is_map: false,
            ground: None,
            action,
        }
    }

    /// A creature whose id is taken gets a number after it.
    fn of_creatures(source: &Source, catalog: &Catalog) -> Result<Self, FileError> {
        let text = draft::with_free_ids(source, |id| catalog.creature(id).is_some())?;
        let Checked::Creatures(sheets) = content::check(&Source::new(PASTED, &text))? else {
            return Err(source.file_error("there is no creature in it; give a creature file or a stat block"));
        };
        let creature = sheets.first().map(|sheet| sheet.id.clone());
        let name = format!("{}.toml", document::stem(creature.as_deref().unwrap_or_default()));
        let file = UserFile { creature, ..UserFile::of("creatures", Path::new(&name), text.into()) };
        let summary = listed(sheets.iter().map(|sheet| &sheet.name));
        Ok(Self { sheets, ..Self::of(summary, EditorAction::AddFile(file)) })
    }
}

impl ImportDialog {
    pub fn of_text(text: String) -> Self {
        Self { text, ..default() }
    }

    pub fn of_file(path: PathBuf) -> Self {
        Self { path: PathField::of(path.display().to_string()), ..default() }
    }

    pub fn queue(&mut self, path: PathBuf) {
        self.waiting.push(path);
        if !matches!(self.importable, None | Some(Ok(Some(_)))) {
            self.next_file();
        }
    }

    /// Turns to the next file that was dropped, if there is one.
    pub fn next_file(&mut self) -> bool {
        let Some(next) = self.waiting.pop() else { return false };
        *self = Self { waiting: std::mem::take(&mut self.waiting), ..Self::of_file(next) };
        true
    }

    /// What must be done before the map is opened.
    pub(super) fn add_ground(&self) -> Option<EditorAction> {
        self.result()?.ground.clone().map(EditorAction::AddFile)
    }

    fn result(&self) -> Option<&Importable> {
        self.importable.as_ref()?.as_ref().ok()?.as_ref()
    }

    fn read(&mut self, catalog: &Catalog) -> Result<Option<Importable>, FileError> {
        let path = self.path.path();
        let has_ending =
            |path: &Path, ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
        if let Some(path) = path.as_ref().filter(|path| has_ending(path, "png") || has_ending(path, "svg")) {
            user_picture::read(path, &[32])?;
            let file = UserFile::of("pictures", path, files::read(path)?);
            let summary = format!(
                "A picture, for the Ground tab, or for any creature whose id or Picture is “{}”",
                file.name
            );
            return Ok(Some(Importable::of(summary, EditorAction::AddFile(file))));
        }
        let (name, (text, source)) = match &path {
            Some(path) => (path.display().to_string(), files::read_source(path)?),
            None if self.text.trim().is_empty() => return Ok(None),
            None => (PASTED.into(), (self.text.clone(), Source::new(PASTED, &self.text))),
        };
        if source.parse::<toml::Table>().is_ok() {
            return read_toml(&source, path, catalog).map(Some);
        }
        let imported = import::convert(&name, &text, source.search_path.folder.as_deref(), &self.options)?;
        let (converted, is_map) =
            (Source::new(&name, &imported.toml), matches!(imported.what, ImportKind::Map));
        self.layers = imported.layers;
        let importable = if is_map {
            let open = EditorAction::Open(Box::new(Document::unsaved(Draft::read(&converted)?)));
            let ground =
                imported.picture.filter(|new| catalog.user.pictures.iter().all(|old| !old.id.is(&new.id)));
            let ground =
                ground.map(|picture| UserFile::of("pictures", Path::new(&picture.file_name()), picture.png));
            Importable { ground, ..Importable::of("", open) }
        } else {
            Importable::of_creatures(&converted, catalog)?
        };
        // What is kept as text is already on the card.
        let unseen = imported.remarks.iter().filter(|remark| remark.fate != Handling::Kept);
        let is_several = importable.sheets.len() > 1;
        let remarks =
            unseen.map(|it| if is_several { it.to_string() } else { capitalized(&it.brief()) }).collect();
        Ok(Some(Importable { summary: imported.summary, remarks, is_map, ..importable }))
    }

    pub(super) fn show(&mut self, context: &egui::Context, catalog: &Catalog) -> DialogState<EditorAction> {
        let height = (context.content_rect().height() - 190.0).min(440.0);
        let state = forms::confirm_dialog(context, ("Import", 900.0), |ui| {
            let half = vec2(ui.available_width() / 2.0 - 10.0, height);
            ui.horizontal_top(|ui| {
                forms::column(ui, half, |ui| self.inputs(ui));
                ui.add_space(8.0);
                self.importable = Some(self.importable.take().unwrap_or_else(|| self.read(catalog)));
                forms::column(ui, half, |ui| self.show_preview(ui, catalog.art));
            });
            match self.result().map(|it| it.action.clone()) {
                action @ Some(EditorAction::Open(_)) => ("Open it", action),
                action => ("Add it", action),
            }
        });
        if matches!(state, DialogState::Cancelled) && self.next_file() { DialogState::Open } else { state }
    }

    fn inputs(&mut self, ui: &mut Ui) {
        let wide = ui.available_width();
        let PathResponse { field: path, is_picked } =
            self.path.show(ui, FilePurpose::Import, "The path of a file");
        let mut is_changed = path.lost_focus();
        if path.changed() || is_picked {
            let is_whole = self.path.path().is_none_or(|path| files::has_file(&path));
            (self.layers, self.options, is_changed) = (Vec::new(), default(), is_whole);
        }
        if self.path.text.trim().is_empty() {
            let field = egui::TextEdit::multiline(&mut self.text).font(theme::regular(12.0));
            let field = field.hint_text(widgets::hint("Or paste a stat block here"));
            let field = ui.add(field.min_size(vec2(wide, ui.available_height() - 8.0)));
            widgets::offer_focus(&field);
            is_changed |= field.changed();
        }
        let is_map = self.result().is_some_and(|it| it.is_map);
        let Options { walls, scale, .. } = &mut self.options;
        if is_map || scale.is_some() {
            let mut is_doubled = *scale == Some(2);
            is_changed |= ui.checkbox(&mut is_doubled, "Twice the size, for room to fight").changed();
            *scale = is_doubled.then_some(2);
        }
        if !self.layers.is_empty() {
            widgets::caption(ui, "The layers that are walls");
        }
        for layer in &self.layers {
            let mut is_wall = walls.contains(layer);
            if ui.checkbox(&mut is_wall, layer).changed() {
                walls.retain(|other| other != layer);
                walls.extend(is_wall.then(|| layer.clone()));
                is_changed = true;
            }
        }
        self.importable.take_if(|_| is_changed);
    }

    fn show_preview(&self, ui: &mut Ui, art: &Art) {
        const MOST_SHOWN: usize = 12;
        const HELP: &str = "Browse for a file, drop it on the window, or paste its text.\n\n\
            Monsters: a stat block in either layout, Adventure Tools or Foundry.\n\
            Heroes: Character Builder.\nMaps: Universal VTT, Tiled or Watabou.\nPictures: PNG or SVG.";
        let importable = match &self.importable {
            Some(Ok(Some(importable))) => importable,
            Some(Err(fault)) => return drop(ui.label(widgets::fault(&fault.headline()))),
            _ => return drop(ui.label(RichText::new(HELP).color(theme::FADED))),
        };
        ui.label(widgets::strong(theme::quoted(&capitalized(&importable.summary)), 14.0, theme::GREEN));
        if let EditorAction::Open(document) = &importable.action {
            let size = vec2(ui.available_width(), 220.0);
            ui.allocate_ui(size, |ui| scenario_preview::show(ui, art, document.draft.scenario(), &[], None));
        }
        for sheet in importable.sheets.iter().take(MOST_SHOWN) {
            ui.separator();
            creature::summary(ui, sheet);
            creature::abilities(ui, sheet, &content::presets()[0].1);
        }
        if !importable.remarks.is_empty() {
            widgets::caption(ui, "Assumed, left out, or cannot matter");
        }
        importable.remarks.iter().for_each(|remark| drop(ui.label(widgets::faint(theme::quoted(remark)))));
    }
}

fn read_toml(source: &Source, path: Option<PathBuf>, catalog: &Catalog) -> Result<Importable, FileError> {
    let copy = |folder| {
        let name = path.as_deref().unwrap_or(Path::new("pasted")).with_extension("toml");
        EditorAction::AddFile(UserFile::of(folder, &name, source.text().into()))
    };
    match content::check(source)? {
        Checked::Creatures(_) => Importable::of_creatures(source, catalog),
        Checked::Rules(count) => Ok(Importable::of(format!("A rules file with {count} on"), copy("rules"))),
        Checked::Scenario(_) if DemoFile::is_demo(source) => {
            Ok(Importable::of("A demo for the gallery", copy("demos")))
        }
        Checked::Scenario(scenario) => {
            let draft = Draft::read(source)?;
            let document = if path.is_some() { Document::of(draft) } else { Document::unsaved(draft) };
            Ok(Importable::of(scenario.name(), EditorAction::Open(Box::new(document))))
        }
        Checked::Settings => {
            Err(source.file_error("these are settings; give a creature, a map or a scenario"))
        }
    }
}
