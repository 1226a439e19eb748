//! Candidates for a turn, or for a single granted action or move.

use super::effect_value::EffectSource;
use super::evaluator::{Evaluator, SearchWidth, Unit};
use super::move_scope::{AttackState, MoveScope, least_gain};
use super::movement_phase::Teamwork;
use super::moves::Planner;
use super::powers::PowerScorer;
use super::{Candidate, Planned, positioning};
use crate::model::{
    Action, Condition, Duration, Effect, Gait, Grant, Order, Pointed, Power, PowerUse, Range, Status, Usage,
    Verb,
};
use crate::rules::legal;
use crate::variants::movement::MOVEMENT;

/// Added to an action that costs the main plan nothing, so that it is taken first.
pub const DO_FIRST: f32 = 1_000.0;
/// The least gain for which a minor action or a limited power is spent.
const MIN_GAIN: f32 = 0.6;
/// The estimated cost of running, which grants combat advantage.
const RUNNING: f32 = 1.5;
/// The value of rerolling initiative, which any attack or approach beats.
const REROLL: f32 = 0.4;
const ANY_ACTION: Grant = Grant::Action { least: Action::Standard, most: Action::Standard };

#[derive(Clone, Copy)]
struct ActionsLeft {
    grant: Grant,
    is_turn: bool,
    /// Whether a move would still leave it a standard action, now or on the turn to come.
    attack_follows: bool,
    /// Whether it has an action that it could not attack with anyway.
    has_spare: bool,
}

impl ActionsLeft {
    fn new(eval: &Evaluator, grant: Grant) -> Self {
        let (board, actor) = (eval.board, eval.actor);
        let [standard, moves, minor] =
            [Action::Standard, Action::Move, Action::Minor].map(|action| board.actions(actor).count(action));
        let is_free = board.round() > 0 && !eval.me().conditions.forbids_reactions();
        let is_active = board.clock().active == Some(actor);
        let attack_follows = match grant {
            Grant::Turn { .. } => standard > 0 && standard + moves > 1,
            Grant::Action { most, .. } => most == Action::Move,
            // Under `movement`, a monster that steps out of reach cannot step back on its turn.
            Grant::Move { .. } if !is_active && eval.estimates.is_on(&MOVEMENT) && !board.is_hero(actor) => {
                true
            }
            Grant::Move { .. } => {
                is_active && (standard > 0 || board.actions(actor).turn_began != board.clock().tick)
            }
            Grant::Power { .. } | Grant::Force { .. } => false,
        };
        let is_turn = matches!(grant, Grant::Turn { .. });
        Self {
            grant,
            is_turn,
            attack_follows: attack_follows && is_free,
            has_spare: is_turn && is_free && moves + minor > 0,
        }
    }

    fn is_phase(self) -> bool {
        matches!(self.grant, Grant::Action { most: Action::Move, .. })
    }
}

pub fn for_grant(eval: &Evaluator, grant: Grant, leads_to_attack: bool) -> Vec<Candidate> {
    let mut left = ActionsLeft::new(eval, grant);
    left.attack_follows |= leads_to_attack;
    let mut candidates = plans(eval, left);
    let has_better = |candidate: &Candidate| {
        candidate.value >= DO_FIRST || (attacks(eval, candidate) && !eval.has_goal_elsewhere())
    };
    if !matches!(grant, Grant::Move { .. }) && !candidates.iter().any(has_better) {
        candidates.extend(power_candidates(eval, left, &PowerScorer::defenses(eval, grant)));
    }
    candidates
}

fn plans(eval: &Evaluator, left: ActionsLeft) -> Vec<Candidate> {
    let (board, actor, grant) = (eval.board, eval.actor, left.grant);
    let mut candidates = named_actions(eval, left);
    if candidates.iter().any(|candidate| candidate.value >= DO_FIRST) {
        return candidates;
    }
    let may_act = !matches!(grant, Grant::Move { .. });
    let now = if may_act { PowerScorer::all(eval, grant) } else { Vec::new() };
    let actions = board.actions(actor);
    let may_buy_more = left.is_turn && actions.count(Action::Standard) == 0 && actions.action_points > 0;
    let walk = legal::Mobility::granted(board, actor, grant, Gait::Walk).ok();
    if now.is_empty() && walk.is_none() && !may_buy_more {
        return candidates;
    }

    candidates.extend(power_candidates(eval, left, &now));
    if candidates.iter().any(|candidate| candidate.value >= DO_FIRST) || matches!(grant, Grant::Power { .. })
    {
        return candidates;
    }
    let attack = if candidates.iter().any(|candidate| attacks(eval, candidate)) {
        AttackState::InReach
    } else if left.is_turn && !may_buy_more && actions.count(Action::Standard) == 0 {
        AttackState::Spent
    } else {
        AttackState::OutOfReach
    };
    let scope = MoveScope::of(eval, attack);
    if scope == MoveScope::Stay {
        return candidates;
    }
    let walk = walk.filter(|_| scope >= MoveScope::Walks);
    let is_standard = |scorer: &PowerScorer| scorer.data.action == Action::Standard;
    let may_attack = now.iter().any(is_standard);
    let ahead = match may_attack {
        true => now.into_iter().filter(is_standard).collect(),
        false if left.attack_follows || may_buy_more => PowerScorer::all(eval, ANY_ACTION),
        false => Vec::new(),
    };
    let teamwork = if left.is_phase() { Teamwork::new(eval, grant) } else { Teamwork::default() };
    let mut planner = Planner::new(eval, teamwork, ahead);
    planner.least_gain = if left.is_phase() { 0.0 } else { least_gain(eval) };
    let standing = (may_buy_more || !may_attack)
        .then(|| planner.best_use(eval.me().space, f32::MIN, |power| power.range != Range::Personal));
    let standing = standing.flatten().map_or(0.0, |best| best.0);
    if may_buy_more
        && standing > 0.7 * eval.threat(actor).max(eval.estimates.mean_threat)
        && legal::named_action(board, actor, grant, "action-point").is_ok()
    {
        return vec![Candidate::plain(Order::Say("action-point".into()), DO_FIRST)];
    }
    raise_cutoff(&mut planner, &candidates);
    if may_attack && scope == MoveScope::Charges && !planner.position.stays_put(eval) {
        candidates.extend(planner.charges(grant));
    }
    if !left.attack_follows {
        planner.ahead.clear();
    } else if !may_attack {
        // The attack comes on a later question, so staying for it is a plan too.
        candidates.push(Candidate::plain(Order::Pass, standing));
        raise_cutoff(&mut planner, &candidates);
    }
    candidates.extend(moves(&mut planner, left, walk, &candidates));
    candidates
}

/// Lets the planner skip what cannot beat these. Only attacks count, since other candidates may be dropped.
fn raise_cutoff(planner: &mut Planner, candidates: &[Candidate]) {
    let eval = planner.eval;
    candidates
        .iter()
        .filter(|candidate| attacks(eval, candidate))
        .for_each(|candidate| planner.must_beat(candidate.value));
}

fn power_in<'a>(eval: &Evaluator<'a, '_, '_>, candidate: &Candidate) -> Option<&'a Power> {
    candidate.planned.as_ref().map(|planned| &*eval.board.sheet(eval.actor)[planned.declared.power])
}

/// Whether a candidate uses a power on someone else, moves to do so, or stays put to do so.
fn attacks(eval: &Evaluator, candidate: &Candidate) -> bool {
    power_in(eval, candidate).map_or(candidate.order == Order::Pass && candidate.value > 0.0, |power| {
        power.range != Range::Personal
    })
}

/// Each use of a power from where the creature stands.
fn power_candidates<'a>(
    eval: &Evaluator<'a, '_, '_>,
    left: ActionsLeft,
    scorers: &[PowerScorer<'a>],
) -> Vec<Candidate> {
    let (from, mut cutoff) = (eval.me().space, f32::MIN);
    let is_counter = matches!(left.grant, Grant::Power { verb: Verb::Counter, .. });
    let mut candidates = Vec::new();
    for scorer in scorers.iter().filter(|scorer| {
        is_counter || !left.is_turn && !left.is_phase() || granted_move(scorer.data).is_none()
    }) {
        let (power, action) = (scorer.data, scorer.data.action);
        if left.is_turn && action == Action::Minor && is_better_afterwards(eval, power) {
            continue;
        }
        let danger =
            if power.range.provokes() && !is_counter { positioning::danger(eval, from) } else { 0.0 };
        let is_extra =
            left.is_turn && (action == Action::Free || (action == Action::Minor && left.has_spare));
        // A counter and an extra action both gain value later, so the cutoff does not apply to them.
        let competes = !is_counter && !is_extra;
        let own_cutoff = |cutoff| if competes { cutoff } else { f32::MIN };
        scorer.each_use(eval, from, true, own_cutoff(cutoff), |usable| {
            let gross = usable.value.total();
            let value = match gross - danger {
                net if is_extra && net > MIN_GAIN => net + DO_FIRST,
                _ if is_extra => return f32::MIN,
                net => net.max(gross / 8.0),
            };
            if value <= own_cutoff(cutoff) {
                return cutoff;
            }
            if competes && power.range != Range::Personal {
                cutoff = cutoff.max(eval.width.cutoff(value));
            }
            let declared = scorer.declare(eval, &usable);
            let order = legal::order_for(eval.board, &declared);
            candidates.push(Candidate {
                order,
                value,
                planned: Some(Planned { from: from.at, declared, damage: usable.value.damage }),
            });
            own_cutoff(cutoff)
        });
    }
    candidates
}

/// Whether a power gains by a condition that the standard attack, which is still to come, may inflict.
fn is_better_afterwards(eval: &Evaluator, power: &Power) -> bool {
    let (board, actor) = (eval.board, eval.actor);
    let Some(Effect::If { test, .. }) = power.hit.first() else { return false };
    let Some(wanted) = test.sole_condition() else { return false };
    let inflicts =
        |effect: &Effect| matches!(effect, Effect::Status(Status::Condition(it), _) if *it == wanted);
    let is_ready = |foe: &Unit| {
        foe.conditions.has(wanted) && foe.space.distance(eval.me().space) <= power.range.longest()
    };
    board.actions(actor).count(Action::Standard) > 0
        && board.sheet(actor).melee_basic().is_some_and(|(_, basic)| basic.hit.iter().any(inflicts))
        && !eval.foes().any(is_ready)
}

/// The move that a personal power grants, which is scored with the other moves.
fn granted_move(power: &Power) -> Option<Grant> {
    let stride = |effect: &Effect| match *effect {
        Effect::Move(gait, squares) => Some(Grant::Move { gait, squares }),
        _ => None,
    };
    power.effect.iter().find_map(stride).filter(|_| power.range == Range::Personal && !power.makes_attacks())
}

fn moves(
    planner: &mut Planner,
    left: ActionsLeft,
    walk: Option<legal::Mobility>,
    so_far: &[Candidate],
) -> Vec<Candidate> {
    let (eval, board, actor) = (planner.eval, planner.eval.board, planner.eval.actor);
    let granted = |grant, gait| legal::Mobility::granted(board, actor, grant, gait).ok();
    let strikes = |candidates: &[Candidate]| candidates.iter().any(|candidate| attacks(eval, candidate));
    let mut candidates: Vec<Candidate> = walk.as_ref().map_or_else(Vec::new, |walk| planner.moves(walk, 0.0));
    raise_cutoff(planner, &candidates);
    if matches!(left.grant, Grant::Move { .. }) {
        return candidates;
    }
    let enemy_distance = eval.enemy_distance(actor);
    if enemy_distance <= 2 {
        candidates
            .extend(granted(left.grant, Gait::Shift).iter().flat_map(|shift| planner.moves(shift, 0.0)));
    }
    for (power, data) in board.sheet(actor).powers().filter(|_| left.is_turn || left.is_phase()) {
        let usable = granted_move(data).filter(|_| legal::may_use(board, actor, power, left.grant).is_ok());
        let Some(stride) = usable.and_then(|grant| granted(grant, Gait::Walk)) else { continue };
        let self_value = data.effect.iter().filter(|effect| !matches!(effect, Effect::Move(..)));
        let self_value: f32 =
            self_value.map(|effect| eval.effect(EffectSource::from(actor), effect, actor).total()).sum();
        let cost = if data.usage == Usage::AtWill { -0.05 } else { MIN_GAIN } - self_value;
        let order = legal::order_for(board, &PowerUse::of(actor, power, Pointed::Around));
        candidates.extend(
            planner
                .moves(&stride, cost)
                .into_iter()
                .take(1)
                .map(|candidate| Candidate { order: order.clone(), ..candidate }),
        );
    }
    // A better square is not worth giving up an attack, since the enemy will hit somebody in any case.
    let gives_up_attack = !left.is_turn || board.actions(actor).count(Action::Standard) > 0;
    if gives_up_attack && !eval.has_goal_elsewhere() && (strikes(so_far) || !planner.position.stays_put(eval))
    {
        candidates.retain(|candidate| attacks(eval, candidate));
    }
    let Some(walk) = walk else { return candidates };
    let is_idle = !strikes(so_far) && !strikes(&candidates);
    if (is_idle && left.is_phase()) || (planner.position.is_fleeing() && !left.attack_follows) {
        candidates.extend(granted(left.grant, Gait::Run).iter().flat_map(|run| planner.moves(run, RUNNING)));
    }
    if planner.position.stays_put(eval) {
        return candidates;
    }
    let prefers_range = eval.estimates.of(actor).prefers_range;
    let may_charge = || left.is_turn && left.attack_follows && granted(left.grant, Gait::Charge).is_some();
    if !prefers_range && (is_idle || eval.width != SearchWidth::Best) && may_charge() {
        candidates.extend(planner.moves_before_charge(&walk));
    }
    let has_shot = prefers_range && left.is_turn && board.actions(actor).count(Action::Standard) == 0;
    if !strikes(so_far) && !strikes(&candidates) && !has_shot && enemy_distance > 1 {
        let squeeze = || planner.approach(&granted(left.grant, Gait::Squeeze)?);
        candidates.extend(planner.approach(&walk).or_else(squeeze));
    }
    candidates
}

fn named_actions(eval: &Evaluator, left: ActionsLeft) -> Vec<Candidate> {
    let (board, actor, conditions) = (eval.board, eval.actor, eval.me().conditions);
    let with_move = if left.attack_follows || left.is_phase() { DO_FIRST } else { 0.9 };
    let is_behind = || eval.foes().any(|foe| board.place(foe.id) < board.place(actor));
    let may_reroll = eval.estimates.is_on(&MOVEMENT) && left.is_turn && board.is_hero(actor);
    let sustains = || {
        board
            .zones()
            .map(|held| held.1)
            .chain(board.all_statuses().map(|held| held.1))
            .any(|lasting| matches!(lasting.duration, Duration::Sustained(_)))
    };
    let wanted = [
        ("stand", conditions.has(Condition::Prone), with_move),
        ("escape", conditions.has(Condition::Grabbed), with_move),
        ("sustain", left.has_spare && sustains(), DO_FIRST),
        (
            "hide",
            eval.estimates.of(actor).gains_by_hiding && board.actions(actor).just_moved.is_some(),
            DO_FIRST,
        ),
        ("reroll-initiative", may_reroll && is_behind(), REROLL),
    ];
    let acts_freely = matches!(left.grant, Grant::Turn { .. } | Grant::Action { .. });
    let allowed = wanted.into_iter().filter(|&(word, wanted, _)| {
        acts_freely && wanted && legal::named_action(board, actor, left.grant, word).is_ok()
    });
    allowed.map(|(word, _, value)| Candidate::plain(Order::Say(word.into()), value)).collect()
}
