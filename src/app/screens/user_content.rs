//! The user's own scenarios, creatures, demos and pictures.

use bevy::prelude::*;

use crate::app::platform::files;
use crate::app::ui::{Screen, art};
use crate::content::UserContent;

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
        content.errors.extend(art::load_figure(world, &picture.id, &picture.path).err());
    }
    world.insert_resource(LoadedContent(content));
}
