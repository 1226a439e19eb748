//! The user's own content as a list of files, for a browser, where there is no folder to open.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::user_content;
use crate::app::platform::files;
use crate::app::ui::{SharedDialogs, icon, theme, widgets};
use crate::table::DataFolder;

const ABOUT: &str = "What you make or import in the editor is kept in this browser, until its data for this site is \
    cleared. Download whatever you would miss. The desktop game reads the same files.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(SharedDialogs).run_if(resource_exists::<OwnFiles>));
}

/// It exists while it is open.
#[derive(Resource)]
pub struct OwnFiles {
    paths: Vec<PathBuf>,
    status: String,
}

impl Default for OwnFiles {
    fn default() -> Self {
        Self { paths: files::user_files(), status: String::new() }
    }
}

fn show(
    mut contexts: EguiContexts,
    (mut dialog, folder): (ResMut<OwnFiles>, Res<DataFolder>),
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let stays_open = widgets::until_done(context, "own files", |ui| {
        ui.set_width(560.0);
        ui.heading("Your files");
        ui.label(widgets::faint(ABOUT));
        ui.separator();
        let room = (context.content_rect().height() - 280.0).min(360.0);
        widgets::scroll(room).auto_shrink(false).show(ui, |ui| dialog.list(ui, &folder));
        ui.label(widgets::faint(&dialog.status));
    });
    if !stays_open {
        commands.remove_resource::<OwnFiles>();
        commands.queue(user_content::reload);
    }
    Ok(())
}

impl OwnFiles {
    fn list(&mut self, ui: &mut Ui, folder: &DataFolder) {
        if self.paths.is_empty() {
            ui.label("Nothing yet.");
        }
        self.paths.retain(|path| {
            widgets::row_from_right(ui, vec2(ui.available_width() - 12.0, 30.0), |ui| {
                let sure = ui.menu_button(icon::TRASH, |ui| ui.button("Delete it permanently").clicked());
                if ui.button(format!("{} Download", icon::DOWNLOAD_SIMPLE)).clicked() {
                    self.status = widgets::export_message(files::export_copy(folder, path));
                }
                let name: PathBuf = path.iter().skip(path.iter().count().saturating_sub(2)).collect();
                let name = widgets::strong(name.display().to_string(), 14.0, theme::PARCHMENT);
                widgets::from_left(ui, |ui| widgets::truncated(ui, name));
                sure.inner != Some(true) || files::delete(path).is_err()
            })
        });
    }
}
