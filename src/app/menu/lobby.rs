//! A fight that is about to begin: what it is about, who plays each side, and its rules.

use egui::{Align, Layout, vec2};

use super::{
    seating::{self, DIFFICULTIES},
    switches,
};
use crate::{app::prelude::*, content::Scenario};

pub struct Lobby {
    pub scenario: Scenario,
    pub table: Table,
}

/// The dialogs that open over it.
#[derive(Clone, Copy, PartialEq)]
pub enum Editing {
    Rules,
    Table,
}

impl Lobby {
    pub fn new(scenario: Scenario) -> Self {
        Self { table: Table::as_meant(&scenario), scenario }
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
                Some(fault) => widgets::fault(&(capitalized(fault) + ".")).size(14.0),
                None => RichText::new(&*scenario.briefing).size(14.0).color(theme::FADED),
            });
        });
    }

    /// Tells whether the fight is to begin.
    pub fn controls(&mut self, ui: &mut Ui, editing: &mut Option<Editing>, is_sound: bool) -> bool {
        let whole = ui.max_rect();
        let mut right =
            ui.new_child(egui::UiBuilder::new().max_rect(whole).layout(Layout::top_down(Align::Max)));
        let rules = format!("{} Rules: {}", icon::SCROLL, switches::name_of(&self.scenario.rules));
        let table = match self.table.players.len() {
            0 | 1 => format!("{} Hot-seat", icon::USERS_THREE),
            count => format!("{} {count} players", icon::USERS_THREE),
        };
        right.horizontal(|ui| {
            for (dialog, text, width) in [(Editing::Rules, rules, 156.0), (Editing::Table, table, 108.0)] {
                if ui.add_sized([width, 30.0], egui::Button::new(text)).clicked() {
                    *editing = Some(dialog);
                }
            }
        });
        let fight = format!("{} Fight", icon::SWORD);
        let start =
            right.add_enabled_ui(is_sound, |ui| widgets::main_button(ui, &fight, vec2(270.0, 50.0))).inner;
        let mut left = ui.new_child(egui::UiBuilder::new().max_rect(whole.with_max_x(whole.right() - 280.0)));
        egui::ScrollArea::both().show(&mut left, |ui| self.teams(ui));
        let is_busy = !widgets::keys_are_free(ui) || editing.is_some();
        start.clicked() || (is_sound && !is_busy && ui.input(|input| input.key_pressed(egui::Key::Enter)))
    }

    fn teams(&mut self, ui: &mut Ui) {
        let (cast, table) = (&self.scenario.cast, &mut self.table);
        ui.add_space(8.0);
        egui::Grid::new("seats").spacing([5.0, 8.0]).min_row_height(28.0).show(ui, |ui| {
            for team in cast.teams() {
                ui.label(widgets::strong(
                    format!("{} ", cast[team].title()),
                    14.0,
                    theme::livery(cast, team).0,
                ));
                if ui
                    .add(
                        egui::Button::new(format!("{} Player", icon::USER))
                            .selected(table.is_human(cast, team)),
                    )
                    .clicked()
                {
                    table.seat_someone(cast, team);
                }
                for (level, name) in DIFFICULTIES {
                    let is_chosen = table.team_seats(cast, team).any(|seat| seat == Seat::Ai(level));
                    if ui
                        .add(egui::Button::new(format!("{} {name}", icon::ROBOT)).selected(is_chosen))
                        .clicked()
                    {
                        table.seat_team(cast, team, Seat::Ai(level));
                    }
                }
                ui.end_row();
            }
        });
    }

    /// Tells whether the dialog stays open.
    pub fn edit(&mut self, context: &egui::Context, editing: Editing, art: &Art) -> bool {
        let Self { scenario, table } = self;
        match editing {
            Editing::Rules => switches::dialog(context, &mut scenario.rules, &scenario.cast),
            Editing::Table => widgets::until_done(context, "table", |ui| {
                seating::sheet(ui, table, scenario, art, |creature| scenario.is_seen_at_start(creature))
            }),
        }
    }

    /// A group that has gone to the trouble of seating itself stays seated from one scenario to the next.
    pub fn take_over_table(&mut self, table: &Table, cast: &Cast) {
        if table.is_custom(cast) {
            self.table = table.recast(cast, &self.scenario);
        }
    }
}
