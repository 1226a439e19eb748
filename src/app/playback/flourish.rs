//! Short-lived entities that animations are made of, and the handle through which observers spawn them.

use std::f32::consts::{PI, TAU};

use bevy::ecs::system::SystemParam;

use super::{Playback, notes::Note};
use crate::app::{
    art::{Prop, TILE},
    board::{Layer, Tokens, in_world},
    prelude::*,
};

const MISSILE_SQUARES_A_SECOND: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (grow_old, move_props).chain().in_set(FightSystems::Show));
}

/// An age in seconds, below 0 until it appears.
#[derive(Component, Clone, Copy)]
pub struct Life {
    pub age: f32,
    span: f32,
}

impl Life {
    pub fn opacity(self) -> f32 {
        if self.age < 0.0 { 0.0 } else { ((self.span - self.age) / 0.2).clamp(0.0, 1.0) }
    }

    pub fn progress(self) -> f32 {
        (self.age / self.span).clamp(0.0, 1.0)
    }
}

#[derive(Component, Clone, Copy)]
pub enum Motion {
    /// Straight there, and then it stays.
    Fly { from: Vec2, to: Vec2 },
    /// Swells to this many squares across.
    Bloom { at: Vec2, size: f32, angle: f32 },
    /// Once round, from a bearing. `way` is 1 for clockwise and -1 for the other.
    Orbit { around: Vec2, radius: f32, from: f32, way: f32 },
}

/// What observers stage their animations with.
#[derive(SystemParam)]
pub struct Show<'w, 's> {
    pub tokens: Tokens<'w, 's>,
    pub playback: ResMut<'w, Playback>,
    pub session: Res<'w, Session>,
    art: Res<'w, Art>,
    commands: Commands<'w, 's>,
}

impl Show<'_, '_> {
    pub fn hold(&mut self, seconds: f32) {
        self.playback.hold(seconds);
    }

    pub fn prop(&mut self, (prop, color): (Prop, Color32), motion: Motion, delay: f32, span: f32) {
        if self.playback.is_skipping() {
            return;
        }
        let sprite = self.art.prop(prop).sprite(theme::tint(color, 0.0));
        self.commands.spawn((sprite, motion, Life { age: -delay, span }, DespawnOnExit(Screen::Fight)));
    }

    /// Sends a missile, which lingers where it arrives. Returns the seconds that its flight takes.
    pub fn shoot(&mut self, missile: (Prop, Color32), from: Vec2, to: Vec2, delay: f32, linger: f32) -> f32 {
        self.prop(missile, Motion::Fly { from, to }, delay, flight_time(from, to) + linger);
        flight_time(from, to)
    }

    pub fn note(&mut self, note: Note, delay: f32, span: f32) {
        if !self.playback.is_skipping() {
            self.commands.spawn((note, Life { age: -delay, span }, DespawnOnExit(Screen::Fight)));
        }
    }

    /// Words that rise from a creature, unless it is hidden.
    pub fn float(&mut self, creature: CreatureId, text: impl Into<String>, size: f32, color: Color32) {
        if !self.tokens.shown(creature).is_secret() {
            self.note(
                Note::Float { at: self.tokens.center(creature), text: text.into(), size, color },
                0.0,
                1.2,
            );
        }
    }

    /// A label over a creature that holds everything up for a moment, unless the creature is hidden.
    pub fn call_out(&mut self, creature: CreatureId, text: impl Into<String>, color: Color32, seconds: f32) {
        let shown = self.tokens.shown(creature);
        if !shown.is_secret() {
            self.note(Note::Label { over: shown.space, text: text.into(), color }, 0.0, seconds + 0.25);
            self.hold(seconds);
        }
    }
}

fn flight_time(from: Vec2, to: Vec2) -> f32 {
    (from.distance(to) / MISSILE_SQUARES_A_SECOND).max(0.14)
}

fn grow_old(
    time: Res<Time>,
    playback: Res<Playback>,
    mut lives: Query<(Entity, &mut Life)>,
    mut commands: Commands,
) {
    for (entity, mut life) in &mut lives {
        life.age += time.delta_secs();
        if life.age > life.span || playback.is_skipping() {
            commands.entity(entity).despawn();
        }
    }
}

fn move_props(settings: Res<Settings>, mut props: Query<(&Motion, &Life, &mut Sprite, &mut Transform)>) {
    for (motion, life, mut sprite, mut transform) in &mut props {
        let is_still = settings.general.reduced_motion;
        let (place, angle, size) = match *motion {
            Motion::Bloom { at, size, angle } if is_still => (at, angle, size),
            Motion::Orbit { around, .. } if is_still => (around, 0.0, 0.0),
            Motion::Fly { from, to } => (
                from.lerp(to, (life.age / flight_time(from, to)).clamp(0.0, 1.0)),
                (to - from).to_angle(),
                1.15,
            ),
            Motion::Bloom { at, size, angle } => {
                (at, angle, size * (0.35 + 0.65 * (life.progress() * PI / 2.0).sin().sqrt()))
            }
            Motion::Orbit { around, radius, from, way } => {
                let angle = from + way * TAU * life.progress();
                (around + Vec2::from_angle(angle) * radius, angle + way * 0.6, 1.3)
            }
        };
        *transform = Transform::from_translation(in_world(place, Layer::Props))
            .with_rotation(Quat::from_rotation_z(-angle));
        sprite.custom_size = Some(Vec2::splat(size * TILE));
        sprite.color.set_alpha(life.opacity() * if size > 2.0 { 0.8 } else { 1.0 });
    }
}
