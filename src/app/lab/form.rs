//! What the lab is to play.

use egui::{Align, Layout, vec2};

use super::{Wish, charts::COLORS};
use crate::{
    ai::{Level, Levels},
    app::{menu::switches, prelude::*},
    content::Scenario,
    sim::{Arm, Batch},
};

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
        let rules = [Rulebook { switches: default(), options: default(), ..own.clone() }, own];
        Self { scenarios, chosen, rules, levels: [Level::Quick; 2], fights: 2000, editing: None }
    }

    pub fn offer(&mut self, scenarios: Vec<Scenario>) {
        let name = self.scenarios[self.chosen].name();
        self.chosen = scenarios.iter().position(|scenario| scenario.name() == name).unwrap_or(0);
        self.scenarios = scenarios;
    }

    pub fn batch(&self) -> Batch {
        let (scenario, [first, second]) = (self.scenarios[self.chosen].clone(), self.rules.clone());
        let mut levels = Levels::all(&scenario.cast, self.levels[1]);
        *levels.of(scenario.cast.home_team()) = self.levels[0];
        Batch { scenario, arms: Arm::pair(first, second), levels, seed: 0, fights: 0..self.fights }
    }

    pub fn show(&mut self, ui: &mut Ui, is_running: bool) -> Option<Wish> {
        let pressed = |ui: &Ui, key| widgets::keys_are_free(ui) && ui.input(|input| input.key_pressed(key));
        let [is_entered, is_escaped] = [egui::Key::Enter, egui::Key::Escape].map(|key| pressed(ui, key));
        let back = ui.horizontal(|ui| {
            ui.label(widgets::strong("Lab", 26.0, theme::PARCHMENT));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Back")).inner
        });
        let wide = ui.available_width();
        widgets::caption(ui, "Scenario");
        let list = egui::ComboBox::from_id_salt("scenario").selected_text(self.scenarios[self.chosen].name());
        list.width(wide).height(420.0).truncate().show_ui(ui, |ui| {
            self.scenarios.iter().enumerate().for_each(|(place, scenario)| {
                drop(ui.selectable_value(&mut self.chosen, place, scenario.name()))
            });
        });
        for (place, heading) in ["These rules", "Against these"].into_iter().enumerate() {
            widgets::caption(ui, heading);
            let name = widgets::strong(
                format!("{} {}", icon::SCROLL, switches::name_of(&self.rules[place])),
                14.0,
                COLORS[place],
            );
            self.editing = ui
                .add_sized([wide, 32.0], egui::Button::new(name))
                .clicked()
                .then_some(place)
                .or(self.editing);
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
        let (wish, text) = if is_running {
            (Wish::Stop, format!("{} Stop", icon::STOP))
        } else {
            (Wish::Start, format!("{} Run", icon::FLASK))
        };
        let is_pressed = widgets::main_button(ui, &text, vec2(wide, 46.0)).clicked() || is_entered;
        self.editing = self.editing.filter(|&place| {
            switches::dialog(ui.ctx(), &mut self.rules[place], &self.scenarios[self.chosen].cast)
        });
        is_pressed.then_some(wish).or((back.inner.clicked() || is_escaped).then_some(Wish::Leave))
    }
}
