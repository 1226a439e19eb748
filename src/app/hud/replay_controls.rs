//! The controls of a replay or a demo: play, pause, a step each way, and a slider.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use leafwing_input_manager::prelude::ActionState;

use crate::app::input::{Bindings, Control, Controls};
use crate::app::session::FightSystems;
use crate::app::ui::{icon, widgets};
use crate::app::view::{Playback, ReplayCommand};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read_replay_keys.in_set(FightSystems::Input));
}

fn read_replay_keys(controls: Controls, playback: Res<Playback>, mut commands: MessageWriter<ReplayCommand>) {
    commands.write_batch(ReplayControls::of(&playback).read_keys(&controls));
}

#[derive(Clone, Copy)]
pub struct ReplayControls {
    pub is_running: bool,
    /// The beat that has been reached, and the last.
    pub progress: (usize, usize),
}

impl ReplayControls {
    pub fn of(playback: &Playback) -> Self {
        Self { is_running: playback.is_running(), progress: playback.progress() }
    }

    fn toggle(self) -> ReplayCommand {
        if self.is_running { ReplayCommand::Pause } else { ReplayCommand::Play }
    }

    pub fn read_keys(self, controls: &ActionState<Control>) -> Option<ReplayCommand> {
        let keys = [
            (Control::Skip, self.toggle()),
            (Control::Left, ReplayCommand::Back),
            (Control::Right, ReplayCommand::Forward),
        ];
        keys.into_iter().find(|key| controls.just_pressed(&key.0)).map(|key| key.1)
    }

    /// Fills what is left of a row.
    pub fn show(self, ui: &mut Ui, bindings: &Bindings) -> Option<ReplayCommand> {
        let (mut beat, last) = self.progress;
        let (mark, word) = if self.is_running { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
        let key = |control| format!("Key: {}", bindings.name(control));
        let step = |ui: &mut Ui, text: String| widgets::button(ui, text, [74.0, 34.0]);
        let back = step(ui, format!("{} Back", icon::SKIP_BACK)).on_hover_text(key(Control::Left));
        let toggle = widgets::main_button(ui, &format!("{mark} {word}"), egui::vec2(96.0, 34.0));
        let forward = step(ui, format!("Step {}", icon::SKIP_FORWARD)).on_hover_text(key(Control::Right));
        ui.add_space(8.0);
        let has_room = ui.available_width() > 140.0;
        ui.spacing_mut().slider_width = (ui.available_width() - if has_room { 76.0 } else { 8.0 }).max(40.0);
        let slider = ui.add(egui::Slider::new(&mut beat, 0..=last).show_value(false).trailing_fill(true));
        if has_room {
            ui.label(widgets::faint(format!("{beat} of {last}")));
        }
        let buttons = [
            (back.clicked(), ReplayCommand::Back),
            (toggle.on_hover_text(key(Control::Skip)).clicked(), self.toggle()),
            (forward.clicked(), ReplayCommand::Forward),
            (slider.changed(), ReplayCommand::Seek(beat)),
        ];
        buttons.into_iter().find(|button| button.0).map(|button| button.1)
    }
}
