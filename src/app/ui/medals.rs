//! How a chapter's medals look.

use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::{icon, theme, widgets};
use crate::campaign::Medal;

pub fn mark(medal: Medal) -> &'static str {
    match medal {
        Medal::Win => icon::MEDAL,
        Medal::Clean => icon::SHIELD_CHECK,
        Medal::Feat => icon::STAR,
    }
}

pub fn color(is_earned: bool) -> Color32 {
    if is_earned { theme::AMBER } else { theme::EDGE }
}

/// A medal, and what it is for.
pub fn line(ui: &mut Ui, medal: Medal, is_earned: bool, text: &str) {
    ui.horizontal_top(|ui| {
        ui.label(widgets::strong(mark(medal), 16.0, color(is_earned)));
        let color = if is_earned { theme::PARCHMENT } else { theme::FADED };
        ui.add(egui::Label::new(RichText::new(text).size(13.5).color(color)).wrap());
    });
}
