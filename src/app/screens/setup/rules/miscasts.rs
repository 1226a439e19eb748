//! The miscast table as a form. Every total of 2d6 always has exactly one row.

use bevy_egui::egui::{self, DragValue, Ui};

use crate::app::ui::effects_field::EffectsField;
use crate::app::ui::{forms, icon, theme, widgets};
use crate::content::{self, limits};
use crate::model::{Blast, Effect, Effects, MiscastRow, Party, SpellFate, Totals, capitalized};

enum Change {
    EndAt(i32),
    Split,
    Remove,
}

pub(super) fn show(ui: &mut Ui, table: &mut Vec<MiscastRow>) {
    ui.horizontal(|ui| {
        let standard = content::no_rules().tables.miscasts;
        if ui.add_enabled(*table != standard, egui::Button::new("Back to the standard table")).clicked() {
            *table = standard;
        }
        ui.label(widgets::faint(
            "Two dice pick a row. A blast's damage adds the caster's Charisma modifier.",
        ));
    });
    let (mut order, mut changed): (Vec<usize>, _) = ((0..table.len()).collect(), None);
    order.sort_by_key(|&place| *table[place].roll.0.start());
    for (rank, &place) in order.iter().enumerate() {
        let latest = order.get(rank + 1).map(|&next| table[next].roll.0.end() - 1);
        let change = ui
            .push_id(rank, |ui| widgets::card(ui, |ui| row(ui, &mut table[place], latest, order.len() > 1)));
        changed = changed.or(change.inner.map(|change| (rank, change)));
    }
    changed.into_iter().for_each(|(rank, change)| apply(table, rank, change));
}

/// `rank` counts rows from the lowest total.
fn apply(table: &mut Vec<MiscastRow>, rank: usize, change: Change) {
    table.sort_by_key(|row| *row.roll.0.start());
    let mut ends: Vec<i32> = table.iter().map(|row| *row.roll.0.end()).collect();
    match change {
        Change::EndAt(end) => ends[rank] = end,
        Change::Split => {
            ends.insert(rank, ends[rank] - 1);
            table.insert(rank + 1, MiscastRow { name: "New result".into(), ..table[rank].clone() });
        }
        Change::Remove => {
            table.remove(rank);
            ends.remove(rank.min(ends.len() - 2));
        }
    }
    let starts = [2].into_iter().chain(ends.iter().map(|end| end + 1));
    table.iter_mut().zip(starts.zip(&ends)).for_each(|(row, (start, &end))| row.roll = Totals(start..=end));
}

/// `latest` is the highest total that the row may end at, unless it is the last.
fn row(ui: &mut Ui, row: &mut MiscastRow, latest: Option<i32>, has_others: bool) -> Option<Change> {
    let ((start, mut end), mut change) = (row.roll.0.clone().into_inner(), None);
    ui.horizontal(|ui| {
        ui.add_sized(
            [34.0, 24.0],
            egui::Label::new(widgets::strong(format!("{start} to"), 13.5, theme::VIOLET)).extend(),
        );
        let range = start..=latest.unwrap_or(end);
        if ui.add_enabled(latest.is_some(), DragValue::new(&mut end).range(range).speed(0.05)).changed() {
            change = Some(Change::EndAt(end));
        }
        let name = widgets::cell(ui, 120.0, |ui| forms::deferred_field(ui, "name", &row.name, "Its name"));
        name.into_iter().filter(|name| !name.is_empty()).for_each(|name| row.name = name.as_str().into());
        let fates = SpellFate::ALL.iter().map(|&fate| (fate, capitalized(fate.meaning())));
        widgets::cell(ui, 195.0, |ui| forms::dropdown(ui, "fate", &mut row.spell, fates));
        ui.checkbox(&mut row.interrupt, widgets::faint("An enemy may strike"));
        widgets::from_right(ui, |ui| {
            let remove =
                ui.add_enabled(has_others, egui::Button::new(icon::TRASH)).on_hover_text("Remove this row");
            let split = ui.add_enabled(start < end, egui::Button::new("Split"));
            change = change
                .take()
                .or(remove.clicked().then_some(Change::Remove))
                .or(split.clicked().then_some(Change::Split));
        });
    });
    let mut place = 0;
    row.blasts.retain_mut(|one| {
        place += 1;
        ui.push_id(place, |ui| blast(ui, one)).inner
    });
    let add = egui::Button::new(widgets::faint("+ Add a blast")).frame(false);
    if row.blasts.len() < limits::MOST_BLASTS && ui.add(add).clicked() {
        row.blasts.push(Blast {
            center: Party::User,
            within: None,
            damage: Some(5.into()),
            effects: [].into(),
        });
    }
    change
}

/// Returns whether it is kept.
fn blast(ui: &mut Ui, blast: &mut Blast) -> bool {
    let shown = ui.horizontal_top(|ui| {
        let distances = (1..=5).chain(blast.within.filter(|far| !(1..=5).contains(far)));
        let distances = distances.map(|far| (Some(far), format!("All within {far} of")));
        let reaches = [(None, "Only".into())].into_iter().chain(distances);
        widgets::cell(ui, 130.0, |ui| forms::dropdown(ui, "within", &mut blast.within, reaches));
        let centers = Party::ALL.iter().map(|&party| (party, party.of("the caster", "the target").into()));
        widgets::cell(ui, 105.0, |ui| forms::dropdown(ui, "center", &mut blast.center, centers));
        let before: Effects =
            blast.damage.iter().cloned().map(Effect::Damage).chain(blast.effects.iter().cloned()).collect();
        let mut line = before.clone();
        widgets::cell(ui, ui.available_width() - 42.0, |ui| {
            EffectsField::new("2d10 fire; prone").edit(ui, &mut line)
        });
        match &line[..] {
            _ if line == before => {}
            [Effect::Damage(damage), rest @ ..] => {
                (blast.damage, blast.effects) = (Some(damage.clone()), rest.into())
            }
            _ => (blast.damage, blast.effects) = (None, line),
        }
        !ui.button(icon::X).on_hover_text("Remove this blast").clicked()
    });
    shown.inner
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_total_keeps_one_row_through_every_change() {
        let mut table = content::no_rules().tables.miscasts;
        for (rank, change, rows) in [
            (1, Change::Split, "2 3 4 5-6 7 8-9 10-11 12"),
            (0, Change::Remove, "2-3 4 5-6 7 8-9 10-11 12"),
            (6, Change::Remove, "2-3 4 5-6 7 8-9 10-12"),
            (4, Change::EndAt(11), "2-3 4 5-6 7 8-11 12"),
        ] {
            apply(&mut table, rank, change);
            assert_eq!(table.iter().map(|row| row.roll.to_string()).collect::<Vec<_>>().join(" "), rows);
        }
    }
}
