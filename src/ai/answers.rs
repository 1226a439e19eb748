//! Ideas for any question. It goes by what the offer allows, so a new rule's question needs nothing here.

use super::{Idea, chance, judge::Judge, prospect::Prospect, turn};
use crate::{rules::prelude::*, variants::common::HARD_MARGIN};

/// Orders that should be legal, best first.
pub fn ideas(judge: &Judge, ask: &Ask) -> Vec<Idea> {
    let mut ideas = match ask.offer.grant {
        Some(grant @ Grant::Force { victim, .. }) => shove(judge, grant, victim).into_iter().collect(),
        Some(grant) => turn::ideas(judge, grant),
        None => Vec::new(),
    };
    if let Some(grant @ Grant::Power { verb: Verb::Counter, .. }) = ask.offer.grant {
        credit_counters(judge, grant, &ask.offer, &mut ideas);
    }
    match ask.offer.guard {
        Some(Guard { is_enough: false, .. }) => ideas.clear(),
        Some(Guard { target, harm, .. }) => {
            ideas.iter_mut().for_each(|idea| idea.worth += spared(judge, target, harm))
        }
        None => {}
    }
    let choices = ask.offer.choices.iter();
    ideas.extend(
        choices.map(|choice| Idea::plain(Order::Say(choice.words.clone()), stake(judge, &choice.stake))),
    );
    ideas.extend(ask.offer.decline().map(|order| Idea::plain(order, 0.05)));
    ideas.sort_by(Idea::best_first);
    ideas
}

fn stake(judge: &Judge, stake: &Stake) -> f32 {
    match *stake {
        Stake::Unknown => 0.1,
        // Help goes to whoever is nearest the enemy and the worst hurt.
        Stake::Helps(creature) => {
            let hurt = 1.0 - judge.board.hp(creature) as f32 / judge.board.sheet(creature).max_hp as f32;
            -judge.body(creature).price.signum() * (hurt + 1.0 / judge.gap(creature).max(1) as f32)
        }
        // The first are the likeliest to be struck.
        Stake::Endangers(ref order) => {
            let blow = judge.dossier.of(judge.actor).blow.max(4.0);
            order
                .iter()
                .zip(1..)
                .map(|(&creature, place)| judge.wounding(creature, blow) / place as f32)
                .sum()
        }
        Stake::Avoids { needs, harm, .. } => {
            let opening = chance(-needs - HARD_MARGIN) * judge.threat(judge.actor);
            chance(-needs) * spared(judge, judge.actor, harm) + opening
        }
    }
}

/// What it is worth that a creature is spared an attack that would deal so much.
fn spared(judge: &Judge, creature: CreatureId, harm: i32) -> f32 {
    -judge.wounding(creature, harm.max(3) as f32)
}

/// A counter that hits hard also stops the attack.
fn credit_counters(judge: &Judge, grant: Grant, offer: &Offer, counters: &mut [Idea]) {
    let harm = offer.choices.iter().find_map(|choice| match choice.stake {
        Stake::Avoids { harm, .. } => Some(harm),
        _ => None,
    });
    for prospect in Prospect::all(judge, grant) {
        let is_it = |idea: &&mut Idea| matches!(&idea.order, Order::Power { power, .. } if *power == prospect.data.id);
        counters.iter_mut().filter(is_it).for_each(|idea| {
            idea.worth += prospect.hard_hit(judge) * spared(judge, judge.actor, harm.unwrap_or(0))
        });
    }
}

/// Into harm if there is any to be had, off a friend that it holds, and otherwise away from the team.
fn shove(judge: &Judge, grant: Grant, victim: CreatureId) -> Option<Idea> {
    let (board, body) = (judge.board, judge.body(victim));
    let mobility = legal::Mobility::granted(board, judge.actor, grant, Gait::Forced).ok()?;
    let team = || judge.friends().chain([judge.me()]).filter(|friend| friend.id != victim);
    let holds =
        |friend: CreatureId| board.sources(friend, Condition::Grabbed).any(|grabber| grabber == victim);
    // An archer is better dragged in than sent away.
    let is_pull = matches!(grant, Grant::Force { force: Force::Pull, .. });
    let away = if is_pull || judge.dossier.of(victim).keeps_back { -0.2 } else { 0.2 };
    let misery = |square| {
        let space = mobility.start.moved_to(square);
        let hazards =
            usize::from(board.is_hindering(victim, space)) + board.zones_over(victim, space).count();
        let freed = team()
            .filter(|friend| friend.space.distance(space) > board.sheet(victim).reach() && holds(friend.id));
        let gap = team().map(|friend| friend.space.distance(space)).min().unwrap_or(0);
        let misery = 4.0 * (hazards + freed.count()) as f32 + away * gap as f32;
        if body.is_foe { misery } else { -misery }
    };
    let idea = |square| {
        Idea::plain(Order::Move(Gait::Walk, vec![square]), misery(square) - misery(mobility.start.at))
    };
    mobility.destinations(board).into_iter().map(idea).min_by(Idea::best_first)
}
