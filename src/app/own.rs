//! The user's own scenarios, creatures, demos and pictures.

use std::path::PathBuf;

use super::{art, prelude::*};
use crate::content::{Collection, Scenario};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Own>()
        .add_systems(OnEnter(Screen::Menu), gather.in_set(Gathering))
        .add_systems(OnEnter(Screen::Editor), gather);
    // A fight or a demo may be on the screen from the first frame.
    gather(app.world_mut());
    let beside = app.world().get_resource::<Session>().map(|session| pictures_beside(&session.scenario));
    adopt_all(app.world_mut(), beside.unwrap_or_default());
}

/// What was in the user's folder when it was last looked at.
#[derive(Resource, Default, Deref)]
pub struct Own(pub Collection);

/// The menu fills its lists after this.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gathering;

pub fn gather(world: &mut World) {
    let mut own = Collection::own();
    for picture in &own.pictures {
        own.faults.extend(art::adopt(world, &picture.id, &picture.path).err());
    }
    world.insert_resource(Own(own));
}

/// The pictures of a scenario's creatures that lie beside its file.
pub fn pictures_beside(scenario: &Scenario) -> Vec<(Id, PathBuf)> {
    let ids = scenario.cast.sheets.iter().flat_map(|sheet| sheet.figure.iter().chain([&sheet.id]));
    let files = ids.flat_map(|id| ["png", "svg"].map(|ending| (id, format!("{id}.{ending}"))));
    let paths =
        files.filter_map(|(id, file)| Some((id.clone(), scenario.nearby.beside.as_ref()?.join(file))));
    paths.filter(|(_, path)| path.is_file()).collect()
}

/// A picture that cannot be read leaves its creature with the usual one.
pub fn adopt_all(world: &mut World, pictures: Vec<(Id, PathBuf)>) {
    for error in pictures.iter().filter_map(|(id, path)| art::adopt(world, id, path).err()) {
        error!("{error}");
    }
}
