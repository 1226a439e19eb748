//! Reads what a step would do to a creature, without running the step.

use crate::dice::DiceExpr;
use crate::engine::{Detail, Frame, Wait};
use crate::model::{Condition, CreatureId, Feature, Status};
use crate::rules::{Board, DealDamage, Die, Fell, GiveTemporaryHp, Heal, Inflict};

pub enum Change<'a> {
    Damage(&'a DealDamage, &'a DiceExpr),
    Felled,
    Slain,
    Recovery,
    Status(&'a Status),
}

impl<'a> Change<'a> {
    /// `None` for a step that changes something else.
    pub fn made_by(frame: &'a Frame) -> Option<(CreatureId, Self)> {
        let step = &frame.step;
        if let (Some(deal), Wait::Roll(dice)) = (step.get::<DealDamage>(), &frame.wait) {
            return Some((deal.target, Self::Damage(deal, dice)));
        }
        (step.get::<Inflict>().map(|inflict| (inflict.borne.by, Self::Status(&inflict.borne.status))))
            .or_else(|| step.get::<Fell>().map(|fell| (fell.creature, Self::Felled)))
            .or_else(|| step.get::<Die>().map(|die| (die.0, Self::Slain)))
            .or_else(|| step.get::<Heal>().map(|heal| (heal.creature, Self::Recovery)))
            .or_else(|| step.get::<GiveTemporaryHp>().map(|gift| (gift.0, Self::Recovery)))
    }

    /// How closely the creature must be followed for this change to be applied to the world.
    pub fn needs(&self) -> Detail {
        match self {
            Self::Status(_) => Detail::Statuses,
            Self::Damage(..) | Self::Felled | Self::Slain => Detail::Standing,
            Self::Recovery => Detail::HitPoints,
        }
    }
}

/// The lowest level of detail that a status affects.
pub fn shows_in(status: &Status) -> Detail {
    match status.bare() {
        Status::Feature(Feature::TakesHalfDamage)
        | Status::Resist(..)
        | Status::Vulnerable(..)
        | Status::Condition(Condition::Insubstantial | Condition::Petrified) => Detail::Toughness,
        _ => Detail::Statuses,
    }
}

/// How much damage it takes to bring a creature to each state.
#[derive(Clone, Copy)]
pub struct Thresholds {
    /// `None` if the creature is already bloodied.
    pub bloodied: Option<i32>,
    /// To 0 hit points, or to death if it is already at 0.
    pub felled: i32,
    pub dead: i32,
}

impl Thresholds {
    pub fn of(board: &Board, creature: CreatureId) -> Self {
        let (health, sheet) = (board.health(creature), board.sheet(creature));
        let dead = (health.total() - sheet.death_threshold()).max(1);
        Self {
            bloodied: (!board.is_bloodied(creature)).then(|| health.total() - sheet.max_hp / 2),
            felled: if health.hp > 0 { health.total() } else { dead },
            dead,
        }
    }

    /// The highest threshold that `loss` reaches, among those that matter at this level of detail.
    pub fn reached(self, loss: i32, detail: Detail) -> i32 {
        let exactly = (detail == Detail::HitPoints).then_some(loss);
        let bloodied = self.bloodied.filter(|_| detail >= Detail::Bloodied);
        let all = [exactly, bloodied, Some(self.felled), Some(self.dead)].into_iter().flatten();
        all.filter(|&threshold| threshold <= loss).max().unwrap_or(0)
    }
}
