//! The list of saved fights and replays.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};

use crate::app::platform::{FilePicker, FilePurpose, IS_BROWSER, clock, files};
use crate::app::session::saving::{self, Loaded};
use crate::app::ui::{icon, poll_picker, theme, widgets};
use crate::content::Subfolder;
use crate::model::counted;
use crate::table::{DataFolder, StoredFile};

/// What the data folder held when the title screen came up.
#[derive(Resource, Default)]
pub struct SavesDialog {
    items: Vec<StoredFile>,
    pub is_open: bool,
    /// The item that one more click would delete.
    to_delete: Option<usize>,
    fault: Option<String>,
    picker: Option<FilePicker>,
}

impl SavesDialog {
    pub fn of(folder: &DataFolder) -> Self {
        Self { items: folder.items(), ..default() }
    }

    /// The fight that was saved last.
    pub fn latest(&self) -> Option<&StoredFile> {
        self.items.iter().find(|item| item.is_unfinished())
    }

    /// If the file cannot be opened, the dialog opens to say why.
    pub fn open(&mut self, path: &Path, folder: &DataFolder) -> Option<Loaded> {
        let opened = saving::load(folder, path);
        self.fault = opened.as_ref().err().map(ToString::to_string);
        self.is_open = opened.is_err();
        opened.ok()
    }

    pub fn show(&mut self, context: &egui::Context, folder: &DataFolder) -> Option<Loaded> {
        let mut wanted = None;
        if let Some(picked) = poll_picker(&mut self.picker, context) {
            return self.open(&picked?, folder);
        }
        let shown = widgets::modal(context, "saves").show(context, |ui| {
            ui.set_width(640.0);
            widgets::row_from_right(ui, vec2(ui.available_width(), 28.0), |ui| {
                let open = egui::Button::new(format!("{} Open a file", icon::FOLDER_OPEN));
                if ui.add_enabled(self.picker.is_none(), open).clicked() {
                    self.picker = Some(FilePicker::open(FilePurpose::OpenSave, None));
                }
                widgets::from_left(ui, |ui| ui.heading("Saves and replays"));
            });
            if let Some(path) = &folder.0 {
                ui.label(widgets::faint(format!("In {}", path.display())));
            }
            self.fault.iter().for_each(|fault| drop(ui.label(widgets::fault(fault))));
            ui.separator();
            let room = (context.content_rect().height() - 240.0).min(400.0);
            widgets::scroll(room).auto_shrink(false).show(ui, |ui| wanted = self.list(ui, folder));
            widgets::main_button(ui, "Back", vec2(ui.available_width(), 36.0)).clicked()
        });
        self.is_open &= !shown.should_close() && !shown.inner;
        self.open(&self.items[wanted?].path.clone(), folder)
    }

    fn list(&mut self, ui: &mut Ui, folder: &DataFolder) -> Option<usize> {
        if self.items.is_empty() {
            ui.label("Nothing yet. A fight is saved here as you play it, and leaves a replay when it ends.");
        }
        let (mut wanted, mut deleted) = (None, None);
        for (place, item) in self.items.iter().enumerate() {
            let (mark, kind, verb) = match item.subfolder {
                Subfolder::Autosaves => (icon::CLOCK_COUNTER_CLOCKWISE, "autosave", "Continue"),
                Subfolder::Saves => (icon::FLOPPY_DISK, "save", "Continue"),
                Subfolder::Replays => (icon::FILM_STRIP, "replay", "Watch"),
                Subfolder::Gauntlets => (icon::CARDS, "gauntlet", "Continue"),
                Subfolder::FinishedGauntlets => (icon::BOOK_OPEN, "finished gauntlet", "Read"),
            };
            widgets::row_from_right(ui, vec2(ui.available_width() - 12.0, 30.0), |ui| {
                let is_sure = self.to_delete == Some(place);
                let delete =
                    if is_sure { RichText::new("Delete it?").color(theme::RED) } else { icon::TRASH.into() };
                if ui.button(delete).clicked() {
                    (deleted, self.to_delete) = (is_sure.then_some(place), (!is_sure).then_some(place));
                }
                if IS_BROWSER && ui.button(icon::DOWNLOAD_SIMPLE).on_hover_text("Download").clicked() {
                    self.fault = files::export_copy(folder, &item.path).err().map(|error| error.to_string());
                }
                let is_wanted = widgets::button(ui, verb, [80.0, 26.0]).clicked();
                wanted = wanted.or(is_wanted.then_some(place));
                ui.label(widgets::faint(format!("{kind}, {}  ", age(item))));
                widgets::from_left(ui, |ui| {
                    ui.label(widgets::strong(mark, 18.0, theme::BRASS));
                    widgets::truncated(ui, widgets::strong(&*item.name(), 14.0, theme::PARCHMENT));
                });
            });
        }
        match deleted.map(|place| (place, files::delete(&self.items[place].path))) {
            Some((place, Ok(()))) => drop(self.items.remove(place)),
            Some((_, Err(error))) => self.fault = Some(format!("It cannot be deleted: {}.", error.kind())),
            None => {}
        }
        wanted
    }
}

fn age(item: &StoredFile) -> String {
    let minutes = clock::since_written(item).as_secs() as usize / 60;
    let units = [(24 * 60, "day"), (60, "hour"), (1, "minute")];
    let unit = units.into_iter().find(|unit| minutes >= unit.0);
    unit.map_or("just now".into(), |(length, unit)| counted(minutes / length, unit) + " ago")
}
