//! Pasting from the clipboard.

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

pub(super) fn plugin(app: &mut App) {
    let mark = mark_pastes.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, mark);
}

/// bevy_egui reports a paste as typed text, which only a text field would receive.
fn mark_pastes(mut input: Single<&mut EguiInput>) {
    let mut follows_shortcut = false;
    for event in &mut input.events {
        if let egui::Event::Text(text) = event
            && follows_shortcut
        {
            *event = egui::Event::Paste(std::mem::take(text));
        }
        follows_shortcut = matches!(event, egui::Event::Key { key: egui::Key::V, pressed: true, modifiers, .. } if modifiers.command);
    }
}
