//! The player's settings: keeping them between runs, and the dialog that changes them.

mod dialog;
mod store;

pub use dialog::SettingsDialog;

use self::store::Store;
use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let mut store = Store::in_usual_place();
    app.insert_resource(store.load()).insert_resource(store).add_plugins(dialog::plugin).add_systems(
        Last,
        keep.run_if(resource_changed::<Settings>.and_then(not(resource_added::<Settings>))),
    );
}

fn keep(mut store: ResMut<Store>, settings: Res<Settings>) {
    store.save(&settings);
}
