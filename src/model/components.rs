//! The components and resources that a fight changes, and that a snapshot therefore holds.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Action, Aim, Condition, CreatureId, Duration, Kind, PowerId, Stages, Status, Team, Trigger, Zone,
};
use crate::grid::{Area, Space, Square};

/// How a creature begins a fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub at: Square,
    pub wounds: i32,
    pub temporary: i32,
    pub conditions: Vec<Condition>,
    /// The initiative total, if it is fixed and not rolled.
    pub initiative: Option<i32>,
    pub presence: Presence,
    #[serde(default, skip_serializing_if = "Spent::is_nothing")]
    pub spent: Spent,
}

/// What a creature used up before the fight began.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spent {
    pub surges: u8,
    pub action_points: u8,
    /// One entry for each use.
    pub powers: Vec<PowerId>,
}

impl Spent {
    fn is_nothing(&self) -> bool {
        *self == Self::default()
    }
}

/// Where a creature stands, or where it died.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position(pub Space);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Health {
    pub hp: i32,
    pub temporary: i32,
    pub surges: u8,
    /// Death saves failed in this fight.
    pub strikes: u8,
    /// Dying, but making no death saves.
    pub stable: bool,
    pub presence: Presence,
}

impl Health {
    /// Hit points plus temporary hit points.
    pub fn total(&self) -> i32 {
        self.hp + self.temporary
    }

    /// Takes damage, from temporary hit points first, and returns how much they absorbed. Only a hero goes below 0.
    pub fn lose(&mut self, amount: i32, kind: Kind) -> i32 {
        let absorbed = amount.min(self.temporary);
        self.temporary -= absorbed;
        self.hp = (self.hp - (amount - absorbed)).max(if kind == Kind::Hero { i32::MIN } else { 0 });
        self.stable &= amount == 0;
        absorbed
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    #[default]
    Here,
    /// Arrives at the start of this round.
    Awaited(u32),
    Dead,
}

/// A creature's remaining actions and power uses.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Actions {
    /// Minor, move and standard actions left in this turn.
    pub left: [u8; 3],
    /// Actions taken in this turn, which matters to a creature that is allowed only one.
    pub taken: u8,
    pub action_points: u8,
    pub action_point_spent: bool,
    pub immediate_spent: bool,
    pub striker_spent: bool,
    /// The tick in which the creature last used its opportunity action.
    pub opportunity_spent_in: Option<u32>,
    /// The tick in which terrain last damaged it.
    pub hindered_in: Option<u32>,
    /// The tick at which its latest turn began.
    pub turn_began: u32,
    /// If its last action was a move: the unused speed, which a second walk may add to its own.
    pub just_moved: Option<u32>,
    /// An aim that the game master has allowed, until its next turn begins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allowed_aim: Option<Arc<Aim>>,
    /// One entry for each use of a limited power.
    pub spent: SmallVec<[PowerId; 4]>,
    /// The traits that act only once, and have, by their places in the stat block.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spent_traits: Vec<u8>,
}

impl Actions {
    /// The smallest remaining action that can pay for `cost`.
    pub fn payment(&self, cost: Action) -> Option<Action> {
        [Action::Minor, Action::Move, Action::Standard]
            .into_iter()
            .find(|&action| action >= cost && self.count(action) > 0)
    }

    pub fn count(&self, action: Action) -> u8 {
        Self::slot(action).map_or(0, |slot| self.left[slot])
    }

    pub fn set_count(&mut self, action: Action, count: u8) {
        if let Some(slot) = Self::slot(action) {
            self.left[slot] = count;
        }
    }

    fn slot(action: Action) -> Option<usize> {
        [Action::Minor, Action::Move, Action::Standard].iter().position(|&slot| slot == action)
    }
}

/// What decides a creature's place in the next round.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Initiative {
    pub total: i32,
    /// The creature whose bonus and scenario position break ties: itself, or the one that it delayed behind.
    pub ties_as: CreatureId,
    /// How many places behind that creature it comes.
    pub behind: u32,
}

impl Initiative {
    pub fn of(creature: CreatureId, total: i32) -> Self {
        Self { total, ties_as: creature, behind: 0 }
    }
}

/// The current round and turn.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Clock {
    /// Counted from 1. A surprise round is round 0.
    pub round: u32,
    /// Increases whenever the turn passes to another creature.
    pub tick: u32,
    pub active: Option<CreatureId>,
    /// This round's order, the dead included.
    pub order: Vec<CreatureId>,
    /// The creatures that have delayed this round's turn.
    pub delaying: Vec<CreatureId>,
    pub outcome: Option<Outcome>,
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// One team was left, or reached its goal.
    Won(Team),
    /// No team was left, or time ran out.
    Draw,
}

/// The source and duration of a status, a zone or a readied power.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[component(immutable)]
pub struct Lasting {
    pub source: Option<CreatureId>,
    pub power: Option<PowerId>,
    pub duration: Duration,
    /// The tick at which the effect was created or last sustained.
    pub since: u32,
}

/// A status on the creature `by`.
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[component(immutable)]
pub struct ActiveStatus {
    pub by: CreatureId,
    pub status: Status,
    /// If set, it counts only against this creature, and ends with the next attack between the two.
    pub against: Option<CreatureId>,
    /// What follows a failed save against it, or its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stages: Option<Arc<Stages>>,
}

impl ActiveStatus {
    pub fn new(by: CreatureId, status: Status) -> Self {
        Self { by, status, against: None, stages: None }
    }
}

#[derive(Component, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[component(immutable)]
pub struct PlacedZone {
    pub zone: Arc<Zone>,
    pub origin: Space,
    pub area: Area,
    /// The creatures that the zone has affected, each with the tick.
    pub touched: Vec<(CreatureId, u32)>,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[component(immutable)]
pub struct Readied {
    pub by: CreatureId,
    pub power: PowerId,
    pub trigger: Trigger,
}
