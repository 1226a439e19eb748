//! The lab's form: the scenario, two sets of rules, the AI levels and the number of fights.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui, vec2};

use super::charts::{COLORS, LabAction};
use crate::ai::{Level, TeamLevels};
use crate::app::screens::setup::rules::{self, OwnRules};
use crate::app::ui::{icon, widgets};
use crate::content::{self, Scenario};
use crate::rulebook::Rulebook;
use crate::sim::{Batch, RuleSet};

pub struct Form {
    scenarios: Vec<Scenario>,
    chosen: usize,
    rules: [Rulebook; 2],
    /// For the home team, and for the rest.
    levels: [Level; 2],
    fights: u64,
    /// Which set of rules has its dialog open.
    editing: Option<usize>,
}

impl Form {
    /// It begins by comparing no house rules with the scenario's own.
    pub fn new(scenarios: Vec<Scenario>) -> Self {
        let chosen = 1.min(scenarios.len() - 1);
        let own = scenarios[chosen].rules.clone();
        let bare = Rulebook { switches: default(), options: default(), ..own.clone() };
        // A scenario with no house rules would be compared with itself.
        let other = content::preset("skirmish").filter(|_| own == bare).unwrap_or(own);
        let rules = [bare, other];
        Self { scenarios, chosen, rules, levels: [Level::Quick; 2], fights: 2000, editing: None }
    }

    pub fn offer(&mut self, scenarios: Vec<Scenario>) {
        let name = self.scenarios[self.chosen].name();
        self.chosen = scenarios.iter().position(|scenario| scenario.name() == name).unwrap_or(0);
        self.scenarios = scenarios;
    }

    pub fn batch(&self) -> Batch {
        let (scenario, [first, second]) = (self.scenarios[self.chosen].clone(), self.rules.clone());
        let mut levels = TeamLevels::all(&scenario.cast, self.levels[1]);
        *levels.of(scenario.cast.home_team()) = self.levels[0];
        Batch { scenario, rule_sets: RuleSet::pair(first, second), levels, seed: 0, fights: 0..self.fights }
    }

    /// The second set of rules, and the same with each rule toggled.
    pub fn ranking_batch(&self) -> Batch {
        Batch { rule_sets: RuleSet::each_rule(&self.rules[1]), ..self.batch() }
    }

    pub fn show(&mut self, ui: &mut Ui, is_running: bool, own: &mut OwnRules) -> Option<LabAction> {
        let [is_entered, is_escaped] = [Key::Enter, Key::Escape].map(|key| widgets::is_pressed(ui, key));
        let is_back = widgets::title_bar(ui, "Lab");
        let wide = ui.available_width();
        widgets::caption(ui, "Scenario");
        let list = egui::ComboBox::from_id_salt("scenario").selected_text(self.scenarios[self.chosen].name());
        list.width(wide).height(420.0).truncate().show_ui(ui, |ui| {
            for (place, scenario) in self.scenarios.iter().enumerate() {
                ui.selectable_value(&mut self.chosen, place, scenario.name());
            }
        });
        for (place, heading) in ["These rules", "Against these"].into_iter().enumerate() {
            widgets::caption(ui, heading);
            let name = format!("{} {}", icon::SCROLL, rules::name_of(&self.rules[place], own));
            let button = egui::Button::new(widgets::strong(name, 14.0, COLORS[place]));
            self.editing = ui.add_sized([wide, 32.0], button).clicked().then_some(place).or(self.editing);
        }
        for (level, heading) in self.levels.iter_mut().zip(["The heroes' AI", "Their enemies' AI"]) {
            widgets::caption(ui, heading);
            ui.horizontal(|ui| {
                widgets::choice(ui, level, Level::Quick, "Easy (quick)");
                widgets::choice(ui, level, Level::Smart, "Normal (smart)");
            });
        }
        widgets::caption(ui, "Fights under each");
        ui.horizontal(|ui| {
            for (fights, text) in [(500, "500"), (2000, "2,000"), (10_000, "10,000")] {
                widgets::choice(ui, &mut self.fights, fights, text);
            }
        });
        ui.add_space(14.0);
        let action = if is_running { LabAction::Stop } else { LabAction::Start };
        let text = if is_running { format!("{} Stop", icon::STOP) } else { format!("{} Run", icon::FLASK) };
        let is_pressed = widgets::main_button(ui, &text, vec2(wide, 46.0)).clicked() || is_entered;
        let half = [(wide - ui.spacing().item_spacing.x) / 2.0, 30.0];
        let others = [
            (
                LabAction::Rank,
                icon::RANKING,
                "Rank rules",
                "Turn each rule of the second set on or off in turn.",
            ),
            (
                LabAction::Balance,
                icon::SCALES,
                "Balance",
                "Change the monsters to suit the second set of rules.",
            ),
        ];
        let other = ui.horizontal(|ui| {
            others.map(|(action, mark, text, help)| {
                widgets::button(ui, format!("{mark} {text}"), half)
                    .on_hover_text(help)
                    .clicked()
                    .then_some(action)
            })
        });
        self.editing = self.editing.filter(|&place| {
            rules::dialog(ui.ctx(), &mut self.rules[place], &self.scenarios[self.chosen].cast, own)
        });
        is_pressed
            .then_some(action)
            .or(other.inner.into_iter().flatten().next())
            .or((is_back || is_escaped).then_some(LabAction::Leave))
    }
}
