//! A fight's view in a world of its own, with its own clock. It runs the same playback as the fight screen.

use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_egui::egui::{self, Ui};
use leafwing_input_manager::prelude::ActionState;

use crate::app::hud::{HudOutput, HudView, overlay, tips, top_bar};
use crate::app::input::{Bindings, Control};
use crate::app::platform::run_systems_in_turn;
use crate::app::session::ActiveGame;
use crate::app::ui::{Art, Screen, theme, widgets};
use crate::app::view::board::egui_board;
use crate::app::view::{Annotation, Lifetime, Playback, Pointer, ShownZones, Sprites, Viewpoint};
use crate::app::{orders, session, view};
use crate::content::Settings;

/// Playback is still from this long before the end of the last fact's animation, but no sooner than this after its start.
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
        run_systems_in_turn(&mut world);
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

    /// Takes away the words that earlier facts have left, and all words where a ring of numbers needs the room.
    pub fn keep_latest_words(&mut self) {
        let mut annotations = self.world.query::<(Entity, &Annotation, &Lifetime)>();
        let words = annotations.iter(&self.world).filter(|it| !it.1.is_on_ground());
        let mut words: Vec<(Entity, f32)> =
            words.map(|(entity, _, lifetime)| (entity, lifetime.age)).collect();
        words.sort_by(|a, b| a.1.total_cmp(&b.1));
        let has_ring = annotations.iter(&self.world).any(|it| matches!(it.1, Annotation::ScatterRing(_)));
        words.into_iter().skip(usize::from(!has_ring)).for_each(|(entity, _)| _ = self.world.despawn(entity));
    }

    pub fn is_still(&self) -> bool {
        let is_ending = self.playback().time_left().is_some_and(|left| left <= STILL_BEFORE_END);
        is_ending && self.arrived >= STILL_AFTER_START
    }

    /// Figures and sprites always come to rest. With `lingers`, words and dice stay up once it is at its stop.
    pub fn tick(&mut self, seconds: f32, lingers: bool) {
        self.world.resource_mut::<Playback>().is_lingering = lingers && self.is_still();
        self.run(seconds);
        self.arrived += self.playback().time_left().map_or(0.0, |_| seconds);
    }

    /// Advances the clock and runs one frame.
    fn run(&mut self, seconds: f32) {
        let passed = Duration::from_secs_f32(seconds);
        self.world.resource_mut::<Time>().advance_by(passed);
        self.world.resource_mut::<Time<Virtual>>().advance_by(passed);
        self.world.run_schedule(Main);
        self.world.clear_trackers();
    }
}

/// Paints the turn order in what is left of `row`.
pub fn paint_order(InMut(row): InMut<Ui>, view: HudView) {
    widgets::from_right(row, |ui| {
        top_bar::portraits(ui, &view, (ui.available_width(), 31.0), &mut HudOutput::default());
    });
}

/// Paints the ground, figures and overlay in `area`.
pub fn paint_board(
    (InRef(painter), In(area), In(is_labelled)): (InRef<egui::Painter>, In<egui::Rect>, In<bool>),
    view: HudView,
    zones: Res<ShownZones>,
    sprites: Sprites,
) {
    let scenario = &view.game.scenario;
    let mut viewpoint =
        Viewpoint::fitting(&scenario.map, area.with_max_x(area.right() - 17.0).shrink2(egui::vec2(0.0, 8.0)));
    viewpoint.is_labelled = is_labelled;
    egui_board::ground(painter, &view.art, scenario, |at| viewpoint.rect(at));
    for &square in zones.0.values().flatten() {
        painter.rect_filled(viewpoint.rect(square).shrink(2.0), 4, theme::EMBER.gamma_multiply(0.35));
    }
    egui_board::sprites(painter, &viewpoint, &sprites);
    overlay::paint_board(painter, &view, &viewpoint, &Pointer::default(), None);
}
