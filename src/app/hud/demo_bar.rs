//! The bar over the board while a demo is being tried.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::context::{HudOutput, HudView, ScreenRequest};
use crate::app::orders::{Intent, TableCommand};
use crate::app::ui::{icon, theme, widgets};
use crate::model::Order;

pub(super) fn show(ui: &mut Ui, view: &HudView, suggestion: Option<&Order>, out: &mut HudOutput) {
    let refusal = view.preview.refusal.as_ref().filter(|_| suggestion.is_some());
    ui.horizontal(|ui| {
        let can_go = suggestion.is_some() && refusal.is_none();
        let go = widgets::main_button_if(ui, can_go, &format!("{} Do it", icon::PLAY), vec2(90.0, 30.0));
        out.intents.extend(suggestion.filter(|_| go.clicked()).cloned().map(Intent::Give));
        let mut button = |mark, text| {
            ui.add(egui::Button::new(format!("{mark} {text}")).min_size(vec2(0.0, 30.0))).clicked()
        };
        let restart = button(icon::ARROW_COUNTER_CLOCKWISE, "Start over").then_some(ScreenRequest::Restart);
        let rules = button(icon::SLIDERS, "Options").then_some(ScreenRequest::Rules);
        out.table_commands.extend(button(icon::SWORD, "Play on").then_some(TableCommand::TakeOver));
        let link = button(icon::LINK, "Link").then_some(ScreenRequest::CopyLink);
        let leave = button(icon::IMAGES, "Gallery").then_some(ScreenRequest::Leave);
        out.opened = leave.or(link).or(rules).or(restart).or(out.opened);
    });
    let (text, color) = match (suggestion, refusal) {
        (Some(order), Some(why)) => (format!("Next would be “{order}”, but {why}."), theme::AMBER),
        (Some(order), _) => {
            (format!("Next: {order}. Drag any figure first to see how the odds change."), theme::PARCHMENT)
        }
        _ if view.game.pending_roll.is_some() => {
            ("Pick what the die shows below, or roll it.".into(), theme::PARCHMENT)
        }
        _ => ("You can drag and play every creature.".into(), theme::FADED),
    };
    widgets::truncated(ui, RichText::new(text).size(14.0).color(color));
}
