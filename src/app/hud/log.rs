//! The log of facts that have been played: its last lines in the side panel, and all of it in a dialog.

use bevy_egui::egui::{self, RichText, Sense, Ui};

use crate::app::ui::{glossary, icon, paragraphs, theme, widgets};
use crate::app::view::LogLine;
use crate::dice::face_sum;
use crate::engine::{Entry, Fact, Tone};
use crate::model::Cast;
use crate::rules::{AttackRolled, Damaged, InitiativeRolled, Keep, SAVE, SaveRolled};
use crate::variants::player_rolls::DefenseRolled;

/// More lines than this are laid out only when they are asked for.
const RECENT: usize = 80;

/// Fills what is left of a panel with whole lines, the newest at the bottom. Returns whether they were clicked.
pub(super) fn latest(ui: &mut Ui, lines: &[LogLine]) -> bool {
    let (mut area, mut top) = (ui.available_rect_before_wrap(), ui.clip_rect().bottom());
    area.set_height(paragraphs::room(ui).max(0.0));
    // The top bar shows the order that these rolls give.
    let is_first_initiative = |line: &LogLine| {
        line.entry
            .as_ref()
            .and_then(Entry::get::<InitiativeRolled>)
            .is_some_and(|roll| roll.keep == Keep::New)
    };
    for LogLine { tone, text, .. } in lines.iter().rev().filter(|line| !is_first_initiative(line)) {
        let is_heading = *tone == Tone::Heading;
        let font = if is_heading { theme::bold(12.0) } else { theme::regular(11.5) };
        let galley = ui.painter().layout(text.clone(), font, theme::tone_color(*tone), area.width());
        if top - galley.size().y < area.top() + 14.0 {
            break;
        }
        top -= galley.size().y;
        ui.painter().galley(egui::pos2(area.left(), top), galley, theme::PARCHMENT);
        top -= if is_heading { 4.0 } else { 0.0 };
    }
    if top == ui.clip_rect().bottom() {
        return false;
    }
    ui.painter().hline(area.x_range(), top - 4.0, (1.0, theme::SLATE));
    let response = ui.interact(area.with_min_y(top), ui.id().with("latest"), Sense::CLICK);
    response.on_hover_text("Click for the whole log, with every die.").clicked()
}

/// It opens at its end. Clicking a line with dice expands the roll.
pub fn whole(ui: &mut Ui, lines: &[LogLine], cast: &Cast) {
    ui.set_width(620.0);
    ui.heading("Log");
    let memory = ui.id().with("log");
    let (mut shown, mut opened): (usize, Option<usize>) =
        ui.data(|data| data.get_temp(memory)).unwrap_or((RECENT, None));
    let scroller = widgets::scroll(ui.ctx().content_rect().height() - 190.0).id_salt(lines.len());
    scroller.auto_shrink(false).stick_to_bottom(true).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let first = lines.len().saturating_sub(shown);
        if first > 0 && ui.button("Show earlier").clicked() {
            shown += RECENT;
        }
        for (index, LogLine { tone, text, entry }) in lines.iter().enumerate().skip(first) {
            let (is_heading, is_open) = (*tone == Tone::Heading, opened == Some(index));
            let font = if is_heading { theme::bold(14.0) } else { theme::regular(13.5) };
            let rolled = [AttackRolled::NAME, DefenseRolled::NAME, SaveRolled::NAME, Damaged::NAME];
            let has_dice = entry.as_ref().is_some_and(|entry| rolled.contains(&entry.name()));
            let caret = match (has_dice, is_open) {
                (false, _) => "",
                (_, false) => icon::CARET_RIGHT,
                (_, true) => icon::CARET_DOWN,
            };
            ui.add_space(if is_heading { 5.0 } else { 0.0 });
            let line = RichText::new(format!("{caret}{text}")).font(font).color(theme::tone_color(*tone));
            let response = ui.add(egui::Label::new(line).sense(Sense::CLICK));
            if glossary::explain(response, text).clicked() && has_dice {
                opened = (!is_open).then_some(index);
            }
            if let Some(entry) = entry.as_ref().filter(|_| is_open) {
                show_terms(ui, &terms_of(entry, cast));
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(memory, (shown, opened)));
}

fn show_terms(ui: &mut Ui, terms: &[(String, String)]) {
    egui::Frame::new().fill(theme::NIGHT).corner_radius(4).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        for (number, name) in terms {
            glossary::entry(ui, number, theme::BRASS, name);
        }
    });
}

/// Each number that went into a roll, with what it is.
fn terms_of(entry: &Entry, cast: &Cast) -> Vec<(String, String)> {
    let die = |natural: i32| (natural.to_string(), "on the d20".to_owned());
    let plus = |by: i32, name: &str| (format!("{by:+}"), name.to_owned());
    let sum = |total: i32, goal: String| (format!("= {total}"), goal);
    if let Some(roll) = entry.get::<AttackRolled>() {
        let own = roll.total - roll.natural - roll.modifiers.iter().map(|modifier| modifier.by).sum::<i32>();
        let power = cast[roll.attacker].power_named(&roll.power);
        let power = power.map_or(roll.power.title(), |power| power.1.name.clone());
        let modifiers = roll.modifiers.iter().map(|modifier| plus(modifier.by, &modifier.name));
        let margin = roll.total - roll.defense;
        let goal = sum(roll.total, format!("against {} {}, a margin of {margin}", roll.versus, roll.defense));
        [die(roll.natural), plus(own, &power)].into_iter().chain(modifiers).chain([goal]).collect()
    } else if let Some(roll) = entry.get::<DefenseRolled>() {
        let goal = sum(roll.total, format!("against {}, which the attack's bonus sets", roll.dc));
        vec![die(roll.natural), plus(roll.total - roll.natural, &format!("{} minus 10", roll.way)), goal]
    } else if let Some(roll) = entry.get::<SaveRolled>() {
        let goal = sum(roll.total, format!("against {SAVE}"));
        vec![die(roll.natural), plus(roll.total - roll.natural, "to saves"), goal]
    } else if let Some(damage) = entry.get::<Damaged>() {
        let faces = damage.faces.iter().map(|face| (face.to_string(), "on a die".to_owned()));
        let flat = damage.rolled - face_sum(&damage.faces);
        let flat =
            plus(flat, if damage.faces.is_empty() { "fixed damage" } else { "the power and its bonuses" });
        let changed = (damage.amount != damage.rolled)
            .then(|| plus(damage.amount - damage.rolled, "resistance, vulnerability or halving"));
        faces.chain([flat]).chain(changed).chain([sum(damage.amount, damage.types.after("damage"))]).collect()
    } else {
        Vec::new()
    }
}
