//! The list of built-in scenarios.

use egui::{Align2, Key, Sense, Stroke, StrokeKind, vec2};

use super::lobby::Lobby;
use crate::{app::prelude::*, content::Scenario};

pub fn list(ui: &mut Ui, chapters: &[Lobby], chosen: &mut usize) {
    let pressed = |key| usize::from(widgets::keys_are_free(ui) && ui.input(|input| input.key_pressed(key)));
    *chosen =
        (*chosen + pressed(Key::ArrowDown)).saturating_sub(pressed(Key::ArrowUp)).min(chapters.len() - 1);
    let mut players = 0;
    for (index, Lobby { scenario, .. }) in chapters.iter().enumerate() {
        if std::mem::replace(&mut players, scenario.players) != scenario.players {
            widgets::caption(ui, if players == 1 { "Solo, from easy to hard" } else { "For two players" });
        }
        if row(ui, scenario, index == *chosen).clicked() {
            *chosen = index;
        }
    }
}

fn row(ui: &mut Ui, scenario: &Scenario, is_chosen: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 35.0), Sense::click());
    let edge = match (is_chosen, response.hovered() || response.has_focus()) {
        (true, _) => Stroke::new(2.0, theme::BRASS),
        (_, true) => Stroke::new(1.0, theme::PARCHMENT),
        _ => Stroke::new(1.0, theme::SLATE),
    };
    let painter = ui.painter();
    painter.rect(rect, 6, if is_chosen { theme::SLATE } else { theme::INK }, edge, StrokeKind::Inside);
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    painter.text(at(19.0), Align2::CENTER_CENTER, scenario.chapter, theme::bold(14.0), theme::BRASS);
    painter.text(at(38.0), Align2::LEFT_CENTER, &scenario.name, theme::bold(14.5), theme::PARCHMENT);
    let heroes = scenario.cast.sheets.iter().filter(|sheet| sheet.kind == Kind::Hero);
    let level = format!("level {}", heroes.map(|hero| hero.level).max().unwrap_or(1));
    painter.text(at(rect.width() - 10.0), Align2::RIGHT_CENTER, level, theme::regular(12.0), theme::FADED);
    response
}
