//! The controls of a replay or a demo: play, pause, a step each way, and a slider.

use leafwing_input_manager::prelude::ActionState;

use super::{
    controls::{Bindings, Control},
    playback::Cue,
    prelude::*,
};

#[derive(Clone, Copy)]
pub struct Transport {
    pub is_running: bool,
    /// The beat that has been reached, and the last.
    pub progress: (usize, usize),
}

impl Transport {
    fn toggle(self) -> Cue {
        if self.is_running { Cue::Pause } else { Cue::Play }
    }

    pub fn read_keys(self, controls: &ActionState<Control>) -> Option<Cue> {
        let keys =
            [(Control::Skip, self.toggle()), (Control::Left, Cue::Back), (Control::Right, Cue::Forward)];
        keys.into_iter().find(|key| controls.just_pressed(&key.0)).map(|key| key.1)
    }

    /// Fills what is left of a row.
    pub fn show(self, ui: &mut Ui, bindings: &Bindings) -> Option<Cue> {
        let (mut beat, last) = self.progress;
        let (mark, word) = if self.is_running { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
        let key = |control| format!("Key: {}", bindings.name(control));
        let step = |ui: &mut Ui, text: String| ui.add_sized([74.0, 34.0], egui::Button::new(text));
        let back = step(ui, format!("{} Back", icon::SKIP_BACK)).on_hover_text(key(Control::Left));
        let toggle = widgets::main_button(ui, &format!("{mark} {word}"), egui::vec2(96.0, 34.0));
        let forward = step(ui, format!("Step {}", icon::SKIP_FORWARD)).on_hover_text(key(Control::Right));
        ui.add_space(8.0);
        ui.spacing_mut().slider_width = (ui.available_width() - 76.0).max(40.0);
        let slider = ui.add(egui::Slider::new(&mut beat, 0..=last).show_value(false).trailing_fill(true));
        ui.label(widgets::faint(format!("{beat} of {last}")));
        let touched = [
            (back.clicked(), Cue::Back),
            (toggle.on_hover_text(key(Control::Skip)).clicked(), self.toggle()),
            (forward.clicked(), Cue::Forward),
            (slider.changed(), Cue::Seek(beat)),
        ];
        touched.into_iter().find(|touched| touched.0).map(|touched| touched.1)
    }
}
