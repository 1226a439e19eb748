use egui_kittest::{Harness, kittest::Queryable};

use super::*;
use crate::app::testing::harness;

const STAT_BLOCK: &str = "Troll\tLevel 3 Brute\nMedium natural humanoid\tXP 150\nHP 55; Bloodied 27\tInitiative +2\n\
    AC 15, Fortitude 16, Reflex 14, Will 13\tPerception +1\nSpeed 6\nTraits\nToll Keeper\nIt knows every coin by its ring.\n\
    Standard Actions\nm Cudgel (weapon) ✦ At-Will\nAttack: Melee 1 (one creature); +8 vs. AC\n\
    Hit: 2d6 + 5 damage, and the target falls prone.";

struct Bench {
    editor: Editor,
    own: Own,
    home: tempfile::TempDir,
}

fn open(editor: Editor) -> Harness<'static, Bench> {
    let (art, bench) = (Art::blank(), Bench { editor, own: default(), home: tempfile::tempdir().unwrap() });
    harness(bench, move |ui, Bench { editor, own, home }| {
        let library = Library(Some(home.path().into()));
        for wish in screen::lay_out(ui, editor, &Stock { art: &art, own, library: &library }) {
            editor.grant(&wish, &library).unwrap();
        }
    })
}

fn click(screen: &mut Harness<Bench>, label: &str) {
    screen.get_all_by_label_contains(label).next().unwrap().click();
    screen.run_steps(4);
}

fn with_a_zombie() -> Harness<'static, Bench> {
    let draft = Draft::default().with(&Edit::Place("zombie".into(), Square::new(0, 0))).unwrap();
    open(Editor { chosen: Some(CreatureId::new(0)), ..Editor::at(draft) })
}

fn first(screen: &Harness<Bench>) -> Sheet {
    screen.state().editor.work.draft.scenario().cast.sheets[0].clone()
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
fn a_pasted_stat_block_is_shelved_under_a_free_id_and_is_ready_to_place() {
    let mut screen = open(Editor::on(default()));
    screen.event(egui::Event::Paste(STAT_BLOCK.into()));
    screen.run_steps(4);
    assert!(screen.query_all_by_label_contains("every coin").count() > 0);
    click(&mut screen, "Add it");
    let Bench { editor, home, .. } = screen.state();
    let shelved = content::Collection::gather(&[home.path().into()]).creatures;
    assert_eq!((&*shelved[0].item.id, shelved[0].item.max_hp), ("troll-2", 55));
    assert_eq!(editor.tool, Tool::Place("troll-2".into()));
}

#[test]
fn beginning_afresh_keeps_the_unsaved_work_for_open() {
    let mut screen = with_a_zombie();
    ["Remove", "New", "Open", "A new encounter"].iter().for_each(|label| click(&mut screen, label));
    let work = &screen.state().editor.work;
    assert!(work.spare().is_some() && !work.is_saved());
}

#[test]
fn a_file_that_is_dropped_on_the_menu_opens_the_import_dialog() {
    let mut app = App::new();
    app.add_plugins(bevy::state::app::StatesPlugin).init_state::<Screen>().insert_resource(Library(None));
    app.add_message::<FileDragAndDrop>().add_systems(Update, catch_dropped_files);
    app.world_mut().write_message(FileDragAndDrop::DroppedFile {
        window: Entity::PLACEHOLDER,
        path_buf: "hag.txt".into(),
    });
    (0..2).for_each(|_| app.update());
    assert_eq!(*app.world().resource::<State<Screen>>(), Screen::Editor);
    assert!(matches!(app.world().resource::<Editor>().dialog, Some(Dialog::Import(_))));
}
