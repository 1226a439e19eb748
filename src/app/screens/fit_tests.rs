//! Every screen and dialog, reached by clicks, at each size that it must fit.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimePlugin;
use bevy::window::{FileDragAndDrop, RequestRedraw};
use bevy_egui::{EguiContext, EguiPrimaryContextPass, EguiUserTextures, PrimaryEguiContext, egui};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use leafwing_input_manager::prelude::ActionState;

use crate::app::input::{Bindings, ClickScope, Control, Keyboard};
use crate::app::platform::{SettingsFile, StayAwake};
use crate::app::testing::{self, SIZES};
use crate::app::ui::{Art, MIN_PHONE, ScreenPanels, SharedDialogs};
use crate::app::{hud, orders, session, view};
use crate::content::{Pace, Scenario, Settings};
use crate::demo::Demo;
use crate::table::{Arrangement, DataFolder, Game, Roller, Table};
use crate::window_request::{GauntletStart, StartScreen};

/// The whole game but for its window.
pub(super) fn whole_game(start: StartScreen, home: &tempfile::TempDir) -> Harness<'static, App> {
    let (mut app, mut settings) = (App::new(), Settings::default());
    settings.general.pace = Pace::Instant;
    app.world_mut().spawn(ActionState::<Control>::default());
    let context = app.world_mut().spawn((EguiContext::default(), PrimaryEguiContext)).id();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, StatesPlugin))
        .insert_resource(Art::blank())
        .insert_resource(DataFolder(Some(home.path().into())))
        .insert_resource(SettingsFile::at(None))
        .insert_resource(Bindings::of(&settings))
        .insert_resource(settings)
        .init_resource::<EguiUserTextures>()
        .init_resource::<Keyboard>()
        .init_resource::<ClickScope>()
        .init_resource::<ButtonInput<MouseButton>>()
        .add_message::<RequestRedraw>()
        .add_message::<StayAwake>()
        .add_message::<FileDragAndDrop>()
        .configure_sets(EguiPrimaryContextPass, (ScreenPanels, SharedDialogs).chain())
        .add_plugins((session::plugin, view::plugin, orders::plugin, hud::plugin, super::plugin))
        .add_plugins(super::address::plugin);
    super::open(&mut app, start);
    testing::harness(app, move |ui, app| {
        *app.world_mut().get_mut::<EguiContext>(context).unwrap().get_mut() = ui.ctx().clone();
        app.update();
        app.world_mut().run_schedule(EguiPrimaryContextPass);
    })
}

/// Clicks each of these labels in turn, and looks at the screen at every size after each.
fn faults_along(screen: &mut Harness<App>, labels: &[&str], sizes: &[[f32; 2]]) -> BTreeSet<String> {
    let mut faults = BTreeSet::new();
    for label in [""].iter().chain(labels) {
        screen.set_size(sizes[0].into());
        screen.run_steps(3);
        match label.strip_prefix("type ") {
            Some(text) => screen.event(egui::Event::Text(text.into())),
            None if label.is_empty() => {}
            None => {
                let exact = screen.query_all_by_label(label).next_back();
                exact
                    .or_else(|| screen.get_all_by_label_contains(label).next_back())
                    .unwrap()
                    .click_accesskit()
            }
        }
        for &size in sizes {
            screen.set_size(size.into());
            screen.run_steps(8);
            let found = testing::faults_on(screen).into_iter();
            faults.extend(found.map(|fault| format!("after {label:?} at {size:?}: {fault}")));
        }
    }
    faults
}

#[track_caller]
fn assert_fits(start: StartScreen, labels: &[&str]) {
    let home = tempfile::tempdir().unwrap();
    let faults = faults_along(&mut whole_game(start, &home), labels, &SIZES);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_title_and_its_dialogs_fit() {
    assert_fits(StartScreen::Menu, &["Saves, replays", "Back", "Settings", "Questions", "Keys"]);
}

#[test]
fn the_campaign_the_other_fights_and_their_dialogs_fit() {
    let rules = ["Rules:", "Miscast table", "Aims", "New aim", "Done"];
    let others = ["The ember throne", "Other fights", "Hot-seat", "With a game master", "Done", "Custom"];
    assert_fits(StartScreen::Menu, &[&["Campaign"], &rules[..], &others[..]].concat());
    assert_fits(StartScreen::Menu, &["Hot-seat", "Choose seats", "With a game master"]);
}

#[test]
fn the_gauntlet_fits() {
    for seed in 0..6 {
        assert_fits(StartScreen::Gauntlet(GauntletStart::PickParty(Some(seed))), &["Begin", "Draft"]);
    }
}

#[test]
fn every_demo_and_the_text_of_its_rule_fit() {
    let demos = Demo::all();
    let steps = demos.iter().flat_map(|(id, demo)| {
        let is_main = demo.rule.is_some_and(|rule| rule.name == *id);
        [demo.name()].into_iter().chain(["The whole rule", "Done"].into_iter().filter(move |_| is_main))
    });
    assert_fits(StartScreen::Gallery(None), &steps.chain(["Try it"]).collect::<Vec<_>>());
}

#[test]
fn the_title_and_the_gallery_fit_a_phone() {
    let (home, phones) = (tempfile::tempdir().unwrap(), [[390.0, 664.0], MIN_PHONE.into()]);
    let labels = ["Rule gallery", "Pause", "The rule", "Done", "Copy link", "type example.org"];
    let mut faults = faults_along(&mut whole_game(StartScreen::Menu, &home), &labels, &phones);
    for (_, demo) in Demo::all() {
        faults.extend(faults_along(&mut whole_game(StartScreen::Gallery(Some(demo)), &home), &[], &phones));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_lab_fits() {
    assert_fits(StartScreen::Menu, &["Lab", "Run", "Rank rules", "Balance"]);
}

#[test]
fn the_editor_and_its_dialogs_fit() {
    let files = ["Ground", "Import", "Cancel", "Save as", "Cancel", "Open", "Ambush at the crossroads"];
    let monster = ["New monster", "type Bog hag", "Next: its", "Strike", "Add an aura", "Add a relentless"];
    assert_fits(StartScreen::Editor(None), &[&files[..], &monster[..]].concat());
    assert_fits(
        StartScreen::Editor(None),
        &["Open", "Ambush at the crossroads", "Hot-seat", "With a game master"],
    );
}

#[test]
fn a_game_masters_fight_and_its_dialogs_fit() {
    let fight = |roller| {
        let scenario = Scenario::load("crossroads").unwrap().with_rules("overkill").unwrap();
        let mut table = Table { roller, ..Table::default_for(&scenario) };
        table.arrange(&scenario.cast, Arrangement::GameMaster);
        StartScreen::Fight(Box::new(Game::start(&scenario, table, 1)))
    };
    let menu = [
        "Menu",
        "Players and dice",
        "Cancel",
        "Menu",
        "Save",
        "Back to the fight",
        "Log (",
        "Back to the fight",
    ];
    let desk = ["GM (", "Look alone", "Show me", "Add a creature", "Zombie"];
    assert_fits(fight(Roller::Game), &[&menu[..], &desk[..]].concat());
    assert_fits(fight(Roller::Table), &["Roll for us"]);
}
