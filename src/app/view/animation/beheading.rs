//! A figure's drawing in two pieces: the head flies off, and the body topples after it.

use std::f32::consts::PI;

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, Vec2, pos2, vec2};

use crate::app::ui::Picture;
use crate::app::view::board::{BoardPainter, drawing_of};
use crate::grid::Space;

/// The drawing is cut along a grid of this many cells each way.
const CELLS: u8 = 32;
/// A head's half width and half height, and where the feet are, as shares of the drawing.
const HEAD: Vec2 = vec2(0.21, 0.17);
const FEET: Pos2 = pos2(0.5, 0.82);

#[derive(Clone)]
pub struct Beheading {
    pub space: Space,
    pub picture: Picture,
    pub faces_left: bool,
    /// 1 if the head flies to the right, and -1 if to the left.
    pub away: f32,
}

impl Beheading {
    pub fn paint(&self, board: &BoardPainter, age: f32, is_still: bool) {
        let (middle, size) = drawing_of(self.space);
        let rect =
            Rect::from_center_size(board.view.on_screen(middle), Vec2::splat(size * board.view.square()));
        let place = |uv: Pos2| rect.lerp_inside(vec2(if self.faces_left { 1.0 - uv.x } else { uv.x }, uv.y));
        let [mut head, mut body] = [(); 2].map(|()| Mesh::with_texture(self.picture.texture));
        let cell = Vec2::splat(1.0 / f32::from(CELLS));
        for (x, y) in (0..CELLS).flat_map(|x| (0..CELLS).map(move |y| (f32::from(x), f32::from(y)))) {
            let uv = Rect::from_min_size(pos2(x * cell.x, y * cell.y), cell);
            let from_face = (uv.center() - self.picture.face) / HEAD;
            // Hats and horns go with the head.
            let is_head = from_face.length() < 1.0 || (from_face.y < 0.0 && from_face.x.abs() < 1.0);
            let piece = if is_head { &mut head } else { &mut body };
            piece.add_rect_with_uv(Rect::from_min_max(place(uv.min), place(uv.max)), uv, Color32::WHITE);
        }
        let phase = |from: f32, span: f32| if is_still { 1.0 } else { ((age - from) / span).clamp(0.0, 1.0) };
        let (flown, fallen) = (phase(0.1, 0.75), phase(0.7, 0.35));
        body.rotate(Rot2::from_angle(self.away * 1.35 * fallen * fallen), place(FEET));
        head.rotate(Rot2::from_angle(self.away * flown * 2.4 * PI), place(self.picture.face));
        let arc = vec2(self.away * (0.5 + 0.8 * size) * flown, 0.4 * size * flown - (flown * PI).sin() * 0.9);
        head.translate(arc * board.view.square());
        board.extend([body.into(), head.into()]);
    }
}
