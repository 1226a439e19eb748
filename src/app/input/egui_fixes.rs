//! Corrections to the input that bevy_egui gives to egui.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy_egui::input::{
    ModifierKeysState, write_keyboard_input_messages_system, write_modifiers_keys_state_system,
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use crate::app::platform::clock;

pub(super) fn plugin(app: &mut App) {
    let before_keys =
        keep_quick_ctrl.after(write_modifiers_keys_state_system).before(write_keyboard_input_messages_system);
    let before_pass = (drop_repeated_modifiers, set_real_time, mark_pastes, scroll_in_points)
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, (before_keys, before_pass));
}

/// bevy_egui would lose the Ctrl of a shortcut that is let go within the frame.
fn keep_quick_ctrl(keys: Res<ButtonInput<Key>>, mut held: ResMut<ModifierKeysState>) {
    held.ctrl = keys.pressed(Key::Control) || keys.just_released(Key::Control);
}

/// Bevy's clock is behind in the first frame after a sleep, so a waking click would seem too long to be a click.
fn set_real_time(mut input: Single<&mut EguiInput>) {
    input.time = Some(clock::since_start().as_secs_f64());
}

/// bevy_egui reports the modifier keys in every frame, and egui answers any report by asking for another frame.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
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

/// bevy_egui passes a touchpad's physical pixels on as points, which is twice too fast on a dense screen.
fn scroll_in_points(mut input: Single<&mut EguiInput>, window: Single<&Window>) {
    for event in &mut input.events {
        if let egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } = event {
            *delta /= window.scale_factor();
        }
    }
}
