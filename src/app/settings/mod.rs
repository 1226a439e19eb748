//! The player's settings: keeping them between runs, and the dialog that changes them.

mod dialog;
mod store;

use bevy_egui::{EguiContext, EguiPreUpdateSet};
pub use dialog::SettingsDialog;

use self::store::Store;
use super::prelude::*;

/// The smallest window that the panels fit in, in points.
pub const LEAST_ROOM: Vec2 = Vec2::new(900.0, 540.0);

pub(super) fn plugin(app: &mut App) {
    let mut store = Store::in_usual_place();
    app.insert_resource(store.load())
        .insert_resource(store)
        .add_plugins(dialog::plugin)
        .add_systems(
            PreUpdate,
            scale_interface.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(
            Last,
            keep.run_if(resource_changed::<Settings>.and_then(not(resource_added::<Settings>))),
        );
}

fn keep(mut store: ResMut<Store>, settings: Res<Settings>) {
    store.save(&settings);
}

/// As large as the player asks, as far as the window has room for.
fn scale_interface(settings: Res<Settings>, window: Single<&Window>, mut context: Single<&mut EguiContext>) {
    let fits = (window.size() / LEAST_ROOM).min_element().max(0.5);
    let context = context.get_mut();
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.set_zoom_factor((settings.general.scale.0 as f32 / 100.0).min(fits));
}
