//! The part of an animation that is words, dice and lines. egui paints it, so it is crisp at any zoom.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Rect, vec2};

use super::beheading::Beheading;
use super::miscast_table;
use crate::app::session::FightSystems;
use crate::app::ui::{paint, theme};
use crate::app::view::board::{BoardPainter, center};
use crate::app::view::playback::Lifetime;
use crate::grid::{Space, Square};
use crate::rulebook::Rulebook;
use crate::variants::miscasts::Miscast;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, remove_covered.in_set(FightSystems::Show));
}

/// Takes away words or a die as soon as a later one comes up where it would overlap.
fn remove_covered(annotations: Query<(Entity, &Annotation, &Lifetime)>, mut commands: Commands) {
    for (entity, earlier, &Lifetime { age, .. }) in &annotations {
        let is_later = |lifetime: &Lifetime| lifetime.age >= 0.0 && age - lifetime.age > 0.1;
        if annotations.iter().any(|(_, other, lifetime)| is_later(lifetime) && other.covers(earlier)) {
            commands.entity(entity).try_despawn();
        }
    }
}

#[derive(Component, Clone)]
pub enum Annotation {
    Float { at: Vec2, text: String, size: f32, color: Color32 },
    Number { at: Vec2, text: String, color: Color32 },
    Label { over: Space, text: String, color: Color32 },
    Die { over: Space, sides: u16, face: i32, text: String, color: Color32 },
    Beam { from: Vec2, to: Vec2, color: Color32 },
    SweepArc { around: Vec2, radius: f32 },
    Squares(Vec<Square>, Color32),
    Beheading(Beheading),
    ScatterRing([Square; 8]),
    Banner(String, Color32),
    Table(Miscast),
}

impl Annotation {
    /// The seconds for which a die is larger, as it falls.
    pub const DIE_LANDS: f32 = 0.15;

    fn tag_place(&self) -> Option<Vec2> {
        match *self {
            Self::Label { over, .. } | Self::Die { over, .. } => {
                Some(center(over) - Vec2::Y * f32::from(over.side) / 2.0)
            }
            _ => None,
        }
    }

    fn covers(&self, other: &Self) -> bool {
        if let (Self::Float { at, .. }, Self::Float { at: there, .. }) = (self, other) {
            return at == there;
        }
        let places = self.tag_place().zip(other.tag_place());
        places.is_some_and(|(here, there)| (there - here).abs().cmplt(Vec2::new(2.5, 1.5)).all())
    }

    /// Marks on the ground go under words.
    pub fn is_on_ground(&self) -> bool {
        matches!(
            self,
            Self::Beam { .. }
                | Self::SweepArc { .. }
                | Self::Squares(..)
                | Self::ScatterRing(_)
                | Self::Beheading(_)
        )
    }

    pub fn paint(&self, board: &BoardPainter, lifetime: Lifetime, rules: &Rulebook, is_still: bool) {
        let (board, view) = (&board.faded(lifetime.opacity()), board.view);
        let above = |space| view.rect(space).center_top();
        match *self {
            Self::Float { at, ref text, size, color } => {
                // It starts above the place of a number.
                let rise = 42.0 + if is_still { 4.0 } else { lifetime.progress() * 16.0 };
                let (room, needed) = (
                    board.clip_rect().shrink(4.0),
                    board.layout_no_wrap(text.clone(), theme::bold(size), color).size(),
                );
                let scale = (room.width() / needed.x).clamp(0.4, 1.0);
                let half = needed * scale / 2.0;
                let at = (view.on_screen(at) - vec2(0.0, rise)).max(room.min + half).min(room.max - half);
                paint::outlined(board, at, text, theme::bold((size * scale).floor()), color);
            }
            Self::Number { at, ref text, color } => {
                let rise = if is_still { 10.0 } else { lifetime.progress().sqrt() * 26.0 };
                paint::tag(board, view.on_screen(at) - vec2(0.0, rise), text, 18.0, color);
            }
            Self::Label { over, ref text, color } => {
                paint::tag(board, above(over) - vec2(0.0, 20.0), text, 14.0, color);
            }
            Self::Die { over, sides, face, ref text, color } => {
                let at = (above(over) - vec2(0.0, 18.0)).max(view.area.min + vec2(0.0, 48.0));
                let tag = paint::tag(board, at, text, 13.0, color);
                let landing =
                    if is_still { 1.0 } else { 1.0 + (Self::DIE_LANDS - lifetime.age).max(0.0) * 4.0 };
                paint::die(board, tag.center_top() - vec2(0.0, 16.0), 19.0 * landing, sides, face, color);
            }
            Self::Beam { from, to, color } => {
                let ends =
                    [from, from.lerp(to, (lifetime.age * 6.0).clamp(0.0, 1.0))].map(|at| view.on_screen(at));
                board.line_segment(ends, (8.0, color.gamma_multiply(0.25)));
                board.line_segment(ends, (2.0, color));
            }
            Self::SweepArc { around, radius } => board.sweep_circle(around, radius),
            Self::Squares(ref squares, color) => {
                for rect in squares.iter().map(|&square| view.rect(square).shrink(1.5)) {
                    paint::framed(board, rect, 4, color.gamma_multiply(0.22), (1.5, color));
                }
            }
            Self::ScatterRing(squares) => {
                (1..).zip(squares).for_each(|(number, at)| board.scatter_square(at, number, 1.0))
            }
            Self::Banner(ref text, color) => {
                let middle = view.area.center_top() + vec2(0.0, 64.0);
                let band = Rect::from_center_size(middle, vec2(view.area.width(), 50.0));
                board.rect_filled(band, 0, theme::NIGHT.gamma_multiply(0.85));
                paint::centered(board, band.center(), text, theme::bold(26.0), color);
            }
            Self::Table(ref miscast) => miscast_table::paint(board, miscast, &rules.tables.miscasts),
            Self::Beheading(ref beheading) => beheading.paint(board, lifetime.age, is_still),
        }
    }
}
