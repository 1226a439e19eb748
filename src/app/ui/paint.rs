//! Shapes and text that are painted at a given place.

use std::sync::Arc;

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{
    self, Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, StrokeKind, pos2, vec2,
};

use super::art::{Art, Picture, Vfx};
use super::theme;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// A filled rectangle with its edge inside it.
pub fn framed(painter: &Painter, rect: Rect, radius: u8, fill: Color32, edge: (f32, Color32)) {
    painter.rect(rect, radius, fill, edge, StrokeKind::Inside);
}

pub fn outline(painter: &Painter, rect: Rect, radius: u8, edge: (f32, Color32)) {
    painter.rect_stroke(rect, radius, edge, StrokeKind::Inside);
}

/// A rectangle on whole pixels. It takes two triangles, where a rounded one takes fifty, so it suits what a fight
/// shows for every creature.
pub fn block(painter: &Painter, rect: Rect, color: Color32) {
    if rect.is_positive() && color != Color32::TRANSPARENT {
        let mut mesh = egui::Mesh::default();
        mesh.add_colored_rect(rect.round_to_pixels(painter.pixels_per_point()), color);
        painter.add(mesh);
    }
}

/// A block with its edge inside it.
pub fn framed_block(painter: &Painter, rect: Rect, fill: Color32, (width, edge): (f32, Color32)) {
    let outer = rect.round_to_pixels(painter.pixels_per_point());
    let inner = outer.shrink(width.round_to_pixels(painter.pixels_per_point()));
    let between = outer.with_min_y(inner.top()).with_max_y(inner.bottom());
    block(painter, inner, fill);
    block(painter, outer.with_max_y(inner.top()), edge);
    block(painter, outer.with_min_y(inner.bottom()), edge);
    block(painter, between.with_max_x(inner.left()), edge);
    block(painter, between.with_min_x(inner.right()), edge);
}

pub fn image(painter: &Painter, picture: &Picture, rect: Rect) {
    painter.image(picture.texture, rect, WHOLE_TEXTURE, Color32::WHITE);
}

pub fn dashed(painter: &Painter, points: &[Pos2], stroke: (f32, Color32), dash: f32, gap: f32) {
    painter.extend(Shape::dashed_line(points, stroke, dash, gap));
}

pub fn centered(painter: &Painter, at: Pos2, text: impl ToString, font: FontId, color: Color32) {
    painter.text(at, Align2::CENTER_CENTER, text, font, color);
}

pub fn right_aligned(painter: &Painter, at: Pos2, text: impl ToString, font: FontId, color: Color32) -> Rect {
    painter.text(at, Align2::RIGHT_CENTER, text, font, color)
}

/// Hit points, with a notch where bloodied begins and temporary ones along the top.
pub fn health_bar(painter: &Painter, rect: Rect, (hp, temporary, most): (i32, i32, i32), color: Color32) {
    block(painter, rect.expand(1.0), theme::NIGHT);
    let part = |amount: i32| {
        rect.with_max_x(rect.left() + rect.width() * (amount as f32 / most as f32).clamp(0.0, 1.0))
    };
    block(painter, part(hp), color);
    block(painter, part(temporary).with_max_y(rect.top() + rect.height() * 0.4), Color32::WHITE);
    if most > 1 {
        let notch = Rect::from_center_size(rect.center(), vec2(1.0, rect.height()));
        block(painter, notch, theme::NIGHT.gamma_multiply(0.6));
    }
}

/// One line, starting at its left middle, and cut short with dots if it is wider than `room`.
pub fn fitted(painter: &Painter, at: Pos2, text: &str, font: FontId, color: Color32, room: f32) {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(room);
    let galley = painter.layout_job(job);
    painter.galley(at - vec2(0.0, galley.size().y / 2.0), galley, color);
}

/// The first of these wordings, each at its sizes in turn, that fits on one line.
pub fn first_to_fit(
    painter: &Painter,
    wordings: &[String],
    fonts: &[FontId],
    color: Color32,
    room: f32,
) -> Option<Arc<Galley>> {
    let tries = wordings.iter().flat_map(|text| fonts.iter().map(move |font| (text.clone(), font.clone())));
    tries.map(|(text, font)| painter.layout_no_wrap(text, font, color)).find(|galley| galley.size().x <= room)
}

/// Text that stays readable over anything.
pub fn outlined(painter: &Painter, at: Pos2, text: &str, font: FontId, color: Color32) {
    for offset in [vec2(-1.2, -1.2), vec2(1.2, -1.2), vec2(-1.2, 1.2), vec2(1.2, 1.2), vec2(0.0, 2.0)] {
        centered(painter, at + offset, text, font.clone(), theme::NIGHT);
    }
    centered(painter, at, text, font, color);
}

/// Text on a dark tag, kept inside the painter's area.
pub fn tag(painter: &Painter, at: Pos2, text: &str, size: f32, color: Color32) -> Rect {
    let wrap_width = (painter.clip_rect().width() - 12.0).min(if text.len() > 70 { 460.0 } else { 260.0 });
    let galley = painter.layout(theme::quoted(text), theme::bold(size), color, wrap_width);
    let padding = if size < 12.5 { vec2(3.0, 0.0) } else { vec2(5.0, 1.0) };
    let (half, room) = (galley.size() / 2.0 + padding, painter.clip_rect());
    let rect = Rect::from_center_size(at.max(room.min + half).min(room.max - half), half * 2.0);
    framed(painter, rect, 5, theme::NIGHT.gamma_multiply(0.92), (1.0, color));
    painter.galley(rect.min + padding, galley, color);
    rect
}

/// A die with a number on it: square for a d6, a diamond for a d8, six-sided in outline for a d20.
pub fn die(painter: &Painter, center: Pos2, radius: f32, sides: u16, face: i32, color: Color32) {
    let (corners, turn) = match sides {
        6 => (4, 0.5),
        8 => (4, 0.0),
        _ => (6, 0.0),
    };
    let angle = |index| (index as f32 + turn) * std::f32::consts::TAU / corners as f32;
    let points = (0..corners).map(|index| center + egui::Vec2::angled(angle(index)).rot90() * radius);
    painter.add(Shape::convex_polygon(points.collect(), color, (2.0, theme::NIGHT)));
    centered(painter, center, face, theme::bold(radius * 0.95), theme::NIGHT);
}

/// Underlines the game's name with an arrow that has just missed it.
pub fn logo_arrow(painter: &Painter, art: &Art, name: Rect) {
    let size = name.height();
    let from = name.left_bottom() - vec2(0.0, size * 0.05);
    let to = name.right_bottom() + vec2(size * 0.1, -size * 0.05);
    dashed(painter, &[from, to], (size / 26.0, theme::AMBER), size / 6.0, size / 10.0);
    let arrow = Rect::from_center_size(to + vec2(size * 0.6, 0.0), egui::Vec2::splat(size * 1.2));
    image(painter, art.vfx(Vfx::Arrow), arrow);
}
