//! Mends the input that egui gets, and keeps the window awake only while something is going on.

use bevy::{
    input::keyboard::Key,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    input::{ModifierKeysState, write_keyboard_input_messages_system, write_modifiers_keys_state_system},
};
use leafwing_input_manager::prelude::*;

use super::{
    controls::{Bindings, Control},
    playback::Playback,
    prelude::*,
};

/// How long frames keep coming after the last input, so that tooltips and fades can finish.
const AWAKE_SECONDS: f32 = 0.7;
/// However slow frames are, this many follow an input, since it takes a few to reach the screen.
const AWAKE_FRAMES: u8 = 5;
const LONGEST_SLEEP: std::time::Duration = std::time::Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(ActionState::<Control>::default());
    app.add_plugins(InputManagerPlugin::<Control>::default())
        .init_resource::<Bindings>()
        .insert_resource(WinitSettings {
            focused_mode: UpdateMode::reactive_low_power(LONGEST_SLEEP),
            ..WinitSettings::desktop_app()
        })
        .add_systems(
            PreUpdate,
            (let_egui_rest, mark_pastes, tell_egui_the_time)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(
            PreUpdate,
            keep_quick_chords
                .after(write_modifiers_keys_state_system)
                .before(write_keyboard_input_messages_system),
        )
        .add_systems(First, bind_keys.run_if(resource_changed::<Settings>))
        .add_systems(Last, stay_awake);
}

fn bind_keys(settings: Res<Settings>, mut bindings: ResMut<Bindings>) {
    *bindings = Bindings::of(&settings);
}

/// bevy_egui would lose the Ctrl of a shortcut that is let go within the frame.
fn keep_quick_chords(keys: Res<ButtonInput<Key>>, mut held: ResMut<ModifierKeysState>) {
    held.ctrl = keys.pressed(Key::Control) || keys.just_released(Key::Control);
}

/// Bevy's clock is behind in the first frame after a sleep, so a click that ends one would seem held too long to count.
fn tell_egui_the_time(mut input: Single<&mut EguiInput>, time: Res<Time<Real>>) {
    input.time = Some(time.startup().elapsed().as_secs_f64());
}

/// bevy_egui reports a paste as typing, which only a text field would hear.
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

/// bevy_egui reports the modifier keys in every frame, and egui answers any report by asking for another frame.
fn let_egui_rest(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
}

fn stay_awake(
    (mut awake_until, mut frames_left): (Local<f32>, Local<u8>),
    mut events: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
    (time, keys): (Res<Time<Real>>, Res<ButtonInput<KeyCode>>),
    playback: Option<Res<Playback>>,
) {
    let stirred = events.read().any(|event| !matches!(event, WindowEvent::RequestRedraw(_)));
    if stirred || keys.get_pressed().len() > 0 || playback.is_some_and(|playback| playback.is_lively()) {
        (*awake_until, *frames_left) = (time.elapsed_secs() + AWAKE_SECONDS, AWAKE_FRAMES);
    }
    if time.elapsed_secs() <= *awake_until || *frames_left > 0 {
        *frames_left = frames_left.saturating_sub(1);
        redraw.write(RequestRedraw);
    }
}
