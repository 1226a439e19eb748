//! Lets the window sleep, and keeps it awake only while something is going on.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContext, egui};

use super::IS_BROWSER;

/// How long frames keep coming after the last input, so that tooltips and fades can finish.
const AWAKE_SECONDS: f32 = 0.7;
/// However slow frames are, this many follow an input, since it takes a few to reach the screen.
const AWAKE_FRAMES: u8 = 5;
const LONGEST_SLEEP: Duration = Duration::from_secs(60);
/// In a browser, the workers and the file picker wake the game themselves.
const SHORT_SLEEP: Duration = if IS_BROWSER { LONGEST_SLEEP } else { Duration::from_millis(250) };

pub(super) fn plugin(app: &mut App) {
    app.add_message::<StayAwake>()
        .insert_resource(sleeping(LONGEST_SLEEP))
        .add_systems(Last, set_length_of_sleep.pipe(stay_awake));
}

fn sleeping(longest: Duration) -> WinitSettings {
    let mode = UpdateMode::reactive_low_power(longest);
    WinitSettings { focused_mode: mode, unfocused_mode: mode }
}

#[derive(Clone, Default)]
struct WakeSoon;

/// Asks for a frame in a moment, to look at work that goes on elsewhere. It leaves the processor to that work, as
/// egui's `request_repaint_after` would not: `bevy_egui` ignores the delay.
pub fn wake_soon(context: &egui::Context) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, WakeSoon));
}

/// Returns whether the window is to wake soon.
fn set_length_of_sleep(mut contexts: Query<&mut EguiContext>, mut settings: ResMut<WinitSettings>) -> bool {
    let has_asked = |mut context: Mut<EguiContext>| {
        context.get_mut().data_mut(|data| data.remove_temp::<WakeSoon>(egui::Id::NULL)).is_some()
    };
    let wakes_soon = contexts.iter_mut().any(has_asked);
    *settings = sleeping(if wakes_soon { SHORT_SLEEP } else { LONGEST_SLEEP });
    wakes_soon
}

/// Keeps frames coming for a moment, as input does.
#[derive(Message)]
pub struct StayAwake;

fn stay_awake(
    In(wakes_soon): In<bool>,
    (mut awake_until, mut frames_left): (Local<f32>, Local<u8>),
    mut events: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
    (time, keys): (Res<Time<Real>>, Res<ButtonInput<KeyCode>>),
    mut requests: MessageReader<StayAwake>,
) {
    let has_input = events.read().any(|event| !matches!(event, WindowEvent::RequestRedraw(_)));
    if requests.read().count() > 0 || has_input || keys.get_pressed().len() > 0 {
        (*awake_until, *frames_left) = (time.elapsed_secs() + AWAKE_SECONDS, AWAKE_FRAMES);
    }
    // A tooltip can wait for the next waking, and the work meanwhile has the processor.
    if (time.elapsed_secs() <= *awake_until && !wakes_soon) || *frames_left > 0 {
        *frames_left = frames_left.saturating_sub(1);
        redraw.write(RequestRedraw);
    }
}
