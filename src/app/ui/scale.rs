//! Scales the interface to fit the window, and says so when the window is too small.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiContexts, EguiPreUpdateSet, EguiPrimaryContextPass, egui};

use super::screen::{ScreenPanels, SharedDialogs};
use super::{paint, theme};
use crate::content::Settings;

/// The smallest window that the panels fit in, in points.
pub const MIN_WINDOW: Vec2 = Vec2::new(900.0, 540.0);
const MIN_SCALE: f32 = 0.5;
/// A new scale takes effect a frame late, so a window that is being dragged smaller is briefly short of room.
const TOLERANCE: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    let panels = (ScreenPanels, SharedDialogs).chain().after(check_window_size);
    let scale = scale_interface.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<TooSmall>()
        .configure_sets(EguiPrimaryContextPass, panels.run_if(resource_equals(TooSmall(false))))
        .add_systems(PreUpdate, scale)
        .add_systems(EguiPrimaryContextPass, check_window_size);
}

/// A window manager may ignore the minimum size. The panels are then not drawn, so none has to cope with it.
#[derive(Resource, Default, PartialEq)]
struct TooSmall(bool);

/// As large as the player asks, as far as the window has room for.
fn scale_interface(settings: Res<Settings>, window: Single<&Window>, mut context: Single<&mut EguiContext>) {
    let fits = (window.size() / MIN_WINDOW).min_element().max(MIN_SCALE);
    let context = context.get_mut();
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.set_zoom_factor((settings.general.scale.0 as f32 / 100.0).min(fits));
}

fn check_window_size(mut contexts: EguiContexts, mut too_small: ResMut<TooSmall>) -> Result {
    let context = contexts.ctx_mut()?;
    let screen = context.content_rect();
    too_small.0 = (Vec2::new(screen.width(), screen.height()) / MIN_WINDOW).min_element() < TOLERANCE;
    if too_small.0 {
        let (painter, text) = (context.layer_painter(egui::LayerId::background()), "Make the window larger");
        painter.rect_filled(screen, 0, theme::INK);
        paint::centered(&painter, screen.center(), text, theme::regular(26.0), theme::PARCHMENT);
    }
    Ok(())
}
