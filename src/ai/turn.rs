//! Ideas for a turn, or for one action of one.

use super::{
    Idea,
    ground::{Ground, RISK},
    prospect::Prospect,
    worth::Judge,
};
use crate::rules::prelude::*;

/// A move must gain this much, or creatures would shuffle for nothing.
const INERTIA: f32 = 0.4;
/// Lifts an action above others that could still be taken after it.
const FIRST: f32 = 100.0;
const ANY_ACTION: Grant = Grant::Action { least: Action::Standard, most: Action::Standard };

/// Each use of a power from where the creature stands.
pub fn power_ideas(judge: &Judge, grant: Grant, prospects: &[Prospect]) -> Vec<Idea> {
    let (board, actor) = (judge.board, judge.actor);
    let verb = if let Grant::Power { verb, .. } = grant { verb } else { Verb::Use };
    let provoked = if verb == Verb::Counter {
        0
    } else {
        board.provoked_by(actor).filter(|&foe| !board.is_hidden_from(foe, judge.team)).count()
    };
    let mut ideas = Vec::new();
    for prospect in prospects {
        let danger = if prospect.data.range.provokes() { provoked as f32 * RISK } else { 0.0 };
        let lesser = matches!(grant, Grant::Turn { .. }) && prospect.data.action <= Action::Minor;
        // A free action that never runs out could be taken for ever.
        let endless = lesser && prospect.data.action == Action::Free && prospect.data.usage == Usage::AtWill;
        for usable in
            prospect.uses_from(judge, board.space(actor), true).into_iter().take(if endless { 0 } else { 3 })
        {
            let worth = (usable.worth - danger).max(usable.worth / 10.0);
            let declared =
                PowerUse { aim: usable.aim, verb, ..PowerUse::of(actor, prospect.power, usable.pointed) };
            let first = lesser && worth > 2.0 && board.actions(actor).count(Action::Minor) > 0;
            ideas.push(Idea {
                order: legal::order_for(board, &declared),
                worth: worth + if first { FIRST } else { 0.0 },
            });
        }
    }
    ideas
}

pub fn ideas(judge: &Judge, grant: Grant) -> Vec<Idea> {
    let (board, actor) = (judge.board, judge.actor);
    let ground = Ground::new(judge);
    let mut ideas = power_ideas(judge, grant, &Prospect::all(judge, grant));
    ideas.extend(charges(judge, grant, &ground));
    let can_strike = ideas.iter().any(|idea| idea.worth > 1.0);

    // A move is judged by the attack that it sets up, if one is still to come.
    let actions = board.actions(actor);
    let attack_follows = match grant {
        Grant::Turn { .. } => {
            actions.count(Action::Standard) > 0
                && actions.count(Action::Move) + actions.count(Action::Standard) > 1
        }
        Grant::Action { most, .. } => most == Action::Move,
        _ => false,
    } && board.round() > 0
        && board.can_react(actor);
    let ahead = if attack_follows { Prospect::all(judge, ANY_ACTION) } else { Vec::new() };
    let is_last_move = matches!(grant, Grant::Turn { .. }) && actions.count(Action::Standard) == 0;
    let step = if attack_follows || is_last_move { reposition(judge, grant, &ground, &ahead) } else { None };
    let in_range = can_strike || best_attack(judge, &ground, &ahead, board.space(actor)) > 1.0;
    match step {
        Some((idea, sets_up)) if sets_up || in_range || is_last_move => {
            ideas.push(Idea { worth: idea.worth + if sets_up { FIRST / 2.0 } else { 0.0 }, ..idea });
        }
        _ if !in_range && (!is_last_move || !ground.keeps_back) => {
            ideas.extend(approach(judge, grant, &ground))
        }
        _ => {}
    }

    let second_attack = || {
        let spent = matches!(grant, Grant::Turn { .. })
            && actions.count(Action::Standard) == 0
            && actions.action_points > 0;
        spent && best_attack(judge, &ground, &Prospect::all(judge, ANY_ACTION), board.space(actor)) > 5.0
    };
    let has_spare = |action| actions.count(action) > 0 || !matches!(grant, Grant::Turn { .. });
    let named = [
        ("stand", if has_spare(Action::Move) { 2.0 * FIRST } else { 0.9 }),
        ("escape", if has_spare(Action::Move) { FIRST } else { 0.8 }),
        ("sustain", FIRST),
        ("action-point", if second_attack() { 1.0 } else { 0.0 }),
    ];
    let allowed = named
        .into_iter()
        .filter(|&(word, worth)| worth > 0.0 && legal::named_action(board, actor, grant, word).is_ok());
    ideas.extend(allowed.map(|(word, worth)| Idea { order: Order::Say(word.into()), worth }));
    ideas
}

fn best_attack(judge: &Judge, ground: &Ground, prospects: &[Prospect], from: Space) -> f32 {
    let worth = |prospect: &Prospect| {
        let danger = if prospect.data.range.provokes() { ground.beside(from) as f32 * RISK } else { 0.0 };
        prospect
            .uses_from(judge, from, false)
            .first()
            .map(|usable| (usable.worth - danger).max(usable.worth / 4.0))
    };
    prospects
        .iter()
        .filter(|prospect| prospect.data.range != Range::Personal)
        .filter_map(worth)
        .fold(0.0, f32::max)
}

/// The best move, if it beats standing still, and whether there is an attack to make at the end of it.
pub fn reposition(judge: &Judge, grant: Grant, ground: &Ground, ahead: &[Prospect]) -> Option<(Idea, bool)> {
    let (board, here) = (judge.board, judge.board.space(judge.actor));
    let standing = best_attack(judge, ground, ahead, here) + ground.comfort(judge, here) + INERTIA;
    let mut best: Option<(Idea, bool)> = None;
    for gait in [Gait::Shift, Gait::Walk] {
        let Ok(mobility) = legal::Mobility::granted(board, judge.actor, grant, gait) else { continue };
        let flood = mobility.flood(board);
        let stops = if mobility.gait == Gait::Teleport {
            mobility.destinations(board)
        } else {
            mobility.stops(board, &flood)
        };
        for square in stops {
            let space = mobility.start.moved_to(square);
            let attack = best_attack(judge, ground, ahead, space);
            let toll =
                flood.risk(square).unwrap_or(0) as f32 * RISK + flood.cost(square).unwrap_or(0) as f32 * 0.02;
            let gain = attack + ground.comfort(judge, space) - toll - standing;
            if gain > best.as_ref().map_or(0.0, |best| best.0.worth) {
                best = Some((Idea { order: Order::Move(gait, vec![square]), worth: gain }, attack > 1.0));
            }
        }
    }
    best
}

fn approach(judge: &Judge, grant: Grant, ground: &Ground) -> Option<Idea> {
    let board = judge.board;
    let mobility = legal::Mobility::granted(board, judge.actor, grant, Gait::Walk).ok()?;
    let (trail, flood) = (ground.trail(judge)?, mobility.flood(board));
    let remaining = |square| Some(trail.cost(square)? + 3 * flood.risk(square)?);
    let square = mobility
        .stops(board, &flood)
        .into_iter()
        .filter(|&square| remaining(square).is_some())
        .min_by_key(|&square| remaining(square))?;
    (remaining(square) < remaining(mobility.start.at))
        .then(|| Idea { order: Order::Move(Gait::Walk, vec![square]), worth: 0.95 })
}

fn charges(judge: &Judge, grant: Grant, ground: &Ground) -> Vec<Idea> {
    let (board, actor) = (judge.board, judge.actor);
    let able = !ground.keeps_back && legal::Mobility::granted(board, actor, grant, Gait::Charge).is_ok();
    let Some((_, power)) = board.sheet(actor).melee_basic().filter(|_| able) else { return Vec::new() };
    let reach = power.range.longest();
    let within =
        |&foe: &CreatureId| (reach + 1..=board.speed(actor) + reach).contains(&board.distance(actor, foe));
    let danger = ground.beside(board.space(actor)) as f32 * RISK;
    let legal = judge
        .foes()
        .filter(within)
        .filter(|&foe| legal::charge(board, actor, grant, foe, None, None).is_ok());
    let idea = |foe| Idea {
        order: Order::Charge { target: board.sheet(foe).id.clone(), to: None, aim: None },
        worth: 0.5 * judge.line(power, &power.hit, foe) - danger,
    };
    legal.map(idea).collect()
}
