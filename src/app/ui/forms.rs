//! Fields, and dialogs that are made of them.

use bevy::prelude::*;
use bevy_egui::egui::{self, ScrollArea, Ui, vec2};

use super::widgets;

pub enum DialogState<T> {
    Open,
    Cancelled,
    Confirmed(T),
}

impl<T> DialogState<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> DialogState<U> {
        match self {
            Self::Open => DialogState::Open,
            Self::Cancelled => DialogState::Cancelled,
            Self::Confirmed(value) => DialogState::Confirmed(change(value)),
        }
    }
}

/// A dialog with Cancel and a confirm button. `fill` returns the button's text, and its value if it can be pressed.
pub fn confirm_dialog<T>(
    context: &egui::Context,
    (title, width): (&str, f32),
    fill: impl FnOnce(&mut Ui) -> (&'static str, Option<T>),
) -> DialogState<T> {
    untitled_dialog(context, title, |ui| {
        ui.set_width(widgets::dialog_width(context, width));
        ui.heading(title);
        fill(ui)
    })
}

/// The same, for a form that sets its own width and heading.
pub fn untitled_dialog<T>(
    context: &egui::Context,
    name: &str,
    fill: impl FnOnce(&mut Ui) -> (&'static str, Option<T>),
) -> DialogState<T> {
    let shown = widgets::modal(context, name).show(context, |ui| {
        let (text, value) = fill(ui);
        ui.add_space(8.0);
        widgets::row_from_right(ui, vec2(ui.available_width(), 34.0), |ui| {
            let go = widgets::main_button_if(ui, value.is_some(), text, vec2(190.0, 34.0));
            let is_cancelled = widgets::button(ui, "Cancel", [90.0, 34.0]).clicked();
            let otherwise = if is_cancelled { DialogState::Cancelled } else { DialogState::Open };
            value.filter(|_| go.clicked()).map_or(otherwise, DialogState::Confirmed)
        })
    });
    shown.inner
}

/// As wide as there is room.
pub fn dropdown<T: PartialEq>(
    ui: &mut Ui,
    name: impl std::hash::Hash + std::fmt::Debug,
    chosen: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) {
    let choices: Vec<(T, String)> = choices.into_iter().collect();
    let text = choices.iter().find(|choice| choice.0 == *chosen).map(|choice| choice.1.clone());
    let list = egui::ComboBox::from_id_salt(name).selected_text(text.unwrap_or_default());
    list.width(ui.available_width()).height(320.0).truncate().show_ui(ui, |ui| {
        // A list that has been open before would otherwise come up behind a dialog that was opened since.
        ui.ctx().move_to_top(ui.layer_id());
        let (memory, pass) = (ui.id().with("last shown"), ui.ctx().cumulative_pass_nr());
        let last_shown = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(memory, 0), pass));
        let has_just_opened = last_shown + 1 < pass;
        for (value, text) in choices {
            let is_chosen = value == *chosen;
            let row = ui.selectable_value(chosen, value, text);
            if is_chosen && has_just_opened {
                row.scroll_to_me_animation(Some(egui::Align::Center), egui::style::ScrollAnimation::none());
            }
        }
    });
}

/// A field that returns its text only when it loses focus, since half-typed text would be invalid.
pub fn deferred_field(ui: &mut Ui, name: &str, present: &str, hint: &str) -> Option<String> {
    let id = ui.id().with(name);
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| present.into());
    let field = widgets::text_field(ui, &mut text, hint, ui.available_width(), 60);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (field.lost_focus() && text != present).then(|| text.trim().into())
}

/// A scrolling area of a fixed size.
pub fn column(ui: &mut Ui, size: egui::Vec2, fill: impl FnOnce(&mut Ui)) {
    let (id, rect) = ui.allocate_space(size);
    let mut inner = ui.new_child(egui::UiBuilder::new().id_salt(id).max_rect(rect).layout(default()));
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(size.y).show(&mut inner, fill);
}
