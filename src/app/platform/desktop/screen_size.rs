//! Keeps the first window within the screen, which a display scaled to 150% leaves too small for it.

use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryMonitor};

/// What a title bar and a task bar take, in logical pixels.
const BARS: Vec2 = Vec2::new(0.0, 80.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, maximize_if_too_large.run_if(any_with_component::<Monitor>.and_then(run_once)));
}

fn maximize_if_too_large(mut window: Single<&mut Window>, monitors: Query<(&Monitor, Has<PrimaryMonitor>)>) {
    let monitor = monitors.iter().max_by_key(|(_, is_primary)| *is_primary);
    let room =
        monitor.map(|(monitor, _)| monitor.physical_size().as_vec2() / monitor.scale_factor as f32 - BARS);
    if room.is_some_and(|room| window.size().cmpgt(room).any()) {
        window.set_maximized(true);
    }
}
