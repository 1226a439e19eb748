//! Candidate orders for any question. They follow from what it offers, so a new rule's question needs no code here.

use super::effect_value::EffectSource;
use super::evaluator::Evaluator;
use super::powers::PowerScorer;
use super::{Candidate, chance, turn};
use crate::engine::Ask;
use crate::model::{Condition, CreatureId, Force, Gait, Grant, Guard, Offer, Order, Stake, Verb};
use crate::rules::legal;
use crate::variants::common::HARD_MARGIN;

/// Orders that should be legal, best first.
pub fn for_question(eval: &Evaluator, ask: &Ask) -> Vec<Candidate> {
    let mut candidates = match ask.offer.grant {
        Some(grant @ Grant::Force { victim, .. }) => shove(eval, grant, victim).into_iter().collect(),
        Some(grant) => turn::for_grant(eval, grant, ask.offer.leads_to_attack),
        None => Vec::new(),
    };
    if let Some(grant @ Grant::Power { verb: Verb::Counter, .. }) = ask.offer.grant {
        credit_counters(eval, grant, &ask.offer, &mut candidates);
    }
    match ask.offer.guard {
        Some(Guard { is_enough: false, .. }) => candidates.clear(),
        Some(Guard { target, harm, .. }) => {
            candidates.iter_mut().for_each(|candidate| candidate.value += spared(eval, target, harm))
        }
        None => {}
    }
    let choices = ask.offer.choices.iter();
    candidates.extend(
        choices.map(|choice| Candidate::plain(Order::Say(choice.words.clone()), stake(eval, &choice.stake))),
    );
    candidates.extend(ask.offer.decline().map(|order| Candidate::plain(order, 0.05)));
    candidates.sort_by(Candidate::best_first);
    candidates
}

fn stake(eval: &Evaluator, stake: &Stake) -> f32 {
    match *stake {
        Stake::Unknown => 0.1,
        Stake::Does(creature, ref line) => eval.line(EffectSource::from(eval.actor), line, creature).total(),
        // Help goes to whoever is nearest the enemy and the worst hurt.
        Stake::Helps(creature) => {
            let hurt = 1.0 - eval.board.hp(creature) as f32 / eval.board.sheet(creature).max_hp as f32;
            -eval.unit(creature).hp_value.signum()
                * (hurt + 1.0 / eval.enemy_distance(creature).max(1) as f32)
        }
        // The first are the likeliest to be struck.
        Stake::Endangers(ref order) => {
            let blow = eval.estimates.of(eval.actor).melee_damage.max(4.0);
            order
                .iter()
                .zip(1..)
                .map(|(&creature, place)| eval.damage_value(creature, blow) / place as f32)
                .sum()
        }
        Stake::Avoids { needs, harm, .. } => {
            let opening = chance(-needs - HARD_MARGIN) * eval.threat(eval.actor);
            chance(-needs) * spared(eval, eval.actor, harm) + opening
        }
    }
}

/// The value of a creature avoiding an attack that would deal so much.
fn spared(eval: &Evaluator, creature: CreatureId, harm: i32) -> f32 {
    -eval.damage_value(creature, harm.max(3) as f32)
}

/// A counter that hits hard also stops the attack.
fn credit_counters(eval: &Evaluator, grant: Grant, offer: &Offer, counters: &mut [Candidate]) {
    let harm = offer.choices.iter().find_map(|choice| match choice.stake {
        Stake::Avoids { harm, .. } => Some(harm),
        _ => None,
    });
    for scorer in PowerScorer::all(eval, grant) {
        let is_it = |candidate: &&mut Candidate| matches!(&candidate.order, Order::Power { power, .. } if *power == scorer.data.id);
        counters.iter_mut().filter(is_it).for_each(|candidate| {
            candidate.value += scorer.hard_hit(eval) * spared(eval, eval.actor, harm.unwrap_or(0))
        });
    }
}

/// Where to push, pull or slide: into a hazard, off an ally that it grabs, or else away from the team.
fn shove(eval: &Evaluator, grant: Grant, victim: CreatureId) -> Option<Candidate> {
    let (board, unit) = (eval.board, eval.unit(victim));
    let mobility = legal::Mobility::granted(board, eval.actor, grant, Gait::Forced).ok()?;
    let team = || eval.friends().chain([eval.me()]).filter(|friend| friend.id != victim);
    let holds =
        |friend: CreatureId| board.sources(friend, Condition::Grabbed).any(|grabber| grabber == victim);
    // An archer is better dragged in than sent away.
    let is_pull = matches!(grant, Grant::Force { force: Force::Pull, .. });
    let away = if is_pull || eval.estimates.of(victim).prefers_range { -0.2 } else { 0.2 };
    let harm_at = |square| {
        let space = mobility.start.moved_to(square);
        let hazards =
            usize::from(board.is_hindering(victim, space)) + board.zones_over(victim, space).count();
        let freed = team()
            .filter(|friend| friend.space.distance(space) > board.sheet(victim).reach() && holds(friend.id));
        let enemy_distance = team().map(|friend| friend.space.distance(space)).min().unwrap_or(0);
        let harm_at = 4.0 * (hazards + freed.count()) as f32 + away * enemy_distance as f32;
        if unit.is_foe { harm_at } else { -harm_at }
    };
    let candidate = |square| {
        Candidate::plain(Order::Move(Gait::Walk, vec![square]), harm_at(square) - harm_at(mobility.start.at))
    };
    mobility.destinations(board).into_iter().map(candidate).min_by(Candidate::best_first)
}
