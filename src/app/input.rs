//! What the keys mean, and keeping the window awake only while something is going on.

use bevy::{
    window::{RequestRedraw, WindowEvent},
    winit::WinitSettings,
};
use leafwing_input_manager::prelude::*;

use super::{playback::Playback, prelude::*};

/// How long frames keep coming after the last input, so that tooltips and fades can finish.
const AWAKE_SECONDS: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Control>::default())
        .insert_resource(WinitSettings::desktop_app())
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(bindings());
        })
        .add_systems(Last, stay_awake);
}

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum Control {
    /// The card at this position, from 0.
    Card(u8),
    /// Ends the turn, or passes.
    Decline,
    Back,
    NextAim,
    Hurry,
    ZoomIn,
    ZoomOut,
    FitBoard,
    #[actionlike(DualAxis)]
    Pan,
}

/// The keys, as the window explains them.
pub const KEY_HELP: [(&str, &str); 8] = [
    ("Click", "move to a square, or attack a creature"),
    ("1 to 9", "pick a card"),
    ("Right-click, Esc", "back out"),
    ("Q", "change aim"),
    ("Enter, E", "end the turn, or pass"),
    ("Space", "hurry the animation"),
    ("Drag, WASD, arrows", "pan"),
    ("Wheel, + and -, Home", "zoom, and fit the board"),
];

fn bindings() -> InputMap<Control> {
    use KeyCode::*;
    let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    InputMap::new((0..).map(Control::Card).zip(digits))
        .with_one_to_many(Control::Decline, [Enter, NumpadEnter, KeyE])
        .with(Control::Back, Escape)
        .with(Control::NextAim, KeyQ)
        .with(Control::Hurry, Space)
        .with_one_to_many(Control::ZoomIn, [Equal, NumpadAdd])
        .with_one_to_many(Control::ZoomOut, [Minus, NumpadSubtract])
        .with(Control::FitBoard, Home)
        .with_dual_axis(Control::Pan, VirtualDPad::wasd())
        .with_dual_axis(Control::Pan, VirtualDPad::arrow_keys())
}

fn stay_awake(
    mut awake_until: Local<f32>,
    mut events: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
    (time, keys): (Res<Time<Real>>, Res<ButtonInput<KeyCode>>),
    playback: Option<Res<Playback>>,
) {
    let stirred = events.read().any(|event| !matches!(event, WindowEvent::RequestRedraw(_)));
    if stirred || keys.get_pressed().len() > 0 || playback.is_some_and(|playback| playback.is_lively()) {
        *awake_until = time.elapsed_secs() + AWAKE_SECONDS;
    }
    if time.elapsed_secs() <= *awake_until {
        redraw.write(RequestRedraw);
    }
}
