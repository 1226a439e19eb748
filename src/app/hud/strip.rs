//! The top bar: the round, and who goes when.

use egui::{Align, Layout, Rect, Sense, Stroke, vec2};

use super::{Touched, View, dialogs::Dialog};
use crate::app::{board::plates, controls::Control, plan::Intent, prelude::*, session::Floor};

const PORTRAIT: f32 = 44.0;

pub(super) fn show(ui: &mut Ui, view: &View, touched: &mut Touched) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.button(format!("{} Menu", icon::LIST)).clicked() {
            touched.opened = Some(Dialog::Menu);
        }
        if view.session.is_replay() {
            ui.label(widgets::strong(format!("{} Replay ", icon::FILM_STRIP), 14.0, theme::FADED));
        } else {
            buttons(ui, view, touched);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let round =
                if view.playback.order.is_empty() { String::new() } else { round_name(view.playback.round) };
            ui.add_sized([130.0, PORTRAIT], egui::Label::new(widgets::strong(round, 18.0, theme::BRASS)));
            let scroller = egui::ScrollArea::horizontal()
                .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
            let room = ui.available_width();
            scroller.show(ui, |ui| portraits(ui, view, (room, PORTRAIT + 8.0), touched));
        });
    });
}

fn buttons(ui: &mut Ui, view: &View, touched: &mut Touched) {
    let rules = &view.session.scenario.rules;
    if ui.button(format!("{} Rules", icon::SCROLL)).clicked() {
        touched.opened = Some(Dialog::Rules(Box::new(rules.clone())));
    }
    let threats = format!("{} Threats ({})", icon::EYE, view.bindings.name(Control::Threats));
    let threats = ui.add(egui::Button::new(threats).selected(view.menace.is_shown));
    if threats
        .on_hover_text("Stripes: an enemy could walk up and strike here. Dots: one could shoot or charge.")
        .clicked()
    {
        touched.intents.push(Intent::ToggleMenace);
    }
    if view.session.table.game_master.is_some() {
        let text = RichText::new(format!("{} Desk ({})", icon::GAVEL, view.bindings.name(Control::Desk)))
            .color(theme::SKY);
        let desk = ui.add(egui::Button::new(text).selected(view.session.floor() == Floor::GameMaster));
        touched.toggled_desk |=
            desk.on_hover_text("The game master's desk: hit points, conditions, places and rules.").clicked();
    }
}

/// `room` is for them all, and `widest` for each.
pub(super) fn portraits(ui: &mut Ui, view: &View, (room, widest): (f32, f32), touched: &mut Touched) {
    let (cast, playback) = (view.cast(), &view.playback);
    let turn = playback.order.iter().position(|&creature| Some(creature) == playback.active).unwrap_or(0);
    let in_play =
        playback.order.iter().enumerate().filter(|(_, creature)| view.tokens.shown(**creature).is_on_view());
    let in_play: Vec<_> = in_play.collect();
    // A crowd gets smaller portraits, and only a great one has to be scrolled.
    let step = (room / in_play.len().max(1) as f32).clamp(24.0, widest).floor();
    let side = step * PORTRAIT / (PORTRAIT + 8.0);
    let (row, _) = ui.allocate_exact_size(vec2(in_play.len() as f32 * step, side + 8.0), Sense::hover());
    for (slot, (place, &creature)) in in_play.into_iter().enumerate() {
        let (shown, color, id) =
            (view.tokens.shown(creature), theme::color_of(cast, creature), ui.id().with(creature));
        // Portraits slide when the order changes.
        let x = ui.ctx().animate_value_with_time(
            id,
            slot as f32 * step,
            if view.settings.general.reduced_motion { 0.0 } else { 0.35 },
        );
        let rect = Rect::from_min_size(row.min + vec2(x, 0.0), vec2(side, side));
        let is_active = Some(creature) == playback.active;
        let frame = if is_active { Stroke::new(3.0, theme::BRASS) } else { Stroke::new(1.5, color) };
        let tint = if place < turn || shown.hp <= 0 { Color32::from_gray(125) } else { Color32::WHITE };
        widgets::portrait(ui.painter(), rect, view.art.figure(&cast[creature]), frame, tint);
        let sting = view
            .tokens
            .iter()
            .find(|token| token.0.creature == creature)
            .map_or(0.0, |token| token.1.sting());
        ui.painter().rect_filled(rect, 5, theme::BLOOD.gamma_multiply(0.7 * sting));
        let bar = Rect::from_min_size(rect.left_bottom() + vec2(1.0, 3.0), vec2(side - 2.0, 4.0));
        widgets::health_bar(ui.painter(), bar, (shown.hp, shown.temporary, cast[creature].max_hp), color);
        plates::badges(ui.painter(), rect.right_top() + vec2(-4.0, 8.0), 7.0, shown);
        if ui.interact(rect, id, Sense::hover()).hovered() {
            touched.inspected = Some(creature);
        }
        if is_active && !ui.ui_contains_pointer() && !ui.clip_rect().contains_rect(rect) {
            ui.scroll_to_rect(rect, Some(Align::Center));
        }
    }
}
