//! A chapter's page: its story, its map, the rules that it brings in, and its medals.

use bevy_egui::egui::{self, Panel, RichText, Ui};

use super::lobby::Lobby;
use crate::app::screens::rule_card::RuleCards;
use crate::app::ui::{Art, icon, medals, theme, widgets};
use crate::app::view::scenario_preview;
use crate::campaign::{Chapter, Medal, Medals};
use crate::model::listed;

pub fn show(
    ui: &mut Ui,
    (chapter, lobby): (&Chapter, &Lobby),
    earned: &Medals,
    art: &Art,
    cards: &mut RuleCards,
) {
    let scenario = &lobby.scenario;
    ui.label(widgets::strong(format!("{}. {}", chapter.number, scenario.name), 26.0, theme::PARCHMENT));
    ui.label(RichText::new(&*chapter.story).size(15.0).color(theme::PARCHMENT));
    ui.add_space(8.0);
    let (width, height) = ((ui.available_width() * 0.33).clamp(190.0, 340.0), ui.available_height());
    let frame = widgets::panel(12).corner_radius(8);
    widgets::fixed(Panel::right("chapter"), width, frame).show_separator_line(false).show(ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for &rule in &chapter.introduces {
                widgets::caption(ui, "New rule");
                cards.show(ui, rule, height * 0.33);
            }
            if chapter.introduces.is_empty() {
                widgets::caption(ui, "Rules");
                let rules =
                    listed(chapter.scenario.rules.switches.iter().map(|rule| rule.title().to_lowercase()));
                let as_written =
                    "All thirteen, as written: aiming is free, and any hard hit can kill outright.";
                ui.label(if chapter.is_as_written() {
                    as_written.into()
                } else {
                    format!("All that you have met: {rules}.")
                });
            }
            widgets::caption(ui, "Medals");
            for &medal in Medal::ALL {
                medals::line(ui, medal, earned.has(chapter, medal), chapter.task(medal));
            }
            if scenario.rules != chapter.scenario.rules {
                ui.label(widgets::fault("You have changed the rules, so this fight earns no medals."));
            }
        });
    });
    let gap = egui::Frame::new().inner_margin(egui::Margin { right: 14, ..egui::Margin::ZERO });
    egui::CentralPanel::default().frame(gap).show(ui, |ui| {
        for goal in &scenario.cast.goals {
            ui.label(widgets::strong(
                format!("{} {}", icon::FLAG, goal.task.in_words(&scenario.cast)),
                13.5,
                theme::GREEN,
            ));
        }
        ui.label(RichText::new(&*scenario.briefing).size(14.0).color(theme::FADED));
        scenario_preview::show(ui, art, scenario, &[], None);
    });
}
