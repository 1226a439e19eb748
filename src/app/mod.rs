//! The window. It gives orders to a [`Fight`] and plays its journal back; it decides nothing.

mod art;
mod board;
mod calls;
mod chord;
mod controls;
mod diorama;
mod double_click;
mod editor;
mod gallery;
mod glossary;
mod hud;
mod input;
mod keyboard;
mod known;
mod lab;
mod launch;
mod library;
mod menu;
mod narration;
mod own;
mod plan;
mod playback;
mod recording;
mod room;
mod session;
mod settings;
#[cfg(feature = "audio")]
mod sound;
mod study;
#[cfg(test)]
mod testing;
mod theater;
mod theme;
mod tips;
mod token_file;
mod transport;
mod trial;
mod widgets;

use bevy::{log::LogPlugin, render::RenderPlugin, window::WindowResizeConstraints};
pub use launch::run;
use prelude::*;
pub use recording::record;

use crate::opening::{Extras, Opening};

mod prelude {
    pub use bevy::prelude::*;
    pub use bevy_egui::{
        EguiContexts, EguiPrimaryContextPass,
        egui::{self, Color32, RichText, Ui},
    };
    pub use egui_phosphor::fill as icon;

    pub(super) use super::{
        FightSystems, Screen, ScreenPanels, SharedDialogs,
        art::Art,
        session::{Session, Waiting},
        theme, widgets,
    };
    pub use crate::{
        content::Settings,
        fight::Fight,
        rules::prelude::*,
        table::{Game, Player, Seat, Table},
    };
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Fight,
    Gallery,
    Lab,
    Editor,
}

/// One frame of a fight, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FightSystems {
    /// Keys and the pointer are read.
    Input,
    /// What a click would do is worked out.
    Plan,
    /// Orders reach the fight.
    Decide,
    /// Facts become events.
    Play,
    /// Sprites and tiles follow.
    Show,
}

/// The panels of whichever screen is up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScreenPanels;

/// Dialogs that any screen can open, over its panels.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SharedDialogs;

/// What a fight needs that does not draw.
fn fight_plugins(app: &mut App) {
    use FightSystems::*;
    app.configure_sets(Update, (Input, Plan, Decide, Play, Show).chain().run_if(in_state(Screen::Fight)))
        .add_plugins((
            session::plugin,
            known::plugin,
            calls::plugin,
            plan::plugin,
            playback::plugin,
            tips::plugin,
        ));
}

fn build(opening: Opening, extras: Extras) -> App {
    let window = Window {
        title: "Near Miss".into(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: room::LEAST_ROOM.x,
            min_height: room::LEAST_ROOM.y,
            ..default()
        },
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            // The window sleeps when idle, so a frame that was drawn without its shaders would stay on screen.
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() }),
    );
    app.add_plugins(bevy_egui::EguiPlugin::default());
    let screen = match opening {
        Opening::Menu => Screen::Menu,
        Opening::Gallery(_) => Screen::Gallery,
        Opening::Editor(_) => Screen::Editor,
        _ => Screen::Fight,
    };
    match opening {
        Opening::Menu | Opening::Editor(None) => &mut app,
        Opening::Editor(Some(draft)) => app.insert_resource(editor::Editor::at(*draft)),
        Opening::Gallery(demo) => app.insert_resource(gallery::Gallery::at(demo)),
        Opening::Fight(game) => app.insert_resource(Session::new(*game)),
        Opening::Resume(game) => app.insert_resource(Session::resume(*game)),
        Opening::Replay(replay) => app.insert_resource(Session::watch(*replay)),
    }
    .insert_state(screen);
    app.add_plugins((
        launch::plugin,
        (settings::plugin, room::plugin),
        theme::plugin,
        art::plugin,
        (input::plugin, keyboard::plugin, double_click::plugin),
        library::plugin,
        own::plugin,
        menu::plugin,
        (gallery::plugin, lab::plugin, editor::plugin),
        fight_plugins,
        board::plugin,
        hud::plugin,
        #[cfg(feature = "audio")]
        sound::plugin,
    ));
    if extras.json {
        app.add_plugins(narration::plugin);
    }
    if extras.fps {
        app.add_systems(Last, narration::count_frames);
    }
    app
}
