//! The moving sprites of animations: shots, sweeps and blasts.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use crate::app::session::FightSystems;
use crate::app::ui::TILE;
use crate::app::view::board::{Layer, in_world};
use crate::app::view::playback::{Lifetime, lifetime};
use crate::content::Settings;
use crate::grid::Turning;

const PROJECTILE_SQUARES_A_SECOND: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, move_sprites.after(lifetime::age_and_despawn).in_set(FightSystems::Show));
}

/// A shot. It flies straight, and stays where it lands.
#[derive(Component)]
pub struct Projectile {
    pub from: Vec2,
    pub to: Vec2,
}

impl Projectile {
    pub fn flight_time(&self) -> f32 {
        (self.from.distance(self.to) / PROJECTILE_SQUARES_A_SECOND).max(0.14)
    }
}

/// A blade that goes once round its attacker, starting at the angle `from`.
#[derive(Component, Clone, Copy)]
pub struct SweepingBlade {
    pub around: Vec2,
    pub radius: f32,
    pub from: f32,
    pub turning: Turning,
}

/// A blast, a spark or a slash. It swells to `size` squares across.
#[derive(Component)]
pub struct Burst {
    pub at: Vec2,
    pub size: f32,
    pub angle: f32,
}

impl Burst {
    pub fn new(at: Vec2, size: f32) -> Self {
        Self { at, size, angle: 0.0 }
    }
}

type AnyMotion<'a> = AnyOf<(&'a Projectile, &'a SweepingBlade, &'a Burst)>;

fn move_sprites(
    settings: Res<Settings>,
    mut sprites: Query<(AnyMotion, &Lifetime, &mut Sprite, &mut Transform)>,
) {
    let is_still = settings.general.reduced_motion;
    for (motion, lifetime, mut sprite, mut transform) in &mut sprites {
        let (place, angle, size) = match motion {
            (Some(shot @ &Projectile { from, to }), ..) => {
                let flown = (lifetime.age / shot.flight_time()).clamp(0.0, 1.0);
                (from.lerp(to, flown), (to - from).to_angle(), 1.15)
            }
            (_, Some(blade), _) if is_still => (blade.around, 0.0, 0.0),
            (_, Some(blade), _) => {
                let way = if blade.turning == Turning::Clockwise { 1.0 } else { -1.0 };
                let angle = blade.from + way * TAU * lifetime.progress();
                (blade.around + Vec2::from_angle(angle) * blade.radius, angle + way * 0.6, 1.3)
            }
            (.., Some(burst)) => {
                let swell = 0.35 + 0.65 * (lifetime.progress() * PI / 2.0).sin().sqrt();
                (burst.at, burst.angle, if is_still { burst.size } else { burst.size * swell })
            }
            (None, None, None) => continue,
        };
        *transform = Transform::from_translation(in_world(place, Layer::Vfx))
            .with_rotation(Quat::from_rotation_z(-angle));
        sprite.custom_size = Some(Vec2::splat(size * TILE));
        sprite.color.set_alpha(lifetime.opacity() * if size > 2.0 { 0.8 } else { 1.0 });
    }
}
