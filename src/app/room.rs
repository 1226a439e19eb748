//! Fitting the panels to the window: their scale, and what shows when no scale will do.

use bevy_egui::{EguiContext, EguiPreUpdateSet};

use super::prelude::*;

/// The smallest window that the panels fit in, in points.
pub const LEAST_ROOM: Vec2 = Vec2::new(900.0, 540.0);
const LEAST_SCALE: f32 = 0.5;
/// A new scale takes effect a frame late, so a window that is being dragged smaller is briefly short of room.
const BEARABLE_SHARE: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cramped>()
        .configure_sets(
            EguiPrimaryContextPass,
            (ScreenPanels, SharedDialogs).chain().after(measure_room).run_if(resource_equals(Cramped(false))),
        )
        .add_systems(
            PreUpdate,
            scale_interface.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, measure_room);
}

/// A window manager may ignore the window's least size. Panels are then left out, so none has to cope with that.
#[derive(Resource, Default, PartialEq)]
struct Cramped(bool);

/// As large as the player asks, as far as the window has room for.
fn scale_interface(settings: Res<Settings>, window: Single<&Window>, mut context: Single<&mut EguiContext>) {
    let fits = (window.size() / LEAST_ROOM).min_element().max(LEAST_SCALE);
    let context = context.get_mut();
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.set_zoom_factor((settings.general.scale.0 as f32 / 100.0).min(fits));
}

fn measure_room(mut contexts: EguiContexts, mut cramped: ResMut<Cramped>) -> Result {
    let context = contexts.ctx_mut()?;
    let room = context.content_rect();
    cramped.0 = (Vec2::new(room.width(), room.height()) / LEAST_ROOM).min_element() < BEARABLE_SHARE;
    if cramped.0 {
        let (painter, middle) =
            (context.layer_painter(egui::LayerId::background()), egui::Align2::CENTER_CENTER);
        painter.rect_filled(room, 0, theme::INK);
        painter.text(room.center(), middle, "Make the window larger", theme::regular(26.0), theme::PARCHMENT);
    }
    Ok(())
}
