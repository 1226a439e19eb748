//! Films a demo or a replay into a GIF. Time goes in equal steps and nothing needs a display, so it is the same
//! every time.

mod canvas;
mod reel;

use egui::{Rect, pos2, vec2};

use self::{canvas::Canvas, reel::Reel};
use super::{
    prelude::*,
    theater::{CAPTION, LABEL, Theater},
};
use crate::{
    content::{Export, Scenario},
    fight::Replay,
    opening::Footage,
};

const TITLE: f32 = 42.0;
/// How long the last frame stays, in hundredths of a second.
const LAST_LOOK: u16 = 200;
/// The most frames that the palette is learned from.
const SAMPLES: usize = 14;
/// The share of the work that learning it takes.
const LEARNING: f32 = 0.15;

/// How some footage is filmed.
struct Format {
    /// The most room that one board has.
    board: egui::Vec2,
    /// How long a frame stays, in hundredths of a second, and how many times faster than life it is played.
    delay: u16,
    speed: f32,
}

const DEMO: Format = Format { board: vec2(400.0, 330.0), delay: 5, speed: 1.0 };
const REPLAY: Format = Format { board: vec2(520.0, 360.0), delay: 8, speed: 2.0 };

struct Camera<'a> {
    footage: &'a Footage,
    scenario: &'a Scenario,
    format: Format,
    art: Art,
    canvas: Canvas,
    context: egui::Context,
    clock: f64,
}

/// `progress` hears what share of the work is done.
pub fn record(footage: &Footage, mut progress: impl FnMut(f32)) -> Vec<u8> {
    let (mut camera, mut sample, mut next) = (Camera::new(footage), Vec::new(), 0.0);
    camera.roll(|camera, theater, done| {
        if done >= next && (!theater.is_moving() || matches!(footage, Footage::Replay(_))) {
            let backdrops = [theme::NIGHT, theme::INK].map(|color| [color.r(), color.g(), color.b()]);
            sample.extend(camera.shoot(theater).iter().step_by(3).filter(|color| !backdrops.contains(color)));
            next = done + 1.0 / SAMPLES as f32;
        }
        progress(done * LEARNING);
    });
    let mut reel = Reel::new(camera.canvas.size, &sample, &interface_colors());
    let (delay, mut since_moving) = (camera.format.delay, 0.0);
    camera.roll(|camera, theater, done| {
        // Portraits go on sliding for a moment after the boards have stopped.
        since_moving = if theater.is_moving() { 0.0 } else { since_moving + f32::from(delay) / 100.0 };
        if since_moving < 0.5 {
            reel.add(camera.shoot(theater), delay)
        } else {
            reel.hold(delay)
        }
        progress(LEARNING + done * (1.0 - LEARNING));
    });
    reel.hold(LAST_LOOK);
    Export::Recording.with_checksum(&reel.finish())
}

/// The colors of text and marks, and their blends with the panel. They are too few on screen to be learned well.
fn interface_colors() -> Vec<[u8; 3]> {
    use theme::*;
    let inks = [PARCHMENT, BRASS, AMBER, VIOLET, BLOOD, BALM, BLUE, TEAMS[1].0, Color32::WHITE];
    let blends = inks.into_iter().flat_map(|ink| [0.0, 0.3, 0.6].map(|share| ink.lerp_to_gamma(INK, share)));
    blends.chain([NIGHT, INK, SLATE, FADED]).map(|color| [color.r(), color.g(), color.b()]).collect()
}

impl<'a> Camera<'a> {
    fn new(footage: &'a Footage) -> Self {
        let (scenario, boards, format) = match footage {
            Footage::Demo(demo) => (&*demo.shown().scenario, demo.sides.len() as f32, DEMO),
            Footage::Replay(replay) => (&**replay.fight().scenario(), 1.0, REPLAY),
        };
        let squares = vec2(scenario.map.width().into(), scenario.map.height().into());
        let side = (format.board / squares).min_elem().floor().clamp(1.0, 64.0);
        let board = (squares * side).max(vec2(380.0, 0.0)) + vec2(48.0, 40.0);
        let mut canvas = Canvas::new([
            (board.x * boards + 8.0) as usize,
            (TITLE + LABEL + board.y + CAPTION + 8.0) as usize,
        ]);
        let art = Art::for_canvas((side as u32).max(16), |image| canvas.keep(image));
        let context = egui::Context::default();
        theme::dress(&context);
        Self { footage, scenario, format, art, canvas, context, clock: 0.0 }
    }

    /// Plays the footage through, with a call for each frame and the share that has been played.
    fn roll(&mut self, mut frame: impl FnMut(&mut Self, &mut Theater, f32)) {
        let mut theater = match self.footage {
            Footage::Demo(demo) => Theater::of_demo(demo, &self.art, &Settings::default()),
            Footage::Replay(replay) => Theater::of_replay(Replay::of(replay.fight()), &self.art),
        };
        // Portraits must not slide in from where an earlier pass left them.
        self.context.clear_animations();
        let seconds = f32::from(self.format.delay) / 100.0 * self.format.speed;
        while theater.transport().is_running {
            let (place, end) = theater.places();
            frame(self, &mut theater, place as f32 / end.max(1) as f32);
            theater.tick(seconds);
            self.clock += f64::from(seconds);
        }
    }

    fn shoot(&mut self, theater: &mut Theater) -> &[[u8; 3]] {
        let whole = Rect::from_min_size(
            egui::Pos2::ZERO,
            vec2(self.canvas.size[0] as f32, self.canvas.size[1] as f32),
        );
        let input = egui::RawInput { screen_rect: Some(whole), time: Some(self.clock), ..default() };
        let output = self.context.run_ui(input, |ui| {
            let (painter, middle) = (ui.painter(), TITLE / 2.0 + 2.0);
            painter.rect_filled(whole.expand(2.0), 0, theme::NIGHT);
            widgets::fitted(
                painter,
                pos2(14.0, middle),
                &self.scenario.name,
                theme::bold(20.0),
                theme::PARCHMENT,
                whole.width() - 110.0,
            );
            painter.text(
                pos2(whole.right() - 14.0, middle),
                egui::Align2::RIGHT_CENTER,
                "Near Miss",
                theme::bold(13.0),
                theme::BRASS,
            );
            theater.show(ui, whole.with_min_y(TITLE - 4.0).shrink(4.0));
        });
        self.canvas.update_textures(output.textures_delta);
        self.canvas.paint(&self.context.tessellate(output.shapes, 1.0));
        &self.canvas.pixels
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        content::{Existing, OutputKind},
        demo::Demo,
    };

    #[test]
    fn a_recording_moves_is_small_and_is_the_same_every_time() {
        let footage = Footage::Demo(Demo::load("line").unwrap());
        let gif = record(&footage, |_| {});
        let frames =
            gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter().map(Result::unwrap).count();
        assert_eq!(Export::Recording.recognize(&gif), Existing::Unedited);
        assert!(frames > 40 && gif.len() < 1_500_000, "{frames} frames in {} bytes", gif.len());
        assert!(gif == record(&footage, |_| {}));
    }
}
