//! The side panel. From the top: who is acting, the goals, whatever is pointed at, and the end of the log.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::context::{HudOutput, HudView, ScreenRequest};
use super::state::{HudState, PinnedCreature};
use super::{actor_panel, aim_list, card_face, goals, log, odds_panel, stat_block};
use crate::app::input::{Control, Controls};
use crate::app::orders::Intent;
use crate::app::session::{FightSystems, reset};
use crate::app::ui::{Screen, icon, paragraphs, widgets};
use crate::app::view::{Pointer, Tokens};
use crate::model::CreatureId;

/// With less height than this, the goals and the tip give way to the odds.
const ROOMY: f32 = 520.0;
/// The height that the game master's desk leaves to the log, where each ruling shows.
const LEAST_LOG: f32 = 70.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), reset::<PinnedCreature>)
        .add_systems(Update, read_keys.in_set(FightSystems::Input));
}

fn read_keys(
    (controls, pointer, tokens): (Controls, Res<Pointer>, Tokens),
    mut pinned: ResMut<PinnedCreature>,
    mut requests: MessageWriter<ScreenRequest>,
) {
    if controls.just_pressed(&Control::StatBlock) {
        let pointed = pointer.tile.and_then(|tile| tokens.at(tile.square));
        pinned.0 = pointed.filter(|_| pointed != pinned.0);
    }
    requests.write_batch(controls.just_pressed(&Control::Log).then_some(ScreenRequest::Log));
}

pub(super) fn show(ui: &mut Ui, view: &HudView, state: &mut HudState, out: &mut HudOutput) {
    ui.set_clip_rect(ui.clip_rect().with_max_y(ui.max_rect().bottom()));
    if state.gm_panel.is_open {
        let desk = egui::ScrollArea::vertical().max_height(paragraphs::room(ui) - LEAST_LOG);
        desk.show(ui, |ui| state.gm_panel.show(ui, view, out));
    } else {
        let pointed = state.pointer.tile.and_then(|tile| view.tokens.at(tile.square));
        let is_busy =
            out.inspected.or(pointed).is_some() || view.preview.odds.is_some() || out.hovered_card.is_some();
        let is_roomy = paragraphs::room(ui) >= ROOMY;
        actor_panel::show(ui, view, &state.selection, is_roomy || !is_busy, out);
        if is_roomy || !is_busy {
            goals::show(ui, view);
        }
        ui.separator();
        details(ui, view, state, pointed, out);
    }
    if log::latest(ui, &view.playback.log) {
        out.opened = Some(ScreenRequest::Log);
    }
}

fn details(ui: &mut Ui, view: &HudView, state: &HudState, pointed: Option<CreatureId>, out: &mut HudOutput) {
    let (preview, selection) = (&view.preview, &*state.selection);
    let is_elsewhere = |pinned: &CreatureId| {
        let shown = out.inspected.or(pointed);
        shown.map_or(preview.odds.is_none() && out.hovered_card.is_none(), |shown| shown == *pinned)
    };
    let pinned = state.pinned.0.filter(is_elsewhere).filter(|&pinned| !view.tokens.shown(pinned).is_secret());
    let held = view
        .options
        .pages()
        .flat_map(|page| page.1)
        .find(|card| card.intent == Intent::SelectTool(selection.tool));
    if let Some(creature) = pinned {
        let text = format!("{} Unpin ({})", icon::PUSH_PIN, view.bindings.name(Control::StatBlock));
        out.pinned = out.pinned.or(widgets::toggle(ui, text, true).clicked().then_some(creature));
        egui::ScrollArea::vertical().id_salt(creature).show(ui, |ui| stat_block::whole(ui, view, creature));
    } else if let Some(creature) = out.inspected {
        stat_block::as_much_as_fits(ui, view, creature);
    } else if preview.odds.is_some() {
        odds_panel::show(ui, view);
        aim_list::show(ui, view, selection, &preview.aims, out);
        pointed.into_iter().for_each(|creature| stat_block::summary(ui, view, creature));
    } else if let Some(card) = &out.hovered_card {
        card_face::explain(ui, card);
    } else if let Some(creature) = pointed {
        stat_block::as_much_as_fits(ui, view, creature);
    } else if !preview.title.is_empty() {
        odds_panel::show(ui, view);
        odds_panel::recap(ui, view);
    } else if state.pointer.tile.is_none() && !view.aims.aims.is_empty() && view.options.creature.is_some() {
        odds_panel::heading(ui, &view.aims.attack);
        aim_list::show(ui, view, selection, &view.aims.aims, out);
    } else if let Some(card) = held {
        card_face::explain(ui, card);
    } else {
        odds_panel::idle(ui, view, state.pointer.tile);
    }
}
