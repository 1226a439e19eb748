//! Turns key presses into controls.
//!
//! leafwing's own input map would fire a plain key whatever modifiers are held, and lose a key that goes down and
//! up within one frame. So the presses are read here, in the order in which they came.

use bevy::input::InputSystems;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use leafwing_input_manager::plugin::{InputManagerPlugin, InputManagerSystem};
use leafwing_input_manager::prelude::ActionState;

use super::controls::{Bindings, Control};
use super::key_combo::{KeyCombo, ModifierKey, as_labelled};
use crate::content::Settings;

pub(super) fn plugin(app: &mut App) {
    let read = read_keys.after(InputSystems).in_set(InputManagerSystem::ManualControl);
    let filter =
        keep_shortcuts_from_buttons.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.world_mut().spawn(ActionState::<Control>::default());
    app.add_plugins(InputManagerPlugin::<Control>::default())
        .init_resource::<Keyboard>()
        .init_resource::<Bindings>()
        .add_systems(First, bind_keys.run_if(resource_changed::<Settings>))
        .add_systems(PreUpdate, (read, filter).chain());
}

pub type Controls<'w, 's> = Single<'w, 's, &'static ActionState<Control>>;

fn bind_keys(settings: Res<Settings>, mut bindings: ResMut<Bindings>) {
    *bindings = Bindings::of(&settings);
}

#[derive(Resource, Default)]
pub struct Keyboard {
    /// Each key that is down, with what it meant as it went down. Letting go of a modifier does not change that.
    held: Vec<(KeyCode, Option<Control>)>,
    /// What has been typed in this frame. A modifier key counts by itself only as it is let go.
    pub typed: Vec<KeyCombo>,
}

impl Keyboard {
    /// `place` is where the key is, and `key` what it is labelled as.
    fn press(&mut self, place: KeyCode, key: KeyCode, bindings: &Bindings) -> Option<Control> {
        self.held.retain(|held| held.0 != place);
        let others: Vec<KeyCode> = self.held.iter().map(|held| held.0).collect();
        let control = bindings.control_for(key, &others);
        self.typed.extend(ModifierKey::of(key).is_none().then(|| KeyCombo::typed(key, others)));
        self.held.push((place, control));
        control
    }

    fn release(&mut self, key: KeyCode) {
        self.held.retain(|held| held.0 != key);
        self.typed.extend(ModifierKey::of(key).map(|_| key.into()));
    }
}

fn read_keys(
    mut events: MessageReader<KeyboardInput>,
    (keys, bindings): (Res<ButtonInput<KeyCode>>, Res<Bindings>),
    mut keyboard: ResMut<Keyboard>,
    mut controls: Single<&mut ActionState<Control>>,
) {
    keyboard.typed.clear();
    let mut fresh = Vec::new();
    for event in events.read().filter(|event| !event.repeat) {
        if event.state.is_pressed() {
            fresh.extend(keyboard.press(
                event.key_code,
                as_labelled(event.key_code, &event.logical_key),
                &bindings,
            ));
        } else {
            keyboard.release(event.key_code);
        }
    }
    // A key may have been let go while another window had the focus.
    keyboard.held.retain(|held| keys.pressed(held.0));
    for control in Control::ALL {
        let is_fresh = fresh.contains(control);
        if is_fresh || !keyboard.held.iter().any(|held| held.1 == Some(*control)) {
            controls.release(control);
        }
        if is_fresh {
            controls.press(control);
        }
    }
}

/// egui's buttons and dialogs respond to these keys whatever modifiers are held.
fn keep_shortcuts_from_buttons(keyboard: Res<Keyboard>, mut input: Single<&mut EguiInput>) {
    use egui::Key::{Enter, Escape, Space};
    if keyboard.typed.iter().flat_map(|combo| &combo.modifiers).any(|&held| held != ModifierKey::Shift) {
        input.events.retain(|event| {
            !matches!(event, egui::Event::Key { key: Enter | Escape | Space, pressed: true, .. })
        });
    }
}
