//! The part of an animation that is words, dice and lines. egui paints it, so it is crisp at any zoom.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, vec2};

pub use super::flourish::Life;
use crate::{
    app::{
        board::{Viewpoint, preview},
        prelude::*,
    },
    variants::miscasts::Miscast,
};

#[derive(Component, Clone)]
pub enum Note {
    Float {
        at: Vec2,
        text: String,
        size: f32,
        color: Color32,
    },
    Label {
        over: Space,
        text: String,
        color: Color32,
    },
    Die {
        over: Space,
        sides: u16,
        face: i32,
        text: String,
        color: Color32,
    },
    Beam {
        from: Vec2,
        to: Vec2,
        color: Color32,
    },
    Arc {
        around: Vec2,
        radius: f32,
    },
    Squares(Vec<Square>, Color32),
    /// The squares that a shot can scatter into, in order.
    Ring([Square; 8]),
    Banner(String, Color32),
    Table(Miscast),
}

impl Note {
    /// Marks on the ground go under words.
    pub fn is_on_ground(&self) -> bool {
        matches!(self, Self::Beam { .. } | Self::Arc { .. } | Self::Squares(..) | Self::Ring(_))
    }

    pub fn paint(&self, painter: &Painter, view: &Viewpoint, life: Life, rules: &Rulebook, is_still: bool) {
        let mut painter = painter.clone();
        painter.multiply_opacity(life.opacity());
        let (painter, above) = (&painter, |space: &Space| view.rect(*space).center_top());
        match self {
            Self::Float { at, text, size, color } => {
                widgets::outlined(
                    painter,
                    view.on_screen(*at) - vec2(0.0, if is_still { 20.0 } else { life.progress() * 58.0 }),
                    text,
                    theme::bold(*size),
                    *color,
                    1.0,
                );
            }
            Self::Label { over, text, color } => {
                widgets::tag(painter, above(over) - vec2(0.0, 20.0), text, 14.0, *color);
            }
            Self::Die { over, sides, face, text, color } => {
                let tag = widgets::tag(
                    painter,
                    (above(over) - vec2(0.0, 18.0)).max(view.area.min + vec2(0.0, 48.0)),
                    text,
                    13.0,
                    *color,
                );
                let landing = if is_still { 1.0 } else { 1.0 + (0.15 - life.age).max(0.0) * 4.0 };
                widgets::die(
                    painter,
                    tag.center_top() - vec2(0.0, 16.0),
                    19.0 * landing,
                    *sides,
                    *face,
                    *color,
                );
            }
            Self::Beam { from, to, color } => {
                let ends = [*from, from.lerp(*to, (life.age * 6.0).clamp(0.0, 1.0))]
                    .map(|place| view.on_screen(place));
                painter.line_segment(ends, Stroke::new(8.0, color.gamma_multiply(0.25)));
                painter.line_segment(ends, Stroke::new(2.0, *color));
            }
            Self::Arc { around, radius } => preview::arc(painter, view, *around, *radius, theme::AMBER),
            Self::Squares(squares, color) => {
                for &square in squares {
                    painter.rect(
                        view.rect(square).shrink(1.5),
                        4,
                        color.gamma_multiply(0.22),
                        Stroke::new(1.5, *color),
                        StrokeKind::Inside,
                    );
                }
            }
            Self::Ring(squares) => squares
                .iter()
                .zip(1..)
                .for_each(|(&square, number)| preview::ring_square(painter, view, square, number, 1.0)),
            Self::Banner(text, color) => {
                let band = Rect::from_center_size(
                    view.area.center_top() + vec2(0.0, 64.0),
                    vec2(view.area.width(), 50.0),
                );
                painter.rect_filled(band, 0, theme::NIGHT.gamma_multiply(0.85));
                painter.text(band.center(), Align2::CENTER_CENTER, text, theme::bold(26.0), *color);
            }
            Self::Table(miscast) => table(painter, view.area, miscast, rules),
        }
    }
}

/// The miscast table, with the dice on the row that they picked.
fn table(painter: &Painter, area: Rect, miscast: &Miscast, rules: &Rulebook) {
    const ROW: f32 = 27.0;
    let sheet = Rect::from_center_size(area.center(), vec2(440.0, 58.0 + ROW * rules.miscasts.len() as f32));
    painter.rect(
        sheet,
        8,
        theme::NIGHT.gamma_multiply(0.94),
        Stroke::new(2.0, theme::VIOLET),
        StrokeKind::Inside,
    );
    let title = format!("{} Miscast on a {}", icon::SPARKLE, miscast.natural);
    painter.text(
        sheet.center_top() + vec2(0.0, 25.0),
        Align2::CENTER_CENTER,
        title,
        theme::bold(20.0),
        theme::VIOLET,
    );
    for (index, row) in rules.miscasts.iter().enumerate() {
        let line = Rect::from_min_size(
            sheet.min + vec2(8.0, 50.0 + ROW * index as f32),
            vec2(sheet.width() - 16.0, ROW),
        );
        let lit = row.roll.0.contains(&miscast.roll);
        if lit {
            painter.rect_filled(line, 4, theme::VIOLET.gamma_multiply(0.35));
            for (&face, x) in miscast.faces.iter().zip([-44.0, -18.0]) {
                widgets::die(
                    painter,
                    line.right_center() + vec2(x, 0.0),
                    16.0,
                    6,
                    face.into(),
                    theme::VIOLET,
                );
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
