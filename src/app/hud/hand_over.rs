//! Covers the fight while the screen is handed to another player.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use crate::app::ui::{icon, theme, widgets};
use crate::app::view::HandOver;
use crate::table::Table;

/// Returns whether the hand-over has been confirmed.
pub(super) fn show(ui: &mut Ui, table: &Table, hand_over: &HandOver) -> bool {
    let name = hand_over.player.map(|player| table.name(player));
    let next = name.as_ref().map_or("The fight is over.".into(), |name| format!("{name} is next."));
    let (mark, headline, note, button) = match name.filter(|_| hand_over.is_private) {
        Some(name) => (icon::EYE_SLASH, format!("For {name} only"), "Other sides, look away.", "Show me"),
        None => (icon::EYE, "Everyone may look".into(), &*next, "Continue"),
    };
    ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT);
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.add_space(ui.available_height() * 0.24);
        ui.label(widgets::strong(mark, 84.0, theme::BRASS));
        ui.label(widgets::strong(headline, 40.0, theme::PARCHMENT));
        ui.label(RichText::new(note).size(18.0).color(theme::FADED));
        ui.add_space(28.0);
        let is_entered = ui.input(|input| input.events.iter().any(is_fresh_enter));
        widgets::main_button(ui, button, vec2(240.0, 52.0)).clicked() || is_entered
    })
    .inner
}

/// A key that is still held from the last order must not give the secrets away.
fn is_fresh_enter(event: &egui::Event) -> bool {
    matches!(event, egui::Event::Key { key: egui::Key::Enter, pressed: true, repeat: false, .. })
}
