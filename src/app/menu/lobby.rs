//! A fight that is about to begin: what it is about, who plays each side, and its rules.

use egui::{Align, Layout, Modal, vec2};

use super::switches;
use crate::{
    ai::Level,
    app::{prelude::*, session::Company},
    content::Scenario,
};

pub struct Lobby {
    pub scenario: Scenario,
    pub company: Company,
}

impl Lobby {
    pub fn new(scenario: Scenario) -> Self {
        Self { company: Company::as_meant(&scenario), scenario }
    }

    /// It has one height whatever it says, so that the map below stays where it is.
    pub fn heading(&self, ui: &mut Ui, fault: Option<&str>) {
        let (scenario, cast) = (&self.scenario, &self.scenario.cast);
        ui.vertical(|ui| {
            ui.set_min_height(86.0);
            ui.horizontal(|ui| {
                ui.label(widgets::strong(&*scenario.name, 26.0, theme::PARCHMENT));
                for goal in &cast.goals {
                    ui.add_space(10.0);
                    let text = format!("{} {}", icon::FLAG, goal.task.in_words(cast));
                    ui.add(egui::Label::new(widgets::strong(text, 13.5, theme::BALM)).truncate());
                }
            });
            ui.label(match fault {
                Some(fault) => RichText::new(capitalized(fault) + ".").size(14.0).color(theme::BLOOD),
                None => RichText::new(&*scenario.briefing).size(14.0).color(theme::FADED),
            });
        });
    }

    /// Tells whether the fight is to begin.
    pub fn controls(&mut self, ui: &mut Ui, is_editing_rules: &mut bool, is_sound: bool) -> bool {
        let start = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let start = ui.vertical(|ui| {
                ui.with_layout(Layout::top_down(Align::Max), |ui| {
                    let rules =
                        format!("{} House rules: {}", icon::SCROLL, switches::name_of(&self.scenario.rules));
                    *is_editing_rules |= ui.add_sized([210.0, 30.0], egui::Button::new(rules)).clicked();
                    let fight = format!("{} Fight", icon::SWORD);
                    ui.add_enabled_ui(is_sound, |ui| widgets::main_button(ui, &fight, vec2(210.0, 50.0)))
                        .inner
                })
                .inner
            });
            start.inner
        });
        let mut left = ui.new_child(
            egui::UiBuilder::new().max_rect(ui.max_rect().with_max_x(ui.max_rect().right() - 220.0)),
        );
        self.seating(&mut left);
        let is_busy = !widgets::keys_are_free(ui) || *is_editing_rules;
        start.inner.clicked()
            || (is_sound && !is_busy && ui.input(|input| input.key_pressed(egui::Key::Enter)))
    }

    fn seating(&mut self, ui: &mut Ui) {
        let (cast, Company { seats, levels }) = (&self.scenario.cast, &mut self.company);
        ui.add_space(8.0);
        egui::Grid::new("seats").spacing([5.0, 8.0]).min_row_height(28.0).show(ui, |ui| {
            for team in cast.teams() {
                ui.label(widgets::strong(
                    format!("{} ", cast[team].title()),
                    14.0,
                    theme::livery(cast, team).0,
                ));
                let person =
                    egui::Button::new(format!("{} Player", icon::USER)).selected(seats.is_human(team));
                if ui.add(person).clicked() {
                    *seats.of(team) = Seat::Human;
                }
                for level in [Level::Quick, Level::Smart, Level::Deep] {
                    let is_chosen = !seats.is_human(team) && *levels.of(team) == level;
                    if ui
                        .add(
                            egui::Button::new(format!("{} {}", icon::ROBOT, difficulty(level)))
                                .selected(is_chosen),
                        )
                        .clicked()
                    {
                        (*seats.of(team), *levels.of(team)) = (Seat::Ai, level);
                    }
                }
                ui.end_row();
            }
        });
    }

    /// Tells whether the dialog stays open.
    pub fn edit_rules(&mut self, context: &egui::Context) -> bool {
        let shown = Modal::new("rules".into()).frame(widgets::dialog(context)).show(context, |ui| {
            switches::sheet(ui, &mut self.scenario.rules, &self.scenario.cast);
            ui.add_space(10.0);
            widgets::main_button(ui, "Done", vec2(ui.available_width(), 36.0)).clicked()
        });
        !shown.should_close() && !shown.inner
    }
}

fn difficulty(level: Level) -> &'static str {
    match level {
        Level::Random => "Random",
        Level::Quick => "Easy",
        Level::Smart => "Normal",
        Level::Deep => "Hard",
    }
}
