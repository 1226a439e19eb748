//! A creature's picture and description, outside a fight's board.

use bevy_egui::egui::{self, Color32, Painter, Rect, Response, RichText, Sense, Ui, pos2, vec2};

use super::art::{Art, Picture};
use super::{Paragraph, paint, theme, widgets};
use crate::model::{
    Action, Cast, CreatureId, Kind, Power, Sheet, Usage, by_hand, capitalized, describe_from, occasions,
};
use crate::rulebook::Rulebook;

/// A creature's name, role, hit points and description.
pub fn summary(ui: &mut Ui, sheet: &Sheet) {
    ui.set_max_width(280.0);
    ui.label(widgets::strong(&*sheet.name, 15.0, theme::PARCHMENT));
    let worth = if sheet.kind == Kind::Monster { format!(", {} XP", sheet.xp()) } else { String::new() };
    ui.label(RichText::new(format!("{}, {} hp{worth}", sheet.subtitle(), sheet.max_hp)).color(theme::BRASS));
    ui.label(widgets::faint(format!("{}, speed {}", defenses(sheet), sheet.speed)));
    if !sheet.about.is_empty() {
        ui.label(&*sheet.about);
    }
}

fn defenses(sheet: &Sheet) -> String {
    let [ac, fortitude, reflex, will] = sheet.defenses;
    format!("AC {ac}, Fort {fortitude}, Ref {reflex}, Will {will}")
}

pub fn abilities(ui: &mut Ui, sheet: &Sheet, rules: &Rulebook) {
    ability_paragraphs(sheet, rules).iter().for_each(|paragraph| paragraph.show(ui));
}

/// A creature's traits and powers, a paragraph each.
pub fn ability_paragraphs(sheet: &Sheet, rules: &Rulebook) -> Vec<Paragraph> {
    let traits = rules.traits_of(sheet).into_iter();
    let mut all: Vec<_> = traits.map(|(heading, text)| Paragraph::new(heading, theme::AMBER, text)).collect();
    let notes = |notes| by_hand(notes).map(|(heading, text)| Paragraph::new(heading, theme::FADED, text));
    for (_, power) in sheet.powers().filter(|(_, power)| !power.common) {
        let always = if power.is_attack() { "Hit or miss: " } else { "" };
        let lines = [("", &power.hit), ("On a miss: ", &power.miss), (always, &power.effect)];
        let lines = lines.into_iter().filter(|line| !line.1.is_empty());
        let told: Vec<String> =
            lines.map(|(when, line)| format!("{when}{}", describe_from(&sheet.name, line))).collect();
        let heading = format!("{} {}", theme::power_icon(power), power.name);
        let text = [headline(power), told.join(". ")].into_iter().filter(|part| !part.is_empty());
        all.push(Paragraph::new(heading, theme::BRASS, text.collect::<Vec<_>>().join(": ")));
        all.extend(notes(&power.notes));
    }
    all.extend(notes(&sheet.notes));
    all
}

/// A power's range and attack, after how often and when it can be used, unless that is at will on its turn.
fn headline(power: &Power) -> String {
    let price = match (power.usage, power.action, power.granted) {
        (Usage::AtWill, Action::Standard, false) => return power.headline(),
        (usage, Action::Standard, false) => capitalized(&usage.to_string()),
        _ => power.price(),
    };
    let when = (!power.triggers.is_empty()).then(|| format!(", when {}", occasions(&power.triggers)));
    format!("{price}{}. {}", when.unwrap_or_default(), power.headline())
}

/// A figure's head and shoulders in a frame.
pub fn portrait(painter: &Painter, rect: Rect, figure: &Picture, frame: (f32, Color32), tint: Color32) {
    let face = Rect::from_center_size(figure.face, egui::Vec2::splat(0.58));
    paint::framed_block(painter, rect, theme::SLATE, frame);
    painter.image(figure.texture, rect.shrink(frame.0.round()), face, tint);
}

pub fn add_portrait(ui: &mut Ui, side: f32, figure: &Picture, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
    portrait(ui.painter(), rect, figure, (2.0, color), Color32::WHITE);
    response
}

/// A whole figure on its base, standing in `place` on a map with squares of `square` points.
pub fn standing(painter: &Painter, place: Rect, square: f32, art: &Art, cast: &Cast, id: CreatureId) {
    let (sheet, side) = (&cast[id], place.width() + 0.3 * square);
    let rect = Rect::from_center_size(place.center() - vec2(0.0, side * 0.14), vec2(side, side));
    let base = Rect::from_center_size(rect.center() + vec2(0.0, side * 0.065), rect.size() * 0.8);
    paint::image(painter, art.base(cast, sheet.team), base);
    let mirrored = Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0));
    let facing = if sheet.team == cast.home_team() { paint::WHOLE_TEXTURE } else { mirrored };
    painter.image(art.figure(sheet).texture, rect, facing, Color32::WHITE);
}

pub fn heading(ui: &mut Ui, art: &Art, cast: &Cast, creature: CreatureId) {
    let sheet = &cast[creature];
    let is_lone_monster = cast.teams.len() == 1 && sheet.kind == Kind::Monster;
    let color = if is_lone_monster { theme::TEAMS[1].0 } else { theme::color_of(cast, creature) };
    ui.horizontal(|ui| {
        add_portrait(ui, 52.0, art.figure(sheet), color);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::truncated(ui, widgets::strong(&*sheet.name, 16.0, color));
            ui.label(widgets::faint(format!("{}, {} hp", sheet.subtitle(), sheet.max_hp)));
            ui.label(widgets::faint(defenses(sheet)));
        });
    });
}
