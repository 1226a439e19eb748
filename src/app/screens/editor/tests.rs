use bevy::prelude::*;
use bevy::window::FileDragAndDrop;
use bevy_egui::egui;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::actions::{Catalog, EditorTool};
use super::layout;
use super::state::{Editor, EditorDialog};
use crate::app::platform::Document;
use crate::app::screens::setup::rules::OwnRules;
use crate::app::screens::user_content::LoadedContent;
use crate::app::testing::harness;
use crate::app::ui::{Art, Screen};
use crate::content;
use crate::draft::{Draft, Edit, line_text};
use crate::grid::Square;
use crate::model::{CreatureId, Sheet};
use crate::table::DataFolder;

const STAT_BLOCK: &str = "Troll\tLevel 3 Brute\nMedium natural humanoid\tXP 150\nHP 55; Bloodied 27\tInitiative +2\n\
    AC 15, Fortitude 16, Reflex 14, Will 13\tPerception +1\nSpeed 6\nTraits\nToll Keeper\nIt knows every coin by its ring.\n\
    Standard Actions\nm Cudgel (weapon) ✦ At-Will\nAttack: Melee 1 (one creature); +8 vs. AC\n\
    Hit: 2d6 + 5 damage, and the target falls prone.";

struct Fixture {
    editor: Editor,
    user: LoadedContent,
    home: tempfile::TempDir,
}

fn open(editor: Editor) -> Harness<'static, Fixture> {
    let (art, fixture) =
        (Art::blank(), Fixture { editor, user: default(), home: tempfile::tempdir().unwrap() });
    harness(fixture, move |ui, Fixture { editor, user, home }| {
        let folder = DataFolder(Some(home.path().into()));
        let own = &mut OwnRules::new(folder.clone(), Vec::new());
        for action in layout::lay_out(ui, editor, &Catalog { art: &art, user, folder: &folder }, own) {
            editor.apply(&action, &folder).unwrap();
        }
    })
}

fn click(screen: &mut Harness<Fixture>, label: &str) {
    screen.get_all_by_label_contains(label).next().unwrap().click();
    screen.run_steps(4);
}

fn with_a_zombie() -> Harness<'static, Fixture> {
    let draft = Draft::default().with(&Edit::Place("zombie".into(), Square::new(0, 0))).unwrap();
    open(Editor { chosen: Some(CreatureId::new(0)), ..Editor::on(Document::of(draft)) })
}

fn first(screen: &Harness<Fixture>) -> Sheet {
    screen.state().editor.document.draft.scenario().cast.sheets[0].clone()
}

#[test]
fn a_power_that_is_added_in_the_form_can_be_undone() {
    let mut screen = with_a_zombie();
    let before = first(&screen);
    ["Edit the stat block", "Add a power", "Apply"].iter().for_each(|label| click(&mut screen, label));
    assert_eq!(first(&screen).powers.len(), before.powers.len() + 1);
    click(&mut screen, "Undo");
    assert_eq!(first(&screen), before);
}

#[test]
fn the_form_says_what_is_wrong_and_applies_nothing() {
    let mut screen = with_a_zombie();
    let before = first(&screen);
    click(&mut screen, "Edit the stat block");
    let field = screen.get_by_role_and_label(egui::accesskit::Role::TextInput, "Hit points");
    field.focus();
    field.type_text("x");
    screen.run_steps(4);
    screen.get_by_label_contains("whole number");
    click(&mut screen, "Apply");
    assert!(first(&screen) == before && screen.state().editor.dialog.is_some());
}

#[test]
fn a_monster_with_an_aura_a_bite_and_a_power_in_plain_words_is_made_for_the_bestiary() {
    let mut screen = open(Editor::on(default()));
    click(&mut screen, "New monster");
    screen.event(egui::Event::Text("Bog hag".into()));
    screen.run_steps(2);
    for label in ["Next: its stat block", "Add an aura", "Add a relentless effect", "Strike"] {
        click(&mut screen, label);
    }
    let field = screen.get_by_role_and_label(egui::accesskit::Role::TextInput, "On a hit");
    field.focus();
    field.type_text("the target is slowed until the end of the hag's next turn");
    screen.run_steps(4);
    click(&mut screen, "Add to my bestiary");
    let Fixture { editor, home, .. } = screen.state();
    let hag = content::UserContent::from_folders(&[home.path().into()]).creatures.remove(0).item;
    assert_eq!((hag.auras.len(), hag.relentless.len()), (1, 1));
    assert_eq!(line_text(&hag.powers[0].hit), "1d8+4; slowed (until end of user's next turn)");
    assert_eq!(editor.tool, EditorTool::Place("bog-hag".into()));
}

#[test]
fn a_changed_monster_is_saved_to_the_bestiary_with_its_changes() {
    let mut screen = with_a_zombie();
    for label in ["Edit the stat block", "Add a power", "Apply", "Save to my bestiary"] {
        click(&mut screen, label);
    }
    let saved =
        content::UserContent::from_folders(&[screen.state().home.path().into()]).creatures.remove(0).item;
    assert_eq!((&*saved.id, saved.powers), ("zombie-2", first(&screen).powers));
}

#[test]
fn a_pasted_stat_block_is_added_under_a_free_id_and_is_ready_to_place() {
    let mut screen = open(Editor::on(default()));
    screen.event(egui::Event::Paste(STAT_BLOCK.into()));
    screen.run_steps(4);
    assert!(screen.query_all_by_label_contains("every coin").count() > 0);
    click(&mut screen, "Add it");
    let Fixture { editor, home, .. } = screen.state();
    let added = content::UserContent::from_folders(&[home.path().into()]).creatures;
    assert_eq!((&*added[0].item.id, added[0].item.max_hp), ("troll-2", 55));
    assert_eq!(editor.tool, EditorTool::Place("troll-2".into()));
}

#[test]
fn beginning_afresh_keeps_the_unsaved_work_for_open() {
    let mut screen = with_a_zombie();
    ["Remove", "New", "Open", "A new encounter"].iter().for_each(|label| click(&mut screen, label));
    let document = &screen.state().editor.document;
    assert!(document.backup().is_some() && !document.is_saved());
}

#[test]
fn a_file_that_is_dropped_on_the_menu_opens_the_import_dialog() {
    let mut app = App::new();
    app.add_plugins(bevy::state::app::StatesPlugin).init_state::<Screen>().insert_resource(DataFolder(None));
    app.add_message::<FileDragAndDrop>().add_systems(Update, super::catch_dropped_files);
    let (window, path_buf) = (Entity::PLACEHOLDER, "hag.txt".into());
    app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
    (0..2).for_each(|_| app.update());
    assert_eq!(*app.world().resource::<State<Screen>>(), Screen::Editor);
    assert!(matches!(app.world().resource::<Editor>().dialog, Some(EditorDialog::Import(_))));
}
