//! A fight's view in a world of its own, with its own clock. It runs the same playback as the fight screen.

use std::time::Duration;

use bevy::{ecs::schedule::SingleThreadedExecutor, state::app::StatesPlugin};
use leafwing_input_manager::prelude::ActionState;

use crate::app::{
    board,
    controls::{Bindings, Control},
    fight_plugins,
    playback::Playback,
    prelude::*,
};

/// When a stage comes to its stop it stands still with the last fact still on show: this long before that would
/// end, but not before this long after it began.
const STILL_BEFORE_END: f32 = 0.25;
const STILL_AFTER_START: f32 = 0.4;

/// Everything of the fight screen but its window, its panels and its clock.
pub fn backstage(session: Session, art: Art, settings: Settings) -> App {
    let mut app = App::new();
    app.world_mut().spawn(ActionState::<Control>::default());
    app.add_plugins(StatesPlugin)
        .insert_resource(art)
        .insert_resource(Bindings::of(&settings))
        .insert_resource(settings)
        .insert_resource(session)
        .insert_state(Screen::Fight)
        .add_plugins((fight_plugins, board::figures_plugin));
    app
}

pub struct Stage {
    pub world: World,
    /// How long it has been at its stop.
    arrived: f32,
}

impl Stage {
    /// It stands at this place in the journal.
    pub fn new(session: Session, art: &Art, settings: &Settings, place: usize) -> Self {
        let mut app = backstage(session, art.clone(), settings.clone());
        app.init_resource::<Time>().init_resource::<Time<Real>>().init_resource::<Time<Virtual>>();
        let mut world = std::mem::take(app.world_mut());
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let mut stage = Self { world, arrived: 0.0 };
        stage.run(0.0);
        stage.jump_to(place);
        stage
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

    /// Lets the last fact's animation run out, so that nothing is left in mid-air.
    pub fn wind_down(&mut self, seconds: f32) {
        self.run(seconds);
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

    fn run(&mut self, seconds: f32) {
        let passed = Duration::from_secs_f32(seconds);
        self.world.resource_mut::<Time>().advance_by(passed);
        self.world.resource_mut::<Time<Virtual>>().advance_by(passed);
        self.world.run_schedule(Main);
        self.world.clear_trackers();
    }
}
