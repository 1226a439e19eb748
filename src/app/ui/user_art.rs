//! Adds the user's pictures to the art. A file that has not changed is not read again.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::art::{self, SPRITE_SIDES};
use super::user_picture;
use crate::app::platform::{FileVersion, files};
use crate::content::{FileError, Scenario};
use crate::model::Id;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UserFiles>();
}

#[derive(Resource, Default)]
struct UserFiles {
    /// By their keys in the art.
    loaded: HashMap<String, FileVersion>,
    /// By their ids, in lower case.
    paths: HashMap<String, PathBuf>,
}

/// Loads a picture as the figure with this id.
pub fn load_figure(world: &mut World, id: &Id, path: &Path) -> Result<(), FileError> {
    let Some(mut files) = world.get_resource_mut::<UserFiles>() else { return Ok(()) };
    files.paths.insert(id.to_lowercase(), path.into());
    load(world, format!("figures/{}", id.to_lowercase()), path, |path| {
        user_picture::read(path, &SPRITE_SIDES)
    })
}

/// Loads a scenario's ground, and the pictures that lie beside its file. One that cannot be read is left out.
pub fn load_pictures_of(world: &mut World, scenario: &Scenario) {
    let figures = scenario.cast.sheets.iter().flat_map(|sheet| sheet.figure.iter().chain([&sheet.id]));
    for id in figures.chain(&scenario.picture) {
        let beside = |ending| Some(scenario.search_path.folder.as_ref()?.join(format!("{id}.{ending}")));
        for path in ["png", "svg"].into_iter().filter_map(beside).filter(|path| files::has_file(path)) {
            load_figure(world, id, &path).unwrap_or_else(|error| error!("{error}"));
        }
    }
    let Some((id, files)) = scenario.picture.as_ref().zip(world.get_resource::<UserFiles>()) else { return };
    let Some(path) = files.paths.get(&id.to_lowercase()).cloned() else { return };
    let key = format!("grounds/{}", id.to_lowercase());
    load(world, key, &path, user_picture::read_ground).unwrap_or_else(|error| error!("{error}"));
}

fn load(
    world: &mut World,
    key: String,
    path: &Path,
    read: impl FnOnce(&Path) -> Result<Vec<Pixmap>, FileError>,
) -> Result<(), FileError> {
    let version = files::version(path);
    if world.resource::<UserFiles>().loaded.get(&key) != Some(&version) {
        art::add(world, key.clone(), read(path)?);
        world.resource_mut::<UserFiles>().loaded.insert(key, version);
    }
    Ok(())
}
