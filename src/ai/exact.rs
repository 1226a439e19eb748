//! Puts the exact odds in the place of rules of thumb, for the best few ideas.

use super::{
    Idea,
    dossier::Dossier,
    judge::{Breadth, Judge, Temper},
};
use crate::{fight::Fight, rules::prelude::*};

/// The most ideas that are worked out exactly for one decision.
const SHORTLIST: usize = 6;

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
        let Some(odds) = fight.standing(user, planned.from, |fight| fight.odds_of(&act)) else { continue };
        let board = fight.board();
        let judge = Judge::new(&board, dossier, Temper::Wary, Breadth::Best, user);
        let losses = odds
            .affected()
            .map(|(creature, risk)| judge.loss(creature, risk.damage as f32, risk.felled as f32));
        // A poor attack is still better than none.
        idea.worth = (idea.worth + losses.sum::<f32>() - planned.blows).max(idea.worth / 4.0);
    }
    ideas[..contenders].sort_by(Idea::best_first);
}
