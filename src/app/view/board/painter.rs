//! Paints over the board, in board coordinates.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, vec2};

use super::camera::Viewpoint;
use super::tokens::Tokens;
use crate::app::ui::{paint, theme};
use crate::grid::Square;
use crate::model::CreatureId;

#[derive(Deref)]
pub struct BoardPainter<'a, 'w, 's> {
    #[deref]
    pub painter: Painter,
    pub view: &'a Viewpoint,
    pub tokens: &'a Tokens<'w, 's>,
}

impl BoardPainter<'_, '_, '_> {
    pub fn faded(&self, opacity: f32) -> Self {
        let mut painter = self.painter.clone();
        painter.multiply_opacity(opacity);
        Self { painter, ..*self }
    }

    pub fn rect_of(&self, creature: CreatureId) -> Rect {
        self.view.rect(self.tokens.shown(creature).space)
    }

    pub fn point_of(&self, creature: CreatureId) -> Pos2 {
        self.view.on_screen(self.tokens.center(creature))
    }

    /// A line over a wider dark one, so that it shows on any ground.
    pub fn shadowed_line(&self, ends: [Pos2; 2], color: Color32) {
        self.line_segment(ends, (4.5, theme::NIGHT.gamma_multiply(0.5)));
        self.line_segment(ends, (2.0, color));
    }

    /// An arrow from one figure that stops short of another.
    pub fn threat_arrow(&self, from: Vec2, to: Vec2, color: Color32) {
        let way = (to - from).normalize_or_zero();
        // Set a little to one side, so that two who threaten each other get two arrows.
        let side = way.perp() * 0.13;
        let [tail, tip] = [from + way * 0.3 + side, to - way * 0.3 + side].map(|at| self.view.on_screen(at));
        let (neck, across) = (tip - vec2(way.x, way.y) * 9.0, vec2(-way.y, way.x) * 5.0);
        self.shadowed_line([tail, neck], color);
        self.add(Shape::convex_polygon(vec![tip, neck + across, neck - across], color, (1.0, theme::NIGHT)));
    }

    pub fn sweep_circle(&self, around: Vec2, radius: f32) {
        let place = |step: u8| around + Vec2::from_angle(f32::from(step) * TAU / 48.0) * radius;
        let points: Vec<Pos2> = (0..=48).map(|step| self.view.on_screen(place(step))).collect();
        paint::dashed(self, &points, (2.5, theme::AMBER), 9.0, 5.0);
    }

    /// One of the eight squares that a shot can scatter into, with its number.
    pub fn scatter_square(&self, square: Square, number: i32, opacity: f32) {
        let rect = self.view.rect(square).shrink(3.0);
        paint::outline(self, rect, 4, (1.2, theme::AMBER.gamma_multiply(opacity)));
        let (painter, corner) = (self.faded(opacity.max(0.85)), rect.left_top() + vec2(7.0, 9.0));
        paint::outlined(&painter, corner, &number.to_string(), theme::bold(12.0), theme::AMBER);
    }
}
