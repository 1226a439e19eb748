//! The panels round the board. Each is a function of a `Ui` and a [`View`] that at most returns intents.

mod active;
mod brief;
mod card_face;
mod cards;
mod desk;
mod dialogs;
mod dice_tray;
mod forecast;
mod hand_over;
mod log;
mod overlay;
mod petition;
mod result;
mod stat_block;
mod strip;
#[cfg(test)]
mod tests;
mod trial_bar;

use bevy::ecs::system::SystemParam;
use egui::{Panel, Sense};
use leafwing_input_manager::prelude::ActionState;
pub use overlay::show_stage;

use super::{
    board::{Pointer, Tokens, Viewpoint},
    calls::Call,
    controls::{Bindings, Control},
    known::SessionView,
    plan::{Hand, Intent, Menace, Plan, Selection, Tool},
    playback::{
        Cue, LiftCurtain, Playback, Skip,
        notes::{Life, Note},
    },
    prelude::*,
    tips::Tips,
    transport::Transport,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((dialogs::plugin, desk::plugin))
        .add_systems(Update, steer_replay.in_set(FightSystems::Input))
        .add_systems(
            EguiPrimaryContextPass,
            (lay_out, dialogs::show).chain().in_set(ScreenPanels).run_if(in_state(Screen::Fight)),
        );
}

/// Everything that panels read. None of it holds what those at the screen may not know.
#[derive(SystemParam)]
struct View<'w, 's> {
    session: SessionView<'w>,
    playback: Res<'w, Playback>,
    hand: Res<'w, Hand>,
    plan: Res<'w, Plan>,
    art: Res<'w, Art>,
    tips: Res<'w, Tips>,
    menace: Res<'w, Menace>,
    settings: Res<'w, Settings>,
    bindings: Res<'w, Bindings>,
    tokens: Tokens<'w, 's>,
    notes: Query<'w, 's, (&'static Note, &'static Life)>,
}

impl View<'_, '_> {
    fn cast(&self) -> &Cast {
        self.session.cast()
    }

    /// Who is being asked, or else whose turn is being shown.
    fn actor(&self) -> Option<CreatureId> {
        self.hand
            .creature
            .or(self.playback.active)
            .filter(|&creature| !self.tokens.shown(creature).is_secret())
    }
}

/// What the player did to the panels in one pass.
#[derive(Default)]
struct Touched {
    intents: Vec<Intent>,
    considered: Option<Order>,
    inspected: Option<CreatureId>,
    opened: Option<dialogs::Dialog>,
    skipped: bool,
    calls: Vec<Call>,
    cue: Option<Cue>,
    toggled_desk: bool,
}

/// Where all that goes.
#[derive(SystemParam)]
struct Outbox<'w> {
    intents: MessageWriter<'w, Intent>,
    skips: MessageWriter<'w, Skip>,
    calls: MessageWriter<'w, Call>,
    cues: MessageWriter<'w, Cue>,
    lifts: MessageWriter<'w, LiftCurtain>,
}

fn transport(playback: &Playback) -> Transport {
    Transport { is_running: playback.is_running(), progress: playback.progress() }
}

fn steer_replay(
    controls: Single<&ActionState<Control>>,
    playback: Res<Playback>,
    mut cues: MessageWriter<Cue>,
) {
    cues.write_batch(transport(&playback).read_keys(&controls));
}

fn lay_out(
    mut contexts: EguiContexts,
    view: View,
    (mut viewpoint, mut pointer): (ResMut<Viewpoint>, ResMut<Pointer>),
    (mut selection, mut dialog): (ResMut<Selection>, ResMut<dialogs::Dialog>),
    (mut outbox, mut desk): (Outbox, ResMut<desk::Desk>),
) -> Result {
    let ui = &mut widgets::root(contexts.ctx_mut()?);
    if let Some(curtain) = &view.playback.curtain {
        outbox.lifts.write_batch(hand_over::show(ui, &view.session.table, curtain).then_some(LiftCurtain));
        return Ok(());
    }
    let touched = &mut Touched::default();
    let side = (ui.available_width() * 0.225).clamp(240.0, 380.0);
    // The window is cleared to the panels' color, so they need painting only where the board could show through.
    // That matters to a software renderer.
    let fill = if viewpoint.is_zoomed_in() { theme::INK } else { Color32::TRANSPARENT };
    let fixed = |panel: Panel, size: f32, margin| {
        panel.exact_size(size).resizable(false).frame(widgets::panel(margin).fill(fill))
    };

    // In a fight, Tab, Enter and the arrows work the board, so only a text field may keep the focus.
    let is_typing = ui.ctx().text_edit_focused();
    ui.memory_mut(|memory| {
        let held = memory.focused().filter(|_| memory.top_modal_layer().is_none() && !is_typing);
        held.into_iter().for_each(|held| memory.surrender_focus(held));
    });
    viewpoint.screen = ui.max_rect();

    fixed(Panel::top("strip"), 66.0, 7).show(ui, |ui| strip::show(ui, &view, touched));
    fixed(Panel::bottom("cards"), 134.0, 9).show(ui, |ui| cards::show(ui, &view, &selection, touched));
    fixed(Panel::right("side"), side, 10).show(ui, |ui| {
        fixed(Panel::bottom("log"), ui.available_height() * if desk.is_open { 0.17 } else { 0.36 }, 0)
            .frame(egui::Frame::NONE)
            .show(ui, |ui| log::show(ui, &view.playback.log, view.cast()));
        let pointed = pointer.tile.and_then(|tile| view.tokens.at(tile.square));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match touched.inspected.or(pointed) {
            _ if desk.is_open => desk.show(ui, &view, touched),
            creature if !view.plan.title.is_empty() && touched.inspected.is_none() => {
                forecast::show(ui, &view);
                let has_room = ui.clip_rect().bottom() - ui.cursor().top() > 150.0;
                if let Some(creature) = creature.filter(|_| has_room) {
                    ui.separator();
                    stat_block::show(ui, &view, creature);
                } else if view.plan.odds.is_none() {
                    forecast::recap(ui, &view);
                }
            }
            Some(creature) => stat_block::show(ui, &view, creature),
            None => forecast::idle(ui, &view, pointer.tile),
        });
    });

    fixed(Panel::left("active"), side * 0.68, 10).show(ui, |ui| active::show(ui, &view, &selection, touched));

    let suggestion = view
        .session
        .trial()
        .zip(view.hand.creature)
        .and_then(|(trial, asked)| trial.suggestion(&view.session.fight, asked));
    let suggestion = suggestion.filter(|_| selection.tool == Tool::Obvious);
    if view.session.trial().is_some() {
        fixed(Panel::top("trial"), 72.0, 7)
            .show(ui, |ui| trial_bar::show(ui, &view, suggestion.as_ref(), touched));
    } else if let Some(height) = brief::height(&view.session) {
        fixed(Panel::top("brief"), height, 7).show(ui, |ui| brief::show(ui, &view));
    }

    // Only what the panels have left takes clicks for the board.
    viewpoint.area = ui.available_rect_before_wrap();
    let board = ui.interact(viewpoint.area, "board".into(), Sense::click_and_drag());
    pointer.point = board.hover_pos().or(board.interact_pointer_pos().filter(|_| board.clicked()));
    if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
        pointer.cursor = None;
    }
    if !desk.drag(&board, &view, &viewpoint, touched) {
        viewpoint.drag(board.drag_delta());
    }
    if let Some(point) = board.hover_pos() {
        viewpoint.zoom_at(
            point,
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp()),
        );
    }
    if let Some(tile) = pointer.tile.filter(|_| board.clicked() && desk.is_open) {
        desk.click(&view, tile.square, touched);
    }
    touched.intents.extend((board.clicked() && suggestion.is_none()).then_some(Intent::ClickBoard));
    touched.intents.extend(board.secondary_clicked().then_some(Intent::Back));
    overlay::paint_board(
        &ui.painter_at(viewpoint.area),
        &view,
        &viewpoint,
        &pointer,
        touched.inspected.or(desk.marked()),
    );
    if let Some(notice) = view.session.notice() {
        widgets::tag(&ui.painter_at(viewpoint.area), viewpoint.area.center_top(), notice, 13.5, theme::AMBER);
    }

    selection.considered = touched.considered.take().or(suggestion);
    outbox.intents.write_batch(touched.intents.drain(..));
    outbox.skips.write_batch(touched.skipped.then_some(Skip));
    outbox.calls.write_batch(touched.calls.drain(..));
    outbox.cues.write_batch(touched.cue);
    desk.is_open ^= touched.toggled_desk;
    if let Some(opened) = touched.opened.take() {
        *dialog = opened;
    }
    Ok(())
}
