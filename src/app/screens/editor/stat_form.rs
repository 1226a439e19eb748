//! A stat block as a form, beside the creature that it makes.

use bevy_egui::egui::{self, Ui, vec2};

use crate::app::ui::effects_field::EffectsField;
use crate::app::ui::{Art, DialogState, creature, forms, icon, widgets};
use crate::draft::{Draft, Edit, FieldType, FormField, FormTable, Part, StatBlock, line_text};
use crate::import::read_line;
use crate::model::{CreatureId, capitalized, tidy};
use crate::rulebook::{Rulebook, Switch};

const LABEL: f32 = 84.0;
const PARTS: [(Part, &str, &str); 5] = [
    (Part::Power, "Powers", "a power"),
    (Part::MissReaction, "When it is missed", "a reaction"),
    (Part::Relentless, "On everyone's turn", "a relentless effect"),
    (Part::Aura, "Auras", "an aura"),
    (Part::Trait, "Traits", "a trait"),
];

pub struct StatForm {
    block: StatBlock,
    /// The part that is open, or else the creature's numbers are.
    page: Option<(Part, usize)>,
    /// What the form held when it was last checked, and the edit that it made or its fault.
    checked: Option<(StatBlock, Result<Edit, String>)>,
    /// The last valid result.
    made: Draft,
}

impl StatForm {
    pub fn new(draft: &Draft, creature: CreatureId) -> Self {
        Self { block: draft.stat_block(creature), page: None, checked: None, made: draft.clone() }
    }

    pub(super) fn drawn_as(mut self, figure: &str) -> Self {
        self.block.traits.set("figure", figure);
        self
    }

    pub(super) fn made(&self) -> &Draft {
        &self.made
    }

    pub fn show(
        &mut self,
        context: &egui::Context,
        draft: &Draft,
        art: &Art,
        verb: &'static str,
    ) -> DialogState<Edit> {
        let height = (context.content_rect().height() - 210.0).min(510.0);
        forms::confirm_dialog(context, ("Stat block", 1040.0), |ui| {
            let preview = if ui.available_width() < 900.0 { 170.0 } else { 240.0 };
            let middle = ui.available_width() - preview - 190.0;
            ui.horizontal_top(|ui| {
                forms::column(ui, vec2(160.0, height), |ui| self.pages(ui));
                forms::column(ui, vec2(middle, height), |ui| self.page(ui));
                ui.add_space(10.0);
                forms::column(ui, vec2(preview, height), |ui| self.preview(ui, art));
            });
            let kept = self.checked.take().filter(|checked| checked.0 == self.block);
            let checked = kept.unwrap_or_else(|| (self.block.clone(), self.check(draft)));
            let edit = &self.checked.insert(checked).1;
            forms::column(ui, vec2(ui.available_width(), 38.0), |ui| {
                edit.as_ref().err().into_iter().for_each(|fault| drop(ui.label(widgets::fault(fault))));
            });
            (verb, edit.clone().ok())
        })
    }

    /// Lines of effects go into the file in its own wording.
    fn check(&mut self, draft: &Draft) -> Result<Edit, String> {
        let (mut block, name) = (self.block.clone(), self.block.traits.name());
        for FormField { field, text, .. } in block.typed_lines() {
            *text = line_text(&read_line(text, name).map_err(|fault| format!("{}: {fault}", field.label))?);
        }
        let edit = Edit::SetStats(Box::new(block));
        self.made = draft.with(&edit).map_err(|fault| capitalized(fault.message()))?;
        Ok(edit)
    }

    fn pages(&mut self, ui: &mut Ui) {
        let size = [ui.available_width(), 26.0];
        let mut tab = |ui: &mut Ui, text: &str, page| {
            if ui.add_sized(size, egui::Button::new(text).selected(self.page == page).truncate()).clicked() {
                self.page = page;
            }
        };
        tab(ui, "Numbers", None);
        let mut added = None;
        for (part, heading, one) in PARTS {
            widgets::caption(ui, heading);
            let list = self.block.list(part);
            for (place, table) in list.all.iter().enumerate() {
                let name = Some(table.name()).filter(|name| !name.is_empty());
                tab(
                    ui,
                    &name.map_or_else(|| format!("Number {}", place + 1), capitalized),
                    Some((part, place)),
                );
            }
            if part == Part::MissReaction && list.all.is_empty() {
                ui.label(widgets::faint("With none, it hits back."));
            }
            if ui.add(egui::Button::new(widgets::faint(format!("+ Add {one}"))).frame(false)).clicked() {
                added = Some((part, list.all.len()));
                list.add();
            }
        }
        self.page = added.or(self.page);
    }

    fn page(&mut self, ui: &mut Ui) {
        let name = self.block.traits.name().to_owned();
        let Some((part, place)) = self.page else { return fields(ui, &mut self.block.traits, &name) };
        let tables = &mut self.block.list(part).all;
        fields(ui, &mut tables[place], &name);
        if ui.button(format!("{} Remove it", icon::TRASH)).clicked() {
            tables.remove(place);
            self.page = None;
        }
    }

    fn preview(&self, ui: &mut Ui, art: &Art) {
        let (cast, creature) = (&self.made.scenario().cast, self.block.creature);
        let is_faulty = self.checked.as_ref().is_some_and(|checked| checked.1.is_err());
        ui.multiply_opacity(if is_faulty { 0.45 } else { 1.0 });
        creature::heading(ui, art, cast, creature);
        let rules = Rulebook { switches: Switch::all().collect(), ..self.made.scenario().rules.clone() };
        creature::abilities(ui, &cast[creature], &rules);
    }
}

/// Two to a row, except for those that run long. `owner` is the creature's name.
fn fields(ui: &mut Ui, part: &mut FormTable, owner: &str) {
    let is_long = |entry: &FormField| {
        matches!(entry.field.kind, FieldType::Line | FieldType::Notes) || entry.field.key == "anatomy"
    };
    let wide = ui.available_width() - 8.0;
    for run in part.entries.chunk_by_mut(|a, b| is_long(a) == is_long(b)) {
        if is_long(&run[0]) {
            run.iter_mut().for_each(|entry| long_field(ui, entry, wide, owner));
            continue;
        }
        for row in run.chunks_mut(2) {
            ui.horizontal(|ui| row.iter_mut().for_each(|entry| field(ui, entry, wide / 2.0)));
        }
    }
}

fn long_field(ui: &mut Ui, FormField { field, text, .. }: &mut FormField, width: f32, owner: &str) {
    ui.horizontal_top(|ui| {
        let gap = ui.spacing().item_spacing.x;
        let label =
            widgets::row_from_right(ui, vec2(LABEL - gap, 26.0), |ui| ui.label(widgets::faint(field.label)));
        let typed = widgets::cell(ui, width - LABEL, |ui| match field.kind {
            FieldType::Line => EffectsField { owner, ..EffectsField::new(field.example) }.show(ui, text).0,
            _ => {
                let notes = egui::TextEdit::multiline(text).hint_text(widgets::hint(field.example));
                ui.add(notes.desired_rows(2).desired_width(ui.available_width()).margin(vec2(7.0, 4.0)))
            }
        });
        typed.labelled_by(label.id);
    });
}

fn field(ui: &mut Ui, FormField { field, text, .. }: &mut FormField, width: f32) {
    let (_, cell) = ui.allocate_space(vec2(width - ui.spacing().item_spacing.x / 2.0, 28.0));
    let place =
        |ui: &mut Ui, rect, layout| ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout));
    let (left, right) = cell.split_left_right_at_x(cell.left() + LABEL);
    let mut words = place(ui, left.shrink2(vec2(4.0, 0.0)), egui::Layout::right_to_left(egui::Align::Center));
    let ui = &mut place(ui, right, egui::Layout::left_to_right(egui::Align::Center));
    match field.kind {
        FieldType::Flag => {
            let mut is_set = !text.is_empty();
            if ui.checkbox(&mut is_set, field.label).changed() {
                *text = if is_set { "true" } else { "" }.into();
            }
        }
        FieldType::Word(known) => {
            words.label(widgets::faint(field.label));
            let shown = if text.is_empty() { field.example.to_owned() } else { tidy(text) };
            let mut word = shown.clone();
            forms::dropdown(ui, field.key, &mut word, known().into_iter().map(|word| (word.clone(), word)));
            (word != shown).then(|| *text = word);
        }
        _ => {
            let label = words.label(widgets::faint(field.label));
            widgets::text_field(ui, text, field.example, right.width(), 2000).labelled_by(label.id);
        }
    }
}
