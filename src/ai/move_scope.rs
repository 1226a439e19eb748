//! Which moves are worth a search. Basic tactics skip the searches that seldom beat staying put, which makes
//! batches of fights faster and costs them no strength.

use super::evaluator::{Evaluator, Tactics, Unit};
use super::positioning::PREFERRED_DISTANCE;

/// A shooter this far from every enemy shoots from where it stands.
const SAFE_DISTANCE: u32 = 4;
/// In hit points.
const SMALL_GAIN: f32 = 1.0;

/// Basic tactics too search in full when the ground is dangerous, or is what the goal is about.
fn is_thorough(eval: &Evaluator) -> bool {
    let (board, own) = (eval.board, eval.me().space);
    let may_explode = |other: &Unit| other.conditions.is_uncontrolled() && other.space.distance(own) <= 2;
    eval.tactics == Tactics::Careful
        || eval.has_goal_elsewhere()
        || board.is_hindering(eval.actor, own)
        || board.zones_over(eval.actor, own).next().is_some()
        || eval.others().any(may_explode)
}

/// What a walk must be able to gain, to be searched for.
pub fn least_gain(eval: &Evaluator) -> f32 {
    if is_thorough(eval) { 0.0 } else { SMALL_GAIN }
}

/// Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveScope {
    Stay,
    /// Shifts, and the moves that powers grant.
    Shifts,
    Walks,
    Charges,
}

/// Where a creature stands with its attack.
#[derive(Clone, Copy)]
pub enum AttackState {
    /// It has one to make from its square.
    InReach,
    /// It has made its last of the turn.
    Spent,
    OutOfReach,
}

impl MoveScope {
    pub fn of(eval: &Evaluator, attack: AttackState) -> Self {
        if is_thorough(eval) {
            return Self::Charges;
        }
        let (board, actor) = (eval.board, eval.actor);
        let (distance, profile) = (eval.enemy_distance(actor), eval.estimates.of(actor));
        let is_engaged = distance <= profile.reach;
        let is_well_placed = if profile.prefers_range { distance >= PREFERRED_DISTANCE } else { is_engaged };
        match attack {
            AttackState::InReach if board.actions(actor).just_moved.is_some() => Self::Stay,
            AttackState::InReach if profile.prefers_range && distance >= SAFE_DISTANCE => Self::Stay,
            AttackState::InReach if is_engaged => Self::Shifts,
            AttackState::InReach if profile.prefers_range => Self::Walks,
            AttackState::Spent if is_well_placed => Self::Stay,
            _ => Self::Charges,
        }
    }
}
