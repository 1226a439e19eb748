//! Lets the window sleep, and keeps it awake only while something is going on.

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};

/// How long frames keep coming after the last input, so that tooltips and fades can finish.
const AWAKE_SECONDS: f32 = 0.7;
/// However slow frames are, this many follow an input, since it takes a few to reach the screen.
const AWAKE_FRAMES: u8 = 5;
const LONGEST_SLEEP: std::time::Duration = std::time::Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    let focused_mode = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    app.add_message::<StayAwake>()
        .insert_resource(WinitSettings { focused_mode, ..WinitSettings::desktop_app() })
        .add_systems(Last, stay_awake);
}

/// Keeps frames coming for a moment, as input does.
#[derive(Message)]
pub struct StayAwake;

fn stay_awake(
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
    if time.elapsed_secs() <= *awake_until || *frames_left > 0 {
        *frames_left = frames_left.saturating_sub(1);
        redraw.write(RequestRedraw);
    }
}
