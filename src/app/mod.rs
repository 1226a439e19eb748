//! The window. It gives orders to a fight and plays its journal back; it decides nothing.
//!
//! Each folder imports only from those before it: `platform`, `input`, `ui`, `session`, `view`, `orders`, `hud`,
//! `demo_player`, `recording`, `screens`.

mod demo_player;
mod hud;
mod input;
mod orders;
pub mod platform;
pub mod recording;
pub mod screens;
pub mod session;
#[cfg(test)]
mod testing;
mod ui;
mod view;

use bevy::image::{ImageFilterMode, ImageSamplerDescriptor};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;

use self::platform::LaunchError;
pub use self::recording::record;
use self::ui::MIN_WINDOW;
use crate::window_request::{DebugOutput, StartScreen};

/// Runs the game until its window is closed.
pub fn run(start: StartScreen, debug: DebugOutput) -> Result<(), LaunchError> {
    platform::run(|| build(start, debug))
}

fn build(start: StartScreen, debug: DebugOutput) -> App {
    let window = platform::window(MIN_WINDOW);
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            // The window sleeps when idle, so a frame that was drawn without its shaders would stay on screen.
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(ImagePlugin { default_sampler: sampler() })
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() }),
    );
    app.add_plugins((bevy_egui::EguiPlugin::default(), platform::plugin, input::plugin, ui::plugin))
        .add_plugins((session::plugin, view::plugin, view::window_plugin, orders::plugin, hud::plugin))
        .add_plugins(screens::plugin);
    if platform::IS_BROWSER {
        app.add_plugins(screens::address::plugin);
    }
    if debug.json {
        app.add_plugins(screens::fight::json_output::plugin);
    }
    if debug.fps {
        app.add_systems(Last, platform::console::print_frame_count);
    }
    screens::open(&mut app, start);
    platform::use_few_threads(&mut app);
    app
}

/// Each mip level is drawn afresh, so the nearest one will do, and is half the work of a blend of two.
fn sampler() -> ImageSamplerDescriptor {
    ImageSamplerDescriptor { mipmap_filter: ImageFilterMode::Nearest, ..ImageSamplerDescriptor::linear() }
}
