//! The exact odds of the order under the pointer.

use bevy_egui::egui::{self, Color32, Ui};

use super::context::HudView;
use super::touch;
use crate::app::input::Control;
use crate::app::ui::{Paragraph, icon, paint, paragraphs, theme, widgets};
use crate::app::view::Tile;
use crate::engine::Entry;
use crate::grid::{Square, Terrain};
use crate::model::{CreatureId, Damage, Order, capitalized, counted, describe_from, listed};
use crate::odds::{Odds, Risk, percent};
use crate::rules::name_modifiers;
use crate::variants::common::{ShotFlewOn, Wounded};
use crate::variants::miscasts::Miscast;
use crate::variants::scatter::Scattered;

const ROW: f32 = 14.0;
const MORE: &str = "There is more than fits here";

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.label(widgets::strong(text, 14.5, theme::PARCHMENT));
}

pub(super) fn show(ui: &mut Ui, view: &HudView) {
    let (preview, cast, mut lines) = (&view.preview, view.cast(), Vec::new());
    heading(ui, &preview.title);
    if let Some((attack, defense)) = preview.odds.as_ref().and_then(|odds| odds.first_roll.as_ref()) {
        let parts = format!("({:+}, {})", attack.bonus, name_modifiers(&attack.modifiers));
        let roll = format!("d20{:+} against {} {defense}", attack.total(), attack.versus);
        lines.push(Paragraph::new(roll, theme::BRASS, if attack.modifiers.is_empty() { "" } else { &parts }));
    }
    if !preview.provokes.is_empty() {
        let enemies: Vec<CreatureId> = preview.provokes.iter().map(|provoked| provoked.0).collect();
        let text = format!("an attack from {}", cast.names(&enemies));
        lines.push(Paragraph::new(format!("{} Provokes", icon::SWORD), theme::RED, text));
    }
    if preview.crosses_hazard {
        lines.push(Paragraph::new(format!("{} Crosses", icon::FIRE), theme::RED, "damaging terrain"));
    }
    if let Some(odds) = &preview.odds {
        paragraphs::fit(ui, &lines, MORE);
        risks(ui, view, odds);
        return paragraphs::fit(ui, &side_effects(view, odds), MORE);
    }
    let end = preview.route.as_ref().and_then(|route| route.path.last());
    lines.extend(end.into_iter().flat_map(|&square| zones_at(view, square)));
    if let Some(route) = &preview.route {
        let safe = if preview.provokes.is_empty() { ", and provokes nobody" } else { "" };
        let key = view.bindings.name(Control::Waypoint).replace("Left", "");
        let length = counted(route.path.len(), "square");
        let more =
            if touch::is_in_use(ui) { String::new() } else { format!(" Hold {key} to add a waypoint.") };
        lines.push(Paragraph::new("", theme::FADED, format!("{length}{safe}.{more}")));
    }
    if let Some(threats_after) = &preview.threats_after {
        let threats = [
            (&threats_after.punishers, "In reach of", theme::AMBER, "ready to punish a miss"),
            (&threats_after.watched, "Threatens", theme::BLUE, "for an opening"),
        ];
        for (enemies, heading, color, why) in threats.into_iter().filter(|line| !line.0.is_empty()) {
            lines.push(Paragraph::new(heading, color, format!("{}, {why}", cast.names(enemies))));
        }
    }
    paragraphs::fit(ui, &lines, MORE);
}

fn risks(ui: &mut Ui, view: &HudView, odds: &Odds) {
    let (cast, intended) = (view.cast(), &view.preview.intended);
    // Creatures that only a miscast could reach are listed in the miscast's line.
    let is_summed_up = |&(creature, risk): &(CreatureId, Risk)| {
        risk.hit == 0.0
            && !intended.contains(&creature)
            && view.options.creature != Some(creature)
            && odds.forecasts_of::<Miscast>().any(|row| row.omen.endangers.contains(&creature))
    };
    let mut rows: Vec<_> = odds.affected().filter(|row| !is_summed_up(row)).collect();
    rows.sort_by(|a, b| b.1.hit.total_cmp(&a.1.hit));
    if rows.is_empty() {
        let effect = match (&view.preview.order, view.options.creature) {
            (Some(Order::Power { power, .. }), Some(actor)) => {
                let power = cast[actor].power_named(power).filter(|it| !it.1.is_attack());
                power.map(|it| capitalized(&describe_from(cast.name(actor), &it.1.effect)))
            }
            _ => None,
        };
        let text = effect.unwrap_or("Nobody is in the area.".into());
        return paragraphs::fit(ui, &[Paragraph::new("", theme::PARCHMENT, text)], MORE);
    }
    let (width, lines) =
        (ui.available_width(), (paragraphs::room(ui) / (ROW + ui.spacing().item_spacing.y)) as usize);
    let row = |ui: &mut Ui, cells: [String; 5], font: egui::FontId, name_color, color| {
        let (rect, response) = ui.allocate_exact_size(egui::vec2(width, ROW), egui::Sense::hover());
        let [name, numbers @ ..] = cells;
        widgets::set_label(&response, egui::WidgetType::Label, || format!("{name}: {}", numbers.join(", ")));
        response
            .on_hover_text("Its chances of being hit, taking a crit and dropping, and its expected damage.");
        let small =
            egui::FontId { size: if name.chars().count() > 11 { 10.0 } else { font.size }, ..font.clone() };
        paint::fitted(ui.painter(), rect.left_center(), &name, small, name_color, width - 146.0);
        for (number, inset) in numbers.into_iter().zip([110.0, 72.0, 33.0, 0.0]) {
            let at = rect.right_center() - egui::vec2(inset, 0.0);
            paint::right_aligned(ui.painter(), at, number, font.clone(), color);
        }
    };
    if lines < 3 {
        return;
    }
    let headings = ["", "hit", "crit", "felled", "dmg"].map(String::from);
    row(ui, headings, theme::regular(10.5), theme::FADED, theme::FADED);
    let left_out = if rows.len() < lines { 0 } else { rows.split_off(lines - 2).len() };
    for (creature, risk) in rows {
        let is_friend = view.options.creature.is_some_and(|actor| cast.is_friend(cast[actor].team, creature));
        let color = match (is_friend, intended.contains(&creature)) {
            (true, _) => theme::RED,
            (_, true) => Color32::WHITE,
            _ => theme::AMBER,
        };
        let [hit, crit, felled] = [risk.hit, risk.crit, risk.felled]
            .map(|chance| if chance > 0.0 { percent(chance) } else { "-".into() });
        let cells = [cast.name(creature).to_string(), hit, crit, felled, format!("{:.1}", risk.damage)];
        row(ui, cells, theme::bold(11.5), theme::color_of(cast, creature), color);
    }
    if left_out > 0 {
        ui.label(widgets::faint(format!("and {left_out} more, marked on the board")));
    }
}

fn side_effects(view: &HudView, odds: &Odds) -> Vec<Paragraph> {
    // Miscasts and aims have lines of their own.
    let is_aimed = |fact: &Entry| fact.get::<Wounded>().is_some() && !view.preview.aims.is_empty();
    let is_plain = |fact: &Entry| fact.get::<Miscast>().is_none() && !is_aimed(fact);
    let mut lines = Vec::new();
    let can_scatter = odds.forecasts_of::<Scattered>().next().is_some();
    for forecast in odds.forecasts.iter().filter(|forecast| is_plain(&forecast.facts[0])) {
        let color = if forecast.omen.endangers.is_empty() { theme::AMBER } else { theme::RED };
        // One miss can do both, so these chances do not add up.
        let also = if can_scatter && forecast.facts[0].get::<ShotFlewOn>().is_some() { "also " } else { "" };
        lines.push(Paragraph::new(percent(forecast.chance), color, format!("{also}{}", forecast.omen.text)));
    }
    if odds.miscast() > 0.0 {
        lines.push(Paragraph::new(percent(odds.miscast()), theme::VIOLET, "a miscast, of which:"));
        let row = |chance, text: String| {
            Paragraph::new(format!("  {} {}", icon::SPARKLE, percent(chance)), theme::VIOLET, text)
        };
        let (mut harmless, mut names) = (0.0, Vec::new());
        for (forecast, miscast) in
            odds.forecasts.iter().filter_map(|it| Some((it, it.facts[0].get::<Miscast>()?)))
        {
            if forecast.omen.endangers.is_empty() {
                harmless += forecast.chance;
                names.push(&*miscast.row);
            } else {
                let victims = view.cast().names(&forecast.omen.endangers);
                lines.push(row(forecast.chance, format!("{} hurts {victims}", miscast.row)));
            }
        }
        lines.extend((harmless > 0.0).then(|| row(harmless, format!("no blast: {}", listed(names)))));
    }
    lines
}

/// With nothing else to show: the ground under the pointer, or what the fight is about.
pub(super) fn idle(ui: &mut Ui, view: &HudView, tile: Option<Tile>) {
    let scenario = &view.game.scenario;
    if let Some(zones) = tile.map(|tile| zones_at(view, tile.square)).filter(|zones| !zones.is_empty()) {
        return paragraphs::fit(ui, &zones, MORE);
    }
    let (title, text) = match tile.zip(tile.and_then(|it| terrain_help(it.terrain, &scenario.hazard))) {
        Some((tile, meaning)) => (format!("{}: {}", tile.square, tile.terrain.name()), meaning),
        None if view.playback.round <= 1 && view.playback.recap.is_empty() => {
            (scenario.name.to_string(), scenario.briefing.to_string())
        }
        None => return recap(ui, view),
    };
    paragraphs::fit(ui, &[Paragraph::new(title, theme::BRASS, text)], &scenario.name);
}

fn zones_at(view: &HudView, square: Square) -> Vec<Paragraph> {
    let here = view.options.zones.iter().filter(|zone| zone.squares.contains(&square));
    here.map(|zone| Paragraph::new(&zone.name, theme::RED, &zone.text)).collect()
}

pub(super) fn recap(ui: &mut Ui, view: &HudView) {
    let (cast, recap) = (view.cast(), &view.playback.recap);
    if !recap.is_empty() && view.options.creature.is_some() && paragraphs::room(ui) > 60.0 {
        widgets::caption(ui, "While the enemy acted");
        let line = |(creature, news): &(CreatureId, String)| {
            Paragraph::new(&**cast.name(*creature), theme::color_of(cast, *creature), news)
        };
        paragraphs::fit(ui, &recap.iter().map(line).collect::<Vec<_>>(), "The log has the rest");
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
