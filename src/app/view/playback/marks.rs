//! What a fight leaves on the ground: spent arrows, scorches and the dead. Marks last until the view is rebuilt.

use bevy::prelude::*;

use super::state::Playback;

const FADE_IN_SECONDS: f32 = 0.15;

#[derive(Component)]
pub struct Mark {
    /// Seconds until it is fully there.
    pub delay: f32,
}

pub(super) fn reveal_marks(
    time: Res<Time>,
    playback: Res<Playback>,
    mut marks: Query<(&mut Mark, &mut Sprite)>,
) {
    for (mut mark, mut sprite) in marks.iter_mut().filter(|mark| mark.1.color.alpha() < 1.0) {
        mark.delay = if playback.is_skipping { 0.0 } else { mark.delay - time.delta_secs() };
        sprite.color.set_alpha((1.0 - mark.delay / FADE_IN_SECONDS).clamp(0.0, 1.0));
    }
}
