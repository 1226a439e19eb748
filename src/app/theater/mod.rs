//! Boards side by side, kept in step from caption to caption. The gallery shows one, and a recording films one.

mod stage;

use egui::{Align, Layout, Rect, UiBuilder, vec2};
use stage::Stage;
#[cfg(test)]
pub use stage::backstage;

use super::{hud, playback::Cue, prelude::*, transport::Transport};
use crate::{
    demo::{Demo, Mark},
    fight::{Replay, beats},
};

/// A caption stays for this long, and for so much more for each letter.
const GLANCE: f32 = 0.7;
const SECONDS_A_LETTER: f32 = 0.036;
/// How long the last animation is given to run out.
const ENDING: f32 = 1.2;
/// The step by which a stage is hurried through an animation.
const HURRY: f32 = 0.04;
/// The heights of what is over a board and under it.
pub const LABEL: f32 = 42.0;
pub const CAPTION: f32 = 70.0;

pub struct Theater {
    acts: Vec<Act>,
    /// The mark that every act is at, or is on its way to.
    beat: usize,
    is_running: bool,
    /// How long all of them have been there.
    rested: f32,
}

struct Act {
    label: Label,
    stage: Stage,
    marks: Vec<Mark>,
}

impl Act {
    fn mark(&self, beat: usize) -> &Mark {
        &self.marks[beat.min(self.marks.len() - 1)]
    }

    /// The latest caption, or with none at all, the latest line of the log.
    fn words(&self) -> (&str, Color32) {
        let playback = self.stage.playback();
        if self.marks.iter().all(|mark| mark.text.is_empty()) {
            let line = playback.log.iter().rev().find(|line| line.tone != Tone::Quiet);
            return line.map_or(("", theme::FADED), |line| (&line.text, theme::tone_color(line.tone)));
        }
        let mark =
            self.marks.iter().rev().find(|mark| mark.place <= playback.place() && !mark.text.is_empty());
        (mark.map_or("", |mark| &mark.text), theme::PARCHMENT)
    }
}

impl Theater {
    pub fn of_demo(demo: &Demo, art: &Art, settings: &Settings) -> Self {
        let mut calm = Settings::default();
        calm.general.reduced_motion = settings.general.reduced_motion;
        Self::of(demo.sides.iter().map(|side| {
            let session = Session::watch(Replay::told(side.scenario.clone(), side.journal.clone()));
            let stage = Stage::new(session, art, &calm, side.marks[0].place);
            Act { label: side.label.clone(), stage, marks: side.marks.clone() }
        }))
    }

    /// It plays straight through.
    pub fn of_replay(replay: Replay, art: &Art) -> Self {
        let session = Session::watch(replay);
        let beats = beats(session.fight.journal(), session.cast());
        let marks = [0, beats[beats.len() - 1]].map(|place| Mark { place, text: String::new() }).into();
        Self::of([Act {
            label: Label::default(),
            stage: Stage::new(session, art, &Settings::default(), 0),
            marks,
        }])
    }

    fn of(acts: impl IntoIterator<Item = Act>) -> Self {
        Self { acts: acts.into_iter().collect(), beat: 0, is_running: true, rested: 0.0 }
    }

    fn last_beat(&self) -> usize {
        self.acts.iter().map(|act| act.marks.len() - 1).max().unwrap_or(0)
    }

    fn is_at_beat(&self) -> bool {
        self.acts.iter().all(|act| act.stage.is_still())
    }

    /// Whether anything on the boards is changing.
    pub fn is_moving(&self) -> bool {
        !self.is_at_beat() || (self.beat == self.last_beat() && self.rested < ENDING)
    }

    pub fn transport(&self) -> Transport {
        Transport { is_running: self.is_running, progress: (self.beat, self.last_beat()) }
    }

    /// How far the side that is being shown off has got, and how far it goes.
    pub fn places(&self) -> (usize, usize) {
        let shown = &self.acts[self.acts.len() - 1];
        (shown.stage.playback().place(), shown.mark(usize::MAX).place)
    }

    pub fn tick(&mut self, seconds: f32) {
        if !self.is_at_beat() {
            return self.acts.iter_mut().for_each(|act| act.stage.tick(seconds));
        }
        if self.is_moving() {
            self.acts.iter_mut().for_each(|act| act.stage.wind_down(seconds));
        }
        self.rested += seconds;
        let mut fresh: Vec<&str> =
            self.acts.iter().filter_map(|act| Some(&*act.marks.get(self.beat)?.text)).collect();
        fresh.dedup();
        let letters: usize = fresh.iter().map(|text| text.chars().count()).sum();
        if self.is_running && self.rested >= GLANCE + SECONDS_A_LETTER * letters as f32 && !self.is_moving() {
            self.is_running = self.beat < self.last_beat();
            self.head_for(self.beat + 1);
        }
    }

    fn head_for(&mut self, beat: usize) {
        if beat <= self.last_beat() {
            (self.beat, self.rested) = (beat, 0.0);
            self.acts.iter_mut().for_each(|act| act.stage.play_to(act.mark(beat).place));
        }
    }

    fn hurry(&mut self) {
        while !self.is_at_beat() {
            self.tick(HURRY);
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Play if self.beat == self.last_beat() && self.is_at_beat() => self.cue(Cue::Seek(0)),
            Cue::Play if self.is_at_beat() => self.head_for(self.beat + 1),
            Cue::Play | Cue::Pause => {}
            Cue::Forward => {
                self.hurry();
                self.head_for(self.beat + 1);
            }
            Cue::Back => self.cue(Cue::Seek(self.beat.saturating_sub(1))),
            // The last stretch is played, so that what it leaves on show is there.
            Cue::Seek(beat) => {
                self.acts
                    .iter_mut()
                    .for_each(|act| act.stage.jump_to(act.mark(beat.saturating_sub(1)).place));
                self.head_for(beat.min(self.last_beat()));
                self.hurry();
            }
        }
        self.is_running = cue == Cue::Play;
    }

    /// Each act takes an equal column of the area.
    pub fn show(&mut self, ui: &mut Ui, area: Rect) {
        let (count, width) = (self.acts.len(), area.width() / self.acts.len() as f32);
        for (index, act) in self.acts.iter_mut().enumerate() {
            let column =
                Rect::from_min_size(area.min + vec2(width * index as f32, 0.0), vec2(width, area.height()));
            let map = &act.stage.world.resource::<Session>().scenario.map;
            let shape = f32::from(map.height()) / f32::from(map.width());
            let height = ((width - 48.0) * shape + 40.0).min(area.height() - LABEL - CAPTION).max(0.0);
            let whole = Rect::from_center_size(column.center(), vec2(width - 8.0, LABEL + height + CAPTION));
            let (top, rest) = whole.split_top_bottom_at_y(whole.top() + LABEL);
            let (board, bottom) = rest.split_top_bottom_at_y(rest.top() + height);
            let is_shown_off = index + 1 == count;
            let edge =
                egui::Stroke::new(1.0, if is_shown_off && count > 1 { theme::BRASS } else { theme::SLATE });
            ui.painter().rect(whole, 8, theme::INK, edge, egui::StrokeKind::Inside);

            let part = |ui: &mut Ui, rect: Rect, layout| {
                ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect).layout(layout))
            };
            let heading = &mut part(ui, top.shrink2(vec2(14.0, 0.0)), Layout::left_to_right(Align::Center));
            let color = if is_shown_off { theme::BRASS } else { theme::FADED };
            heading.add(egui::Label::new(widgets::strong(&*act.label, 16.0, color)).truncate());
            hud::show_stage(heading, board, &mut act.stage.world);
            let (words, color) = act.words();
            let size = if words.chars().count() as f32 > width * 0.36 { 13.0 } else { 15.0 };
            let under = &mut part(
                ui,
                bottom.shrink2(vec2(14.0, 0.0)).translate(vec2(0.0, -6.0)),
                Layout::top_down(Align::Center),
            );
            under.set_clip_rect(whole);
            under.add(egui::Label::new(RichText::new(words).size(size).color(color)).wrap());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_caption_comes_up_in_turn_and_stepping_back_returns_to_it() {
        let demo = Demo::load("line").unwrap();
        let mut theater = Theater::of_demo(&demo, &Art::blank(), &Settings::default());
        let mut seen: Vec<String> = Vec::new();
        while theater.is_running {
            seen.push(theater.acts[1].words().0.into());
            theater.tick(0.05);
        }
        seen.dedup();
        let written: Vec<&str> =
            demo.shown().marks.iter().map(|mark| &*mark.text).filter(|text| !text.is_empty()).collect();
        assert_eq!(seen, written);
        theater.cue(Cue::Seek(2));
        theater.cue(Cue::Back);
        assert_eq!(
            (theater.acts[1].words().0, theater.places().0),
            (written[1], demo.shown().marks[1].place)
        );
    }
}
