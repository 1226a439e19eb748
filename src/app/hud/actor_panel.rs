//! The left panel: whoever is acting, what they have left, and the actions that are not on cards.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::context::{HudOutput, HudView};
use super::{card_face, stat_block};
use crate::app::input::Control;
use crate::app::orders::{Intent, Selection};
use crate::app::ui::{icon, theme, widgets};
use crate::model::Action;

const ACTIONS_HELP: &str = "Most attacks take the standard action, and a walk takes the move action. \
    A larger action can be spent as a smaller one.";

pub(super) fn show(ui: &mut Ui, view: &HudView, selection: &Selection, out: &mut HudOutput) {
    let Some(creature) = view.actor() else { return };
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        stat_block::header(ui, view, creature);
        if let Some(actions) = &view.options.actions {
            widgets::caption(ui, "Actions left");
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 7.0;
                for action in [Action::Standard, Action::Move, Action::Minor] {
                    let color = if actions.count(action) > 0 { theme::PARCHMENT } else { theme::EDGE };
                    let twice = if actions.count(action) > 1 { " ×2" } else { "" };
                    let text = widgets::strong(format!("{}{action}{twice}", icon::DIAMOND), 11.0, color);
                    ui.add(egui::Label::new(text).extend()).on_hover_text(ACTIONS_HELP);
                }
            });
        }
        stat_block::statuses(ui, view, creature);
        extras(ui, view, selection, out);
    });
}

fn extras(ui: &mut Ui, view: &HudView, selection: &Selection, out: &mut HudOutput) {
    if view.options.extras.is_empty() {
        return;
    }
    widgets::caption(ui, &format!("Other actions ({})", view.bindings.name(Control::MoreActions)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding.x = 7.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for card in &view.options.extras {
            let is_held = card.intent == Intent::SelectTool(selection.tool);
            let button = widgets::toggle(ui, RichText::new(&card.title).size(12.5), is_held);
            if button.on_hover_ui(|ui| card_face::explain(ui, card)).clicked() {
                out.intents.push(card.intent.clone());
            }
        }
        if !view.options.readies.is_empty() {
            ui.menu_button(RichText::new("Ready").size(12.5), |ui| {
                ui.label(widgets::faint("Hold a power ready"));
                for card in &view.options.readies {
                    if ui.button(&card.text).clicked() {
                        out.intents.push(card.intent.clone());
                    }
                }
            });
        }
    });
}
