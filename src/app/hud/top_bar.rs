//! The top bar: the round and the turn order.

use bevy_egui::egui::{self, Align, Color32, Rect, RichText, Sense, Ui, vec2};

use super::context::{HudOutput, HudView, ScreenRequest};
use crate::app::input::Control;
use crate::app::orders::{Intent, look_alone};
use crate::app::session::Pause;
use crate::app::ui::{creature, icon, paint, theme, widgets};
use crate::app::view::board::markers;
use crate::rules::round_name;

pub(super) const HEIGHT: f32 = 42.0;
/// The most and the least width that a portrait takes in the bar.
const WIDEST: f32 = 33.0;
const NARROWEST: f32 = 14.0;

pub(super) fn show(ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
    ui.spacing_mut().button_padding.x = 6.0;
    widgets::from_right(ui, |ui| {
        if ui.button(format!("{} Menu", icon::LIST)).clicked() {
            out.opened = Some(ScreenRequest::Menu);
        }
        if ui.button(format!("Log ({})", view.bindings.name(Control::Log))).clicked() {
            out.opened = Some(ScreenRequest::Log);
        }
        if view.game.is_replay() {
            ui.label(widgets::strong(format!("{} Replay ", icon::FILM_STRIP), 14.0, theme::FADED));
        } else {
            buttons(ui, view, out);
        }
        widgets::from_left(ui, |ui| {
            let round =
                if view.playback.order.is_empty() { String::new() } else { round_name(view.playback.round) };
            ui.add_sized(
                [76.0, WIDEST],
                egui::Label::new(widgets::strong(round, 16.0, theme::BRASS)).extend(),
            );
            let scroller = egui::ScrollArea::horizontal()
                .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
            let room = ui.available_width();
            scroller.show(ui, |ui| portraits(ui, view, (room, WIDEST), out));
        });
    });
}

fn buttons(ui: &mut Ui, view: &HudView, out: &mut HudOutput) {
    if ui.button(format!("{} Rules", icon::SCROLL)).clicked() {
        out.opened = Some(ScreenRequest::Rules);
    }
    let text = format!("{} Threats ({})", icon::EYE, view.bindings.name(Control::Threats));
    let help = "Stripes: an enemy could walk up and strike here. Dots: one could shoot or charge.";
    let button = widgets::toggle(ui, text, view.threats.is_shown).on_hover_text(help);
    out.intents.extend(button.clicked().then_some(Intent::ToggleThreats));
    if let Some(command) = look_alone(&view.game) {
        let button = widgets::toggle(ui, icon::EYE_SLASH, view.game.is_private());
        let key = view.bindings.name(Control::LookAlone);
        let help =
            format!("Look alone ({key}): have the screen to yourself, and see your side's hidden creatures.");
        out.table_commands.extend(button.on_hover_text(help).clicked().then_some(command));
    }
    if view.game.table.game_master.is_some() {
        let text = format!("{} GM ({})", icon::GAVEL, view.bindings.name(Control::GameMaster));
        let is_open = view.control.pause == Pause::GameMaster;
        let button = widgets::toggle(ui, RichText::new(text).color(theme::SKY), is_open);
        out.toggled_gm_panel |= button
            .on_hover_text("Deal damage, heal, give statuses, move or add creatures, and roll dice.")
            .clicked();
    }
}

/// `room` is the width of the row, and `widest` the most that one portrait takes.
pub fn portraits(ui: &mut Ui, view: &HudView, (room, widest): (f32, f32), out: &mut HudOutput) {
    let (cast, playback) = (view.cast(), &view.playback);
    let turn = playback.order.iter().position(|&creature| Some(creature) == playback.active).unwrap_or(0);
    let order = playback.order.iter().enumerate();
    let in_play: Vec<_> = order.filter(|(_, creature)| view.tokens.shown(**creature).is_on_view()).collect();
    // Portraits shrink to fit, and scroll only once they are at their smallest.
    let step = (room / in_play.len().max(1) as f32).clamp(NARROWEST, widest).floor();
    let side = (step * 0.88).floor();
    let (row, _) = ui.allocate_exact_size(vec2(in_play.len() as f32 * step, side + 7.0), Sense::hover());
    for (slot, (place, &creature)) in in_play.into_iter().enumerate() {
        let (shown, color, id) =
            (view.tokens.shown(creature), theme::color_of(cast, creature), ui.id().with(creature));
        // Portraits slide when the order changes.
        let seconds = if view.settings.general.reduced_motion { 0.0 } else { 0.35 };
        let x = ui.ctx().animate_value_with_time(id, slot as f32 * step, seconds);
        let rect = Rect::from_min_size(row.min + vec2(x, 0.0), vec2(side, side));
        let is_active = Some(creature) == playback.active;
        let frame = if is_active { (3.0, theme::BRASS) } else { (1.5, color) };
        let tint = if place < turn || shown.hp <= 0 { Color32::from_gray(125) } else { Color32::WHITE };
        creature::portrait(ui.painter(), rect, view.art.figure(&cast[creature]), frame, tint);
        let token = view.tokens.iter().find(|token| token.0.creature == creature);
        let hurt_flash = token.map_or(0.0, |token| token.1.hurt_flash());
        paint::block(ui.painter(), rect, theme::RED.gamma_multiply(0.7 * hurt_flash));
        let bar = Rect::from_min_size(rect.left_bottom() + vec2(1.0, 2.0), vec2(side - 2.0, 4.0));
        paint::health_bar(ui.painter(), bar, (shown.hp, shown.temporary, cast[creature].max_hp), color);
        markers::badges(ui.painter(), rect.right_top() + vec2(-0.12, 0.2) * side, side * 0.17, shown);
        let response = ui.interact(rect, id, Sense::CLICK);
        out.inspected = out.inspected.or(response.hovered().then_some(creature));
        out.pinned = out.pinned.or(response.clicked().then_some(creature));
        if is_active && !ui.ui_contains_pointer() && !ui.clip_rect().contains_rect(rect) {
            ui.scroll_to_rect(rect, Some(Align::Center));
        }
    }
}
