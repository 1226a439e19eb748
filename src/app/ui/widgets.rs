//! Small pieces of interface that several screens share.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align, Color32, Key, Layout, Panel, Response, RichText, Ui, vec2};

use super::{icon, scale, theme};
use crate::content::FileError;

/// The `Ui` that a screen's panels are cut out of.
pub fn root(context: &egui::Context) -> Ui {
    let whole =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    Ui::new(context.clone(), "root".into(), whole)
}

pub fn panel(margin: i8) -> egui::Frame {
    egui::Frame::new().fill(theme::INK).inner_margin(margin)
}

pub fn modal(context: &egui::Context, name: &str) -> egui::Modal {
    egui::Modal::new(egui::Id::new(name)).frame(egui::Frame::popup(&context.global_style()).inner_margin(22))
}

/// A dialog with one button, under what `fill` adds. Returns whether it stays open.
pub fn until_done(context: &egui::Context, name: &str, fill: impl FnOnce(&mut Ui)) -> bool {
    let shown = modal(context, name).show(context, |ui| {
        fill(ui);
        ui.add_space(10.0);
        main_button(ui, "Done", vec2(ui.available_width(), 36.0)).clicked()
    });
    !shown.should_close() && !shown.inner
}

pub fn fixed(panel: Panel, size: f32, frame: egui::Frame) -> Panel {
    panel.exact_size(size).resizable(false).frame(frame)
}

/// A panel along the bottom with no line above it.
pub fn footer(name: &'static str, height: f32, frame: egui::Frame) -> Panel {
    fixed(Panel::bottom(name), height, frame).show_separator_line(false)
}

pub fn margin(x: i8, y: i8) -> egui::Frame {
    egui::Frame::new().inner_margin(egui::Margin::symmetric(x, y))
}

pub fn from_right<R>(ui: &mut Ui, fill: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), fill).inner
}

pub fn from_left<R>(ui: &mut Ui, fill: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), fill).inner
}

/// A row of this size that is filled from the right.
pub fn row_from_right<R>(ui: &mut Ui, size: egui::Vec2, fill: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), fill).inner
}

pub fn scroll(height: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// A screen's title and its Back button. Returns whether that was clicked.
pub fn title_bar(ui: &mut Ui, title: &str) -> bool {
    let bar = ui.horizontal(|ui| {
        ui.label(strong(title, 26.0, theme::PARCHMENT));
        from_right(ui, |ui| ui.button("Back").clicked())
    });
    bar.inner
}

/// For a wrapped row of many small buttons.
pub fn pack_tightly(ui: &mut Ui) {
    (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(3.0, 3.0), vec2(5.0, 1.0));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
}

/// A part of a row that has this width.
pub fn cell<R>(ui: &mut Ui, width: f32, fill: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.allocate_ui_with_layout(vec2(width, 26.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        fill(ui)
    });
    shown.inner
}

/// A frame round one of several like things in a form.
pub fn card<R>(ui: &mut Ui, fill: impl FnOnce(&mut Ui) -> R) -> R {
    egui::Frame::new().stroke((1.0, theme::EDGE)).corner_radius(6).inner_margin(6).show(ui, fill).inner
}

pub fn truncated(ui: &mut Ui, text: impl Into<egui::WidgetText>) {
    ui.add(egui::Label::new(text).truncate());
}

/// Names a painted widget for screen readers and tests.
pub fn set_label(response: &Response, kind: egui::WidgetType, text: impl Fn() -> String) {
    response.widget_info(|| egui::WidgetInfo::labeled(kind, true, text()));
}

pub fn button(ui: &mut Ui, text: impl Into<egui::WidgetText>, size: impl Into<egui::Vec2>) -> Response {
    ui.add_sized(size, egui::Button::new(text.into()))
}

/// A button that is highlighted while `is_on`.
pub fn toggle(ui: &mut Ui, text: impl Into<egui::WidgetText>, is_on: bool) -> Response {
    ui.add(egui::Button::new(text.into()).selected(is_on))
}

/// One of a row of mutually exclusive buttons.
pub fn choice<T: PartialEq>(ui: &mut Ui, chosen: &mut T, value: T, text: &str) {
    if toggle(ui, text, *chosen == value).clicked() {
        *chosen = value;
    }
}

pub fn strong(text: impl Into<String>, size: f32, color: Color32) -> RichText {
    RichText::new(text).font(theme::bold(size)).color(color)
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(theme::FADED)
}

pub fn fault(text: &str) -> RichText {
    RichText::new(theme::quoted(text)).color(theme::RED)
}

/// A player's name, on the color of the side that they are deciding for.
pub fn name_tag(ui: &mut Ui, name: &str, color: Color32) {
    let text = strong(format!("{} {name}", icon::USER), 14.0, theme::NIGHT);
    margin(8, 1).fill(color).corner_radius(4).show(ui, |ui| ui.add(egui::Label::new(text).extend()));
}

pub fn hint(text: &str) -> RichText {
    RichText::new(text).italics()
}

/// A field for one line, with a hint in it while it is empty.
pub fn text_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32, most: usize) -> Response {
    let field = egui::TextEdit::singleline(text).hint_text(self::hint(hint));
    ui.add(field.desired_width(width).char_limit(most).margin(vec2(7.0, 4.0)))
}

/// Whether Enter has just been pressed in this field.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Focuses a field, unless something else has the focus.
pub fn offer_focus(field: &Response) {
    if !field.lost_focus()
        && field.ctx.memory(|memory| memory.focused().is_none() && memory.allows_interaction(field.layer_id))
    {
        field.request_focus();
    }
}

/// Takes the keyboard's focus from any widget but a text field, unless a dialog is open.
pub fn release_focus(ui: &Ui) {
    let is_typing = ui.ctx().text_edit_focused();
    ui.memory_mut(|memory| {
        let held = memory.focused().filter(|_| memory.top_modal_layer().is_none() && !is_typing);
        held.into_iter().for_each(|held| memory.surrender_focus(held));
    });
}

/// A small heading over a part of a panel.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(strong(text.to_uppercase(), 10.5, theme::BRASS).extra_letter_spacing(1.0));
}

/// The highlighted button. A screen has only one.
pub fn main_button(ui: &mut Ui, text: &str, size: egui::Vec2) -> Response {
    ui.add_sized(size, egui::Button::new(strong(text, 16.0, theme::NIGHT)).fill(theme::BRASS))
}

/// The highlighted button, grayed out unless `is_enabled`.
pub fn main_button_if(ui: &mut Ui, is_enabled: bool, text: &str, size: egui::Vec2) -> Response {
    ui.add_enabled_ui(is_enabled, |ui| main_button(ui, text, size)).inner
}

/// Whether a key that is pressed now is meant for the screen, and not for a widget or for a dialog over it.
pub fn keys_are_free(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.allows_interaction(ui.layer_id()))
}

/// Whether this key has just been pressed for the screen.
pub fn is_pressed(ui: &Ui, key: Key) -> bool {
    keys_are_free(ui) && ui.input(|input| input.key_pressed(key))
}

/// What to tell the user of a file that was to be written.
pub fn save_message(saved: Result<PathBuf, FileError>) -> String {
    saved.map_or_else(|error| format!("Not saved. {error}."), |path| format!("Saved in {}", path.display()))
}

/// The same, for a file that was to be given to them.
pub fn export_message(exported: Result<String, FileError>) -> String {
    exported.unwrap_or_else(|error| save_message(Err(error)))
}

/// Whether the screen is a phone's, held upright.
pub fn is_narrow(context: &egui::Context) -> bool {
    let size = context.content_rect().size();
    scale::is_upright_phone(size.x, size.y)
}

/// The width for a dialog that would like to be this wide.
pub fn dialog_width(context: &egui::Context, wanted: f32) -> f32 {
    wanted.min(context.content_rect().width() - 70.0)
}
