//! The system parameter through which observers animate a fact. Delays and spans are in seconds.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::annotations::Annotation;
use super::sprites::Projectile;
use crate::app::session::ActiveGame;
use crate::app::ui::{Art, Screen, Vfx, theme};
use crate::app::view::board::Tokens;
use crate::app::view::playback::{Lifetime, Playback};
use crate::grid::{Area, Space};
use crate::model::CreatureId;

#[derive(SystemParam)]
pub struct Animator<'w, 's> {
    pub tokens: Tokens<'w, 's>,
    pub playback: ResMut<'w, Playback>,
    pub game: Res<'w, ActiveGame>,
    art: Res<'w, Art>,
    commands: Commands<'w, 's>,
}

impl Animator<'_, '_> {
    pub fn hold(&mut self, seconds: f32) {
        self.playback.hold(seconds);
    }

    pub fn sprite(&mut self, (vfx, color): (Vfx, Color32), motion: impl Component, delay: f32, span: f32) {
        if self.playback.is_skipping {
            return;
        }
        let sprite = self.art.vfx(vfx).sprite(theme::tint(color, 0.0));
        self.commands.spawn((sprite, motion, Lifetime { age: -delay, span }, DespawnOnExit(Screen::Fight)));
    }

    /// Fires a projectile, which lingers where it lands. Returns its flight time.
    pub fn shoot(&mut self, missile: (Vfx, Color32), from: Vec2, to: Vec2, delay: f32, linger: f32) -> f32 {
        let projectile = Projectile { from, to };
        let flight = projectile.flight_time();
        self.sprite(missile, projectile, delay, flight + linger);
        flight
    }

    pub fn annotate(&mut self, annotation: Annotation, delay: f32, span: f32) {
        if !self.playback.is_skipping {
            self.commands.spawn((annotation, Lifetime { age: -delay, span }, DespawnOnExit(Screen::Fight)));
        }
    }

    pub fn d20(&mut self, creature: CreatureId, face: i32, text: String, color: Color32, delay: f32) {
        let over = self.tokens.shown(creature).space;
        self.annotate(Annotation::Die { over, sides: 20, face, text, color }, delay, 0.95);
    }

    pub fn beam(&mut self, from: CreatureId, to: CreatureId, color: Color32, span: f32) {
        let [from, to] = [from, to].map(|creature| self.tokens.center(creature));
        self.annotate(Annotation::Beam { from, to, color }, 0.0, span);
    }

    /// Lights the squares of an area that its origin reaches. Returns the area's width in squares.
    pub fn light_area(&mut self, origin: Space, area: Area, color: Color32, span: f32) -> f32 {
        let map = &self.game.scenario.map;
        let squares = area.squares().filter(|&square| map.reaches(origin, area, square.into())).collect();
        self.annotate(Annotation::Squares(squares, color), 0.0, span);
        f32::from(area.to.x - area.from.x + 1)
    }

    /// Words that rise from a creature, unless it is hidden.
    pub fn float(&mut self, creature: CreatureId, text: impl Into<String>, size: f32, color: Color32) {
        if !self.tokens.shown(creature).is_secret() {
            let at = self.tokens.center(creature);
            self.annotate(Annotation::Float { at, text: text.into(), size, color }, 0.0, 1.2);
        }
    }

    /// A label over a creature, unless it is hidden. Playback waits for it.
    pub fn label(&mut self, creature: CreatureId, text: impl Into<String>, color: Color32, seconds: f32) {
        let shown = self.tokens.shown(creature);
        if !shown.is_secret() {
            let label = Annotation::Label { over: shown.space, text: text.into(), color };
            self.annotate(label, 0.0, seconds + 0.25);
            self.hold(seconds);
        }
    }
}
