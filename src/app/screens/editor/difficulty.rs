//! The difficulty meter: how often the AI wins the encounter under its rules, and its XP.

use bevy_egui::egui::Ui;

use crate::ai::{Level, TeamLevels};
use crate::app::platform::BackgroundBatch;
use crate::app::ui::{theme, widgets};
use crate::balance::Difficulty;
use crate::content::Scenario;
use crate::draft::Draft;
use crate::model::{Sheet, capitalized, standard_xp};
use crate::sim::{Batch, Measure, RuleSet};

const FIGHTS: u64 = 200;

#[derive(Default)]
pub struct DifficultyMeter {
    /// The draft as it was last seen.
    text: String,
    batch: Option<BackgroundBatch>,
    /// Whether a batch has yet to be started for this draft.
    is_stale: bool,
}

impl DifficultyMeter {
    /// Returns whether the draft has changed.
    pub fn follow(&mut self, draft: &Draft) -> bool {
        let is_changed = std::mem::replace(&mut self.text, draft.text()) != self.text;
        self.is_stale |= is_changed;
        self.batch.take_if(|_| is_changed);
        is_changed
    }

    /// Starts a batch, or counts its fights. Returns whether another frame is needed.
    pub fn tick(&mut self, scenario: &Scenario) -> bool {
        if self.is_stale {
            let (rule_sets, levels) =
                (vec![RuleSet::new(scenario.rules.clone())], TeamLevels::all(&scenario.cast, Level::Quick));
            let batch = Batch { scenario: scenario.clone(), rule_sets, levels, seed: 0, fights: 0..FIGHTS };
            (self.batch, self.is_stale) =
                ((scenario.cast.teams.len() > 1).then(|| BackgroundBatch::begin(batch)), false);
        }
        self.batch.as_mut().filter(|batch| batch.is_running()).map(BackgroundBatch::update).is_some()
    }

    pub fn show(&self, ui: &mut Ui, scenario: &Scenario) {
        let cast = &scenario.cast;
        widgets::caption(ui, "Difficulty");
        if cast.teams.len() < 2 {
            ui.label(widgets::faint("Place heroes and monsters, to see an estimate."));
            return;
        }
        let (ours, theirs): (Vec<&Sheet>, Vec<&Sheet>) =
            cast.sheets.iter().partition(|it| it.team == cast.home_team());
        let (xp, budget): (u32, u32) =
            (theirs.iter().map(|it| it.xp()).sum(), ours.iter().map(|it| standard_xp(it.level)).sum());
        self.show_win_rate(ui);
        ui.label(widgets::faint(format!("{xp} XP, where {budget} is usual with no house rules.")));
    }

    fn show_win_rate(&self, ui: &mut Ui) {
        let report = self.batch.as_ref().map(BackgroundBatch::report);
        let Some(report) = report.filter(|report| report.results.fights() > 1) else {
            ui.label(widgets::strong("Simulating", 15.0, theme::FADED));
            ui.label(widgets::faint("The easy AI is playing both sides."));
            return;
        };
        let wins = Measure::Wins(report.cast().home_team());
        let estimate = report.estimate(0, wins);
        let [mean, low, high] =
            [estimate.mean, estimate.low, estimate.high].map(|share| (share * 100.0).round());
        let difficulty = capitalized(&Difficulty::nearest(estimate.mean).to_string());
        let verdict = format!("{difficulty}. {} {mean}%", wins.label(report.cast()));
        ui.label(widgets::strong(verdict, 15.0, theme::AMBER));
        let fights = report.results.fights();
        ui.label(widgets::faint(format!("{low} to {high}%, in {fights} fights of the easy AI.")))
            .on_hover_text("The 95% interval. The lab plays more fights, with a better AI if you like.");
        if let Some(warning) = report.cast().unplayed_warning() {
            ui.label(widgets::faint("Some abilities were not played.")).on_hover_text(warning);
        }
    }
}
