//! Keeps a custom skirmish's random monsters at the chosen difficulty, under the chosen rules.

use bevy_egui::egui::Ui;
use serde::{Deserialize, Serialize};

use crate::app::platform::Work;
use crate::app::screens::setup::search::Search;
use crate::app::ui::widgets;
use crate::balance::{Difficulty, Fitted, first_guess, fit};
use crate::model::capitalized;
use crate::odds::percent;
use crate::rulebook::Rulebook;
use crate::skirmish::{Budget, Foes, Skirmish};

pub struct Fitting {
    /// `None` while the player sets the XP.
    pub difficulty: Option<Difficulty>,
    /// What the search or its result is for.
    subject: Option<FitSearch>,
    search: Option<Search<FitSearch>>,
    win_rate: Option<f64>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FitSearch {
    /// With no monsters, and no hero placed: moving a hero must not change who they face.
    skirmish: Skirmish,
    rules: Rulebook,
    difficulty: Difficulty,
    seed: u64,
}

impl Work for FitSearch {
    type Progress = ();
    type Output = Result<Fitted, String>;

    fn run(self, report: &(dyn Fn(()) -> bool + Sync)) -> Self::Output {
        let Self { skirmish, rules, difficulty, seed } = self;
        fit(&skirmish, (&rules, difficulty), seed, &|| report(())).map_err(|error| error.to_string())
    }
}

impl Default for Fitting {
    fn default() -> Self {
        Self { difficulty: Some(Difficulty::default()), subject: None, search: None, win_rate: None }
    }
}

impl Fitting {
    /// Sets the budget to a first guess when a choice has changed, and to the search's result once there is one.
    pub fn update(&mut self, skirmish: &mut Skirmish, rules: &Rulebook) {
        let bare = Skirmish { foes: Foes::Picked(Vec::new()), placed: Vec::new(), ..skirmish.clone() };
        let (Foes::Budget(budget), Some(difficulty)) = (&mut skirmish.foes, self.difficulty) else {
            (self.subject, self.search, self.win_rate) = (None, None, None);
            return;
        };
        let subject = FitSearch { skirmish: bare, rules: rules.clone(), difficulty, seed: budget.seed };
        if self.subject.as_ref() != Some(&subject) {
            *budget = Budget::new(first_guess(&subject.skirmish, rules, difficulty), budget.seed);
            (self.subject, self.win_rate) = (Some(subject.clone()), None);
            self.search = Some(Search::begin(subject));
        } else if let Some(result) = self.search.as_mut().and_then(Search::take_result) {
            self.search = None;
            // A skirmish that cannot be laid out shows its own error.
            if let Ok(fitted) = result {
                (*budget, self.win_rate) = (fitted.budget, Some(fitted.win_rate));
            }
        }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn choose_difficulty(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for &difficulty in Difficulty::ALL {
                let name = capitalized(&difficulty.to_string());
                let hint = format!(
                    "The heroes win {}, with the easy AI on both sides.",
                    percent(difficulty.win_rate())
                );
                if widgets::toggle(ui, name, self.difficulty == Some(difficulty))
                    .on_hover_text(hint)
                    .clicked()
                {
                    self.difficulty = Some(difficulty);
                }
            }
        });
    }

    pub fn show_status(&self, ui: &mut Ui) {
        match (&self.search, self.win_rate) {
            (Some(search), _) => search.show_progress(ui),
            (_, Some(win_rate)) => {
                _ = ui.label(format!("With these rules the heroes win about {}.", percent(win_rate)))
            }
            _ => {}
        }
    }
}
