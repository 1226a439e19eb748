//! Changes an encounter's monsters until the heroes win a wanted share of fights.
//!
//! The search has two parts, each a bisection by batches of AI fights. It first finds the fewest monsters to add or
//! remove that put the target within a small change of levels. With those numbers, it then finds the levels.

mod bisect;
mod changes;
mod difficulty;
mod prices;
mod trials;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use self::bisect::{Way, first_where};
use self::changes::{Adjustment, Encounter, LevelSteps};
pub use self::difficulty::{Difficulty, Fitted, fit};
pub use self::prices::{first_guess, measure_prices, price};
pub use self::trials::Progress;
use self::trials::{Precision, Trials};
use crate::ai::TeamLevels;
use crate::content::{FileError, no_rules};
use crate::draft::Draft;
use crate::fight::Illegal;
use crate::model::BadText;
use crate::odds::percent;

/// A win rate this near the target needs no change.
const CLOSE_ENOUGH: f64 = 0.025;
/// Beyond this share of wins, or of losses, a fight is as good as decided, and the last few percent take large changes.
const NEAR_CERTAIN: f64 = 0.95;
/// A result farther than this from the target is reported as out of reach.
const TOLERANCE: f64 = 0.07;

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// The encounter, with the rules to balance for.
    pub draft: Draft,
    /// The heroes' share of wins. `None` asks for the share that they have with no house rules.
    pub target: Option<f64>,
    pub levels: TeamLevels,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Balanced {
    pub draft: Draft,
    pub before: f64,
    pub target: f64,
    /// Measured on seeds that the search did not use.
    pub after: f64,
    /// A sentence for each change.
    pub changes: Vec<String>,
}

impl Balanced {
    /// The result in a sentence or two, to go above the changes.
    pub fn summary(&self) -> String {
        let [before, target, after] = [self.before, self.target, self.after].map(percent);
        let outcome = match self.changes.is_empty() {
            true => "Nothing was changed.".into(),
            false => format!("With these changes they win {after}:"),
        };
        format!("With these rules the heroes win {before}, and the target is {target}. {outcome}")
    }

    /// A warning, if the target was out of reach.
    pub fn shortfall(&self) -> Option<String> {
        let [target, after] = [self.target, self.after].map(percent);
        let warning =
            format!("{target} is out of reach by changing levels and numbers; the nearest is {after}");
        ((self.after - self.target).abs() > TOLERANCE).then_some(warning)
    }
}

#[derive(Debug, Error)]
pub enum BalanceError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Skirmish(#[from] BadText),
    /// A bug in the AI.
    #[error(transparent)]
    Ai(#[from] Illegal),
    #[error("it was stopped")]
    Stopped,
}

/// Plays its fights on the current rayon pool. The same request always gives the same result.
pub fn balance(request: Request, progress: &Progress) -> Result<Balanced, BalanceError> {
    let Request { draft, target, levels, seed } = request;
    let trials = Trials { levels, seed, progress };
    let target = match target {
        Some(target) => target,
        None => {
            let mut classic = draft.scenario().clone();
            classic.rules = no_rules();
            trials.baseline(&classic)?
        }
    };
    let encounter = Encounter::new(draft);
    let mut search = Search { encounter: &encounter, trials: &trials, target, tried: Vec::new() };
    let best = search.run()?;
    let (draft, changes) = encounter.adjusted(best)?;
    let before = trials.check(encounter.draft.scenario())?;
    let after = if changes.is_empty() { before } else { trials.check(draft.scenario())? };
    Ok(Balanced { draft, before, target, after, changes })
}

fn needs_no_change(win_rate: f64, target: f64) -> bool {
    (win_rate - target).abs() <= CLOSE_ENOUGH
        || win_rate.min(target) >= NEAR_CERTAIN
        || win_rate.max(target) <= 1.0 - NEAR_CERTAIN
}

struct Search<'a> {
    encounter: &'a Encounter,
    trials: &'a Trials<'a>,
    target: f64,
    /// Each adjustment so far, with its win rate minus the target.
    tried: Vec<(Adjustment, f64)>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Adjustment, BalanceError> {
        let excess = self.excess(Adjustment::default())?;
        if needs_no_change(self.target + excess, self.target) {
            return Ok(Adjustment::default());
        }
        let (encounter, way) = (self.encounter, Way::to_remove(excess));
        let most = encounter.most_copies(way);
        let is_enough = |copies| {
            let (draft, _) = encounter.adjusted(encounter.with_usual_levels(way.signed(copies), way))?;
            let win_rate = self.trials.probe(draft.scenario(), self.target, Precision::Rough)?;
            Ok(way.has_arrived(win_rate - self.target))
        };
        let copies = way.signed(first_where(0, most, is_enough)?.min(most));

        let LevelSteps { least, usual, most } = encounter.level_steps(copies, way);
        let mut is_enough = |steps| {
            self.is_enough(Adjustment { copies, level_steps: way.signed(steps), follower_steps: 0 }, way)
        };
        if is_enough(usual)? {
            // Down from the usual levels, near which the answer lies if the numbers have changed.
            first_where(1, usual - least, |fewer| is_enough(usual - fewer).map(|is_enough| !is_enough))?;
        } else {
            first_where(usual + 1, most, is_enough)?;
        }

        // One level of a leader can jump past the target. The others then make up the difference.
        let (best, excess) = self.best();
        if excess.abs() > 1.5 * CLOSE_ENOUGH {
            let way = Way::to_remove(excess);
            let is_enough =
                |steps| self.is_enough(Adjustment { follower_steps: way.signed(steps), ..best }, way);
            first_where(1, encounter.most_follower_steps(best.copies), is_enough)?;
        }
        Ok(self.best().0)
    }

    /// Of results that are equally near, the smaller change wins.
    fn best(&self) -> (Adjustment, f64) {
        let rank = |(change, excess): &(Adjustment, f64)| {
            (
                ((excess.abs() - CLOSE_ENOUGH).max(0.0) * 1000.0) as u32,
                change.copies.abs(),
                change.level_steps.abs(),
            )
        };
        self.tried.iter().copied().min_by_key(rank).unwrap_or_default()
    }

    /// Whether an adjustment reaches the target. Once one has hit it, no more fights are played.
    fn is_enough(&mut self, adjustment: Adjustment, way: Way) -> Result<bool, BalanceError> {
        let is_done = self.tried.iter().any(|tried| tried.1.abs() <= CLOSE_ENOUGH / 2.0);
        Ok(is_done || way.has_arrived(self.excess(adjustment)?))
    }

    fn excess(&mut self, adjustment: Adjustment) -> Result<f64, BalanceError> {
        if let Some(&(_, excess)) = self.tried.iter().find(|tried| tried.0 == adjustment) {
            return Ok(excess);
        }
        let (draft, _) = self.encounter.adjusted(adjustment)?;
        let excess = self.trials.probe(draft.scenario(), self.target, Precision::Fine)? - self.target;
        self.tried.push((adjustment, excess));
        Ok(excess)
    }
}

#[test]
fn a_fight_that_is_as_good_as_decided_is_not_changed_to_make_it_more_so() {
    assert!(needs_no_change(0.96, 1.0) && needs_no_change(0.04, 0.0) && needs_no_change(0.5, 0.52));
    assert!(!needs_no_change(0.5, 0.54) && !needs_no_change(0.93, 0.97));
}
