//! Records a demo or a replay as a GIF. It uses fixed time steps and no display, so it is the same every time.

mod gif_writer;
mod rasterizer;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Pos2, Rect, pos2, vec2};
use serde::{Deserialize, Serialize};

use self::gif_writer::GifWriter;
use self::rasterizer::Rasterizer;
use crate::app::demo_player::{CAPTION, DemoPlayer, LABEL};
use crate::app::platform::Work;
use crate::app::ui::{Art, paint, theme};
use crate::content::{Export, Scenario, Settings, Source};
use crate::demo::Demo;
use crate::fight::Replay;
use crate::window_request::GifSource;

const TITLE: f32 = 42.0;
/// The height of a demo's sentence, under the title.
const SENTENCE: f32 = 38.0;
/// How long the last frame stays, in hundredths of a second.
const LAST_FRAME_DELAY: u16 = 200;
/// The most frames that the palette is learned from.
const SAMPLES: usize = 14;
/// The share of the work that learning it takes.
const LEARNING: f32 = 0.15;

struct Format {
    /// The largest size of one board.
    board: egui::Vec2,
    /// How long a frame stays, in hundredths of a second, and the playback speed.
    delay: u16,
    speed: f32,
}

const DEMO: Format = Format { board: vec2(400.0, 330.0), delay: 5, speed: 1.0 };
const REPLAY: Format = Format { board: vec2(520.0, 360.0), delay: 8, speed: 2.0 };

struct Recorder<'a> {
    source: &'a GifSource,
    scenario: &'a Scenario,
    /// What a demo's rule says. A replay has none.
    sentence: &'a str,
    format: Format,
    art: Art,
    rasterizer: Rasterizer,
    context: egui::Context,
    clock: f64,
}

/// The recording of a demo, as work that reports the percentage that is done.
#[derive(Serialize, Deserialize)]
pub struct DemoRecording(pub Source);

impl Work for DemoRecording {
    type Progress = u8;
    type Output = Result<Vec<u8>, String>;

    fn run(self, report: &(dyn Fn(u8) -> bool + Sync)) -> Self::Output {
        let demo = Demo::read(&self.0).map_err(|error| error.headline())?;
        Ok(record(&GifSource::Demo(demo), |share| _ = report((share * 100.0) as u8)))
    }
}

/// `progress` is called with the share of the work that is done.
pub fn record(source: &GifSource, mut progress: impl FnMut(f32)) -> Vec<u8> {
    let (mut recorder, mut sample, mut next) = (Recorder::new(source), Vec::new(), 0.0);
    recorder.play_through(|recorder, player, done| {
        if done >= next && (!player.is_moving() || matches!(source, GifSource::Replay(_))) {
            let backdrops = [theme::NIGHT, theme::INK].map(|color| [color.r(), color.g(), color.b()]);
            let pixels = recorder.draw_frame(player).iter().step_by(3);
            sample.extend(pixels.filter(|color| !backdrops.contains(color)));
            next = done + 1.0 / SAMPLES as f32;
        }
        progress(done * LEARNING);
    });
    let mut writer = GifWriter::new(recorder.rasterizer.size, &sample, &interface_colors());
    let (delay, mut since_moving) = (recorder.format.delay, 0.0);
    recorder.play_through(|recorder, player, done| {
        // Portraits go on sliding for a moment after the boards have stopped.
        since_moving = if player.is_moving() { 0.0 } else { since_moving + f32::from(delay) / 100.0 };
        if since_moving < 0.5 {
            writer.add(recorder.draw_frame(player), delay)
        } else {
            writer.hold(delay)
        }
        progress(LEARNING + done * (1.0 - LEARNING));
    });
    writer.hold(LAST_FRAME_DELAY);
    Export::Gif.with_checksum(&writer.finish())
}

/// The colors of text and marks, and their blends with the panel. They are too few on screen to be learned well.
fn interface_colors() -> Vec<[u8; 3]> {
    use theme::{AMBER, BLUE, BRASS, FADED, GREEN, INK, NIGHT, PARCHMENT, RED, SLATE, TEAMS, VIOLET};
    let inks = [PARCHMENT, BRASS, AMBER, VIOLET, RED, GREEN, BLUE, TEAMS[1].0, Color32::WHITE];
    let blends = inks.into_iter().flat_map(|ink| [0.0, 0.3, 0.6].map(|share| ink.lerp_to_gamma(INK, share)));
    blends.chain([NIGHT, INK, SLATE, FADED]).map(|color| [color.r(), color.g(), color.b()]).collect()
}

fn heading_height(sentence: &str) -> f32 {
    if sentence.is_empty() { TITLE } else { TITLE + SENTENCE }
}

impl<'a> Recorder<'a> {
    fn new(source: &'a GifSource) -> Self {
        let (scenario, boards, format) = match source {
            GifSource::Demo(demo) => (&*demo.shown().scenario, demo.sides.len() as f32, DEMO),
            GifSource::Replay(replay) => (&**replay.fight().scenario(), 1.0, REPLAY),
        };
        let sentence = match source {
            GifSource::Demo(demo) => demo.rule.map_or(&*scenario.briefing, |rule| rule.summary),
            GifSource::Replay(_) => "",
        };
        let squares = vec2(scenario.map.width().into(), scenario.map.height().into());
        let side = (format.board / squares).min_elem().floor().clamp(1.0, 64.0);
        let board = (squares * side).max(vec2(380.0, 0.0)) + vec2(48.0, 40.0);
        let size = [board.x * boards + 8.0, heading_height(sentence) + LABEL + board.y + CAPTION + 8.0];
        let mut rasterizer = Rasterizer::new(size.map(|side| side as usize));
        let art = Art::for_recording((side as u32).max(16), |image| rasterizer.keep(image));
        let context = egui::Context::default();
        theme::apply(&context);
        Self { source, scenario, sentence, format, art, rasterizer, context, clock: 0.0 }
    }

    /// Plays the demo or replay through, with a call for each frame and the share that has been played.
    fn play_through(&mut self, mut frame: impl FnMut(&mut Self, &mut DemoPlayer, f32)) {
        let mut player = match self.source {
            GifSource::Demo(demo) => DemoPlayer::of_demo(demo, &self.art, &Settings::default()),
            GifSource::Replay(replay) => DemoPlayer::of_replay(Replay::of(replay.fight()), &self.art),
        };
        // Portraits must not slide in from where an earlier pass left them.
        self.context.clear_animations();
        let seconds = f32::from(self.format.delay) / 100.0 * self.format.speed;
        while player.replay_controls().is_running {
            let (place, end) = player.places();
            frame(self, &mut player, place as f32 / end.max(1) as f32);
            player.tick(seconds);
            self.clock += f64::from(seconds);
        }
    }

    fn draw_frame(&mut self, player: &mut DemoPlayer) -> &[[u8; 3]] {
        let [width, height] = self.rasterizer.size.map(|side| side as f32);
        let whole = Rect::from_min_size(Pos2::ZERO, vec2(width, height));
        let input = egui::RawInput { screen_rect: Some(whole), time: Some(self.clock), ..default() };
        let output = self.context.run_ui(input, |ui| {
            let (painter, middle) = (ui.painter(), TITLE / 2.0 + 2.0);
            painter.rect_filled(whole.expand(2.0), 0, theme::NIGHT);
            let (left, right) = (pos2(14.0, middle), pos2(width - 14.0, middle));
            let name = &self.scenario.name;
            paint::fitted(painter, left, name, theme::bold(20.0), theme::PARCHMENT, width - 110.0);
            paint::right_aligned(painter, right, "Near Miss", theme::bold(13.0), theme::BRASS);
            let size = if self.sentence.chars().count() as f32 > width * 0.25 { 11.0 } else { 14.0 };
            let sentence =
                painter.layout(self.sentence.into(), theme::regular(size), theme::AMBER, width - 28.0);
            painter.galley(pos2(14.0, TITLE - 4.0), sentence, theme::AMBER);
            player.show(ui, whole.with_min_y(heading_height(self.sentence) - 4.0).shrink(4.0));
        });
        self.rasterizer.update_textures(output.textures_delta);
        self.rasterizer.paint(&self.context.tessellate(output.shapes, 1.0));
        &self.rasterizer.pixels
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Existing, OutputKind};

    #[test]
    fn a_recording_moves_is_small_and_is_the_same_every_time() {
        let source = GifSource::Demo(Demo::load("line").unwrap());
        let gif = record(&source, |_| {});
        let frames =
            gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter().map(Result::unwrap).count();
        assert_eq!(Export::Gif.recognize(&gif), Existing::Unedited);
        assert!(frames > 40 && gif.len() < 1_500_000, "{frames} frames in {} bytes", gif.len());
        assert!(gif == record(&source, |_| {}));
    }
}
