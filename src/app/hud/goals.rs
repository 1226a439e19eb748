//! The goals, the next reinforcements and the tip.

use bevy_egui::egui::{self, RichText, Ui};

use super::context::HudView;
use crate::app::ui::{Paragraph, icon, theme};
use crate::model::Presence;

pub(super) fn show(ui: &mut Ui, view: &HudView) {
    let cast = view.cast();
    for &(team, ref task) in view.game.goals.iter() {
        let whose =
            if team == cast.home_team() { String::new() } else { format!("{}: ", cast[team].title()) };
        Paragraph::new(format!("{} {whose}{task}", icon::FLAG), theme::GREEN, "").show(ui);
    }
    let awaited = view.tokens.iter().filter_map(|(shown, _)| match shown.presence {
        Presence::Awaited(round) => Some(round),
        Presence::Here | Presence::Dead => None,
    });
    if let Some(round) = awaited.min() {
        Paragraph::new(format!("{} More arrive in round {round}", icon::HOURGLASS), theme::AMBER, "")
            .show(ui);
    }
    if let Some(text) = &view.tips.current {
        let frame =
            egui::Frame::new().fill(theme::AMBER.gamma_multiply(0.1)).corner_radius(5).inner_margin(6);
        frame.stroke((1.0, theme::AMBER.gamma_multiply(0.6))).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(format!("{} {text}", icon::LIGHTBULB)).size(12.5).color(theme::PARCHMENT));
        });
    }
}
