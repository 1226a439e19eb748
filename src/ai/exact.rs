//! Puts the exact odds in the place of rules of thumb, for the best few ideas.

use super::{
    Idea,
    dossier::Dossier,
    judge::{Breadth, Judge, Temper},
};
use crate::{fight::Fight, rules::prelude::*, variants::miss_reactions::MissPunished};

/// The most ideas that are worked out exactly for one decision.
const SHORTLIST: usize = 6;

/// The steps that the odds of one idea may take. Past that, the rule of thumb stands.
const MOST_STEPS: usize = 4_000;

/// The ideas that could be among those.
pub fn breadth(dossier: &Dossier) -> Breadth {
    Breadth::Within(dossier.mean_threat)
}

/// Sorts the best few ideas again.
pub fn reweigh(fight: &mut Fight, dossier: &Dossier, ideas: &mut [Idea]) {
    let lead = ideas.first().map_or(0.0, |best| best.worth) - dossier.mean_threat;
    let contenders = ideas.iter().take(SHORTLIST).take_while(|idea| idea.worth > lead).count();
    if contenders < 2 {
        return;
    }
    for idea in &mut ideas[..contenders] {
        let Some(planned) = &idea.planned else { continue };
        let (user, act) = (planned.declared.user, Act::Power(planned.declared.clone()));
        let odds = fight.standing(user, planned.from, |fight| fight.odds_within(&act, &mut { MOST_STEPS }));
        let Some(odds) = odds else { continue };
        let board = fight.board();
        let judge = Judge::new(&board, dossier, Temper::Wary, Breadth::Best, user);
        // The rule of thumb for a miss reaction stands, since it also weighs what is not damage.
        let is_punished =
            odds.forecasts.iter().any(|forecast| forecast.facts[0].get::<MissPunished>().is_some());
        let losses = odds
            .affected()
            .filter(|&(creature, _)| creature != user || !is_punished)
            .map(|(creature, risk)| judge.loss(creature, risk.damage as f32, risk.felled as f32));
        // A poor attack is still better than none.
        idea.worth = (idea.worth + losses.sum::<f32>() - planned.blows).max(idea.worth / 4.0);
    }
    ideas[..contenders].sort_by(Idea::best_first);
}
