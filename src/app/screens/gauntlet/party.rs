//! The side panel of a run: how far it has got, the heroes, the rest, the rules and the boons.

use bevy_egui::egui::{self, RichText, Sense, Ui, vec2};

use crate::app::ui::{Art, creature, icon, paint, theme, widgets};
use crate::gauntlet::{Boon, Choice, FIGHTS, Gauntlet, Hero, Stage};
use crate::model::{counted, listed};

const REST: &str =
    "Once a run: everyone gets back all hit points, surges and daily powers, and has one action point.";

pub fn show(ui: &mut Ui, gauntlet: &Gauntlet, art: &Art) -> Option<Choice> {
    ui.label(widgets::faint(format!(
        "Seed {}. Level {}. Score {}.",
        gauntlet.seed,
        gauntlet.level(),
        gauntlet.score()
    )));
    progress(ui, gauntlet);
    let mut chosen = None;
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let is_fighting = matches!(gauntlet.stage, Stage::Fight { .. });
        widgets::caption(ui, if is_fighting { "Party, as this fight began" } else { "Party" });
        for (place, member) in gauntlet.party.iter().enumerate() {
            let surge = Choice::Surge(place);
            chosen =
                chosen.or(hero(ui, gauntlet, member, art, gauntlet.check(surge).is_ok()).then_some(surge));
        }
        if !gauntlet.dead.is_empty() {
            let dead = listed(gauntlet.dead.iter().map(|hero| &hero.sheet.name));
            ui.label(widgets::faint(format!("{} Dead: {dead}", icon::SKULL)));
        }
        if !gauntlet.is_over() {
            let text = if gauntlet.rested_before.is_some() {
                "Extended rest taken"
            } else {
                "Take the one extended rest"
            };
            let button = egui::Button::new(format!("{} {text}", icon::CAMPFIRE))
                .min_size(vec2(ui.available_width(), 28.0));
            let rest = ui.add_enabled(gauntlet.check(Choice::ExtendedRest).is_ok(), button);
            chosen = chosen.or(rest
                .on_hover_text(REST)
                .on_disabled_hover_text(REST)
                .clicked()
                .then_some(Choice::ExtendedRest));
        }
        gains(ui, gauntlet);
    });
    chosen
}

fn progress(ui: &mut Ui, gauntlet: &Gauntlet) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let center = |index: usize| {
        rect.left_center() + vec2(13.0 + (rect.width() - 26.0) * index as f32 / (FIGHTS - 1) as f32, 0.0)
    };
    ui.painter().line_segment([center(0), center(FIGHTS - 1)], (2.0, theme::SLATE));
    for index in 0..FIGHTS {
        let (fill, ink) = match gauntlet.reports.get(index) {
            Some(report) => (if report.is_won { theme::GREEN } else { theme::RED }, theme::NIGHT),
            None if index == gauntlet.reports.len() && !gauntlet.is_over() => (theme::BRASS, theme::NIGHT),
            None => (theme::SLATE, theme::FADED),
        };
        ui.painter().circle_filled(center(index), 12.0, fill);
        let mark = if index == FIGHTS - 1 { icon::SKULL.into() } else { (index + 1).to_string() };
        paint::centered(ui.painter(), center(index), mark, theme::bold(13.0), ink);
    }
}

/// Returns whether the hero is to spend a surge.
fn hero(ui: &mut Ui, gauntlet: &Gauntlet, hero: &Hero, art: &Art, can_heal: bool) -> bool {
    let (sheet, mut heals) = (&hero.sheet, false);
    ui.horizontal_top(|ui| {
        creature::add_portrait(ui, 50.0, art.figure(sheet), theme::BLUE).on_hover_ui(|ui| {
            creature::summary(ui, sheet);
            creature::abilities(ui, sheet, &gauntlet.rules());
        });
        ui.vertical(|ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 16.0);
            ui.horizontal(|ui| {
                ui.label(widgets::strong(&*sheet.name, 14.0, theme::PARCHMENT));
                widgets::from_right(ui, |ui| {
                    ui.label(RichText::new(format!("{}/{}", hero.hp(), sheet.max_hp)).size(13.0));
                    let help = format!("Spend a surge to heal up to {}.", sheet.surge_value());
                    heals = can_heal && ui.small_button("Heal").on_hover_text(help).clicked();
                });
            });
            let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width() - 2.0, 5.0), Sense::hover());
            paint::health_bar(ui.painter(), bar, (hero.hp(), 0, sheet.max_hp), theme::GREEN);
            let points = counted(hero.action_points.into(), "action point");
            let reserves = widgets::faint(format!("{} of {} surges, {points}", hero.surges(), sheet.surges));
            ui.label(if hero.surges() <= 1 { reserves.color(theme::RED) } else { reserves });
            for (power, is_ready) in hero.dailies() {
                let text = widgets::faint(format!("Daily: {}", power.name));
                ui.label(if is_ready { text.color(theme::BRASS) } else { text.strikethrough() });
            }
        });
    });
    heals
}

fn gains(ui: &mut Ui, gauntlet: &Gauntlet) {
    if gauntlet.cards.is_empty() {
        return;
    }
    widgets::caption(ui, "Rules");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(12.0, 0.0);
        for card in &gauntlet.cards {
            let name = egui::Label::new(widgets::strong(card.rule.title(), 13.0, theme::AMBER)).extend();
            ui.add(name).on_hover_text(card.rule.summary);
        }
    });
    if gauntlet.more_monsters() > 0 {
        ui.label(widgets::faint(format!("They make the monsters {}% stronger.", gauntlet.more_monsters())));
    }
    if !gauntlet.boons.is_empty() {
        widgets::caption(ui, "Boons, for every hero");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for boon in Boon::ALL {
        let count = gauntlet.boons.iter().filter(|held| *held == boon).count();
        if count > 0 {
            ui.label(widgets::faint(boon.total(count)));
        }
    }
}
