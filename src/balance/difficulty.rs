//! Difficulties as win rates, and the search that fits a random encounter to one.

use serde::{Deserialize, Serialize};

use super::BalanceError;
use super::bisect::{Way, first_where};
use super::prices::first_guess;
use super::trials::{Precision, Progress, Trials};
use crate::ai::{Level, TeamLevels};
use crate::model::vocabulary;
use crate::rulebook::Rulebook;
use crate::skirmish::{Budget, Foes, Skirmish, least_xp};

/// A win rate this near the target ends the search.
const CLOSE_ENOUGH: f64 = 0.03;
/// The factor by which the budget grows or shrinks, and how often it may.
const BUDGET_STEP: f64 = 1.2;
const MOST_BUDGET_STEPS: usize = 8;
/// The budget grows while the heroes win this much too often. Levels make up the rest.
const FOR_LEVELS: f64 = 0.25;
const MOST_LEVELS: i32 = 10;

vocabulary! {
    /// How often the heroes win, with the `quick` AI on both sides.
    #[derive(Default)]
    Difficulty, "difficulty" {
        Easy,
        #[default]
        Standard,
        Hard,
        Deadly,
    }
}

impl Difficulty {
    pub fn win_rate(self) -> f64 {
        match self {
            Self::Easy => 0.92,
            Self::Standard => 0.75,
            Self::Hard => 0.55,
            Self::Deadly => 0.3,
        }
    }

    pub fn nearest(win_rate: f64) -> Self {
        let distance = |one: &Self| (one.win_rate() - win_rate).abs();
        Self::ALL.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Fitted {
    pub budget: Budget,
    /// As the search measured it.
    pub win_rate: f64,
}

/// Finds monsters for a skirmish, whatever its own are. It draws about enough from `seed`, a few too few if anything,
/// and then raises their levels one at a time. The same arguments always give the same result.
pub fn fit(
    skirmish: &Skirmish,
    (rules, difficulty): (&Rulebook, Difficulty),
    seed: u64,
    progress: &Progress,
) -> Result<Fitted, BalanceError> {
    let mut search = Search { skirmish, rules, target: difficulty.win_rate(), progress, tried: Vec::new() };
    let mut budget = Budget::new(first_guess(skirmish, rules, difficulty), seed);
    let resized = |budget: Budget, factor: f64| Budget {
        xp: ((f64::from(budget.xp) * factor) as u32).max(least_xp()),
        ..budget
    };
    for _ in 0..MOST_BUDGET_STEPS {
        let larger = resized(budget, BUDGET_STEP);
        if search.excess(budget)? < FOR_LEVELS.min((1.0 - search.target) * 0.9) || !search.has_room(larger) {
            break;
        }
        budget = larger;
    }
    for _ in 0..MOST_BUDGET_STEPS {
        if search.excess(budget)? > -CLOSE_ENOUGH {
            break;
        }
        budget = resized(budget, 1.0 / BUDGET_STEP);
    }
    let monsters = search.with(budget).scenario(rules)?.cast.sheets.len() - skirmish.party.len();
    first_where(1, MOST_LEVELS * monsters as i32, |steps| {
        let is_done = search.distance(&search.best()) <= CLOSE_ENOUGH;
        Ok(is_done || Way::Harder.has_arrived(search.excess(Budget { extra_levels: steps, ..budget })?))
    })?;
    Ok(search.best())
}

struct Search<'a> {
    skirmish: &'a Skirmish,
    rules: &'a Rulebook,
    target: f64,
    progress: &'a Progress<'a>,
    tried: Vec<Fitted>,
}

impl Search<'_> {
    fn with(&self, budget: Budget) -> Skirmish {
        Skirmish { foes: Foes::Budget(budget), ..self.skirmish.clone() }
    }

    fn has_room(&self, budget: Budget) -> bool {
        self.with(budget).lay_out("classic").is_ok()
    }

    /// The win rate minus the target.
    fn excess(&mut self, budget: Budget) -> Result<f64, BalanceError> {
        if let Some(tried) = self.tried.iter().find(|tried| tried.budget == budget) {
            return Ok(tried.win_rate - self.target);
        }
        let scenario = self.with(budget).scenario(self.rules)?;
        let levels = TeamLevels::all(&scenario.cast, Level::Quick);
        let trials = Trials { levels, seed: !budget.seed, progress: self.progress };
        let win_rate = trials.probe(&scenario, self.target, Precision::Medium)?;
        self.tried.push(Fitted { budget, win_rate });
        Ok(win_rate - self.target)
    }

    fn distance(&self, tried: &Fitted) -> f64 {
        (tried.win_rate - self.target).abs()
    }

    fn best(&self) -> Fitted {
        let nearest = self.tried.iter().min_by(|a, b| self.distance(a).total_cmp(&self.distance(b)));
        *nearest.expect("the first guess has been tried")
    }
}
