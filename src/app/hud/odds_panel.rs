//! The exact odds of the order under the pointer.

use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::context::HudView;
use crate::app::input::Control;
use crate::app::orders::preview::forecasts_of;
use crate::app::ui::{glossary, icon, paint, theme, widgets};
use crate::app::view::Tile;
use crate::engine::Entry;
use crate::grid::Terrain;
use crate::model::{CreatureId, Damage, Order, capitalized, counted, describe};
use crate::odds::{Odds, Risk, percent};
use crate::rules::name_modifiers;
use crate::variants::common::Wounded;
use crate::variants::miscasts::Miscast;

pub(super) fn show(ui: &mut Ui, view: &HudView) {
    let (preview, cast) = (&view.preview, view.cast());
    ui.label(widgets::strong(&preview.title, 16.0, theme::PARCHMENT));
    if let Some((attack, defense)) = preview.odds.as_ref().and_then(|odds| odds.first_roll.as_ref()) {
        let parts = format!("({:+}, {})", attack.bonus, name_modifiers(&attack.modifiers));
        let roll = format!("d20{:+} against {} {defense}", attack.total(), attack.versus);
        glossary::entry(ui, &roll, theme::BRASS, if attack.modifiers.is_empty() { "" } else { &parts });
    }
    if !preview.provokes.is_empty() {
        let enemies: Vec<CreatureId> = preview.provokes.iter().map(|provoked| provoked.0).collect();
        let text = format!("an attack from {}", cast.names(&enemies));
        glossary::entry(ui, &format!("{} Provokes", icon::SWORD), theme::RED, &text);
    }
    if preview.crosses_hazard {
        glossary::entry(ui, &format!("{} Crosses", icon::FIRE), theme::RED, "damaging terrain");
    }
    match (&preview.odds, &preview.route) {
        (Some(odds), _) => {
            risks(ui, view, odds);
            side_effects(ui, view, odds);
        }
        (None, Some(route)) => {
            let safe = if preview.provokes.is_empty() { ", and provokes nobody" } else { "" };
            let key = view.bindings.name(Control::Waypoint).replace("Left", "");
            let length = counted(route.path.len(), "square");
            ui.label(widgets::faint(format!("{length}{safe}. Hold {key} to add a waypoint.")));
            if let Some(threats_after) = &preview.threats_after {
                let lines = [
                    (&threats_after.punishers, "In reach of", theme::AMBER, "ready to punish a miss"),
                    (&threats_after.watched, "Threatens", theme::BLUE, "for an opening"),
                ];
                for (enemies, heading, color, why) in lines.into_iter().filter(|line| !line.0.is_empty()) {
                    glossary::entry(ui, heading, color, &format!("{}, {why}", cast.names(enemies)));
                }
            }
        }
        _ => {}
    }
}

fn risks(ui: &mut Ui, view: &HudView, odds: &Odds) {
    let (cast, intended) = (view.cast(), &view.preview.intended);
    // Creatures that only a miscast could reach are listed in the miscast's line.

    let is_summed_up = |&(creature, risk): &(CreatureId, Risk)| {
        risk.hit == 0.0
            && !intended.contains(&creature)
            && view.options.creature != Some(creature)
            && forecasts_of::<Miscast>(odds).any(|row| row.omen.endangers.contains(&creature))
    };
    let mut rows: Vec<_> = odds.affected().filter(|row| !is_summed_up(row)).collect();
    rows.sort_by(|a, b| b.1.hit.total_cmp(&a.1.hit));
    if rows.is_empty() {
        let power = match (&view.preview.order, view.options.creature) {
            (Some(Order::Power { power, .. }), Some(actor)) => cast[actor].power_named(power),
            _ => None,
        };
        let effect = power.filter(|it| !it.1.is_attack()).map(|it| capitalized(&describe(&it.1.effect)));
        ui.label(effect.unwrap_or("Nobody is in the area.".into()));
        return;
    }
    let width = ui.available_width();
    let row = |ui: &mut Ui, cells: [String; 5], font: egui::FontId, name_color, color| {
        let (rect, response) = ui.allocate_exact_size(egui::vec2(width, 14.0), egui::Sense::hover());
        let [name, numbers @ ..] = cells;
        widgets::set_label(&response, egui::WidgetType::Label, || format!("{name}: {}", numbers.join(", ")));
        response
            .on_hover_text("Its chances of being hit, taking a crit and dropping, and its expected damage.");
        paint::fitted(ui.painter(), rect.left_center(), &name, font.clone(), name_color, width - 168.0);
        for (number, inset) in numbers.into_iter().zip([130.0, 88.0, 44.0, 2.0]) {
            let at = rect.right_center() - egui::vec2(inset, 0.0);
            paint::right_aligned(ui.painter(), at, number, font.clone(), color);
        }
    };
    ui.add_space(3.0);
    let headings = ["", "hit", "crit", "felled", "dmg"].map(String::from);
    row(ui, headings, theme::regular(11.0), theme::FADED, theme::FADED);
    for (creature, risk) in rows {
        let is_friend = view.options.creature.is_some_and(|actor| cast[actor].team == cast[creature].team);
        let color = match (is_friend, intended.contains(&creature)) {
            (true, _) => theme::RED,
            (_, true) => Color32::WHITE,
            _ => theme::AMBER,
        };
        let [hit, crit, felled] = [risk.hit, risk.crit, risk.felled]
            .map(|chance| if chance > 0.0 { percent(chance) } else { "-".into() });
        let cells = [cast.name(creature).to_string(), hit, crit, felled, format!("{:.1}", risk.damage)];
        row(ui, cells, theme::bold(12.5), theme::color_of(cast, creature), color);
    }
    ui.add_space(3.0);
}

fn side_effects(ui: &mut Ui, view: &HudView, odds: &Odds) {
    // Miscasts and aims have lines of their own, below.
    let is_aimed = |fact: &Entry| fact.get::<Wounded>().is_some() && !view.preview.aims.is_empty();
    let is_plain = |fact: &Entry| fact.get::<Miscast>().is_none() && !is_aimed(fact);
    for forecast in odds.forecasts.iter().filter(|forecast| is_plain(&forecast.facts[0])) {
        let color = if forecast.omen.endangers.is_empty() { theme::AMBER } else { theme::RED };
        glossary::entry(ui, &percent(forecast.chance), color, &forecast.omen.text);
    }
    if odds.miscast() > 0.0 {
        glossary::entry(ui, &percent(odds.miscast()), theme::VIOLET, "a miscast");
        for row in odds.forecasts.iter().filter(|row| !row.omen.endangers.is_empty()) {
            let Some(miscast) = row.facts[0].get::<Miscast>() else { continue };
            let heading = format!("  {} {}", icon::SPARKLE, percent(row.chance));
            let text = format!("{}: {}", miscast.row, view.cast().names(&row.omen.endangers));
            glossary::entry(ui, &heading, theme::VIOLET, &text);
        }
    }
    if !view.preview.aims.is_empty() {
        let aims = view.preview.aims.iter().map(|(aim, chance)| format!("{aim} {}", percent(*chance)));
        let text = aims.collect::<Vec<_>>().join(", ");
        glossary::entry(ui, &format!("{} Aims", icon::CROSSHAIR), theme::BRASS, &text);
    }
}

/// With nothing else to show: the ground under the pointer, or what the fight is about.
pub(super) fn idle(ui: &mut Ui, view: &HudView, tile: Option<Tile>) {
    let scenario = &view.game.scenario;
    if let Some((tile, meaning)) = tile.zip(tile.and_then(|it| terrain_help(it.terrain, &scenario.hazard))) {
        let heading = format!("{}: {}", tile.square, tile.terrain.name());
        ui.label(widgets::strong(heading, 16.0, theme::PARCHMENT));
        ui.label(meaning);
    } else if view.playback.recap.is_empty() || view.options.creature.is_none() {
        ui.label(widgets::strong(&*scenario.name, 16.0, theme::PARCHMENT));
        ui.label(RichText::new(&*scenario.briefing).color(theme::FADED));
    } else {
        recap(ui, view);
    }
}

pub(super) fn recap(ui: &mut Ui, view: &HudView) {
    if !view.playback.recap.is_empty() {
        widgets::caption(ui, "While the enemy acted");
    }
    for (creature, news) in &view.playback.recap {
        glossary::entry(ui, view.cast().name(*creature), theme::color_of(view.cast(), *creature), news);
    }
}

fn terrain_help(terrain: Terrain, hazard: &Damage) -> Option<String> {
    Some(match terrain {
        Terrain::Floor | Terrain::Road => return None,
        Terrain::Wall => "Stops steps, sight and shots, and gives cover.".into(),
        Terrain::Difficult => "Costs 2 squares to enter, and catches a scattered shot.".into(),
        Terrain::LightlyObscured => "Melee and ranged attacks on whoever stands here take -2.".into(),
        Terrain::HeavilyObscured => {
            "Attacks on whoever stands here take -2 from next to it, and -5 from farther off.".into()
        }
        Terrain::Hindering => format!("Deals {hazard} damage to whoever enters it or starts a turn in it."),
    })
}
