//! Scales the interface to fit the window, and says so when the window is too small.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiContexts, EguiPreUpdateSet, EguiPrimaryContextPass, egui};

use super::screen::{Screen, ScreenPanels, SharedDialogs};
use super::{paint, theme};
use crate::app::platform::IS_BROWSER;
use crate::content::Settings;

/// The smallest window that the panels fit in, in points.
pub const MIN_WINDOW: Vec2 = Vec2::new(900.0, 540.0);
/// The same for the title and the gallery, which have a layout for a phone that is held upright.
pub const MIN_PHONE: Vec2 = Vec2::new(360.0, 560.0);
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

pub(super) fn is_upright_phone(width: f32, height: f32) -> bool {
    width < height.min(700.0)
}

fn least_size(screen: Screen, window: Vec2) -> Vec2 {
    let has_phone_layout = matches!(screen, Screen::Title | Screen::Gallery);
    if has_phone_layout && is_upright_phone(window.x, window.y) { MIN_PHONE } else { MIN_WINDOW }
}

/// As large as the player asks, as far as the window has room for.
fn scale_interface(
    (settings, screen): (Res<Settings>, Res<State<Screen>>),
    window: Single<&Window>,
    mut context: Single<&mut EguiContext>,
) {
    let fits = (window.size() / least_size(**screen, window.size())).min_element().max(MIN_SCALE);
    let context = context.get_mut();
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.set_zoom_factor((settings.general.scale.0 as f32 / 100.0).min(fits));
}

fn check_window_size(
    mut contexts: EguiContexts,
    screen: Res<State<Screen>>,
    mut too_small: ResMut<TooSmall>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let whole = context.content_rect();
    let size = Vec2::new(whole.width(), whole.height());
    too_small.0 = (size / least_size(**screen, size)).min_element() < TOLERANCE;
    if too_small.0 {
        let text =
            if IS_BROWSER && size.x < size.y { "Turn the screen sideways" } else { "Make the window larger" };
        let painter = context.layer_painter(egui::LayerId::background());
        painter.rect_filled(whole, 0, theme::INK);
        paint::centered(&painter, whole.center(), text, theme::regular(40.0), theme::PARCHMENT);
        paint::centered(
            &painter,
            whole.center() - egui::vec2(0.0, 70.0),
            "Near Miss",
            theme::bold(56.0),
            theme::BRASS,
        );
    }
    Ok(())
}
