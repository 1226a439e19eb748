//! The part of an animation that is words, dice and lines. egui paints it, so it is crisp at any zoom.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Painter, Rect, vec2};

use crate::app::ui::{icon, paint, theme};
use crate::app::view::board::BoardPainter;
use crate::app::view::playback::Lifetime;
use crate::grid::{Space, Square};
use crate::rulebook::Rulebook;
use crate::variants::miscasts::Miscast;

#[derive(Component, Clone)]
pub enum Annotation {
    Float { at: Vec2, text: String, size: f32, color: Color32 },
    Label { over: Space, text: String, color: Color32 },
    Die { over: Space, sides: u16, face: i32, text: String, color: Color32 },
    Beam { from: Vec2, to: Vec2, color: Color32 },
    SweepArc { around: Vec2, radius: f32 },
    Squares(Vec<Square>, Color32),

    ScatterRing([Square; 8]),
    Banner(String, Color32),
    Table(Miscast),
}

impl Annotation {
    /// Marks on the ground go under words.
    pub fn is_on_ground(&self) -> bool {
        matches!(self, Self::Beam { .. } | Self::SweepArc { .. } | Self::Squares(..) | Self::ScatterRing(_))
    }

    pub fn paint(&self, board: &BoardPainter, lifetime: Lifetime, rules: &Rulebook, is_still: bool) {
        let (board, view) = (&board.faded(lifetime.opacity()), board.view);
        let above = |space| view.rect(space).center_top();
        match *self {
            Self::Float { at, ref text, size, color } => {
                let rise = if is_still { 20.0 } else { lifetime.progress() * 58.0 };
                paint::outlined(board, view.on_screen(at) - vec2(0.0, rise), text, theme::bold(size), color);
            }
            Self::Label { over, ref text, color } => {
                paint::tag(board, above(over) - vec2(0.0, 20.0), text, 14.0, color);
            }
            Self::Die { over, sides, face, ref text, color } => {
                let at = (above(over) - vec2(0.0, 18.0)).max(view.area.min + vec2(0.0, 48.0));
                let tag = paint::tag(board, at, text, 13.0, color);
                let landing = if is_still { 1.0 } else { 1.0 + (0.15 - lifetime.age).max(0.0) * 4.0 };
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
            Self::Table(ref miscast) => miscast_table(board, view.area, miscast, rules),
        }
    }
}

/// The miscast table, with the dice on the row that they picked.
fn miscast_table(painter: &Painter, area: Rect, miscast: &Miscast, rules: &Rulebook) {
    const ROW: f32 = 27.0;
    let sheet =
        Rect::from_center_size(area.center(), vec2(440.0, 58.0 + ROW * rules.tables.miscasts.len() as f32));
    paint::framed(painter, sheet, 8, theme::NIGHT.gamma_multiply(0.94), (2.0, theme::VIOLET));
    let title = format!("{} Miscast on a {}", icon::SPARKLE, miscast.natural);
    paint::centered(painter, sheet.center_top() + vec2(0.0, 25.0), title, theme::bold(20.0), theme::VIOLET);
    for (index, row) in rules.tables.miscasts.iter().enumerate() {
        let corner = sheet.min + vec2(8.0, 50.0 + ROW * index as f32);
        let line = Rect::from_min_size(corner, vec2(sheet.width() - 16.0, ROW));
        let lit = row.roll.0.contains(&miscast.roll);
        if lit {
            painter.rect_filled(line, 4, theme::VIOLET.gamma_multiply(0.35));
            for (&face, x) in miscast.faces.iter().zip([-44.0, -18.0]) {
                paint::die(painter, line.right_center() + vec2(x, 0.0), 16.0, 6, face.into(), theme::VIOLET);
            }
        }
        let color = if lit { Color32::WHITE } else { theme::FADED };
        let cells = [
            (8.0, row.roll.to_string(), theme::bold(14.0)),
            (60.0, row.name.to_string(), theme::bold(14.0)),
            (172.0, row.spell.meaning().into(), theme::regular(13.0)),
        ];
        for (x, text, font) in cells {
            painter.text(line.left_center() + vec2(x, 0.0), Align2::LEFT_CENTER, text, font, color);
        }
    }
}
