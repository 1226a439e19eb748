//! A creature's numbers, conditions and powers.

use bevy_egui::egui::{self, Align2, Color32, Sense, Ui, vec2};

use super::context::HudView;
use crate::app::ui::{creature, glossary, icon, paint, theme, widgets};
use crate::model::{CreatureId, Kind, Status};

pub(super) fn header(ui: &mut Ui, view: &HudView, creature: CreatureId) {
    let (sheet, shown, color) =
        (&view.cast()[creature], view.tokens.shown(creature), theme::color_of(view.cast(), creature));
    ui.horizontal(|ui| {
        creature::add_portrait(ui, 50.0, view.art.figure(sheet), color);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let size = if sheet.name.chars().count() > 13 { 13.0 } else { 17.0 };
            ui.add(egui::Label::new(widgets::strong(&*sheet.name, size, color)).wrap());
            glossary::explain(ui.label(widgets::faint(sheet.subtitle())), &sheet.subtitle());
        });
    });
    let (bar, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let at_zero = if sheet.kind == Kind::Hero { "falls dying" } else { "dies" };
    response
        .on_hover_text(format!("Hit points. It is bloodied at {}, and {at_zero} at 0.", sheet.max_hp / 2));
    let health = (shown.hp, shown.temporary, sheet.max_hp);
    paint::health_bar(ui.painter(), bar.shrink(1.0), health, color.gamma_multiply(0.6));
    let temporary = if shown.temporary > 0 { format!(" +{}", shown.temporary) } else { String::new() };
    let bloodied = if (1..=sheet.max_hp / 2).contains(&shown.hp) { ", bloodied" } else { "" };
    let text = format!("{}{temporary} / {}{bloodied}", shown.hp, sheet.max_hp);
    paint::centered(ui.painter(), bar.center(), text, theme::bold(12.0), Color32::WHITE);

    let stats = view.options.stats.get(creature.index());
    let defenses = stats.map_or(sheet.defenses, |stats| stats.defenses);
    let numbers = ["AC", "Fort", "Ref", "Will"].into_iter().zip(defenses);
    let numbers = numbers.chain([("Speed", stats.map_or(sheet.speed, |stats| stats.speed) as i32)]);
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
    for (index, (name, number)) in numbers.enumerate() {
        let top = row.left_top() + vec2(row.width() * (index as f32 + 0.5) / 5.0, 0.0);
        let usual = sheet.defenses.get(index).copied().unwrap_or(sheet.speed as i32);
        let meaning =
            glossary::DEFENSES.get(index).map_or("The squares that it walks with one action.", |term| term.1);
        let change = (number != usual).then(|| format!(" It is {usual} without its conditions and auras."));
        let cell = egui::Rect::from_center_size(top + vec2(0.0, 17.0), vec2(row.width() / 5.0, 34.0));
        ui.interact(cell, ui.id().with((creature, name)), Sense::hover())
            .on_hover_text(meaning.to_owned() + &change.unwrap_or_default());
        let color = if number == usual { theme::PARCHMENT } else { theme::AMBER };
        ui.painter().text(top, Align2::CENTER_TOP, number, theme::bold(15.0), color);
        let under = top + vec2(0.0, 18.0);
        ui.painter().text(under, Align2::CENTER_TOP, name, theme::regular(10.5), theme::FADED);
    }
}

pub(super) fn statuses(ui: &mut Ui, view: &HudView, creature: CreatureId) {
    let (shown, stats) = (view.tokens.shown(creature), view.options.stats.get(creature.index()));
    let bare = || shown.statuses.iter().map(|status| (status.clone(), status.to_string())).collect();
    let lines: Vec<(Status, String)> = stats.map_or_else(bare, |stats| stats.statuses.clone());
    if !lines.is_empty() || !shown.wounds.is_empty() {
        widgets::caption(ui, "Conditions");
    }
    for wound in &shown.wounds {
        glossary::entry(ui, icon::BANDAIDS, theme::AMBER, wound);
    }
    for (status, text) in &lines {
        glossary::entry(ui, theme::status_icon(status), theme::status_color(status), text);
    }
    let Some(stats) = stats else { return };
    if shown.hp <= 0 {
        let text = format!("{} of 3 death saves failed", stats.health.strikes);
        glossary::entry(ui, icon::SKULL, theme::RED, &text);
    } else if let Some(turns) = stats.turns_left() {
        let text = format!("loses about {} each time, and can survive {turns} more", stats.relentless_damage);
        glossary::entry(ui, icon::TOOTH, theme::AMBER, &text);
    }
}

pub(super) fn show(ui: &mut Ui, view: &HudView, creature: CreatureId) {
    let sheet = &view.cast()[creature];
    header(ui, view, creature);
    statuses(ui, view, creature);
    if !sheet.about.is_empty() {
        ui.label(widgets::faint(&*sheet.about).italics());
    }
    ui.add_space(2.0);
    creature::abilities(ui, sheet, &view.game.scenario.rules);
}
