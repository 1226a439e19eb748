//! Lays the panels out round the board, and sends on what the player did to them.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Color32, Panel, Ui};

use super::context::{HudOutput, HudView};
use super::state::HudState;
use super::{board_input, card_bar, demo_bar, hand_over, overlay, side_panel, top_bar};
use crate::app::orders::Tool;
use crate::app::ui::{paint, theme, widgets};
use crate::app::view::{ConfirmHandOver, Skip};

/// A notice of no more letters than this is large enough to read from across a table.
const SHORT_NOTICE: usize = 20;

pub fn show_panels(
    mut contexts: EguiContexts,
    view: HudView,
    mut state: HudState,
    mut commands: Commands,
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    if let Some(hand_over) = &view.playback.hand_over {
        send(&mut commands, hand_over::show(ui, &view.game.table, hand_over).then_some(ConfirmHandOver));
        return Ok(());
    }
    // Tab, Enter and the arrows control the board, so only a text field may keep the focus.
    widgets::release_focus(ui);
    let out = lay_out(ui, &view, &mut state);
    send(&mut commands, out.intents);
    send(&mut commands, out.skipped.then_some(Skip));
    send(&mut commands, out.table_commands);
    send(&mut commands, out.replay_command);
    send(&mut commands, out.opened);
    send(&mut commands, out.added);
    Ok(())
}

/// The panels are as small as they can be, so that a built-in board has over half of a window of 1280x720.
pub(super) fn lay_out(ui: &mut Ui, view: &HudView, state: &mut HudState) -> HudOutput {
    let mut output = HudOutput::default();
    let out = &mut output;
    // The window is cleared to the panels' color, so they need painting only where the board could show through.
    let fill = if state.viewpoint.is_zoomed_in() { theme::INK } else { Color32::TRANSPARENT };
    let fixed = |panel, size, (x, y)| widgets::fixed(panel, size, widgets::margin(x, y).fill(fill));
    state.viewpoint.screen = ui.max_rect();

    fixed(Panel::top("top bar"), top_bar::HEIGHT, (8, 3)).show(ui, |ui| top_bar::show(ui, view, out));
    fixed(Panel::bottom("cards"), card_bar::height(ui), (8, 3))
        .show(ui, |ui| card_bar::show(ui, view, &state.selection, out));
    fixed(Panel::right("side"), (ui.available_width() * 0.198).max(250.0), (8, 6))
        .show(ui, |ui| side_panel::show(ui, view, state, out));

    let asked = view.demo.as_ref().zip(view.options.creature);
    let suggestion = asked.and_then(|(demo, asked)| demo.suggestion(&view.game.fight, asked));
    let suggestion = suggestion.filter(|_| state.selection.tool == Tool::Auto);
    if view.demo.is_some() {
        fixed(Panel::top("demo"), 72.0, (7, 7))
            .show(ui, |ui| demo_bar::show(ui, view, suggestion.as_ref(), out));
    }

    state.viewpoint.area = ui.available_rect_before_wrap();
    board_input::read(ui, view, state, suggestion.is_some(), out);
    let (painter, marked) = (ui.painter_at(state.viewpoint.area), out.inspected.or(state.gm_panel.marked()));
    overlay::paint_board(&painter, view, &state.viewpoint, &state.pointer, marked);
    if let Some(notice) = &view.notice.0 {
        let size = if notice.len() <= SHORT_NOTICE { 22.0 } else { 13.5 };
        paint::tag(&painter, state.viewpoint.area.center_bottom(), notice, size, theme::AMBER);
    }

    state.selection.hovered_order = out.hovered_order.take().or(suggestion);
    state.gm_panel.is_open ^= out.toggled_gm_panel;
    out.pinned.into_iter().for_each(|creature| state.pinned.toggle(creature));
    output
}

fn send<M: Message>(commands: &mut Commands, messages: impl IntoIterator<Item = M>) {
    messages.into_iter().for_each(|message| _ = commands.write_message(message));
}
