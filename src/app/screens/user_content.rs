//! The user's own scenarios, creatures, demos and pictures.

use bevy::prelude::*;

use super::setup::rules::OwnRules;
use crate::app::platform::files;
use crate::app::ui::{Screen, user_art};
use crate::content::UserContent;
use crate::table::DataFolder;

pub(super) fn plugin(app: &mut App) {
    let back_from_fight = OnTransition { exited: Screen::Fight, entered: Screen::Scenarios };
    app.add_systems(OnEnter(Screen::Title), reload)
        .add_systems(back_from_fight, reload)
        .add_systems(OnEnter(Screen::Editor), reload);
    // A fight or a demo may be on the screen from the first frame.
    reload(app.world_mut());
}

/// What was in the user's folder when it was last read.
#[derive(Resource, Default, Deref)]
pub struct LoadedContent(pub UserContent);

pub fn reload(world: &mut World) {
    let mut content = files::user_content();
    for picture in &content.pictures {
        content.errors.extend(user_art::load_figure(world, &picture.id, &picture.path).err());
    }
    let with_ground = content.scenarios.iter().filter(|found| found.item.picture.is_some());
    with_ground.for_each(|found| user_art::load_pictures_of(world, &found.item));
    let folder = world.resource::<DataFolder>().clone();
    world.insert_resource(OwnRules::new(folder, std::mem::take(&mut content.rules)));
    world.insert_resource(LoadedContent(content));
}
