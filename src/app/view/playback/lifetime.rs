//! The short-lived entities that animations are made of.

use bevy::prelude::*;

use super::state::Playback;

/// An age in seconds, below 0 until it appears.
#[derive(Component, Clone, Copy)]
pub struct Lifetime {
    pub age: f32,
    pub span: f32,
}

impl Lifetime {
    pub fn opacity(self) -> f32 {
        if self.age < 0.0 { 0.0 } else { ((self.span - self.age) / 0.2).clamp(0.0, 1.0) }
    }

    pub fn progress(self) -> f32 {
        (self.age / self.span).clamp(0.0, 1.0)
    }
}

pub fn age_and_despawn(
    time: Res<Time>,
    playback: Res<Playback>,
    mut lifetimes: Query<(Entity, &mut Lifetime)>,
    mut commands: Commands,
) {
    for (entity, mut lifetime) in &mut lifetimes {
        lifetime.age += time.delta_secs();
        if lifetime.age > lifetime.span || playback.is_skipping {
            commands.entity(entity).despawn();
        }
    }
}
