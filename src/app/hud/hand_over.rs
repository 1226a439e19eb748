//! Covers the fight while the screen is handed to another player.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use crate::app::ui::{icon, theme, widgets};
use crate::app::view::HandOver;
use crate::table::Table;

/// Returns whether the hand-over has been confirmed.
pub(super) fn show(ui: &mut Ui, table: &Table, hand_over: &HandOver) -> bool {
    ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT);
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.add_space(ui.available_height() * 0.24);
        ui.label(widgets::strong(icon::EYE_SLASH, 84.0, theme::BRASS));
        ui.label(widgets::strong(
            format!("Pass the screen to {}", table.name(hand_over.player)),
            40.0,
            theme::PARCHMENT,
        ));
        ui.label(RichText::new("Everyone else, look away.").size(18.0).color(theme::FADED));
        ui.add_space(28.0);
        let is_entered = ui.input(|input| input.events.iter().any(is_fresh_enter));
        widgets::main_button(ui, "Show me", vec2(240.0, 52.0)).clicked() || is_entered
    })
    .inner
}

/// A key that is still held from the last order must not give the secrets away.
fn is_fresh_enter(event: &egui::Event) -> bool {
    matches!(event, egui::Event::Key { key: egui::Key::Enter, pressed: true, repeat: false, .. })
}
