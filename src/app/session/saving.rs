//! Loads and saves games, and autosaves the one on screen.

use std::path::Path;

use bevy::prelude::*;

use super::changes::{GameChanged, Notice};
use super::game::{ActiveGame, start_fight};
use super::gauntlet::{ActiveGauntlet, open_gauntlet};
use super::schedule::{FightSystems, reset};
use super::tried_demo::TriedDemo;
use super::turn_control::{TurnControl, Waiting};
use crate::app::platform::files;
use crate::app::ui::{Screen, widgets};
use crate::content::{FileError, Subfolder};
use crate::fight::{Contents, Replay};
use crate::gauntlet::GauntletFile;
use crate::table::{Autosave, DataFolder, Game};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Fight), reset::<AutosaveState>)
        .add_systems(OnEnter(Screen::Title), release_autosave)
        .add_systems(OnEnter(Screen::Scenarios), release_autosave)
        .add_systems(Update, autosave.in_set(FightSystems::Show).run_if(resource_exists::<DataFolder>));
}

/// What a stored file holds.
pub enum Loaded {
    Fight(Box<ActiveGame>),
    Gauntlet(Box<GauntletFile>),
}

impl Loaded {
    pub fn show(self, commands: &mut Commands) {
        match self {
            Self::Fight(game) => start_fight(commands, *game),
            Self::Gauntlet(file) => open_gauntlet(commands, *file),
        }
    }
}

/// A save, a replay or a gauntlet, from the data folder or from anywhere else.
pub fn load(folder: &DataFolder, path: &Path) -> Result<Loaded, FileError> {
    let autosave = Autosave::adopt(folder, Subfolder::Autosaves, path);
    let stored = files::read_save(path)?;
    let game = match stored.contents {
        Contents::Gauntlet => return Ok(Loaded::Gauntlet(Box::new(GauntletFile::load(folder, path)?))),
        Contents::Replay => ActiveGame::watch(Replay::unpack(&stored)?),
        Contents::Save | Contents::Medals => {
            let mut game = Game::unpack(&stored)?;
            game.autosave = autosave;
            ActiveGame::resume(game)
        }
    };
    Ok(Loaded::Fight(Box::new(game)))
}

fn file_of(game: &mut ActiveGame) -> (Subfolder, String) {
    match game.is_replay {
        true => (Subfolder::Replays, Replay::of(&game.fight).to_json()),
        false => (Subfolder::Saves, game.save()),
    }
}

type Saver<'w> = (ResMut<'w, ActiveGame>, Res<'w, DataFolder>, ResMut<'w, Notice>);

pub fn save_as(In(name): In<String>, (mut game, folder, mut notice): Saver) {
    let (subfolder, text) = file_of(&mut game);
    notice.0 = Some(widgets::save_message(folder.add(subfolder, &name, &text)));
}

/// Gives the user the file, which needs no room in a browser's storage.
pub fn export(In(name): In<String>, (mut game, folder, mut notice): Saver) {
    let (subfolder, text) = file_of(&mut game);
    let exported = files::export(&folder, &subfolder.to_string(), &name, "json", text.as_bytes());
    notice.0 = Some(widgets::export_message(exported));
}

/// Unlocks the autosave of a fight that has been left, so that any running game can continue it.
fn release_autosave(game: Option<ResMut<ActiveGame>>) {
    game.into_iter().for_each(|mut game| game.autosave = None);
}

#[derive(Resource, Default)]
struct AutosaveState {
    has_changes: bool,
    /// How many decisions people had made at the last save.
    decisions: u32,
}

/// A person's decision is saved at once. The AI's orders are saved together, once it has given them all.
fn autosave(
    mut changes: MessageReader<GameChanged>,
    (mut game, control, demo): (ResMut<ActiveGame>, Res<TurnControl>, Option<Res<TriedDemo>>),
    (folder, mut state, mut notice): (Res<DataFolder>, ResMut<AutosaveState>, ResMut<Notice>),
    gauntlet: Option<ResMut<ActiveGauntlet>>,
) {
    state.has_changes |= changes.read().count() > 0;
    let is_due = state.decisions != game.decisions() || control.waiting(&mut game) != Waiting::Ai;
    if state.has_changes && is_due && demo.is_none() {
        *state = AutosaveState { has_changes: false, decisions: game.decisions() };
        if let Some(mut gauntlet) = gauntlet.filter(|_| game.is_in_gauntlet) {
            gauntlet.change(&folder, |gauntlet| gauntlet.follow(&mut game));
            notice.0 = gauntlet.fault.clone().or(notice.0.take());
        } else if let Err(error) = game.keep(&folder) {
            notice.0 = Some(format!("This fight is not being saved. {error}."));
        }
    }
}
