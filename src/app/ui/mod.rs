//! The look of the game, and pieces of interface that know nothing of a fight in progress.

pub mod art;
pub mod creature;
pub mod effects_field;
pub mod forms;
pub mod glossary;
pub mod manual;
pub mod medals;
mod missing_letters;
pub mod paint;
pub mod paragraphs;
mod path_field;
pub mod raster;
mod scale;
mod screen;
pub mod theme;
pub mod user_art;
pub mod user_picture;
pub mod widgets;

use bevy::prelude::*;
pub use egui_phosphor::fill as icon;

pub use self::art::{ATLAS_COLUMNS, ATLAS_ROWS, Art, EguiTexture, Picture, TILE, Vfx};
pub use self::forms::DialogState;
pub use self::paragraphs::Paragraph;
pub use self::path_field::{PathField, PathResponse, poll_picker};
#[cfg(test)]
pub use self::scale::MIN_PHONE;
pub use self::scale::MIN_WINDOW;
pub use self::screen::{Screen, ScreenPanels, SharedDialogs};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((scale::plugin, theme::plugin, art::plugin, user_art::plugin, missing_letters::plugin));
}
