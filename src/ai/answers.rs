//! Ideas for any question. It goes by what the offer allows, so a new rule's question needs nothing here.

use super::{
    Idea,
    ground::{Ground, RISK},
    prospect::Prospect,
    turn,
    worth::{Judge, chance},
};
use crate::rules::prelude::*;

/// Legal orders, of which there is at least one.
pub fn ideas(board: &Board, ask: &Ask) -> Vec<Idea> {
    let judge = Judge::new(board, ask.creature);
    let choices = ask
        .offer
        .choices
        .iter()
        .map(|choice| Idea { order: Order::Say(choice.words.clone()), worth: stake(&judge, &choice.stake) });
    let mut ideas: Vec<Idea> = choices.collect();
    ideas.extend(ask.offer.decline().map(|order| Idea { order, worth: 0.05 }));
    match ask.offer.grant {
        Some(grant @ (Grant::Turn { .. } | Grant::Action { .. })) => ideas.extend(turn::ideas(&judge, grant)),
        Some(grant @ Grant::Power { .. }) => {
            ideas.extend(turn::power_ideas(&judge, grant, &Prospect::all(&judge, grant)))
        }
        Some(grant @ Grant::Move { .. }) => {
            ideas.extend(turn::reposition(&judge, grant, &Ground::new(&judge), &[]).map(|best| best.0))
        }
        Some(grant @ Grant::Force { victim, .. }) => ideas.extend(shove(&judge, grant, victim)),
        None => {}
    }
    ideas
}

fn stake(judge: &Judge, stake: &Stake) -> f32 {
    match stake {
        Stake::Unknown => 0.1,
        Stake::Helps(creature) => -judge.loss(*creature, 1.0, 0.0),
        // The first are the likeliest to be struck.
        Stake::Endangers(order) => order
            .iter()
            .zip(1..)
            .map(|(&creature, place)| judge.loss(creature, 4.0, 0.0) / place as f32)
            .sum(),
        Stake::Avoids { needs, harm, .. } => chance(-needs) * (*harm).max(3) as f32,
    }
}

/// Into harm if there is any to be had, and otherwise away from the team.
fn shove(judge: &Judge, grant: Grant, victim: CreatureId) -> Option<Idea> {
    let board = judge.board;
    let mobility = legal::Mobility::granted(board, judge.actor, grant, Gait::Forced).ok()?;
    let friends: Vec<Space> = board
        .living()
        .filter(|&other| !judge.is_foe(other) && other != victim)
        .map(|other| board.space(other))
        .collect();
    let misery = |square| {
        let space = mobility.start.moved_to(square);
        let hazards =
            usize::from(board.is_hindering(victim, space)) + board.zones_over(victim, space).count();
        let misery = hazards as f32 * RISK
            + friends.iter().map(|friend| friend.distance(space)).min().unwrap_or(0) as f32 * 0.2;
        if judge.is_foe(victim) { misery } else { -misery }
    };
    let ideas = mobility.destinations(board).into_iter().map(|square| Idea {
        order: Order::Move(Gait::Walk, vec![square]),
        worth: misery(square) - misery(mobility.start.at),
    });
    ideas.max_by(|a, b| a.worth.total_cmp(&b.worth))
}
