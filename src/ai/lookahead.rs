//! The `deep` level: plays each of the best candidates out for a round on a copy of the fight, many times.
//!
//! Every candidate gets the same simulated dice, spread evenly over the faces, so that a few rollouts tell them
//! apart. The weaker ones are dropped after each set of rollouts. The budget is in effort, never in time, so
//! the same position always gets the same answer.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::estimates::Estimates;
use super::evaluator::{Evaluator, SearchWidth, Tactics};
use super::turn::DO_FIRST;
use super::{Candidate, candidates};
use crate::dice::{DiceExpr, Faces};
use crate::engine::{Ask, Snapshot};
use crate::fight::Fight;
use crate::model::{Answer, CreatureId, Grant, Outcome, Pointed, Team};
use crate::rules::{Board, legal};
use crate::variants::movement::MOVEMENT;

/// Rollouts in one set. It is prime, so that any stride visits each band of faces once.
const SPREAD: u64 = 7;
/// The [effort](super::effort) after which it stops, in the middle of a rollout if need be.
const BUDGET: u32 = 1_200_000;
const MOST_SETS: u64 = 12;
const MOST_CONTENDERS: usize = 9;
/// The weight of the heuristic value beside the rollouts, which are noisy.
const PRIOR: f32 = 0.25;
/// How far behind the best a candidate may start, and the penalty for each similar better one, both in rounds
/// of an average creature's damage.
const MAX_DEFICIT: f32 = 1.6;
const SIMILARITY_PENALTY: f32 = 0.5;
/// A creature's strength grows as its hit points to this power.
const HP_EXPONENT: f32 = 0.6;

/// Puts the candidate that plays out best first. `fight` must hold only what the team knows.
pub fn rescore(fight: &mut Fight, scratch: &mut Fight, estimates: &Estimates, candidates: &mut [Candidate]) {
    let acts_freely = |ask: &&Ask| matches!(ask.offer.grant, Some(Grant::Turn { .. } | Grant::Action { .. }));
    let Some(actor) = fight.question().filter(acts_freely).map(|ask| ask.creature) else { return };
    let mut scores: Vec<(usize, f32)> =
        contenders(candidates, estimates).into_iter().map(|index| (index, 0.0)).collect();
    if scores.len() < 2 {
        return;
    }
    let position = fight.engine.snapshot();
    let mut rollout = Rollout { scratch, estimates, position: &position, actor, budget: BUDGET };
    let mut sets = 0;
    while scores.len() > 1 {
        let mut try_again = |&(index, sum): &(usize, f32)| {
            let tries =
                (0..SPREAD).map(|turn| rollout.after(&candidates[index], RolloutDice::new(sets, turn)));
            Some((index, sum + tries.sum::<Option<f32>>()? / SPREAD as f32))
        };
        // The best go first, so it is the worst that drop out when the budget is spent.
        let tried: Vec<_> = scores.iter().map_while(&mut try_again).collect();
        if tried.len() < 2 {
            break;
        }
        scores = tried;
        sets += 1;
        let score = |&(index, sum): &(usize, f32)| sum / sets as f32 + PRIOR * candidates[index].value;
        scores.sort_by(|a, b| score(b).total_cmp(&score(a)));
        // The more rollouts, the smaller the lead that is more than luck.
        let in_reach = score(&scores[0]) - estimates.mean_threat / (sets as f32).sqrt();
        scores.retain(|entry| score(entry) >= in_reach);
        scores.truncate(if sets < MOST_SETS {
            (2 * MOST_CONTENDERS / (sets as usize + 2)).max(2)
        } else {
            1
        });
    }
    candidates[..=scores[0].0].rotate_right(1);
}

/// The indexes of the candidates to try: the best for each purpose, and then the runners-up.
fn contenders(candidates: &[Candidate], estimates: &Estimates) -> Vec<usize> {
    let Some(lead) = candidates.first().map(|best| best.value).filter(|&lead| lead < DO_FIRST) else {
        return Vec::new();
    };
    let purpose = |candidate: &Candidate| {
        let attack = candidate.planned.as_ref().map(|planned| match &planned.declared.pointed {
            Pointed::On(named) => named.first().copied(),
            _ => None,
        });
        (attack, std::mem::discriminant(&candidate.order))
    };
    let near = candidates
        .iter()
        .take_while(|candidate| candidate.value > lead - MAX_DEFICIT * estimates.mean_threat)
        .count();
    let mut places: Vec<usize> = (0..near).collect();
    places.sort_by_cached_key(|&place| {
        let alike = candidates[..place]
            .iter()
            .filter(|better| purpose(better) == purpose(&candidates[place]))
            .count();
        (100.0
            * ((lead - candidates[place].value) / estimates.mean_threat + SIMILARITY_PENALTY * alike as f32))
            as u32
    });
    places.truncate(MOST_CONTENDERS);
    places
}

struct Rollout<'a> {
    scratch: &'a mut Fight,
    estimates: &'a Estimates,
    position: &'a Snapshot,
    actor: CreatureId,
    /// The effort that is left for all rollouts.
    budget: u32,
}

impl Rollout<'_> {
    /// The actor's team's strength a round after this candidate, or `None` if the budget runs out first.
    fn after(&mut self, candidate: &Candidate, mut rolls: RolloutDice) -> Option<f32> {
        self.scratch.load(self.position);
        let board = self.scratch.board();
        let team = board.controller(self.actor);
        let horizon = board.clock().tick + round_of_ticks(&board, self.estimates);
        let follow_up = candidate.planned.as_ref().filter(|planned| !planned.declared.charging);
        let follow_up = follow_up
            .map(|planned| legal::order_for(&board, &planned.declared))
            .filter(|order| *order != candidate.order);
        let mut planned = vec![follow_up, Some(candidate.order.clone())];
        while let (board, Some(ask)) = self.scratch.view()
            && board.clock().tick < horizon
        {
            let eval =
                Evaluator::new(&board, self.estimates, Tactics::Careful, SearchWidth::Best, ask.creature);
            let own = planned.pop_if(|_| ask.creature == self.actor).flatten();
            let answer = own.and_then(|order| legal::check(&board, ask, &order).ok()).unwrap_or_else(|| {
                let candidates = candidates::for_question(&eval, ask);
                let mut legal = candidates
                    .iter()
                    .filter_map(|candidate| legal::check(&board, ask, &candidate.order).ok());
                legal.next().unwrap_or(Answer::Declined)
            });
            self.budget = self.budget.saturating_sub(eval.effort.spent());
            if self.budget == 0 {
                return None;
            }
            self.scratch.play_on(answer, |dice, whose| rolls.roll(dice, whose));
        }
        Some(team_strength(&self.scratch.board(), self.estimates, team))
    }
}

/// The clock ticks in a round: everyone's turn, the dead included, and each move of a movement phase.
fn round_of_ticks(board: &Board, estimates: &Estimates) -> u32 {
    let movers = board.living().filter(|&creature| estimates.is_on(&MOVEMENT) && !board.is_hero(creature));
    (board.cast().sheets.len() + movers.count()) as u32
}

/// A team's strength minus its enemies', in hit points. A wounded creature keeps much of its strength, since it
/// hits as hard as before.
fn team_strength(board: &Board, estimates: &Estimates, team: Team) -> f32 {
    let strength = |creature| {
        let (profile, health) = (estimates.of(creature), board.health(creature));
        let weight = if profile.is_prize { 3.0 } else { profile.threat / estimates.mean_threat };
        let left = (health.hp + health.temporary).max(0) as f32 / estimates.mean_hp;
        let whole = weight * estimates.mean_hp * libm::powf(left, HP_EXPONENT) / HP_EXPONENT;
        let held_back = 0.5 * profile.threat * board.actions(creature).spent.len() as f32;
        let penalties = board.statuses(creature).filter(|held| !held.2.status.is_boon()).count() as f32;
        (whole - held_back - 0.4 * profile.threat * penalties).max(0.0)
            * if board.sheet(creature).team == team { 1.0 } else { -1.0 }
    };
    let ending = match board.clock().outcome {
        Some(Outcome::Won(winner)) => estimates.mean_hp * if winner == team { 4.0 } else { -4.0 },
        _ => 0.0,
    };
    board.living().map(strength).sum::<f32>() + ending
}

/// Simulated dice. The nth die of a size on a creature's turn is the same whatever came before, and over one
/// set of rollouts it lands once in each seventh of its faces.
struct RolloutDice {
    set: u64,
    turn: u64,
    rolled: Vec<((Option<CreatureId>, u16), u64)>,
}

impl RolloutDice {
    fn new(set: u64, turn: u64) -> Self {
        Self { set, turn, rolled: Vec::new() }
    }

    fn roll(&mut self, dice: &DiceExpr, whose: Option<CreatureId>) -> Faces {
        dice.each_die().map(|sides| self.face(sides, whose)).collect()
    }

    fn face(&mut self, sides: u16, whose: Option<CreatureId>) -> u16 {
        let place = self.rolled.iter().position(|kind| kind.0 == (whose, sides)).unwrap_or_else(|| {
            self.rolled.push(((whose, sides), 0));
            self.rolled.len() - 1
        });
        self.rolled[place].1 += 1;
        let owner = whose.map_or(0, |creature| creature.index() as u64 + 1);
        let key = (self.set << 48) | (owner << 32) | (u64::from(sides) << 16) | self.rolled[place].1;
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(key);
        let (stride, start, within): (u64, u64, f32) =
            (rng.random_range(1..SPREAD), rng.random_range(0..SPREAD), rng.random());
        let band = (start + stride * self.turn) % SPREAD;
        (1 + ((band as f32 + within) / SPREAD as f32 * f32::from(sides)) as u16).min(sides)
    }
}
