//! The arrow that has just missed the game's name.

use bevy_egui::egui::{self, Color32, Painter, Rect, vec2};

use super::art::{Art, Vfx};
use super::{paint, theme};

pub fn underline(painter: &Painter, art: &Art, name: Rect) {
    let size = name.height();
    let from = name.left_bottom() - vec2(0.0, size * 0.05);
    let to = name.right_bottom() + vec2(size * 0.1, -size * 0.05);
    paint::dashed(painter, &[from, to], (size / 26.0, theme::AMBER), size / 6.0, size / 10.0);
    let arrow = Rect::from_center_size(to + vec2(size * 0.6, 0.0), egui::Vec2::splat(size * 1.2));
    painter.image(art.vfx(Vfx::Arrow).texture, arrow, paint::WHOLE_TEXTURE, Color32::WHITE);
}
