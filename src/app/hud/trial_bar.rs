//! The bar over the board while a demo is being tried.

use egui::vec2;

use super::{Touched, View, dialogs::Dialog};
use crate::app::{calls::Call, plan::Intent, prelude::*};

pub(super) fn show(ui: &mut Ui, view: &View, suggestion: Option<&Order>, touched: &mut Touched) {
    let is_refused = view.plan.refusal.as_ref().filter(|_| suggestion.is_some());
    ui.horizontal(|ui| {
        let go = ui.add_enabled_ui(suggestion.is_some() && is_refused.is_none(), |ui| {
            widgets::main_button(ui, &format!("{} Do it", icon::PLAY), vec2(90.0, 30.0))
        });
        touched.intents.extend(suggestion.filter(|_| go.inner.clicked()).cloned().map(Intent::Give));
        let mut button = |mark, text| {
            ui.add(egui::Button::new(format!("{mark} {text}")).min_size(vec2(0.0, 30.0))).clicked()
        };
        let rules = Dialog::Rules(Box::new(view.session.scenario.rules.clone()));
        for (mark, text, dialog) in
            [(icon::ARROW_COUNTER_CLOCKWISE, "Start over", Dialog::Retry), (icon::SLIDERS, "Options", rules)]
        {
            touched.opened = button(mark, text).then_some(dialog).or(touched.opened.take());
        }
        touched.calls.extend(button(icon::SWORD, "Play on").then_some(Call::TakeOver));
        touched.opened = button(icon::IMAGES, "Gallery").then_some(Dialog::Leaving).or(touched.opened.take());
    });
    let (text, color) = match (suggestion, is_refused) {
        (Some(order), Some(why)) => (format!("Next would be “{order}”, but {why}."), theme::AMBER),
        (Some(order), _) => {
            (format!("Next: {order}. Drag any figure first, and the odds follow."), theme::PARCHMENT)
        }
        _ if view.session.wanted_roll.as_ref().is_some() => {
            ("Pick what the die shows below, or roll it afresh.".into(), theme::PARCHMENT)
        }
        _ => ("Every creature is yours to drag and to play.".into(), theme::FADED),
    };
    ui.add(egui::Label::new(RichText::new(text).size(14.0).color(color)).truncate());
}
