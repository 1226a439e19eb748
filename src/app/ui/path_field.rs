//! A field for the path of a file, with a button that opens the platform's dialog.

use std::path::PathBuf;
use std::time::Duration;

use bevy_egui::egui::{self, Response, Ui, vec2};

use super::{icon, widgets};
use crate::app::platform::{FilePicker, FilePurpose, IS_BROWSER, files};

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
        if let Some(result) = self.picker.as_mut().and_then(FilePicker::take_result) {
            (self.picker, self.was_unanswered, is_picked) = (None, result.is_none(), result.is_some());
            result.into_iter().for_each(|path| self.text = path.display().to_string());
        } else if self.picker.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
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
