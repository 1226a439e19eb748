//! The editor's panels, its toolbar and its keys.

use bevy_egui::egui::{self, Key, Modifiers, Panel, RichText, Ui, vec2};

use super::actions::{Catalog, EditorAction, EditorTool};
use super::file_dialogs::{self, OpenDialog};
use super::import_dialog::ImportDialog;
use super::state::{Editor, EditorDialog};
use super::{encounter, inspector};
use crate::ai::{Level, TeamLevels};
use crate::app::input::ModifierKey;
use crate::app::platform::IS_BROWSER;
use crate::app::screens::setup::balance::BalanceDialog;
use crate::app::screens::setup::rules::{self, OwnRules};
use crate::app::screens::setup::seating;
use crate::app::ui::{DialogState, PathField, forms, icon, theme, widgets};
use crate::draft::Edit;
use crate::rulebook::Rulebook;
use crate::table::{Arrangement, Table};

pub(super) fn lay_out(
    ui: &mut Ui,
    editor: &mut Editor,
    catalog: &Catalog,
    own: &mut OwnRules,
) -> Vec<EditorAction> {
    let actions = &mut Vec::new();
    actions.extend(ui.input(|input| input.pointer.any_pressed()).then_some(EditorAction::EndGesture));
    if editor.dialog.is_none() {
        read_keys(ui, editor, actions);
    }
    let fixed = |panel, size, margin| widgets::fixed(panel, size, widgets::panel(margin));
    fixed(Panel::top("toolbar"), 50.0, 9).show(ui, |ui| toolbar(ui, editor, catalog, actions));
    fixed(Panel::left("palette"), 244.0, 12).show(ui, |ui| {
        let foot = widgets::footer("new monster", 34.0, egui::Frame::NONE);
        let text = format!("{} New monster", icon::PLUS);
        if foot
            .show(ui, |ui| widgets::from_left(ui, |ui| widgets::button(ui, text, [220.0, 28.0])))
            .inner
            .clicked()
        {
            editor.dialog = Some(EditorDialog::Monster(Box::default()));
        }
        let edit = editor.palette.show(ui, &mut editor.tool, &editor.document.draft, catalog);
        actions.extend(edit.map(EditorAction::Edit));
    });
    fixed(Panel::right("details"), 262.0, 12).show(ui, |ui| {
        let foot = fixed(Panel::bottom("difficulty"), 128.0, 0);
        foot.show(ui, |ui| editor.meter.show(ui, editor.document.draft.scenario()));
        let edits = egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match editor.chosen {
            Some(creature) => inspector::show(ui, editor, creature, catalog),
            None => encounter::show(ui, editor, own).into_iter().map(EditorAction::Edit).collect(),
        });
        actions.extend(edits.inner);
    });
    let margin = widgets::margin(12, 6);
    let status = match &editor.status {
        Err(fault) => widgets::fault(fault),
        Ok(status) if status.is_empty() => RichText::new(hint(&editor.tool)).color(theme::FADED),
        Ok(status) => RichText::new(status).color(theme::GREEN),
    };
    widgets::footer("status", 50.0, margin).show(ui, |ui| ui.label(status));
    egui::CentralPanel::default().frame(margin).show(ui, |ui| {
        let Editor { canvas, document, tool, chosen, .. } = editor;
        let edit = canvas.show(ui, document.draft.scenario(), (tool, chosen), catalog);
        actions.extend(edit.map(EditorAction::Edit));
    });
    show_dialog(ui, editor, (catalog, own), actions);
    std::mem::take(actions)
}

fn hint(tool: &EditorTool) -> &'static str {
    match tool {
        EditorTool::Point => {
            "Pick a creature or a brush on the left. Drag a figure to move it, and right-click to remove it."
        }
        EditorTool::Paint(_) => "Drag to paint. Hold Shift to fill a rectangle.",
        EditorTool::Place(_) | EditorTool::Repeat(_) => {
            "Click a square for each one that you want. Press Escape to stop."
        }
        EditorTool::Exit(_) => "Drag over the squares to escape to.",
    }
}

fn read_keys(ui: &mut Ui, editor: &mut Editor, actions: &mut Vec<EditorAction>) {
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    actions.extend(pressed(Modifiers::COMMAND, Key::S).then_some(EditorAction::Save(None)));
    if !widgets::keys_are_free(ui) {
        return;
    }
    let redo = pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y);
    actions.extend(redo.then_some(EditorAction::Redo));
    actions.extend(pressed(Modifiers::COMMAND, Key::Z).then_some(EditorAction::Undo));
    let is_deleted = pressed(Modifiers::NONE, Key::Delete) || pressed(Modifiers::NONE, Key::Backspace);
    actions.extend(editor.chosen.filter(|_| is_deleted).map(Edit::Remove).map(EditorAction::Edit));
    if pressed(Modifiers::NONE, Key::Escape) {
        (editor.tool, editor.chosen, editor.status) = (EditorTool::Point, None, Ok(String::new()));
    }
    let text = |event: &_| if let egui::Event::Paste(text) = event { Some(text.clone()) } else { None };
    let pasted = ui.input(|input| input.events.iter().find_map(text));
    editor.dialog = pasted.map(|text| EditorDialog::Import(Box::new(ImportDialog::of_text(text))));
}

fn toolbar(ui: &mut Ui, editor: &mut Editor, catalog: &Catalog, actions: &mut Vec<EditorAction>) {
    let (document, is_a_fight) = (&editor.document, editor.document.draft.scenario().cast.teams.len() > 1);
    let is_wide = ui.available_width() > 1100.0;
    let button = |ui: &mut Ui, is_enabled: bool, mark: &str, text: &str| {
        let text = if is_wide { format!("{mark} {text}") } else { text.into() };
        ui.add_enabled(is_enabled, egui::Button::new(text).min_size(vec2(0.0, 30.0)))
    };
    ui.horizontal_centered(|ui| {
        actions.extend(button(ui, true, icon::ARROW_LEFT, "Menu").clicked().then_some(EditorAction::Leave));
        ui.separator();
        let new = button(ui, true, icon::FILE, "New");
        actions.extend(new.clicked().then(|| EditorAction::Open(Box::default())));
        if button(ui, true, icon::FOLDER_OPEN, "Open").clicked() {
            editor.dialog = Some(EditorDialog::Open(OpenDialog::new(catalog.folder, document)));
        }
        if button(ui, true, icon::DOWNLOAD_SIMPLE, "Import").clicked() {
            editor.dialog = Some(EditorDialog::Import(Box::default()));
        }
        let save = button(ui, true, icon::FLOPPY_DISK, "Save").on_hover_text(ModifierKey::shortcut_with('S'));
        actions.extend(save.clicked().then_some(EditorAction::Save(None)));
        if IS_BROWSER {
            actions
                .extend(button(ui, true, icon::EXPORT, "Download").clicked().then_some(EditorAction::Export));
        } else if button(ui, true, icon::COPY, "Save as").clicked() {
            editor.dialog = Some(EditorDialog::SaveAs(PathField::of(file_dialogs::suggested_path(document))));
        }
        let link =
            button(ui, is_a_fight, icon::LINK, "Link").on_hover_text("Copy a link that plays this encounter");
        actions.extend(link.clicked().then_some(EditorAction::CopyLink));
        ui.separator();
        let undo = button(ui, document.draft.can_undo(), icon::ARROW_COUNTER_CLOCKWISE, "Undo");
        actions.extend(
            undo.on_hover_text(ModifierKey::shortcut_with('Z')).clicked().then_some(EditorAction::Undo),
        );
        let redo = button(ui, document.draft.can_redo(), icon::ARROW_CLOCKWISE, "Redo");
        actions.extend(
            redo.on_hover_text(ModifierKey::shortcut_with('Y')).clicked().then_some(EditorAction::Redo),
        );
        widgets::from_right(ui, |ui| {
            let lack = "It needs creatures on two teams.";
            let text = format!("{} Play", icon::SWORD);
            let play = widgets::main_button_if(ui, is_a_fight, &text, vec2(96.0, 32.0));
            let table = || Box::new(Table::default_for(document.draft.scenario()));
            actions.extend(play.on_disabled_hover_text(lack).clicked().then(|| EditorAction::Play(table())));
            if button(ui, is_a_fight, icon::USERS_THREE, "Hot-seat").on_disabled_hover_text(lack).clicked() {
                let mut table = table();
                table.arrange(&document.draft.scenario().cast, Arrangement::CoOp);
                editor.dialog = Some(EditorDialog::Seats(table));
            }
            let lab = button(ui, is_a_fight, icon::FLASK, "Lab").on_disabled_hover_text(lack);
            actions.extend(lab.clicked().then_some(EditorAction::OpenLab));
            if button(ui, is_a_fight, icon::SCALES, "Balance").on_disabled_hover_text(lack).clicked() {
                let levels = TeamLevels::all(&document.draft.scenario().cast, Level::Quick);
                editor.dialog =
                    Some(EditorDialog::Balance(Box::new(BalanceDialog::new(document.draft.clone(), levels))));
            }
            if ui.available_width() > 90.0 && !document.is_saved() {
                widgets::truncated(ui, widgets::faint("Not saved yet"));
            }
        });
    });
}

fn show_dialog(
    ui: &Ui,
    editor: &mut Editor,
    (catalog, own): (&Catalog, &mut OwnRules),
    actions: &mut Vec<EditorAction>,
) {
    let (Some(dialog), draft) = (&mut editor.dialog, &editor.document.draft) else { return };
    let state = match dialog {
        EditorDialog::Rules(rules) => match rules::dialog(ui, rules, &draft.scenario().cast, own) {
            true => DialogState::Open,
            false if **rules == draft.scenario().rules => DialogState::Cancelled,
            false => DialogState::Confirmed(EditorAction::Edit(Edit::Rules(Rulebook::clone(rules)))),
        },
        EditorDialog::Balance(balance) => {
            balance.show(ui, "Apply").map(|it| EditorAction::Replace(Box::new(it)))
        }
        EditorDialog::Seats(table) => forms::untitled_dialog(ui, "seats", |ui| {
            seating::form(ui, table, draft.scenario(), catalog.art, |_| true);
            ("Play", Some(EditorAction::Play(table.clone())))
        }),
        EditorDialog::Stats(form) => form.show(ui, draft, catalog.art, "Apply").map(EditorAction::Edit),
        EditorDialog::Monster(monster) => monster.show(ui, catalog),
        EditorDialog::Open(open_dialog) => open_dialog.show(ui, catalog),
        EditorDialog::SaveAs(path) => file_dialogs::save_as(ui, path),
        EditorDialog::Import(import) => import.show(ui, catalog),
    };
    // A form that is being filled in is not thrown away by a stray key.
    let is_dismissed =
        matches!(dialog, EditorDialog::Open(_) | EditorDialog::SaveAs(_) | EditorDialog::Import(_))
            && ui.input(|input| input.key_pressed(Key::Escape));
    let is_open = match state {
        DialogState::Open => !is_dismissed,
        DialogState::Cancelled => false,
        DialogState::Confirmed(action) => {
            if let EditorDialog::Import(import) = dialog {
                actions.extend(import.add_ground());
            }
            actions.extend([EditorAction::EndGesture, action]);
            if let EditorDialog::Import(import) = dialog { import.next_file() } else { false }
        }
    };
    editor.dialog.take_if(|_| !is_open);
}
