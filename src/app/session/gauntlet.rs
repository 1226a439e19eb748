//! The gauntlet that is being played.

use std::path::Path;

use bevy::prelude::*;

use super::game::{ActiveGame, start_fight};
use crate::app::ui::Screen;
use crate::content::FileError;
use crate::gauntlet::{Gauntlet, GauntletFile, Stage};
use crate::table::DataFolder;

pub(super) fn plugin(app: &mut App) {
    // This unlocks its file, so that any running game can continue it.
    app.add_systems(OnEnter(Screen::Title), |mut commands: Commands| {
        commands.remove_resource::<ActiveGauntlet>()
    });
}

#[derive(Resource)]
pub struct ActiveGauntlet {
    file: GauntletFile,
    /// Why it could not be saved, the last time that it changed.
    pub fault: Option<String>,
}

impl ActiveGauntlet {
    pub fn new(file: GauntletFile) -> Self {
        Self { file, fault: None }
    }

    pub fn get(&self) -> &Gauntlet {
        &self.file.gauntlet
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.path()
    }

    /// Every change is saved at once.
    pub fn change<T>(&mut self, folder: &DataFolder, change: impl FnOnce(&mut Gauntlet) -> T) -> T {
        let result = change(&mut self.file.gauntlet);
        self.fault =
            self.file.keep(folder).err().map(|error| format!("This gauntlet is not being saved. {error}."));
        result
    }

    /// Puts its fight on the screen, if one is under way.
    pub fn enter_fight(&self, commands: &mut Commands) -> Result<(), FileError> {
        let Some(game) = self.get().game() else { return Ok(()) };
        let mut game = ActiveGame::new(game?);
        game.is_resumed = matches!(self.get().stage, Stage::Fight { saved: Some(_), .. });
        game.is_in_gauntlet = true;
        start_fight(commands, game);
        Ok(())
    }
}

pub fn open_gauntlet(commands: &mut Commands, file: GauntletFile) {
    commands.insert_resource(ActiveGauntlet::new(file));
    commands.set_state(Screen::Gauntlet);
}
