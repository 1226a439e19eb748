//! How hard the encounter is: by the book, and by letting the AI play it.

use super::Draft;
use crate::{
    ai::{Level, Levels},
    app::{prelude::*, study::Study},
    content::Scenario,
    sim::{Arm, Batch, Measure},
    skirmish::difficulty,
};

const FIGHTS: u64 = 200;

#[derive(Default)]
pub struct Gauge {
    /// The draft as it was last seen.
    text: String,
    study: Option<Study>,
    /// Whether the study is of an earlier draft.
    is_stale: bool,
    was_busy: bool,
}

impl Gauge {
    /// Tells whether the draft has changed.
    pub fn follow(&mut self, draft: &Draft) -> bool {
        let is_changed = std::mem::replace(&mut self.text, draft.text()) != self.text;
        self.is_stale |= is_changed;
        self.study.iter().filter(|_| is_changed).for_each(|study| study.run.stop());
        is_changed
    }

    /// Begins a new study once the old one has ended. Tells whether there is more to draw.
    pub fn tick(&mut self, scenario: &Scenario) -> bool {
        let is_running = |study: &Option<Study>| study.as_ref().is_some_and(Study::is_running);
        if self.is_stale && !is_running(&self.study) {
            let (arms, levels) =
                (vec![Arm::new(scenario.rules.clone())], Levels::all(&scenario.cast, Level::Quick));
            let batch = Batch { scenario: scenario.clone(), arms, levels, seed: 0, fights: 0..FIGHTS };
            (self.study, self.is_stale) =
                ((scenario.cast.teams.len() > 1).then(|| Study::begin(batch)), false);
        }
        std::mem::replace(&mut self.was_busy, is_running(&self.study)) || self.was_busy
    }

    pub fn show(&self, ui: &mut Ui, scenario: &Scenario) {
        let cast = &scenario.cast;
        widgets::caption(ui, "How hard it is");
        if cast.teams.len() < 2 {
            ui.label(widgets::faint("Place heroes and monsters, and the AI will try it."));
            return;
        }
        let (ours, theirs): (Vec<&Sheet>, Vec<&Sheet>) =
            cast.sheets.iter().partition(|it| it.team == cast.home_team());
        let (xp, budget): (u32, u32) =
            (theirs.iter().map(|it| it.xp()).sum(), ours.iter().map(|it| standard_xp(it.level)).sum());
        ui.label(widgets::strong(format!("{}: {xp} XP", difficulty(xp, budget)), 15.0, theme::PARCHMENT));
        ui.label(widgets::faint(format!("A standard fight for this party is {budget} XP.")));

        let report = self.study.as_ref().filter(|_| !self.is_stale).map(|study| study.run.report());
        let Some(report) = report.filter(|report| report.results.fights() > 1) else {
            ui.label(widgets::strong("The AI is trying it", 15.0, theme::FADED));
            return;
        };
        let wins = Measure::Wins(report.cast().home_team());
        let estimate = report.estimate(0, wins);
        let [mean, low, high] =
            [estimate.mean, estimate.low, estimate.high].map(|share| (share * 100.0).round());
        ui.label(widgets::strong(format!("{} {mean}%", wins.label(report.cast())), 15.0, theme::AMBER));
        ui.label(widgets::faint(format!(
            "{low} to {high}%, in {} fights of the easy AI.",
            report.results.fights()
        )))
        .on_hover_text("The 95% interval. The lab plays more fights, with a better AI if you like.");
    }
}
