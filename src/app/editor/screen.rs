//! The editor's panels, its toolbar and its keys.

use egui::{Align, Key, Layout, Modifiers, Panel, vec2};

use super::{Dialog, Editor, Intake, Opener, Stock, Tool, Wish, Work, encounter, inspector, opener};
use crate::{
    app::{menu::switches, prelude::*},
    draft::Edit,
};

pub(super) fn lay_out(ui: &mut Ui, editor: &mut Editor, stock: &Stock) -> Vec<Wish> {
    let wishes = &mut Vec::new();
    wishes.extend(ui.input(|input| input.pointer.any_pressed()).then_some(Wish::Grip));
    if editor.dialog.is_none() {
        read_keys(ui, editor, wishes);
    }
    let fixed =
        |panel: Panel, size, margin| panel.exact_size(size).resizable(false).frame(widgets::panel(margin));
    fixed(Panel::top("toolbar"), 50.0, 9).show(ui, |ui| toolbar(ui, editor, stock, wishes));
    fixed(Panel::left("palette"), 244.0, 12).show(ui, |ui| {
        editor.palette.show(ui, &mut editor.tool, &editor.work.draft, stock, wishes);
    });
    fixed(Panel::right("details"), 262.0, 12).show(ui, |ui| {
        let foot = fixed(Panel::bottom("gauge"), 128.0, 0);
        foot.show(ui, |ui| editor.gauge.show(ui, editor.work.draft.scenario()));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match editor.chosen {
            Some(creature) => inspector::show(ui, editor, creature, stock.art, wishes),
            None => encounter::show(ui, editor, wishes),
        });
    });
    let margin = egui::Frame::new().inner_margin(egui::Margin::symmetric(12, 6));
    Panel::bottom("news").exact_size(50.0).resizable(false).show_separator_line(false).frame(margin).show(
        ui,
        |ui| {
            ui.label(match &editor.news {
                Err(fault) => widgets::fault(fault),
                Ok(news) if news.is_empty() => RichText::new(advice(&editor.tool)).color(theme::FADED),
                Ok(news) => RichText::new(news).color(theme::BALM),
            });
        },
    );
    egui::CentralPanel::default().frame(margin).show(ui, |ui| {
        let Editor { canvas, work, tool, chosen, .. } = editor;
        wishes.extend(canvas.show(ui, work.draft.scenario(), (tool, chosen), stock).map(Wish::Edit));
    });
    editor.dialog =
        editor.dialog.take().and_then(|dialog| show_dialog(ui.ctx(), dialog, editor, stock, wishes));
    std::mem::take(wishes)
}

fn advice(tool: &Tool) -> &'static str {
    match tool {
        Tool::Point => {
            "Pick a creature or a brush on the left. Drag a figure to move it, and right-click to remove it."
        }
        Tool::Paint(_) => "Drag to paint. Hold Shift to fill a rectangle.",
        Tool::Place(_) | Tool::Repeat(_) => "Click a square for each one that you want. Escape puts it down.",
        Tool::Exit(_) => "Drag over the squares to escape to.",
    }
}

fn read_keys(ui: &mut Ui, editor: &mut Editor, wishes: &mut Vec<Wish>) {
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    wishes.extend(pressed(Modifiers::COMMAND, Key::S).then_some(Wish::Save(None)));
    if !widgets::keys_are_free(ui) {
        return;
    }
    let redo = pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y);
    wishes.extend(redo.then_some(Wish::Redo).or(pressed(Modifiers::COMMAND, Key::Z).then_some(Wish::Undo)));
    let is_deleted = pressed(Modifiers::NONE, Key::Delete) || pressed(Modifiers::NONE, Key::Backspace);
    wishes.extend(editor.chosen.filter(|_| is_deleted).map(|creature| Wish::Edit(Edit::Remove(creature))));
    if pressed(Modifiers::NONE, Key::Escape) {
        (editor.tool, editor.chosen, editor.news) = (Tool::Point, None, Ok(String::new()));
    }
    let pasted = ui.input(|input| {
        input
            .events
            .iter()
            .find_map(|event| if let egui::Event::Paste(text) = event { Some(text.clone()) } else { None })
    });
    editor.dialog = pasted.map(|text| Dialog::Import(Box::new(Intake::of_text(text))));
}

fn toolbar(ui: &mut Ui, editor: &mut Editor, stock: &Stock, wishes: &mut Vec<Wish>) {
    let (work, is_a_fight) = (&editor.work, editor.work.draft.scenario().cast.teams.len() > 1);
    let button = |ui: &mut Ui, is_enabled: bool, mark: &str, text: &str| {
        ui.add_enabled(is_enabled, egui::Button::new(format!("{mark} {text}")).min_size(vec2(0.0, 30.0)))
    };
    ui.horizontal_centered(|ui| {
        wishes.extend(button(ui, true, icon::ARROW_LEFT, "Menu").clicked().then_some(Wish::Leave));
        ui.separator();
        wishes.extend(
            button(ui, true, icon::FILE, "New").clicked().then(|| Wish::Begin(Box::<Work>::default())),
        );
        if button(ui, true, icon::FOLDER_OPEN, "Open").clicked() {
            editor.dialog = Some(Dialog::Open(Opener::new(stock.library, work)));
        }
        if button(ui, true, icon::DOWNLOAD_SIMPLE, "Import").clicked() {
            editor.dialog = Some(Dialog::Import(Box::new(Intake::of_text(String::new()))));
        }
        let save = button(ui, true, icon::FLOPPY_DISK, "Save").on_hover_text("Ctrl+S");
        wishes.extend(save.clicked().then_some(Wish::Save(None)));
        if button(ui, true, icon::COPY, "Save as").clicked() {
            editor.dialog = Some(Dialog::SaveAs(opener::suggested_path(work)));
        }
        ui.separator();
        let undo =
            button(ui, work.draft.can_undo(), icon::ARROW_COUNTER_CLOCKWISE, "Undo").on_hover_text("Ctrl+Z");
        let redo = button(ui, work.draft.can_redo(), icon::ARROW_CLOCKWISE, "Redo").on_hover_text("Ctrl+Y");
        wishes.extend(undo.clicked().then_some(Wish::Undo).or(redo.clicked().then_some(Wish::Redo)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let lack = "It needs creatures on two teams.";
            let text = format!("{} Play", icon::SWORD);
            let play =
                ui.add_enabled_ui(is_a_fight, |ui| widgets::main_button(ui, &text, vec2(96.0, 32.0))).inner;
            wishes.extend(play.on_disabled_hover_text(lack).clicked().then_some(Wish::Play));
            let lab = button(ui, is_a_fight, icon::FLASK, "Lab").on_disabled_hover_text(lack);
            wishes.extend(lab.clicked().then_some(Wish::Study));
            if !work.is_saved() {
                ui.add(egui::Label::new(widgets::faint("Not saved yet")).truncate());
            }
        });
    });
}

/// Returns the dialog if it stays open.
fn show_dialog(
    context: &egui::Context,
    mut dialog: Dialog,
    editor: &Editor,
    stock: &Stock,
    wishes: &mut Vec<Wish>,
) -> Option<Dialog> {
    let draft = &editor.work.draft;
    let verdict = match &mut dialog {
        Dialog::Rules(rules) => match switches::dialog(context, rules, &draft.scenario().cast) {
            true => Verdict::Open,
            false if **rules == draft.scenario().rules => Verdict::Closed,
            false => Verdict::Wished(Wish::Edit(Edit::Rules(Rulebook::clone(rules)))),
        },
        Dialog::Stats(form) => form.show(context, draft, stock.art),
        Dialog::Open(opener) => opener.show(context, stock),
        Dialog::SaveAs(path) => opener::save_as(context, path),
        Dialog::Import(intake) => intake.show(context, stock),
    };
    // A form that is being filled in is not thrown away by a stray key.
    let is_dismissed = matches!(dialog, Dialog::Open(_) | Dialog::SaveAs(_) | Dialog::Import(_))
        && context.input(|input| input.key_pressed(Key::Escape));
    let is_open = match verdict {
        Verdict::Open => !is_dismissed,
        Verdict::Closed => false,
        Verdict::Wished(wish) => {
            wishes.extend([Wish::Grip, wish]);
            if let Dialog::Import(intake) = &mut dialog { intake.has_more() } else { false }
        }
    };
    is_open.then_some(dialog)
}

/// How a dialog stands after this frame.
pub(super) enum Verdict {
    Open,
    Closed,
    Wished(Wish),
}

/// A dialog with a title, and under what `fill` adds, Cancel and a button for the wish that `fill` offers.
pub(super) fn ask(
    context: &egui::Context,
    (title, width): (&str, f32),
    fill: impl FnOnce(&mut Ui) -> (&'static str, Option<Wish>),
) -> Verdict {
    let shown = egui::Modal::new(egui::Id::new(title)).frame(widgets::dialog(context)).show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 70.0));
        ui.heading(title);
        let (text, wish) = fill(ui);
        ui.add_space(8.0);
        let buttons = Layout::right_to_left(Align::Center);
        let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), 34.0), buttons, |ui| {
            let go =
                ui.add_enabled_ui(wish.is_some(), |ui| widgets::main_button(ui, text, vec2(190.0, 34.0)));
            let cancel = ui.add_sized([90.0, 34.0], egui::Button::new("Cancel")).clicked();
            wish.filter(|_| go.inner.clicked()).map(Verdict::Wished).or(cancel.then_some(Verdict::Closed))
        });
        row.inner
    });
    shown.inner.unwrap_or(Verdict::Open)
}
