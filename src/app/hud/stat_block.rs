//! A creature's numbers, conditions and powers.

use egui::{Align2, Sense, vec2};

use super::View;
use crate::app::{glossary, prelude::*};

/// Its portrait, name and hit points.
pub(super) fn header(ui: &mut Ui, view: &View, creature: CreatureId) {
    let (sheet, shown, color) =
        (&view.cast()[creature], view.tokens.shown(creature), theme::color_of(view.cast(), creature));
    ui.horizontal(|ui| {
        widgets::add_portrait(ui, 50.0, view.art.figure(sheet), color);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let size = if sheet.name.chars().count() > 13 { 13.0 } else { 17.0 };
            ui.add(egui::Label::new(widgets::strong(&*sheet.name, size, color)).wrap());
            glossary::explain(ui.label(widgets::faint(sheet.billing())), &sheet.billing());
        });
    });
    let (bar, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let at_zero = if sheet.kind == Kind::Hero { "falls dying" } else { "dies" };
    response
        .on_hover_text(format!("Hit points. It is bloodied at {}, and {at_zero} at 0.", sheet.max_hp / 2));
    widgets::health_bar(
        ui.painter(),
        bar.shrink(1.0),
        (shown.hp, shown.temporary, sheet.max_hp),
        color.gamma_multiply(0.6),
    );
    let temporary = if shown.temporary > 0 { format!(" +{}", shown.temporary) } else { String::new() };
    let bloodied = if (1..=sheet.max_hp / 2).contains(&shown.hp) { ", bloodied" } else { "" };
    let text = format!("{}{temporary} / {}{bloodied}", shown.hp, sheet.max_hp);
    ui.painter().text(bar.center(), Align2::CENTER_CENTER, text, theme::bold(12.0), Color32::WHITE);

    let standing = view.hand.standings.get(creature.index());
    let defenses = standing.map_or(sheet.defenses, |standing| standing.defenses);
    let numbers = ["AC", "Fort", "Ref", "Will"].into_iter().zip(defenses);
    let numbers = numbers.chain([("Speed", standing.map_or(sheet.speed, |standing| standing.speed) as i32)]);
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
    for (index, (name, number)) in numbers.enumerate() {
        let top = row.left_top() + vec2(row.width() * (index as f32 + 0.5) / 5.0, 0.0);
        let usual = sheet.defenses.get(index).copied().unwrap_or(sheet.speed as i32);
        let meaning =
            glossary::DEFENSES.get(index).map_or("The squares that it walks with one action.", |term| term.1);
        let change = if number == usual {
            String::new()
        } else {
            format!(" It is {usual} without its conditions and auras.")
        };
        let cell = egui::Rect::from_center_size(top + vec2(0.0, 17.0), vec2(row.width() / 5.0, 34.0));
        ui.interact(cell, ui.id().with((creature, name)), Sense::hover())
            .on_hover_text(format!("{meaning}{change}"));
        let color = if number == usual { theme::PARCHMENT } else { theme::AMBER };
        ui.painter().text(top, Align2::CENTER_TOP, number, theme::bold(15.0), color);
        ui.painter().text(
            top + vec2(0.0, 18.0),
            Align2::CENTER_TOP,
            name,
            theme::regular(10.5),
            theme::FADED,
        );
    }
}

pub(super) fn statuses(ui: &mut Ui, view: &View, creature: CreatureId) {
    let (shown, standing) = (view.tokens.shown(creature), view.hand.standings.get(creature.index()));
    let bare = || shown.statuses.iter().map(|status| (status.clone(), status.to_string())).collect();
    let lines: Vec<(Status, String)> = standing.map_or_else(bare, |standing| standing.statuses.clone());
    if !lines.is_empty() || !shown.wounds.is_empty() {
        widgets::caption(ui, "Conditions");
    }
    for wound in &shown.wounds {
        widgets::entry(ui, icon::BANDAIDS, theme::AMBER, wound);
    }
    for (status, text) in &lines {
        widgets::entry(ui, theme::status_icon(status), theme::status_color(status), text);
    }
    let Some(standing) = standing else { return };
    if shown.hp <= 0 {
        widgets::entry(
            ui,
            icon::SKULL,
            theme::BLOOD,
            &format!("{} of 3 death saves failed", standing.health.strikes),
        );
    } else if let Some(turns) = standing.turns_left() {
        widgets::entry(
            ui,
            icon::TOOTH,
            theme::AMBER,
            &format!("loses about {} at a time, and can bear {turns} more", standing.gnawed),
        );
    }
}

pub(super) fn show(ui: &mut Ui, view: &View, creature: CreatureId) {
    let sheet = &view.cast()[creature];
    header(ui, view, creature);
    statuses(ui, view, creature);
    if !sheet.about.is_empty() {
        ui.label(widgets::faint(&*sheet.about).italics());
    }
    ui.add_space(2.0);
    widgets::abilities(ui, sheet, &view.session.scenario.rules);
}
