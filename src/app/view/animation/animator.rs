//! The system parameter through which observers animate a fact. Delays and spans are in seconds.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::annotations::Annotation;
use super::sprites::{Burst, Projectile};
use crate::app::session::ActiveGame;
use crate::app::ui::{Art, Screen, TILE, Vfx, theme};
use crate::app::view::board::{Layer, Tokens, center, in_world};
use crate::app::view::playback::{Lifetime, Lingers, Mark, Playback};
use crate::content::Settings;
use crate::grid::{Area, Space};
use crate::model::CreatureId;

#[derive(SystemParam)]
pub struct Animator<'w, 's> {
    pub tokens: Tokens<'w, 's>,
    pub playback: ResMut<'w, Playback>,
    pub game: Res<'w, ActiveGame>,
    pub art: Res<'w, Art>,
    settings: Res<'w, Settings>,
    commands: Commands<'w, 's>,
}

impl Animator<'_, '_> {
    pub fn hold(&mut self, seconds: f32) {
        self.playback.hold(seconds);
    }

    pub fn sprite(&mut self, (vfx, color): (Vfx, Color32), motion: impl Bundle, delay: f32, span: f32) {
        if self.playback.is_skipping {
            return;
        }
        let sprite = self.art.vfx(vfx).sprite(theme::tint(color, 0.0));
        self.commands.spawn((sprite, motion, Lifetime { age: -delay, span }, DespawnOnExit(Screen::Fight)));
    }

    /// Leaves a picture on the ground, even while skipping.
    pub fn mark(&mut self, vfx: Vfx, Burst { at, size, angle }: Burst, delay: f32) {
        let (mut sprite, texture) = self.art.vfx(vfx).sprite(Color::WHITE.with_alpha(0.0));
        sprite.custom_size = Some(Vec2::splat(size * TILE));
        let place = Transform::from_translation(in_world(at, Layer::Marks))
            .with_rotation(Quat::from_rotation_z(-angle));
        let mark = Mark { delay: if self.playback.is_skipping { 0.0 } else { delay } };
        self.commands.spawn((sprite, texture, place, mark, DespawnOnExit(Screen::Fight)));
    }

    /// A flash, a fireball `size` squares across, and chips of stone. With reduced motion there is only the fireball.
    pub fn explosion(&mut self, at: Vec2, size: f32, color: Color32, delay: f32) {
        const CHIPS: u8 = 14;
        self.sprite((Vfx::Burst, color), Burst::new(at, size * 1.1), delay, 0.8);
        if self.settings.general.reduced_motion {
            return;
        }
        self.sprite((Vfx::Glow, color), Burst::new(at, size * 2.0), delay, 0.9);
        self.sprite((Vfx::Glow, Color32::WHITE), Burst::new(at, size * 1.2), delay, 0.35);
        for chip in (0..CHIPS).map(f32::from) {
            // Steps of the golden angle never line up.
            let to = at + Vec2::from_angle(chip * 2.4) * size * (0.45 + 0.1 * (chip % 4.0));
            self.shoot((Vfx::Debris, color), at, to, delay + 0.03 * (chip % 5.0), 0.25);
        }
    }

    /// Fires a projectile, which lingers where it lands. Returns its flight time.
    pub fn shoot(&mut self, missile: (Vfx, Color32), from: Vec2, to: Vec2, delay: f32, linger: f32) -> f32 {
        let projectile = Projectile { from, to };
        let flight = projectile.flight_time();
        match linger > 0.5 {
            true => self.sprite(missile, (projectile, Lingers), delay, flight + linger),
            false => self.sprite(missile, projectile, delay, flight + linger),
        }
        flight
    }

    pub fn annotate(&mut self, annotation: Annotation, delay: f32, span: f32) {
        if self.playback.is_skipping {
            return;
        }
        if matches!(annotation, Annotation::Die { .. } | Annotation::Table(_)) {
            self.playback.result_in = delay + Annotation::DIE_LANDS;
        }
        self.commands.spawn((
            annotation,
            Lifetime { age: -delay, span },
            Lingers,
            DespawnOnExit(Screen::Fight),
        ));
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

    /// Breath or a wave, which pours from a creature into each square of an area. Returns the seconds that it takes.
    pub fn spray(&mut self, origin: Space, area: Area, color: Color32, delay: f32) -> f32 {
        const MOST_JETS: usize = 25;
        let (scenario, from, mut longest) = (self.game.scenario.clone(), center(origin), 0.0_f32);
        let reached: Vec<_> =
            area.squares().filter(|&square| scenario.map.reaches(origin, area, square.into())).collect();
        for to in
            reached.iter().step_by(reached.len().div_ceil(MOST_JETS).max(1)).map(|&square| center(square))
        {
            let flight = self.shoot((Vfx::Bolt, color), from, to, delay, 0.1);
            self.shoot((Vfx::Bolt, color), from, to, delay + 0.15, 0.1);
            self.sprite((Vfx::Burst, color), Burst::new(to, 1.25), delay + flight, 0.55);
            longest = longest.max(flight);
        }
        longest
    }

    /// Damage or healing, on a tag that reads against any figure.
    pub fn number(&mut self, creature: CreatureId, text: String, color: Color32) {
        if !self.tokens.shown(creature).is_secret() {
            self.annotate(Annotation::Number { at: self.tokens.center(creature), text, color }, 0.0, 1.1);
        }
    }

    /// Words that rise from a creature, unless it is hidden.
    pub fn float(&mut self, creature: CreatureId, text: impl Into<String>, size: f32, color: Color32) {
        self.float_later(creature, text.into(), (size, color), 0.0);
    }

    /// The same, but clear of a number that is shown together with it.
    pub fn float_after_damage(&mut self, creature: CreatureId, text: impl Into<String>, size: f32) {
        let delay = if self.playback.is_together() { 0.5 } else { 0.0 };
        self.float_later(creature, text.into(), (size, theme::PARCHMENT), delay);
    }

    fn float_later(&mut self, creature: CreatureId, text: String, (size, color): (f32, Color32), delay: f32) {
        if !self.tokens.shown(creature).is_secret() {
            let at = self.tokens.center(creature);
            self.annotate(Annotation::Float { at, text, size, color }, delay, 1.2);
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
