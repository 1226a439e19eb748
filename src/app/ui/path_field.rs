//! A field for the path of a file, with a button that opens the platform's dialog.

use std::path::PathBuf;

use bevy_egui::egui::{self, Response, Ui, vec2};

use super::{icon, widgets};
use crate::app::platform::{FilePicker, FilePurpose, IS_BROWSER, files, wake_soon};

#[derive(Default)]
pub struct PathField {
    pub text: String,
    picker: Option<FilePicker>,
    was_unanswered: bool,
}

pub struct PathResponse {
    pub field: Response,
    /// Whether a file has just been chosen in the platform's dialog.
    pub is_picked: bool,
}

impl PathField {
    pub fn of(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn path(&self) -> Option<PathBuf> {
        files::typed_path(&self.text)
    }

    pub fn show(&mut self, ui: &mut Ui, purpose: FilePurpose, hint: &str) -> PathResponse {
        let mut is_picked = false;
        if let Some(result) = poll_picker(&mut self.picker, ui.ctx()) {
            (self.was_unanswered, is_picked) = (result.is_none(), result.is_some());
            result.into_iter().for_each(|path| self.text = path.display().to_string());
        }
        let field = widgets::row_from_right(ui, vec2(ui.available_width(), 28.0), |ui| {
            let browse = egui::Button::new(format!("{} Browse", icon::FOLDER_OPEN));
            if ui.add_enabled(self.picker.is_none(), browse).clicked() {
                self.picker = Some(FilePicker::open(purpose, self.path().as_deref()));
            }
            if !IS_BROWSER {
                return widgets::text_field(ui, &mut self.text, hint, ui.available_width(), 1000);
            }
            let name = self.text.rsplit('/').next().filter(|name| !name.is_empty());
            let name = egui::Label::new(name.unwrap_or("A file from this device")).truncate();
            widgets::from_left(ui, |ui| ui.add(name))
        });
        if self.was_unanswered && !IS_BROWSER {
            ui.label(widgets::faint("No file was chosen. If no dialog came up, type the path."));
        }
        PathResponse { field, is_picked }
    }
}

/// Once the platform's dialog has closed, drops it and returns the file, if one was chosen.
pub fn poll_picker(picker: &mut Option<FilePicker>, context: &egui::Context) -> Option<Option<PathBuf>> {
    let result = picker.as_mut()?.take_result();
    match result {
        Some(_) => *picker = None,
        None => wake_soon(context),
    }
    result
}
