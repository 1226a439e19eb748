//! Plays a demo's boards side by side, in step from caption to caption, for the gallery and for recordings.

mod offscreen_fight;

use std::ops::Range;

use bevy_egui::egui::{self, Align, Color32, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use self::offscreen_fight::OffscreenFight;
#[cfg(test)]
pub use self::offscreen_fight::windowless_app;
use crate::app::hud::ReplayControls;
use crate::app::session::ActiveGame;
use crate::app::ui::{Art, paint, theme, widgets};
use crate::app::view::ReplayCommand;
use crate::content::Settings;
use crate::demo::{Demo, Pause};
use crate::engine::Tone;
use crate::fight::{Replay, beats};
use crate::model::Label;

/// A caption stays for this long, plus a little for each letter.
const CAPTION_SECONDS: f32 = 0.7;
const SECONDS_A_LETTER: f32 = 0.036;
/// How long the last animation is given to run out.
const ENDING: f32 = 1.2;
const FAST_FORWARD_STEP: f32 = 0.04;
/// The heights of a board's heading and of its caption.
pub const LABEL: f32 = 42.0;
pub const CAPTION: f32 = 70.0;

pub struct DemoPlayer {
    panes: Vec<Pane>,
    /// The mark that every pane is at, or is playing towards.
    beat: usize,
    is_running: bool,
    /// How long all the panes have been there.
    waited: f32,
}

struct Pane {
    label: Label,
    fight: OffscreenFight,
    pauses: Vec<Pause>,
}

impl Pane {
    fn paint_board(&mut self, painter: &egui::Painter, area: Rect, is_labelled: bool) {
        let input = (painter, area, is_labelled);
        let painted = self.fight.world.run_system_cached_with(offscreen_fight::paint_board, input);
        painted.expect("an offscreen fight has all that the panels read");
    }

    fn pause(&self, beat: usize) -> &Pause {
        &self.pauses[beat.min(self.pauses.len() - 1)]
    }

    /// A caption comes up as the dice of its event land, and dims once the action has moved on. A replay has none, so it
    /// shows the latest line of the log.
    fn caption(&self) -> (&str, Color32) {
        let playback = self.fight.playback();
        if self.pauses.iter().all(|pause| pause.text.is_empty()) {
            let line = playback.log.iter().rev().find(|line| line.tone != Tone::Quiet);
            return line.map_or(("", theme::FADED), |line| (&line.text, theme::tone_color(line.tone)));
        }
        let (place, captioned) =
            (playback.place(), || self.pauses.iter().filter(|pause| !pause.text.is_empty()));
        let has_landed =
            |pause: &&Pause| pause.place < place || (pause.place == place && playback.result_in <= 0.0);
        let Some(pause) = captioned().rfind(has_landed) else { return ("", theme::FADED) };
        let is_past = pause.place < place && captioned().any(|later| later.place > pause.place);
        (&pause.text, if is_past { theme::FADED } else { theme::PARCHMENT })
    }
}

impl DemoPlayer {
    pub fn of_demo(demo: &Demo, art: &Art, settings: &Settings) -> Self {
        let mut viewing = Settings::default();
        viewing.general.reduced_motion = settings.general.reduced_motion;
        Self::of(demo.sides.iter().map(|side| {
            let game = ActiveGame::watch(Replay::told(side.scenario.clone(), side.journal.clone()));
            let fight = OffscreenFight::new(game, art, &viewing, side.pauses[0].place);
            Pane { label: side.label.clone(), fight, pauses: side.pauses.clone() }
        }))
    }

    /// Stopped at the moment that shows most of the demo's rule.
    pub fn still(demo: &Demo, art: &Art) -> Self {
        let mut player = Self::of_demo(&demo.cut_at_key_moment(), art, &Settings::default());
        player.apply(ReplayCommand::Seek(1));
        player.panes.iter_mut().for_each(|pane| pane.fight.keep_latest_words());
        player
    }

    /// The featured board alone.
    pub fn show_still(&mut self, painter: &egui::Painter, area: Rect) {
        self.panes
            .last_mut()
            .into_iter()
            .for_each(|pane| pane.paint_board(&painter.with_clip_rect(area), area, false));
    }

    pub fn of_replay(replay: Replay, art: &Art) -> Self {
        let game = ActiveGame::watch(replay);
        let beats = beats(game.fight.journal(), game.cast());
        let pauses = [0, beats[beats.len() - 1]].map(|place| Pause { place, text: String::new() }).into();
        let fight = OffscreenFight::new(game, art, &Settings::default(), 0);
        Self::of([Pane { label: Label::default(), fight, pauses }])
    }

    fn of(panes: impl IntoIterator<Item = Pane>) -> Self {
        Self { panes: panes.into_iter().collect(), beat: 0, is_running: true, waited: 0.0 }
    }

    fn last_beat(&self) -> usize {
        self.panes.iter().map(|pane| pane.pauses.len() - 1).max().unwrap_or(0)
    }

    fn is_at_beat(&self) -> bool {
        self.panes.iter().all(|pane| pane.fight.is_still())
    }

    pub fn is_moving(&self) -> bool {
        !self.is_at_beat()
            || self.waited < if self.beat == self.last_beat() { ENDING } else { CAPTION_SECONDS }
    }

    pub fn replay_controls(&self) -> ReplayControls {
        ReplayControls { is_running: self.is_running, progress: (self.beat, self.last_beat()) }
    }

    /// The featured pane's position in its journal, and its last position.
    pub fn places(&self) -> (usize, usize) {
        let shown = &self.panes[self.panes.len() - 1];
        (shown.fight.playback().place(), shown.pause(usize::MAX).place)
    }

    pub fn tick(&mut self, seconds: f32) {
        let (was_at_beat, beat) = (self.is_at_beat(), self.beat);
        if self.is_moving() {
            self.panes.iter_mut().for_each(|pane| pane.fight.tick(seconds, beat + 1 < pane.pauses.len()));
        }
        if !was_at_beat {
            return;
        }
        self.waited += seconds;
        let mut fresh: Vec<&str> =
            self.panes.iter().filter_map(|pane| Some(&*pane.pauses.get(self.beat)?.text)).collect();
        fresh.dedup();
        let letters: usize = fresh.iter().map(|text| text.chars().count()).sum();
        let is_read = self.waited >= CAPTION_SECONDS + SECONDS_A_LETTER * letters as f32;
        if self.is_running && is_read && !self.is_moving() {
            self.is_running = self.beat < self.last_beat();
            self.play_to_beat(self.beat + 1);
        }
    }

    fn play_to_beat(&mut self, beat: usize) {
        if beat <= self.last_beat() {
            (self.beat, self.waited) = (beat, 0.0);
            self.panes.iter_mut().for_each(|pane| pane.fight.play_to(pane.pause(beat).place));
        }
    }

    fn fast_forward(&mut self) {
        while !self.is_at_beat() {
            self.tick(FAST_FORWARD_STEP);
        }
    }

    pub fn apply(&mut self, command: ReplayCommand) {
        match command {
            ReplayCommand::Play if self.beat == self.last_beat() && self.is_at_beat() => {
                self.apply(ReplayCommand::Seek(0))
            }
            ReplayCommand::Play if self.is_at_beat() => self.play_to_beat(self.beat + 1),
            ReplayCommand::Play | ReplayCommand::Pause => {}
            ReplayCommand::Forward => {
                self.fast_forward();
                self.play_to_beat(self.beat + 1);
            }
            ReplayCommand::Back => self.apply(ReplayCommand::Seek(self.beat.saturating_sub(1))),
            // The last beat is played, not skipped, so that its annotations are on screen.
            ReplayCommand::Seek(beat) => {
                let before = beat.saturating_sub(1);
                self.panes.iter_mut().for_each(|pane| pane.fight.jump_to(pane.pause(before).place));
                self.play_to_beat(beat.min(self.last_beat()));
                self.fast_forward();
            }
        }
        self.is_running = command == ReplayCommand::Play;
    }

    /// The heading of each pane.
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.panes.iter().map(|pane| &pane.label)
    }

    pub fn show(&mut self, ui: &mut Ui, area: Rect) {
        self.show_panes(ui, area, 0..self.panes.len());
    }

    /// Each of these panes takes an equal column of the area.
    pub fn show_panes(&mut self, ui: &mut Ui, area: Rect, shown: Range<usize>) {
        let (count, width) = (self.panes.len(), area.width() / shown.len() as f32);
        for (column, index) in shown.enumerate() {
            let pane = &mut self.panes[index];
            let column =
                Rect::from_min_size(area.min + vec2(width * column as f32, 0.0), vec2(width, area.height()));
            let map = &pane.fight.world.resource::<ActiveGame>().scenario.map;
            let shape = f32::from(map.height()) / f32::from(map.width());
            let height = ((width - 48.0) * shape + 40.0).min(area.height() - LABEL - CAPTION).max(0.0);
            let whole = Rect::from_center_size(column.center(), vec2(width - 8.0, LABEL + height + CAPTION));
            let (top, rest) = whole.split_top_bottom_at_y(whole.top() + LABEL);
            let (board, bottom) = rest.split_top_bottom_at_y(rest.top() + height);
            let is_featured = index + 1 == count;
            let edge = if is_featured && count > 1 { theme::BRASS } else { theme::SLATE };
            paint::framed(ui.painter(), whole, 8, theme::INK, (1.0, edge));

            let part = |ui: &mut Ui, rect: Rect, layout| {
                ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect).layout(layout))
            };
            let heading = &mut part(ui, top.shrink2(vec2(14.0, 0.0)), Layout::left_to_right(Align::Center));
            let color = if is_featured { theme::BRASS } else { theme::FADED };
            widgets::truncated(heading, widgets::strong(&*pane.label, 16.0, color));
            let painted = pane.fight.world.run_system_cached_with(offscreen_fight::paint_order, heading);
            painted.expect("an offscreen fight has all that the panels read");
            // Dice and words may rise over the heading, where a figure stands in the top row.
            pane.paint_board(&ui.painter().with_clip_rect(board.with_min_y(top.top())), board, true);
            let (caption, color) = pane.caption();
            let size = if caption.chars().count() as f32 > width * 0.36 { 13.0 } else { 15.0 };
            let foot = bottom.shrink2(vec2(14.0, 0.0)).translate(vec2(0.0, -6.0));
            let under = &mut part(ui, foot, Layout::top_down(Align::Center));
            under.set_clip_rect(whole);
            under.add(egui::Label::new(RichText::new(caption).size(size).color(color)).wrap());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_waits_for_its_dice() {
        let mut player =
            DemoPlayer::of_demo(&Demo::load("miscasts").unwrap(), &Art::blank(), &Settings::default());
        let mut logged_for = 0.0;
        while !player.panes[1].caption().0.contains("Backfire") {
            player.tick(0.05);
            let is_logged =
                player.panes[1].fight.playback().log.iter().any(|line| line.text.contains("Backfire"));
            logged_for += if is_logged { 0.05 } else { 0.0 };
        }
        assert!(logged_for > 0.9, "the table comes up after 0.9 s, and the caption after {logged_for} s");
    }

    #[test]
    fn every_caption_comes_up_in_turn_and_stepping_back_returns_to_it() {
        let demo = Demo::load("line").unwrap();
        let mut player = DemoPlayer::of_demo(&demo, &Art::blank(), &Settings::default());
        let mut seen: Vec<String> = Vec::new();
        while player.is_running {
            seen.push(player.panes[1].caption().0.into());
            player.tick(0.05);
        }
        seen.dedup();
        let written: Vec<&str> =
            demo.shown().pauses.iter().map(|pause| &*pause.text).filter(|text| !text.is_empty()).collect();
        assert_eq!(seen, written);
        player.apply(ReplayCommand::Seek(2));
        player.apply(ReplayCommand::Back);
        assert_eq!(player.panes[1].caption().0, written[1]);
        assert_eq!(player.places().0, demo.shown().pauses[1].place);
    }
}
