//! A creature's numbers, conditions and powers.

use bevy_egui::egui::{Align2, Color32, Rect, Response, Sense, Ui, vec2};

use super::context::HudView;
use super::touch;
use crate::app::input::Control;
use crate::app::ui::{Paragraph, creature, glossary, icon, paint, paragraphs, theme};
use crate::model::{CreatureId, Kind, Status};

const HEADER: f32 = 40.0;
const NUMBERS: f32 = 34.0;

/// Its portrait, name and hit points.
pub(super) fn header(ui: &mut Ui, view: &HudView, creature: CreatureId) -> Response {
    let (sheet, shown, color) =
        (&view.cast()[creature], view.tokens.shown(creature), theme::color_of(view.cast(), creature));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEADER), Sense::hover());
    let (painter, face) = (ui.painter(), Rect::from_min_size(rect.min, vec2(HEADER, HEADER)));
    creature::portrait(painter, face, view.art.figure(sheet), (2.0, color), Color32::WHITE);
    let rest = rect.with_min_x(face.right() + 6.0);
    let size = if sheet.name.chars().count() > 18 { 12.0 } else { 16.0 };
    paint::fitted(painter, rest.min + vec2(0.0, 9.0), &sheet.name, theme::bold(size), color, rest.width());
    let (bar, health) = (rest.with_min_y(rest.bottom() - 17.0), (shown.hp, shown.temporary, sheet.max_hp));
    paint::health_bar(painter, bar.shrink(1.0), health, color.gamma_multiply(0.6));
    let temporary = if shown.temporary > 0 { format!(" +{}", shown.temporary) } else { String::new() };
    let bloodied = if (1..=sheet.max_hp / 2).contains(&shown.hp) { ", bloodied" } else { "" };
    let text = format!("{}{temporary} / {}{bloodied}", shown.hp, sheet.max_hp);
    paint::centered(painter, bar.center(), text, theme::bold(12.0), Color32::WHITE);
    let at_zero = if sheet.kind == Kind::Hero { "falls dying" } else { "dies" };
    response.on_hover_text(format!("It is bloodied at {} hit points, and {at_zero} at 0.", sheet.max_hp / 2))
}

fn numbers(ui: &mut Ui, view: &HudView, creature: CreatureId) {
    let sheet = &view.cast()[creature];
    let stats = view.options.stats.get(creature.index());
    let defenses = stats.map_or(sheet.defenses, |stats| stats.defenses);
    let numbers = ["AC", "Fort", "Ref", "Will"].into_iter().zip(defenses);
    let numbers = numbers.chain([("Speed", stats.map_or(sheet.speed, |stats| stats.speed) as i32)]);
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), NUMBERS), Sense::hover());
    for (index, (name, number)) in numbers.enumerate() {
        let top = row.left_top() + vec2(row.width() * (index as f32 + 0.5) / 5.0, 0.0);
        let usual = sheet.defenses.get(index).copied().unwrap_or(sheet.speed as i32);
        let meaning =
            glossary::DEFENSES.get(index).map_or("The squares that it walks with one action.", |term| term.1);
        let change = (number != usual).then(|| format!(" It is {usual} without its conditions and auras."));
        let cell = Rect::from_center_size(top + vec2(0.0, NUMBERS / 2.0), vec2(row.width() / 5.0, NUMBERS));
        ui.interact(cell, ui.id().with((creature, name)), Sense::hover())
            .on_hover_text(meaning.to_owned() + &change.unwrap_or_default());
        let color = if number == usual { theme::PARCHMENT } else { theme::AMBER };
        ui.painter().text(top, Align2::CENTER_TOP, number, theme::bold(15.0), color);
        let under = top + vec2(0.0, 18.0);
        ui.painter().text(under, Align2::CENTER_TOP, name, theme::regular(10.5), theme::FADED);
    }
}

/// Its wounds, its statuses, the auras on it, and how near it is to dying.
pub(super) fn conditions(view: &HudView, creature: CreatureId) -> Vec<Paragraph> {
    let (shown, stats) = (view.tokens.shown(creature), view.options.stats.get(creature.index()));
    let bare = || shown.statuses.iter().map(|status| (status.clone(), status.to_string())).collect();
    let lines: Vec<(Status, String)> = stats.map_or_else(bare, |stats| stats.statuses.clone());
    let danger = stats.and_then(|stats| {
        if shown.hp <= 0 {
            let text = format!("{} of 3 death saves failed", stats.health.strikes);
            return Some(Paragraph::new(icon::SKULL, theme::RED, text));
        }
        let (damage, turns) = (stats.relentless_damage, stats.turns_left()?);
        let falls = if turns == 0 { "the next fells it".into() } else { format!("can take {turns} more") };
        let text = format!("is losing about {damage} hp at a time, and {falls}");
        Some(Paragraph::new(icon::TOOTH, theme::AMBER, text))
    });
    let wounds = shown.wounds.iter().map(|wound| Paragraph::new(icon::BANDAIDS, theme::AMBER, &**wound));
    let statuses = lines.into_iter().map(|(status, text)| {
        Paragraph::new(theme::status_icon(&status), theme::status_color(&status), text)
    });
    let auras = stats.into_iter().flat_map(|stats| &stats.inside).map(|(owner, aura)| {
        let name = view.cast().name(*owner);
        let text = format!("{}, in {name}'s aura", aura.predicate(name));
        Paragraph::new(icon::CIRCLE_DASHED, theme::color_of(view.cast(), *owner), text)
    });
    danger.into_iter().chain(wounds).chain(statuses).chain(auras).collect()
}

fn text(view: &HudView, creature: CreatureId) -> Vec<Paragraph> {
    let (sheet, mut all) = (&view.cast()[creature], conditions(view, creature));
    all.push(Paragraph::new(sheet.subtitle(), theme::FADED, &*sheet.about));
    all.extend(creature::ability_paragraphs(sheet, &view.game.scenario.rules));
    all
}

/// Its numbers, and its header unless the panel begins with that. Returns the paragraphs that follow them, as far as the players may read those.
fn top(ui: &mut Ui, view: &HudView, creature: CreatureId) -> Vec<Paragraph> {
    if view.actor() != Some(creature) {
        header(ui, view, creature);
    }
    if !view.game.may_read(creature) {
        let kept = Paragraph::new(icon::GAVEL, theme::SKY, "The game master has the rest of its stat block.");
        return conditions(view, creature).into_iter().chain([kept]).collect();
    }
    numbers(ui, view, creature);
    text(view, creature)
}

pub(super) fn whole(ui: &mut Ui, view: &HudView, creature: CreatureId) {
    top(ui, view, creature).iter().for_each(|paragraph| paragraph.show(ui));
}

/// For the game master, who may read any.
pub(super) fn in_full(ui: &mut Ui, view: &HudView, creature: CreatureId) {
    numbers(ui, view, creature);
    text(view, creature).iter().for_each(|paragraph| paragraph.show(ui));
}

pub(super) fn as_much_as_fits(ui: &mut Ui, view: &HudView, creature: CreatureId) {
    let text = top(ui, view, creature);
    let hint = pin_hint(ui, view);
    paragraphs::fit(ui, &text, &hint);
}

/// What there is room for under the odds.
pub(super) fn summary(ui: &mut Ui, view: &HudView, creature: CreatureId) {
    if paragraphs::room(ui) >= HEADER + 16.0 {
        ui.separator();
        header(ui, view, creature);
        let (mut lines, hint) = (conditions(view, creature), pin_hint(ui, view));
        lines.push(Paragraph::new(&hint, theme::FADED, ""));
        paragraphs::fit(ui, &lines, &hint);
    }
}

fn pin_hint(ui: &Ui, view: &HudView) -> String {
    match touch::is_in_use(ui) {
        true => "Hold it for its stat block".into(),
        false => format!("Right-click or {} for its stat block", view.bindings.name(Control::StatBlock)),
    }
}
