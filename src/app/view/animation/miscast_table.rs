//! The miscast table, with the row that the dice picked lit.

use bevy_egui::egui::{Align2, Color32, Painter, Rect, vec2};

use crate::app::ui::{icon, paint, theme};
use crate::model::{MiscastRow, capitalized};
use crate::variants::miscasts::Miscast;

const WIDEST: f32 = 560.0;
const HEADING: f32 = 40.0;
/// Where the columns of names and of effects begin.
const NAMES: f32 = 50.0;
const EFFECTS: f32 = 138.0;

/// Where there is too little room for the whole table, only the lit row says what it does.
pub fn paint(painter: &Painter, miscast: &Miscast, rows: &[MiscastRow]) {
    let room = painter.clip_rect().shrink(4.0);
    let width = room.width().min(WIDEST);
    let is_lit = |row: &MiscastRow| row.roll.0.contains(&miscast.roll);
    let color = |row: &MiscastRow| if is_lit(row) { Color32::WHITE } else { theme::FADED };
    let lay_out = |is_brief: bool| {
        let cell = |row: &MiscastRow| {
            let text = if is_brief && !is_lit(row) { String::new() } else { capitalized(&row.summary()) };
            painter.layout(text, theme::regular(11.5), color(row), width - EFFECTS - 10.0)
        };
        let cells: Vec<_> = rows.iter().map(cell).collect();
        (HEADING + 4.0 + cells.iter().map(|cell| cell.size().y + 4.0).sum::<f32>(), cells)
    };
    let (height, cells) =
        Some(lay_out(false)).filter(|whole| whole.0 <= room.height()).unwrap_or_else(|| lay_out(true));
    let sheet = Rect::from_center_size(room.center(), vec2(width, height));
    paint::framed(painter, sheet, 8, theme::NIGHT, (2.0, theme::VIOLET));
    let (middle, title) =
        (sheet.center_top() + vec2(0.0, HEADING / 2.0 + 1.0), format!("{} Miscast table", icon::SPARKLE));
    paint::right_aligned(painter, middle, title, theme::bold(17.0), theme::VIOLET);
    for (&face, x) in miscast.faces.iter().zip([26.0, 54.0]) {
        paint::die(painter, middle + vec2(x, 0.0), 17.0, 6, face.into(), theme::VIOLET);
    }
    let total = format!("= {}", miscast.roll);
    painter.text(middle + vec2(74.0, 0.0), Align2::LEFT_CENTER, total, theme::bold(17.0), Color32::WHITE);
    let mut corner = sheet.min + vec2(0.0, HEADING);
    for (row, cell) in rows.iter().zip(cells) {
        let line = Rect::from_min_size(corner, vec2(width, cell.size().y + 4.0));
        if is_lit(row) {
            painter.rect_filled(line.shrink2(vec2(5.0, 0.0)), 4, theme::VIOLET.gamma_multiply(0.35));
        }
        for (x, text) in [(10.0, row.roll.to_string()), (NAMES, row.name.to_string())] {
            let at = line.left_center() + vec2(x, 0.0);
            paint::fitted(painter, at, &text, theme::bold(12.0), color(row), EFFECTS - NAMES - 2.0);
        }
        painter.galley(corner + vec2(EFFECTS, 2.0), cell, color(row));
        corner.y = line.bottom();
    }
}
