//! A fight that is about to begin: its briefing, who plays each side, and its rules.

use bevy_egui::egui::{self, Align, Key, Layout, RichText, Ui, vec2};

use crate::app::screens::setup::rules::{self, OwnRules};
use crate::app::screens::setup::seating;
use crate::app::ui::{Art, forms, icon, theme, widgets};
use crate::content::Scenario;
use crate::model::{Cast, capitalized};
use crate::table::{Seat, Table};

pub struct Lobby {
    pub scenario: Scenario,
    pub table: Table,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LobbyDialog {
    Rules,
    Table,
}

impl Lobby {
    pub fn new(scenario: Scenario) -> Self {
        Self { table: Table::default_for(&scenario), scenario }
    }

    /// Its height is fixed, so that the map below does not move.
    pub fn heading(&self, ui: &mut Ui, fault: Option<&str>) {
        let (scenario, cast) = (&self.scenario, &self.scenario.cast);
        ui.vertical(|ui| {
            ui.set_min_height(86.0);
            ui.horizontal(|ui| {
                ui.label(widgets::strong(&*scenario.name, 26.0, theme::PARCHMENT));
                for goal in &cast.goals {
                    ui.add_space(10.0);
                    let text = format!("{} {}", icon::FLAG, goal.task.in_words(cast));
                    widgets::truncated(ui, widgets::strong(text, 13.5, theme::GREEN));
                }
            });
            ui.label(match fault {
                Some(fault) => widgets::fault(&(capitalized(fault) + ".")).size(14.0),
                None => RichText::new(&*scenario.briefing).size(14.0).color(theme::FADED),
            });
        });
    }

    /// Returns whether the main button, which says `go`, was pressed.
    pub fn controls(
        &mut self,
        ui: &mut Ui,
        editing: &mut Option<LobbyDialog>,
        own: &OwnRules,
        (go, is_valid): (&str, bool),
    ) -> bool {
        let whole = ui.max_rect();
        let mut right =
            ui.new_child(egui::UiBuilder::new().max_rect(whole).layout(Layout::top_down(Align::Max)));
        let rules = format!("{} Rules: {}", icon::SCROLL, rules::name_of(&self.scenario.rules, own));
        let table = match self.table.players.len() {
            0 | 1 => format!("{} Hot-seat", icon::USERS_THREE),
            count => format!("{} {count} players", icon::USERS_THREE),
        };
        let buttons = [(LobbyDialog::Rules, rules, 156.0), (LobbyDialog::Table, table, 108.0)];
        right.horizontal(|ui| {
            for (dialog, text, width) in buttons {
                if widgets::button(ui, text, [width, 30.0]).clicked() {
                    *editing = Some(dialog);
                }
            }
        });
        let fight = format!("{} {go}", icon::SWORD);
        let start = widgets::main_button_if(&mut right, is_valid, &fight, vec2(270.0, 50.0));
        let mut left = ui.new_child(egui::UiBuilder::new().max_rect(whole.with_max_x(whole.right() - 280.0)));
        egui::ScrollArea::both().show(&mut left, |ui| self.teams(ui, whole.width() < 720.0));
        start.clicked() || (is_valid && editing.is_none() && widgets::is_pressed(ui, Key::Enter))
    }

    fn teams(&mut self, ui: &mut Ui, is_narrow: bool) {
        let (cast, table) = (&self.scenario.cast, &mut self.table);
        ui.add_space(8.0);
        egui::Grid::new("seats").spacing([5.0, 8.0]).min_row_height(28.0).show(ui, |ui| {
            for team in cast.teams().filter(|&team| !self.scenario.is_captive(team)) {
                let color = theme::team_style(cast, team).0;
                ui.label(widgets::strong(format!("{} ", cast[team].title()), 14.0, color));
                let player = (None, format!("{} Player", icon::USER));
                let ais =
                    seating::AI_LEVELS.map(|(level, name)| (Some(level), format!("{} {name}", icon::ROBOT)));
                let seats = [player].into_iter().chain(ais);
                let ai = |seat| if let Seat::Ai(level) = seat { Some(level) } else { None };
                let was = table.team_seats(cast, team).map(ai).min().flatten();
                let mut chosen = was;
                if is_narrow {
                    widgets::cell(ui, 110.0, |ui| forms::dropdown(ui, team.index(), &mut chosen, seats));
                } else {
                    seats.for_each(|(seat, text)| widgets::choice(ui, &mut chosen, seat, &text));
                }
                match chosen {
                    _ if chosen == was => {}
                    Some(level) => table.seat_team(cast, team, Seat::Ai(level)),
                    None => table.seat_someone(cast, team),
                }
                ui.end_row();
            }
        });
    }

    /// Returns whether the dialog stays open.
    pub fn edit(
        &mut self,
        context: &egui::Context,
        editing: LobbyDialog,
        art: &Art,
        own: &mut OwnRules,
    ) -> bool {
        let Self { scenario, table } = self;
        match editing {
            LobbyDialog::Rules => rules::dialog(context, &mut scenario.rules, &scenario.cast, own),
            LobbyDialog::Table => widgets::until_done(context, "table", |ui| {
                seating::form(ui, table, scenario, art, |creature| scenario.is_seen_at_start(creature))
            }),
        }
    }

    /// Custom seating carries over from one scenario to the next.
    pub fn inherit_table(&mut self, table: &Table, cast: &Cast) {
        if table.is_custom(cast) {
            self.table = table.recast(cast, &self.scenario);
        }
    }
}
