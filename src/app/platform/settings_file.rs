//! Reads and writes the settings file.

use std::io::{self, Write};
use std::path::PathBuf;

use bevy::prelude::*;

use crate::content::{self, Settings, Source, store};
use crate::draft;

pub(super) fn plugin(app: &mut App) {
    let mut file = SettingsFile::at(store::settings_folder().map(|folder| folder.join("settings.toml")));
    let is_edited = resource_changed::<Settings>.and_then(not(resource_added::<Settings>));
    app.insert_resource(file.load()).insert_resource(file).add_systems(Last, save_settings.run_if(is_edited));
}

fn save_settings(mut file: ResMut<SettingsFile>, settings: Res<Settings>) {
    file.save(&settings);
}

#[derive(Resource)]
pub struct SettingsFile {
    pub path: Option<PathBuf>,
    /// Why the settings could not be read or kept.
    pub fault: Option<String>,
    /// The settings as they were last read or written.
    last_synced: Settings,
}

impl SettingsFile {
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { path, fault: None, last_synced: Settings::default() }
    }

    pub fn load(&mut self) -> Settings {
        let Some(path) = self.path.as_ref().filter(|path| store::exists(path)) else {
            return Settings::default();
        };
        self.last_synced =
            Source::open(path).and_then(|source| Settings::read(&source)).unwrap_or_else(|error| {
                let _ = writeln!(io::stderr(), "warning: the default settings are used, because of {error}");
                self.fault = Some(format!("The default settings are used, because of {error}"));
                Settings::default()
            });
        self.last_synced.clone()
    }

    pub fn save(&mut self, settings: &Settings) {
        self.fault = self.write(settings).err().map(|error| {
            format!("These settings will last only until you quit, because they cannot be saved: {error}.")
        });
    }

    fn write(&mut self, settings: &Settings) -> io::Result<()> {
        let path = self.path.as_ref().ok_or(io::Error::other("there is no home folder"))?;
        path.parent().map_or(Ok(()), content::make_folder).map_err(io::Error::other)?;
        let edited = content::read_bytes(path)
            .and_then(|file| draft::merge_settings(&file, &self.last_synced, settings));
        // A file that is not understood must not be written over.
        if edited.is_err() && store::exists(path) {
            let mut names = (1..).map(|number| path.with_file_name(format!("settings-unread-{number}.toml")));
            store::rename(
                path,
                &names.find(|name| !store::exists(name)).expect("there is no end to the names"),
            )?;
        }
        let bytes = edited.unwrap_or_else(|_| settings.to_toml().into());
        content::write_atomically(path, &bytes).map_err(io::Error::other)?;
        self.last_synced = settings.clone();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn changed() -> Settings {
        let mut settings = Settings::default();
        settings.general.reduced_motion = true;
        settings
    }

    #[test]
    fn settings_are_kept_in_a_folder_that_is_made_for_them() {
        let home = tempfile::tempdir().unwrap();
        let file = || SettingsFile::at(Some(home.path().join("new/settings.toml")));
        assert_eq!(file().load(), Settings::default());
        file().save(&changed());
        assert_eq!(file().load(), changed());
    }

    #[test]
    fn a_file_that_was_not_understood_is_set_aside_and_never_lost() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("settings.toml");
        fs::write(&path, "format = 2").unwrap();
        let mut file = SettingsFile::at(Some(path));
        assert_eq!(file.load(), Settings::default());
        assert!(file.fault.as_ref().unwrap().contains("settings.toml:1:10: format 2 is newer"));
        file.save(&changed());
        assert_eq!(fs::read_to_string(home.path().join("settings-unread-1.toml")).unwrap(), "format = 2");
        assert_eq!(file.load(), changed());
    }

    #[test]
    fn saving_keeps_what_the_player_typed_even_while_the_game_was_open() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("settings.toml");
        let typed = "# Mine\r\n[Settings]\r\nReduced_Motion = false\r\nPace = 'fast'\r\n";
        let mut file = SettingsFile::at(Some(path.clone()));
        file.load();
        fs::write(&path, typed).unwrap();
        file.save(&changed());
        assert_eq!(fs::read_to_string(path).unwrap(), typed.replace("false", "true"));
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_reported() {
        let in_the_way = tempfile::NamedTempFile::new().unwrap();
        let mut file = SettingsFile::at(Some(in_the_way.path().join("settings.toml")));
        file.save(&changed());
        assert!(file.fault.unwrap().contains("cannot be saved"));
    }
}
