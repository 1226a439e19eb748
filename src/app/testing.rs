//! The window's systems and panels with no window.

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_egui::egui::Ui;
use egui_kittest::Harness;

use crate::app::demo_player::windowless_app;
use crate::app::session::ActiveGame;
use crate::app::ui::{Art, theme};
use crate::content::{Pace, Scenario, Settings};
use crate::fight::Fight;
use crate::table::{Game, Table};

/// A panel on a screen of 1280x720, in the game's theme.
pub fn harness<'a, S>(state: S, mut panel: impl FnMut(&mut Ui, &mut S) + 'a) -> Harness<'a, S> {
    let mut has_theme = false;
    let show = move |ui: &mut Ui, state: &mut S| {
        // Fonts take effect from the next pass.
        if std::mem::replace(&mut has_theme, true) { panel(ui, state) } else { theme::apply(ui.ctx()) }
    };
    let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(show, state);
    harness.run_steps(3);
    harness
}

/// A fight that has followed its script, with people in every seat and playback caught up.
pub fn fight(scenario: &str) -> App {
    let scenario = Scenario::from_toml("test", &format!("players = 6\n{scenario}")).unwrap();
    let mut fight = Fight::new(&scenario, 0);
    fight.follow_script().unwrap();
    showing(ActiveGame::new(Game::new(fight, Table::default_for(&scenario))))
}

/// Each frame is a tenth of a second.
pub fn showing(game: ActiveGame) -> App {
    let mut settings = Settings::default();
    settings.general.pace = Pace::Instant;

    let mut app = windowless_app(game, Art::blank(), settings);
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(std::time::Duration::from_millis(100)));
    settle(&mut app);
    app
}

/// Runs enough frames for playback to catch up.
pub fn settle(app: &mut App) {
    (0..6).for_each(|_| app.update());
}

pub fn send(app: &mut App, message: impl Message) {
    app.world_mut().write_message(message);
    settle(app);
}
