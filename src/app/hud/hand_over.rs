//! What covers the fight while the screen changes hands.

use egui::{Align, Layout, vec2};

use crate::app::{playback::Curtain, prelude::*};

/// Tells whether the curtain is to be lifted.
pub(super) fn show(ui: &mut Ui, table: &Table, curtain: &Curtain) -> bool {
    let name = curtain.player.map(|player| table.name(player));
    let (mark, headline, note, button) = match (name, curtain.is_private) {
        (Some(name), true) => {
            (icon::EYE_SLASH, format!("For {name} alone"), "Other sides, look away.".into(), "Show me")
        }
        (name, _) => (
            icon::EYE,
            "Everyone may look".into(),
            name.map_or("The fight is over.".into(), |name| format!("The next choice is {name}'s.")),
            "Go on",
        ),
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
