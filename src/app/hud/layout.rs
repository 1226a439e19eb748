//! Lays the panels out round the board, and sends on what the player did to them.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Color32, Panel, Sense};

use super::context::{HudOutput, HudView};
use super::game_master::GameMasterPanel;
use super::{
    actor_panel, card_bar, demo_bar, goal_bar, hand_over, log, odds_panel, overlay, stat_block, top_bar,
};
use crate::app::orders::{Intent, Selection, Tool};
use crate::app::ui::{paint, theme, widgets};
use crate::app::view::{ConfirmHandOver, Pointer, Skip, Viewpoint};

pub fn show_panels(
    mut contexts: EguiContexts,
    view: HudView,
    (mut viewpoint, mut pointer): (ResMut<Viewpoint>, ResMut<Pointer>),
    (mut selection, mut gm_panel): (ResMut<Selection>, ResMut<GameMasterPanel>),
    mut commands: Commands,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    if let Some(hand_over) = &view.playback.hand_over {
        send(&mut commands, hand_over::show(ui, &view.game.table, hand_over).then_some(ConfirmHandOver));
        return Ok(());
    }
    let out = &mut HudOutput::default();
    let side = (ui.available_width() * 0.225).clamp(240.0, 380.0);
    // The window is cleared to the panels' color, so they need painting only where the board could show through.
    // That matters to a software renderer.
    let fill = if viewpoint.is_zoomed_in() { theme::INK } else { Color32::TRANSPARENT };
    let fixed = |panel, size, margin| widgets::fixed(panel, size, widgets::panel(margin).fill(fill));

    // Tab, Enter and the arrows control the board, so only a text field may keep the focus.
    let is_typing = ui.ctx().text_edit_focused();
    ui.memory_mut(|memory| {
        let held = memory.focused().filter(|_| memory.top_modal_layer().is_none() && !is_typing);
        held.into_iter().for_each(|held| memory.surrender_focus(held));
    });
    viewpoint.screen = ui.max_rect();

    fixed(Panel::top("top bar"), 66.0, 7).show(ui, |ui| top_bar::show(ui, &view, out));
    fixed(Panel::bottom("cards"), 134.0, 9).show(ui, |ui| card_bar::show(ui, &view, &selection, out));
    fixed(Panel::right("side"), side, 10).show(ui, |ui| {
        fixed(Panel::bottom("log"), ui.available_height() * if gm_panel.is_open { 0.17 } else { 0.36 }, 0)
            .frame(egui::Frame::NONE)
            .show(ui, |ui| log::show(ui, &view.playback.log, view.cast()));
        let pointed = pointer.tile.and_then(|tile| view.tokens.at(tile.square));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match out.inspected.or(pointed) {
            _ if gm_panel.is_open => gm_panel.show(ui, &view, out),
            creature if !view.preview.title.is_empty() && out.inspected.is_none() => {
                odds_panel::show(ui, &view);
                let has_room = ui.clip_rect().bottom() - ui.cursor().top() > 150.0;
                if let Some(creature) = creature.filter(|_| has_room) {
                    ui.separator();
                    stat_block::show(ui, &view, creature);
                } else if view.preview.odds.is_none() {
                    odds_panel::recap(ui, &view);
                }
            }
            Some(creature) => stat_block::show(ui, &view, creature),
            None => odds_panel::idle(ui, &view, pointer.tile),
        });
    });

    fixed(Panel::left("active"), side * 0.68, 10)
        .show(ui, |ui| actor_panel::show(ui, &view, &selection, out));

    let asked = view.demo.as_ref().zip(view.options.creature);
    let suggestion = asked.and_then(|(demo, asked)| demo.suggestion(&view.game.fight, asked));
    let suggestion = suggestion.filter(|_| selection.tool == Tool::Auto);
    if view.demo.is_some() {
        fixed(Panel::top("demo"), 72.0, 7).show(ui, |ui| demo_bar::show(ui, &view, suggestion.as_ref(), out));
    } else if let Some(height) = goal_bar::height(&view.game) {
        fixed(Panel::top("goals"), height, 7).show(ui, |ui| goal_bar::show(ui, &view));
    }

    // Only the area between the panels takes clicks for the board.
    viewpoint.area = ui.available_rect_before_wrap();
    let board = ui.interact(viewpoint.area, "board".into(), Sense::click_and_drag());
    pointer.point = board.hover_pos().or(board.interact_pointer_pos().filter(|_| board.clicked()));
    if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
        pointer.cursor = None;
    }
    if !gm_panel.drag(&board, &view, &viewpoint, out) {
        viewpoint.drag(board.drag_delta());
    }
    if let Some(point) = board.hover_pos() {
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
        viewpoint.zoom_at(point, factor);
    }
    if let Some(tile) = pointer.tile.filter(|_| board.clicked() && gm_panel.is_open) {
        gm_panel.click(&view, tile.square, out);
    }
    out.intents.extend((board.clicked() && suggestion.is_none()).then_some(Intent::ClickBoard));
    out.intents.extend(board.secondary_clicked().then_some(Intent::Back));
    let painter = ui.painter_at(viewpoint.area);
    overlay::paint_board(&painter, &view, &viewpoint, &pointer, out.inspected.or(gm_panel.marked()));
    if let Some(notice) = &view.notice.0 {
        paint::tag(&painter, viewpoint.area.center_top(), notice, 13.5, theme::AMBER);
    }

    selection.hovered_order = out.hovered_order.take().or(suggestion);
    send(&mut commands, out.intents.drain(..));
    send(&mut commands, out.skipped.then_some(Skip));
    send(&mut commands, out.table_commands.drain(..));
    send(&mut commands, out.replay_command);
    gm_panel.is_open ^= out.toggled_gm_panel;
    send(&mut commands, out.opened);
    Ok(())
}

fn send<M: Message>(commands: &mut Commands, messages: impl IntoIterator<Item = M>) {
    messages.into_iter().for_each(|message| _ = commands.write_message(message));
}
