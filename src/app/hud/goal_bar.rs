//! The bar over the board: goals, reinforcements and tips.

use bevy_egui::egui::{self, RichText, Ui};

use super::context::HudView;
use crate::app::ui::{icon, theme, widgets};
use crate::model::{Condition, Presence, Sheet, Start};
use crate::table::SeatView;

/// It keeps one height for the whole fight, so that the board does not jump.
pub(super) fn height(view: &SeatView) -> Option<f32> {
    let scenario = &view.scenario;
    let is_expected = |(start, sheet): (&Start, &Sheet)| {
        start.presence != Presence::Here
            && (!start.conditions.contains(&Condition::Hidden) || view.audience().sees(sheet.team))
    };
    let has_news =
        !view.goals.is_empty() || scenario.starts.iter().zip(&scenario.cast.sheets).any(is_expected);
    let height = 20.0 * f32::from(has_news) + 40.0 * f32::from(!scenario.tips.is_empty());
    (height > 0.0).then_some(height + 14.0)
}

pub(super) fn show(ui: &mut Ui, view: &HudView) {
    let (scenario, cast) = (&view.game.scenario, view.cast());
    let awaited = view.tokens.iter().filter_map(|(shown, _)| match shown.presence {
        Presence::Awaited(round) => Some(round),
        Presence::Here | Presence::Dead => None,
    });
    let goals = view.game.goals.iter().map(|&(team, ref task)| {
        let whose =
            if team == cast.home_team() { String::new() } else { format!("{}: ", cast[team].title()) };
        (format!("{} {whose}{task}", icon::FLAG), theme::GREEN)
    });
    let wave = awaited.min().map(|round| format!("{} More arrive in round {round}", icon::HOURGLASS));
    let lines: Vec<_> = goals.chain(wave.map(|text| (text, theme::AMBER))).collect();
    if lines.is_empty() && view.tips.current.is_none() {
        ui.label(widgets::strong(&*scenario.name, 13.5, theme::FADED));
    } else if !lines.is_empty() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            for (text, color) in lines {
                widgets::truncated(ui, widgets::strong(text, 13.5, color));
            }
        });
    }
    if let Some((text, is_new)) = view.tips.current.as_ref().filter(|_| !scenario.tips.is_empty()) {
        let color = if *is_new { theme::PARCHMENT } else { theme::FADED };
        ui.horizontal_centered(|ui| {
            let bulb = if *is_new { theme::AMBER } else { theme::EDGE };
            ui.label(widgets::strong(icon::LIGHTBULB, 22.0, bulb));
            ui.add(egui::Label::new(RichText::new(&**text).size(14.0).color(color)).wrap());
        });
    }
}
