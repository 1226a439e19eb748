//! A stat block as a form, beside the creature that it makes.

use bevy_egui::egui::{self, Ui, vec2};

use super::actions::EditorAction;
use crate::app::ui::{Art, DialogState, creature, forms, icon, widgets};
use crate::content::{FileError, Scenario};
use crate::draft::{Draft, Edit, FieldType, FormField, FormList, FormTable, StatBlock};
use crate::model::{CreatureId, capitalized, tidy};
use crate::rulebook::{Rulebook, Switch};

const LABEL: f32 = 84.0;

pub struct StatForm {
    block: StatBlock,
    page: Page,
    /// The last valid result of the form, and its current error.
    made: Scenario,
    fault: Option<FileError>,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Traits,
    Power(usize),
    Reaction(usize),
}

impl StatForm {
    pub fn new(draft: &Draft, creature: CreatureId) -> Self {
        let (block, made) = (draft.stat_block(creature), draft.scenario().clone());
        Self { block, made, page: Page::Traits, fault: None }
    }

    pub fn show(&mut self, context: &egui::Context, draft: &Draft, art: &Art) -> DialogState<EditorAction> {
        let (before, height) = (self.block.clone(), (context.content_rect().height() - 210.0).min(440.0));
        forms::confirm_dialog(context, ("Stat block", 1040.0), |ui| {
            let middle = ui.available_width() - 430.0;
            ui.horizontal_top(|ui| {
                forms::column(ui, vec2(160.0, height), |ui| self.pages(ui));
                forms::column(ui, vec2(middle, height), |ui| self.page(ui));
                ui.add_space(10.0);
                forms::column(ui, vec2(240.0, height), |ui| self.preview(ui, art));
            });
            let edit = Edit::SetStats(self.block.clone());
            if self.block != before {
                self.fault = draft.with(&edit).map(|edited| self.made = edited.scenario().clone()).err();
            }
            forms::column(ui, vec2(ui.available_width(), 38.0), |ui| {
                self.fault.iter().for_each(|it| drop(ui.label(widgets::fault(&capitalized(it.message())))));
            });
            ("Apply", self.fault.is_none().then_some(EditorAction::Edit(edit)))
        })
    }

    fn pages(&mut self, ui: &mut Ui) {
        let (page, size) = (&mut self.page, [ui.available_width(), 26.0]);
        let tab = |ui: &mut Ui, text: &str, is_open| {
            ui.add_sized(size, egui::Button::new(text).selected(is_open).truncate())
        };
        if tab(ui, "Numbers", *page == Page::Traits).clicked() {
            *page = Page::Traits;
        }
        let mut list = |heading, parts: &mut FormList, page_of: fn(usize) -> Page, one: &str| {
            widgets::caption(ui, heading);
            for (place, part) in parts.all.iter().enumerate() {
                let name = Some(part.text("name")).filter(|name| !name.is_empty());
                let name = name.map_or_else(|| format!("{} {}", capitalized(one), place + 1), String::from);
                if tab(ui, &name, *page == page_of(place)).clicked() {
                    *page = page_of(place);
                }
            }
            if ui.add(egui::Button::new(widgets::faint(format!("+ Add a {one}"))).frame(false)).clicked() {
                *page = page_of(parts.all.len());
                parts.add();
            }
        };
        list("Powers", &mut self.block.powers, Page::Power, "power");
        list("When it is missed", &mut self.block.reactions, Page::Reaction, "reaction");
    }

    fn page(&mut self, ui: &mut Ui) {
        let (parts, place) = match self.page {
            Page::Traits => return fields(ui, &mut self.block.traits),
            Page::Power(place) => (&mut self.block.powers.all, place),
            Page::Reaction(place) => (&mut self.block.reactions.all, place),
        };
        fields(ui, &mut parts[place]);
        if ui.button(format!("{} Remove it", icon::TRASH)).clicked() {
            parts.remove(place);
            self.page = Page::Traits;
        }
    }

    fn preview(&self, ui: &mut Ui, art: &Art) {
        let (cast, creature) = (&self.made.cast, self.block.creature);
        ui.multiply_opacity(if self.fault.is_some() { 0.45 } else { 1.0 });
        creature::heading(ui, art, cast, creature);
        let rules = Rulebook { switches: Switch::all().collect(), ..self.made.rules.clone() };
        creature::abilities(ui, &cast[creature], &rules);
    }
}

/// Two to a row, except for lines of effects.
fn fields(ui: &mut Ui, part: &mut FormTable) {
    let (wide, is_long) =
        (ui.available_width() - 8.0, |entry: &FormField| matches!(entry.field.kind, FieldType::Line));
    for run in part.entries.chunk_by_mut(|a, b| is_long(a) == is_long(b)) {
        let across = if is_long(&run[0]) { 1 } else { 2 };
        for row in run.chunks_mut(across) {
            ui.horizontal(|ui| row.iter_mut().for_each(|entry| field(ui, entry, wide / across as f32)));
        }
    }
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
