//! A module for each screen. `setup` has the dialogs that several of them share.

pub mod address;
#[cfg(test)]
mod address_tests;
mod creature_list;
mod editor;
pub mod fight;
#[cfg(test)]
mod fit_tests;
mod gallery;
pub mod gauntlet;
mod lab;
mod link_dialog;
mod own_files;
mod rule_card;
mod saves;
pub mod scenarios;
mod settings;
pub mod setup;
mod title;
mod user_content;

use bevy::prelude::*;

use self::editor::Editor;
use self::gallery::Gallery;
use crate::app::platform::Document;
use crate::app::session::{ActiveGame, ActiveGauntlet};
use crate::app::ui::{Screen, user_art};
use crate::window_request::{GauntletStart, StartScreen};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        user_content::plugin,
        settings::plugin,
        link_dialog::plugin,
        own_files::plugin,
        title::plugin,
        scenarios::plugin,
    ))
    .add_plugins((
        fight::plugin,
        gauntlet::plugin,
        rule_card::plugin,
        gallery::plugin,
        lab::plugin,
        editor::plugin,
    ));
}

/// Sets the first screen, and what is on it.
pub(super) fn open(app: &mut App, start: StartScreen) {
    let mut show = |game: ActiveGame| {
        user_art::load_pictures_of(app.world_mut(), &game.scenario);
        app.insert_resource(game).insert_state(Screen::Fight);
    };
    match start {
        StartScreen::Fight(game) => show(ActiveGame::new(*game)),
        StartScreen::Resume(game) => show(ActiveGame::resume(*game)),
        StartScreen::Replay(replay) => show(ActiveGame::watch(*replay)),
        StartScreen::Menu => _ = app.insert_state(Screen::Title),
        StartScreen::Gauntlet(GauntletStart::Run(file)) => {
            _ = app.insert_resource(ActiveGauntlet::new(*file)).insert_state(Screen::Gauntlet)
        }
        StartScreen::Gauntlet(GauntletStart::PickParty(seed)) => {
            _ = app.insert_resource(gauntlet::FirstSeed(seed)).insert_state(Screen::Gauntlet)
        }
        StartScreen::Gallery(demo) => {
            _ = app.insert_resource(Gallery::at(demo)).insert_state(Screen::Gallery)
        }
        StartScreen::Editor(None) => _ = app.insert_state(Screen::Editor),
        StartScreen::Editor(Some(draft)) => {
            _ = app.insert_resource(Editor::on(Document::of(*draft))).insert_state(Screen::Editor)
        }
    }
}
