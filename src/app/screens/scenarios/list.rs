//! The lists of scenarios: the campaign's chapters, and the other built-in fights followed by the user's.

use std::ops::Range;

use bevy_egui::egui::{self, Key, Rect, Sense, Ui, vec2};

use super::lobby::Lobby;
use crate::app::session::EarnedMedals;
use crate::app::ui::{icon, medals, paint, theme, widgets};
use crate::campaign::{Medal, chapters};
use crate::content::{self, FileError};
use crate::model::{Kind, counted};

pub fn campaign(ui: &mut Ui, chosen: &mut usize, earned: &EarnedMedals) {
    let (all, next) = (chapters(), earned.next());
    earned.fault.iter().for_each(|fault| drop(ui.label(widgets::fault(fault))));
    let left = all.iter().filter(|chapter| !earned.has(chapter, Medal::Win)).count();
    let left = if left == 0 {
        "The campaign is won".into()
    } else {
        format!("{} left to win", counted(left, "chapter"))
    };
    ui.label(widgets::faint(format!(
        "{left}. {} of {} medals.",
        earned.count(),
        all.len() * Medal::ALL.len()
    )));
    follow_arrows(ui, chosen, 0..all.len());
    ui.spacing_mut().item_spacing.y = 2.0;
    for (index, chapter) in all.iter().enumerate() {
        if index == 0 || all[index - 1].act != chapter.act {
            widgets::caption(ui, &chapter.act.heading());
        }
        let rect = row(ui, (&chapter.number.to_string(), &chapter.scenario.name), 26.0, index, chosen);
        let at = |inset: f32| rect.right_center() - vec2(inset, 0.0);
        for (&medal, inset) in Medal::ALL.iter().zip([56.0, 37.0, 18.0]) {
            let color = medals::color(earned.has(chapter, medal));
            paint::centered(ui.painter(), at(inset), medals::mark(medal), theme::bold(15.0), color);
        }
        if next.is_some_and(|next| next.number == chapter.number) {
            paint::right_aligned(ui.painter(), at(72.0), "next", theme::bold(11.5), theme::GREEN);
        }
    }
}

pub fn other_fights(ui: &mut Ui, lobbies: &[Lobby], chosen: &mut usize, faults: &[FileError]) {
    if !faults.is_empty() {
        let count = counted(faults.len(), "file");
        let heading = widgets::fault(&format!("{} {count} of yours cannot be read", icon::WARNING));
        ui.collapsing(heading, |ui| {
            faults.iter().for_each(|fault| drop(ui.label(widgets::faint(theme::quoted(&fault.headline())))))
        });
    }
    follow_arrows(ui, chosen, chapters().len()..lobbies.len());
    let mut last_group = "";
    for (index, Lobby { scenario, .. }) in lobbies.iter().enumerate().skip(chapters().len()) {
        let (group, mark) = match scenario.players {
            _ if index >= content::scenarios().len() => ("Yours", icon::PENCIL_SIMPLE),
            1 => ("For one player", icon::USER),
            _ => ("For two players", if scenario.has_game_master { icon::GAVEL } else { icon::USERS_THREE }),
        };
        if std::mem::replace(&mut last_group, group) != group {
            widgets::caption(ui, group);
        }
        let rect = row(ui, (mark, &scenario.name), 35.0, index, chosen);
        let heroes = scenario.cast.sheets.iter().filter(|sheet| sheet.kind == Kind::Hero);
        let level = format!("level {}", heroes.map(|hero| hero.level).max().unwrap_or(1));
        paint::right_aligned(
            ui.painter(),
            rect.right_center() - vec2(10.0, 0.0),
            level,
            theme::regular(12.0),
            theme::FADED,
        );
    }
}

fn follow_arrows(ui: &Ui, chosen: &mut usize, among: Range<usize>) {
    let pressed = |key| usize::from(widgets::is_pressed(ui, key));
    *chosen = (*chosen + pressed(Key::ArrowDown))
        .saturating_sub(pressed(Key::ArrowUp))
        .clamp(among.start, among.end - 1);
}

/// A row that is scrolled into view when it becomes the chosen one. Its right end is left for the caller.
fn row(ui: &mut Ui, (mark, name): (&str, &str), height: f32, index: usize, chosen: &mut usize) -> Rect {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    widgets::set_label(&response, egui::WidgetType::Button, || name.into());
    *chosen = if response.clicked() { index } else { *chosen };
    let (is_chosen, memory) = (index == *chosen, ui.id().with("shown"));
    if is_chosen
        && ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(memory, usize::MAX), index)) != index
    {
        response.scroll_to_me(None);
    }
    let edge = match (is_chosen, response.hovered() || response.has_focus()) {
        (true, _) => (2.0, theme::BRASS),
        (_, true) => (1.0, theme::PARCHMENT),
        _ => (1.0, theme::SLATE),
    };
    let (painter, at) = (ui.painter(), |x: f32| rect.left_center() + vec2(x, 0.0));
    paint::framed(painter, rect, 6, if is_chosen { theme::SLATE } else { theme::INK }, edge);
    paint::centered(painter, at(19.0), mark, theme::bold(14.0), theme::BRASS);
    paint::fitted(painter, at(38.0), name, theme::bold(14.5), theme::PARCHMENT, rect.width() - 135.0);
    rect
}
