//! The list of scenarios: the built-in ones, and then the user's.

use bevy_egui::egui::{self, Key, Sense, Ui, vec2};

use super::lobby::Lobby;
use crate::app::ui::{icon, paint, theme, widgets};
use crate::content::{self, FileError, Scenario};
use crate::model::{Kind, counted};

pub fn show(ui: &mut Ui, lobbies: &[Lobby], chosen: &mut usize, faults: &[FileError]) {
    if !faults.is_empty() {
        let count = counted(faults.len(), "file");
        let heading = widgets::fault(&format!("{} {count} of yours cannot be read", icon::WARNING));
        ui.collapsing(heading, |ui| {
            faults.iter().for_each(|fault| drop(ui.label(widgets::faint(widgets::quoted(&fault.headline())))))
        });
    }
    let (built_in, was) = (content::scenarios().len(), *chosen);
    let pressed = |key| usize::from(widgets::is_pressed(ui, key));
    *chosen =
        (*chosen + pressed(Key::ArrowDown)).saturating_sub(pressed(Key::ArrowUp)).min(lobbies.len() - 1);
    let mut players = 0;
    for (index, Lobby { scenario, .. }) in lobbies.iter().enumerate() {
        if index == built_in {
            widgets::caption(ui, "Yours");
        } else if index < built_in && std::mem::replace(&mut players, scenario.players) != scenario.players {
            widgets::caption(ui, if players == 1 { "Solo, from easy to hard" } else { "For two players" });
        }
        let mark = if index < built_in { scenario.chapter.to_string() } else { icon::PENCIL_SIMPLE.into() };
        let row = row(ui, &mark, scenario, index == *chosen);
        if row.clicked() {
            *chosen = index;
        } else if index == *chosen && index != was {
            row.scroll_to_me(None);
        }
    }
}

fn row(ui: &mut Ui, mark: &str, scenario: &Scenario, is_chosen: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 35.0), Sense::click());
    let edge = match (is_chosen, response.hovered() || response.has_focus()) {
        (true, _) => (2.0, theme::BRASS),
        (_, true) => (1.0, theme::PARCHMENT),
        _ => (1.0, theme::SLATE),
    };
    let painter = ui.painter();
    paint::framed(painter, rect, 6, if is_chosen { theme::SLATE } else { theme::INK }, edge);
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    paint::centered(painter, at(19.0), mark, theme::bold(14.0), theme::BRASS);
    let width = rect.width() - 100.0;
    paint::fitted(painter, at(38.0), &scenario.name, theme::bold(14.5), theme::PARCHMENT, width);
    let heroes = scenario.cast.sheets.iter().filter(|sheet| sheet.kind == Kind::Hero);
    let level = format!("level {}", heroes.map(|hero| hero.level).max().unwrap_or(1));
    paint::right_aligned(painter, at(rect.width() - 10.0), level, theme::regular(12.0), theme::FADED);
    response
}
