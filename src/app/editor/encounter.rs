//! The encounter as a whole: its name, its briefing and its rules.

use super::{Dialog, Editor, Wish, goals};
use crate::{
    app::{menu::switches, prelude::*},
    draft::{Edit, Heading},
};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, wishes: &mut Vec<Wish>) {
    let (draft, wide) = (&editor.work.draft, ui.available_width());
    let [mut name, mut briefing] = [Heading::Name, Heading::Briefing].map(|it| draft.heading(it).to_owned());
    widgets::caption(ui, "Name");
    if widgets::text_field(ui, &mut name, "A skirmish", wide, 80).changed() {
        wishes.push(Wish::Edit(Edit::Say(Heading::Name, name)));
    }
    widgets::caption(ui, "Briefing");
    let words = egui::TextEdit::multiline(&mut briefing)
        .desired_rows(3)
        .hint_text(widgets::hint("Shown at the start"));
    if ui.add(words.desired_width(wide).margin(egui::vec2(7.0, 4.0))).changed() {
        wishes.push(Wish::Edit(Edit::Say(Heading::Briefing, briefing)));
    }
    widgets::caption(ui, "House rules");
    let rules = &draft.scenario().rules;
    let text = format!("{} {}", icon::SCROLL, capitalized(&switches::name_of(rules)));
    if ui.add_sized([wide, 30.0], egui::Button::new(text)).clicked() {
        editor.dialog = Some(Dialog::Rules(Box::new(rules.clone())));
    }
    wishes.extend(goals::show(ui, draft.scenario(), &mut editor.tool).map(Wish::Edit));
}

/// A list that drops down, as wide as there is room.
pub(super) fn one_of<T: PartialEq>(
    ui: &mut Ui,
    name: impl std::hash::Hash + std::fmt::Debug,
    chosen: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) {
    let choices: Vec<(T, String)> = choices.into_iter().collect();
    let text = choices.iter().find(|choice| choice.0 == *chosen).map(|choice| choice.1.clone());
    let list = egui::ComboBox::from_id_salt(name).selected_text(text.unwrap_or_default());
    list.width(ui.available_width()).height(320.0).truncate().show_ui(ui, |ui| {
        choices.into_iter().for_each(|(value, text)| drop(ui.selectable_value(chosen, value, text)));
    });
}

/// A field whose text counts only once it is left, since half of it would make no sense.
pub(super) fn typed(ui: &mut Ui, name: &str, present: &str, hint: &str) -> Option<String> {
    let id = ui.id().with(name);
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| present.into());
    let field = widgets::text_field(ui, &mut text, hint, ui.available_width(), 60);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (field.lost_focus() && text != present).then(|| text.trim().into())
}
