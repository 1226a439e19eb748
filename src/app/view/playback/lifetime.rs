//! The short-lived entities that animations are made of.

use bevy::prelude::*;

use super::state::Playback;

const FADE: f32 = 0.2;

/// An age in seconds, below 0 until it appears.
#[derive(Component, Clone, Copy)]
pub struct Lifetime {
    pub age: f32,
    pub span: f32,
}

impl Lifetime {
    pub fn opacity(self) -> f32 {
        if self.age < 0.0 { 0.0 } else { ((self.span - self.age) / FADE).clamp(0.0, 1.0) }
    }

    pub fn progress(self) -> f32 {
        (self.age / self.span).clamp(0.0, 1.0)
    }
}

/// Stays up, just short of fading, while playback is lingering.
#[derive(Component)]
pub struct Lingers;

pub fn age_and_despawn(
    time: Res<Time>,
    playback: Res<Playback>,
    mut lifetimes: Query<(Entity, &mut Lifetime, Has<Lingers>)>,
    mut commands: Commands,
) {
    for (entity, mut lifetime, lingers) in &mut lifetimes {
        let is_kept = lingers && playback.is_lingering && lifetime.age < lifetime.span - FADE;
        let oldest = if is_kept { (lifetime.span - FADE - 0.01).max(lifetime.age) } else { f32::INFINITY };
        lifetime.age = (lifetime.age + time.delta_secs()).min(oldest);
        if lifetime.age > lifetime.span || playback.is_skipping {
            commands.entity(entity).try_despawn();
        }
    }
}
