//! Paints everything that goes over the board, from the bottom up.

mod order_preview;
mod warnings;

use bevy_egui::egui::{Color32, Painter, vec2};

use super::context::HudView;
use crate::app::ui::{paint, theme};
use crate::app::view::board::markers;
use crate::app::view::{BoardPainter, Pointer, Viewpoint};
use crate::model::{CreatureId, capitalized};

pub fn paint_board(
    painter: &Painter,
    view: &HudView,
    viewpoint: &Viewpoint,
    pointer: &Pointer,
    inspected: Option<CreatureId>,
) {
    let board = &BoardPainter { painter: painter.clone(), view: viewpoint, tokens: &view.tokens };
    let (scenario, square) = (&view.game.scenario, pointer.tile.map(|tile| tile.square));
    let paint_annotations = |on_ground| {
        for (annotation, &lifetime) in view.annotations.iter().filter(|it| it.0.is_on_ground() == on_ground) {
            annotation.paint(board, lifetime, &scenario.rules, view.settings.general.reduced_motion);
        }
    };
    markers::coordinates(board, &scenario.map, square);
    markers::exits(board, view.cast(), &scenario.map);
    warnings::auras(board, view);
    warnings::ground(board, view);
    paint_annotations(true);
    if let Some(rect) = inspected.map(|it| board.rect_of(it)).or(square.map(|it| viewpoint.rect(it))) {
        let faint = (1.5, theme::PARCHMENT.gamma_multiply(0.7));
        paint::outline(board, rect, 4, if pointer.cursor.is_some() { (3.0, Color32::WHITE) } else { faint });
    }
    markers::figures(board, view.cast(), &view.art, view.actor());
    if view.game.is_replay() {
        markers::hit_points(board, view.cast());
    }
    warnings::links(board, view);
    order_preview::planned_moves(board, view);
    order_preview::order(board, view);
    warnings::attack(board, &view.preview);
    if let (Some(refusal), Some(square), None) = (&view.preview.refusal, square, &view.demo) {
        let below = viewpoint.rect(square).center_bottom() + vec2(0.0, 14.0);
        paint::tag(board, below, &capitalized(&refusal.to_string()), 11.5, theme::FADED);
    }
    paint_annotations(false);
}
