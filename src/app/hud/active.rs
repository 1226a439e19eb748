//! The left panel: whoever is acting, what they have left, and the actions that are not on cards.

use egui::vec2;

use super::{Touched, View, card_face, stat_block};
use crate::app::{
    controls::Control,
    plan::{Intent, Selection},
    prelude::*,
};

pub(super) fn show(ui: &mut Ui, view: &View, selection: &Selection, touched: &mut Touched) {
    let Some(creature) = view.actor() else { return };
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        stat_block::header(ui, view, creature);
        if let Some(actions) = &view.hand.actions {
            widgets::caption(ui, "Actions left");
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 7.0;
                for action in [Action::Standard, Action::Move, Action::Minor] {
                    let (mark, color) = if actions.count(action) > 0 {
                        (icon::DIAMOND, theme::PARCHMENT)
                    } else {
                        (icon::DIAMOND, theme::EDGE)
                    };
                    let twice = if actions.count(action) > 1 { " ×2" } else { "" };
                    ui.add(
                        egui::Label::new(widgets::strong(format!("{mark}{action}{twice}"), 11.0, color))
                            .extend(), ).on_hover_text("Most attacks take the standard action and a walk the move. Each can stand in for a lesser one.");
                }
            });
        }
        stat_block::statuses(ui, view, creature);
        extras(ui, view, selection, touched);
    });
}

fn extras(ui: &mut Ui, view: &View, selection: &Selection, touched: &mut Touched) {
    if view.hand.extras.is_empty() {
        return;
    }
    widgets::caption(ui, &format!("Other actions ({})", view.bindings.name(Control::MoreActions)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding.x = 7.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for card in &view.hand.extras {
            let button = egui::Button::new(RichText::new(&card.title).size(12.5))
                .selected(card.intent == Intent::Take(selection.tool));
            if ui.add(button).on_hover_ui(|ui| card_face::explain(ui, card)).clicked() {
                touched.intents.push(card.intent.clone());
            }
        }
        if !view.hand.readies.is_empty() {
            ui.menu_button(RichText::new("Ready").size(12.5), |ui| {
                ui.label(widgets::faint("Hold a power ready"));
                for card in &view.hand.readies {
                    if ui.button(&card.text).clicked() {
                        touched.intents.push(card.intent.clone());
                    }
                }
            });
        }
    });
}
