//! What is on offer, as a row of cards. Each function returns the place of the one that is taken.

use bevy_egui::egui::{self, Key, RichText, Ui, UiBuilder, vec2};

use crate::app::screens::rule_card::RuleCards;
use crate::app::ui::{Art, creature, icon, paint, theme, widgets};
use crate::app::view::scenario_preview;
use crate::gauntlet::{Card, Choice, Encounter, FIGHTS, Gauntlet, Hero, ODDS_FIGHTS, Outlook};
use crate::odds::percent;

const GAP: f32 = 14.0;
const BUTTON: f32 = 38.0;

fn heading(ui: &mut Ui, title: &str, advice: &str) {
    ui.label(widgets::strong(title, 26.0, theme::PARCHMENT));
    ui.label(RichText::new(advice).size(14.0).color(theme::FADED));
}

fn last_fight(ui: &mut Ui, gauntlet: &Gauntlet) {
    gauntlet
        .news()
        .into_iter()
        .for_each(|news| _ = ui.label(RichText::new(news).size(14.0).color(theme::GREEN)));
}

/// Cards side by side, each above its button. The keys 1 to 3 press those too.
fn row(
    ui: &mut Ui,
    buttons: Vec<String>,
    height: f32,
    mut fill: impl FnMut(&mut Ui, usize),
) -> Option<usize> {
    ui.add_space(8.0);
    let room = ui.available_rect_before_wrap();
    let size = vec2((room.width() + GAP) / buttons.len() as f32 - GAP, room.height().min(height));
    let mut taken = [Key::Num1, Key::Num2, Key::Num3]
        .into_iter()
        .take(buttons.len())
        .position(|key| widgets::is_pressed(ui, key));
    for (place, text) in buttons.into_iter().enumerate() {
        let card = egui::Rect::from_min_size(room.min + vec2((size.x + GAP) * place as f32, 0.0), size);
        let edge = if ui.rect_contains_pointer(card) { theme::BRASS } else { theme::SLATE };
        paint::framed(ui.painter(), card, 8, theme::INK, (1.0, edge));
        let inside = card.shrink(12.0);
        let body = &mut ui.new_child(
            UiBuilder::new().id_salt(place).max_rect(inside.with_max_y(inside.bottom() - BUTTON - 8.0)),
        );
        egui::ScrollArea::vertical().auto_shrink(false).show(body, |ui| fill(ui, place));
        let foot = &mut ui
            .new_child(UiBuilder::new().id_salt(&text).max_rect(inside.with_min_y(inside.bottom() - BUTTON)));
        let button = widgets::main_button(foot, &text, vec2(inside.width(), BUTTON));
        taken = taken.or(button.on_hover_text(format!("Key {}", place + 1)).clicked().then_some(place));
    }
    taken
}

pub fn recruits(ui: &mut Ui, gauntlet: &Gauntlet, recruits: &[Hero], art: &Art) -> Option<usize> {
    heading(ui, "Take a recruit", "The dead stay dead. One of these joins, rested and at the party's level.");
    last_fight(ui, gauntlet);
    row(
        ui,
        recruits.iter().map(|hero| format!("Take the {}", hero.sheet.id)).collect(),
        640.0,
        |ui, place| {
            let sheet = &recruits[place].sheet;
            ui.horizontal(|ui| {
                creature::add_portrait(ui, 84.0, art.figure(sheet), theme::BLUE);
                ui.vertical(|ui| creature::summary(ui, sheet));
            });
            creature::abilities(ui, sheet, &gauntlet.rules());
        },
    )
}

pub fn rules(ui: &mut Ui, gauntlet: &Gauntlet, offered: &[Card], cards: &mut RuleCards) -> Option<usize> {
    let title = format!("Draft a rule, before fight {} of {FIGHTS}", gauntlet.fight_index() + 1);
    heading(
        ui,
        &title,
        "It stays for the rest of the run. A rule that helps you brings more monsters, and any other brings a boon.",
    );
    last_fight(ui, gauntlet);
    let picture = (ui.available_width() * 0.21).min(ui.available_height() - 320.0).max(100.0);
    row(
        ui,
        offered.iter().map(|card| format!("Draft {}", card.rule.title().to_lowercase())).collect(),
        picture + 340.0,
        |ui, place| {
            let card = &offered[place];
            cards.show(ui, card.rule, picture);
            ui.label(RichText::new(card.advice()).size(13.5).color(theme::FADED));
            widgets::caption(ui, card.leaning());
            let (mark, color) =
                if card.boons.is_empty() { (icon::SKULL, theme::RED) } else { (icon::GIFT, theme::GREEN) };
            card.terms()
                .iter()
                .for_each(|term| _ = ui.label(widgets::strong(format!("{mark} {term}"), 14.0, color)));
        },
    )
}

pub fn fights(
    ui: &mut Ui,
    gauntlet: &Gauntlet,
    encounters: &[Encounter],
    outlooks: &[Outlook],
    art: &Art,
) -> Option<usize> {
    let title = format!("Choose fight {} of {FIGHTS}", gauntlet.fight_index() + 1);
    let is_risky = !outlooks.is_empty() && outlooks.iter().all(|outlook| outlook.win_rate < 0.8);
    let advice = match is_risky && gauntlet.check(Choice::ExtendedRest).is_ok() {
        true => {
            "One loss ends the run, and neither fight is safe. This may be the time for the extended rest."
        }
        false => "One loss ends the run. Wounds, surges and daily powers carry over, so win cheaply.",
    };
    heading(ui, &title, advice);
    let map_height = (ui.available_height() - 300.0).max(130.0);
    row(ui, encounters.iter().map(|_| format!("{} Fight", icon::SWORD)).collect(), 900.0, |ui, place| {
        let encounter = &encounters[place];
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                odds(ui, outlooks.get(place).map(|outlook| outlook.win_rate));
                widgets::from_left(ui, |ui| {
                    let size = if ui.available_width() < 220.0 { 14.0 } else { 20.0 };
                    widgets::truncated(ui, widgets::strong(&**encounter.name(), size, theme::PARCHMENT))
                });
            });
        });
        let size = vec2(ui.available_width(), map_height.min(ui.available_width() * 0.72));
        ui.allocate_ui(size, |ui| {
            ui.set_min_size(size);
            scenario_preview::show(ui, art, &gauntlet.scenario(encounter), &[], None);
        });
        monsters(ui, encounter, art);
        let cost = outlooks.get(place).map(Outlook::cost_in_words).unwrap_or_default();
        ui.label(RichText::new(format!("{} {cost}", encounter.briefing())).size(14.0));
        if let Some(boon) = encounter.reward {
            let text = format!(
                "{} The harder way. A win scores half as much again, and brings {}: {}.",
                icon::GIFT,
                boon.name(),
                boon.meaning()
            );
            ui.label(widgets::strong(text, 14.0, theme::GREEN));
        }
    })
}

fn odds(ui: &mut Ui, win_rate: Option<f64>) {
    let Some(rate) = win_rate else { return drop(ui.label(widgets::faint("Working out the odds"))) };
    let color = match rate {
        0.85.. => theme::GREEN,
        0.6.. => theme::AMBER,
        _ => theme::RED,
    };
    let help =
        format!("In {ODDS_FIGHTS} trials with your party as it is now, and the easy AI playing both sides.");
    ui.label(widgets::strong(format!("{} to win", percent(rate)), 18.0, color)).on_hover_text(help);
}

fn monsters(ui: &mut Ui, encounter: &Encounter, art: &Art) {
    ui.horizontal_wrapped(|ui| {
        for (sheet, count) in encounter.monsters() {
            let portrait = creature::add_portrait(ui, 40.0, art.figure(sheet), theme::TEAMS[1].0);
            if count > 1 {
                let corner = portrait.rect.right_bottom() - vec2(10.0, 9.0);
                paint::outlined(
                    ui.painter(),
                    corner,
                    &format!("×{count}"),
                    theme::bold(13.0),
                    theme::PARCHMENT,
                );
            }
            portrait.on_hover_ui(|ui| creature::summary(ui, sheet));
        }
    });
    ui.label(widgets::faint(encounter.monsters_in_words()));
}

/// Returns whether the player goes back to it.
pub fn fight_under_way(ui: &mut Ui, encounter: &Encounter) -> bool {
    heading(ui, encounter.name(), "This fight is under way, and is saved where you left it.");
    ui.add_space(12.0);
    let text = format!("{} Back to the fight", icon::SWORD);
    widgets::main_button(ui, &text, vec2(270.0, 50.0)).clicked() || widgets::is_pressed(ui, Key::Enter)
}
