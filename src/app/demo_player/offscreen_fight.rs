//! A fight's view in a world of its own, with its own clock. It runs the same playback as the fight screen.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use leafwing_input_manager::prelude::ActionState;

use crate::app::hud::tips;
use crate::app::input::{Bindings, Control};
use crate::app::session::ActiveGame;
use crate::app::ui::{Art, Screen};
use crate::app::view::Playback;
use crate::app::{orders, session, view};
use crate::content::Settings;

/// At a stop, the last fact's animation is frozen this long before its end, but no sooner than this after its start.
const STILL_BEFORE_END: f32 = 0.25;
const STILL_AFTER_START: f32 = 0.4;

/// The fight screen's systems, with no window, panels or clock.
pub fn windowless_app(game: ActiveGame, art: Art, settings: Settings) -> App {
    let mut app = App::new();
    app.world_mut().spawn(ActionState::<Control>::default());
    app.add_plugins(StatesPlugin)
        .insert_resource(art)
        .insert_resource(Bindings::of(&settings))
        .insert_resource(settings)
        .insert_resource(game)
        .insert_state(Screen::Fight)
        .add_plugins((session::plugin, view::plugin, orders::plugin, tips::plugin));
    app
}

pub struct OffscreenFight {
    pub world: World,
    /// How long it has been at its stop.
    arrived: f32,
}

impl OffscreenFight {
    /// Starts at this position in the journal.
    pub fn new(game: ActiveGame, art: &Art, settings: &Settings, place: usize) -> Self {
        let mut app = windowless_app(game, art.clone(), settings.clone());
        app.init_resource::<Time>().init_resource::<Time<Real>>().init_resource::<Time<Virtual>>();
        let mut world = std::mem::take(app.world_mut());
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let mut fight = Self { world, arrived: 0.0 };
        fight.run(0.0);
        fight.jump_to(place);
        fight
    }

    pub fn playback(&self) -> &Playback {
        self.world.resource()
    }

    pub fn jump_to(&mut self, place: usize) {
        self.world.resource_mut::<Playback>().jump_to(place);
        self.run(0.0);
        self.arrived = STILL_AFTER_START;
    }

    pub fn play_to(&mut self, place: usize) {
        if place > self.playback().place() {
            self.world.resource_mut::<Playback>().play_to(place);
            self.arrived = 0.0;
        }
    }

    pub fn is_still(&self) -> bool {
        self.playback()
            .time_left()
            .is_some_and(|left| left <= STILL_BEFORE_END && self.arrived >= STILL_AFTER_START)
    }

    pub fn tick(&mut self, seconds: f32) {
        if !self.is_still() {
            self.run(seconds);
            self.arrived += self.playback().time_left().map_or(0.0, |_| seconds);
        }
    }

    /// Advances the clock and runs one frame, whether or not playback has come to its stop.
    pub fn run(&mut self, seconds: f32) {
        let passed = Duration::from_secs_f32(seconds);
        self.world.resource_mut::<Time>().advance_by(passed);
        self.world.resource_mut::<Time<Virtual>>().advance_by(passed);
        self.world.run_schedule(Main);
        self.world.clear_trackers();
    }
}
