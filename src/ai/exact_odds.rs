//! The `smart` level: replaces estimated damage with the exact odds, for the best few candidates.

use super::Candidate;
use super::estimates::Estimates;
use super::evaluator::{Evaluator, SearchWidth, Tactics};
use crate::fight::Fight;
use crate::model::Act;
use crate::variants::miss_reactions::MissPunished;

/// The most candidates that get exact odds in one decision.
const SHORTLIST: usize = 6;

/// The steps that one candidate's odds may take. Past that, its estimate stands.
const MOST_STEPS: usize = 4_000;
/// The steps that all of them may take together, which bounds the time of a decision.
const MOST_STEPS_IN_ALL: usize = 10_000;

/// Wide enough to find every candidate that could make the shortlist.
pub fn width(estimates: &Estimates) -> SearchWidth {
    SearchWidth::Within(estimates.mean_threat)
}

pub fn rescore(fight: &mut Fight, estimates: &Estimates, candidates: &mut [Candidate]) {
    let lead = candidates.first().map_or(0.0, |best| best.value) - estimates.mean_threat;
    let contenders = candidates.iter().take(SHORTLIST).take_while(|candidate| candidate.value > lead).count();
    if contenders < 2 {
        return;
    }
    let mut left_in_all = MOST_STEPS_IN_ALL;
    for candidate in &mut candidates[..contenders] {
        let Some(planned) = &candidate.planned else { continue };
        let (user, act) = (planned.declared.user, Act::Power(planned.declared.clone()));
        let allowed = MOST_STEPS.min(left_in_all);
        let mut left = allowed;
        let odds = fight.with_position(user, planned.from, |fight| fight.odds_within(&act, &mut left));
        left_in_all -= allowed - left;
        let Some(odds) = odds else { continue };
        let board = fight.board();
        let eval = Evaluator::new(&board, estimates, Tactics::Careful, SearchWidth::Best, user);
        // The estimate for a miss reaction stands, since it also counts effects other than damage.
        let is_punished =
            odds.forecasts.iter().any(|forecast| forecast.facts[0].get::<MissPunished>().is_some());
        let losses = odds
            .affected()
            .filter(|&(creature, _)| creature != user || !is_punished)
            .map(|(creature, risk)| eval.loss(creature, risk.damage as f32, risk.felled as f32));
        // A poor attack is still better than none.
        candidate.value = (candidate.value + losses.sum::<f32>() - planned.damage).max(candidate.value / 4.0);
    }
    candidates[..contenders].sort_by(Candidate::best_first);
}
