//! What the mouse or a finger does on the board. Only the area between the panels takes its clicks.

use bevy_egui::egui::{self, Response, Sense, Ui};

use super::context::{HudOutput, HudView};
use super::state::HudState;
use crate::app::orders::{Intent, Selection};
use crate::app::view::Viewpoint;

/// While a demo suggests an order, a click gives none.
pub(super) fn read(ui: &Ui, view: &HudView, state: &mut HudState, is_suggesting: bool, out: &mut HudOutput) {
    let HudState { viewpoint, pointer, selection, gm_panel, .. } = state;
    let board = ui.interact(viewpoint.area, "board".into(), Sense::click_and_drag());
    pointer.point = board.hover_pos().or(board.interact_pointer_pos());
    let is_touch = |event: &egui::Event| matches!(event, egui::Event::Touch { .. });
    let is_finger = ui.input(|input| input.any_touches() || input.events.iter().any(is_touch));
    if !is_finger && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
        pointer.cursor = None;
    }
    // A finger cannot hover, so one tap moves the cursor, which previews, and another on that square is the click.
    let tapped =
        pointer.point.filter(|_| is_finger && board.clicked()).map(|point| viewpoint.square_at(point));
    let is_clicked = board.clicked() && tapped.is_none_or(|square| pointer.cursor == Some(square));
    if let Some(square) = tapped {
        pointer.cursor = Some(square).filter(|&square| view.game.scenario.map.contains(square));
        pointer.is_finger = true;
    }
    if !gm_panel.drag(&board, view, viewpoint, out) && !drag_mover(&board, view, viewpoint, out) {
        viewpoint.drag(board.drag_delta());
    }
    let pinched = ui.input(|input| input.multi_touch()).map(|pinch| pinch.center_pos);
    if let Some(point) = pinched.filter(|point| viewpoint.area.contains(*point)).or(board.hover_pos()) {
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
        viewpoint.zoom_at(point, factor);
    }
    if let Some(tile) = pointer.tile.filter(|_| is_clicked && gm_panel.is_open) {
        gm_panel.click(view, tile.square, out);
    }
    out.intents.extend((is_clicked && !is_suggesting).then_some(Intent::ClickBoard));
    // A finger that is held still counts as a right click, even during a pinch.
    if board.secondary_clicked() && pinched.is_none() {
        let has_picked = **selection != Selection { page: selection.page, ..Selection::default() };
        match pointer.tile.and_then(|tile| view.tokens.at(tile.square)) {
            Some(creature) if !has_picked => out.pinned = Some(creature),
            _ => out.intents.push(Intent::Back),
        }
    }
}

/// In a movement phase, dragging a monster lays its move. Returns whether one is being dragged.
fn drag_mover(board: &Response, view: &HudView, viewpoint: &Viewpoint, out: &mut HudOutput) -> bool {
    if board.drag_started() {
        let origin = board.ctx.input(|input| input.pointer.press_origin());
        let held = origin.and_then(|point| view.tokens.at(viewpoint.square_at(point)));
        let mover = held.filter(|&held| view.options.moves.iter().any(|mover| mover.creature == held));
        out.intents.extend(mover.map(Intent::PickMover));
        board.ctx.data_mut(|data| data.insert_temp(board.id, mover.is_some()));
    }
    let is_held = board.ctx.data(|data| data.get_temp(board.id)).unwrap_or(false);
    out.intents.extend((is_held && board.drag_stopped()).then_some(Intent::ClickBoard));
    is_held && board.dragged()
}
