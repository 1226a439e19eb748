//! The encounter as a whole: its name, its briefing and its rules.

use bevy_egui::egui::{self, Ui};

use super::actions::EditorAction;
use super::goals;
use super::state::{Editor, EditorDialog};
use crate::app::screens::setup::switches;
use crate::app::ui::{icon, widgets};
use crate::draft::{Edit, TextKey};
use crate::model::capitalized;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, actions: &mut Vec<EditorAction>) {
    let (draft, wide) = (&editor.document.draft, ui.available_width());
    let [mut name, mut briefing] = [TextKey::Name, TextKey::Briefing].map(|it| draft.text_of(it).to_owned());
    widgets::caption(ui, "Name");
    if widgets::text_field(ui, &mut name, "A skirmish", wide, 80).changed() {
        actions.push(EditorAction::Edit(Edit::SetText(TextKey::Name, name)));
    }
    widgets::caption(ui, "Briefing");
    let words = egui::TextEdit::multiline(&mut briefing)
        .desired_rows(3)
        .hint_text(widgets::hint("Shown at the start"));
    if ui.add(words.desired_width(wide).margin(egui::vec2(7.0, 4.0))).changed() {
        actions.push(EditorAction::Edit(Edit::SetText(TextKey::Briefing, briefing)));
    }
    widgets::caption(ui, "House rules");
    let rules = &draft.scenario().rules;
    let text = format!("{} {}", icon::SCROLL, capitalized(&switches::name_of(rules)));
    if ui.add_sized([wide, 30.0], egui::Button::new(text)).clicked() {
        editor.dialog = Some(EditorDialog::Rules(Box::new(rules.clone())));
    }
    actions.extend(goals::show(ui, draft.scenario(), &mut editor.tool).map(EditorAction::Edit));
}
