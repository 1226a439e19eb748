//! The components and resources that a fight changes, and that a snapshot therefore holds.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Action, Aim, Condition, CreatureId, Duration, Kind, PowerId, Status, Team, Trigger, Zone};
use crate::grid::{Area, Space, Square};

/// How a creature begins a fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub at: Square,
    pub wounds: i32,
    pub temporary: i32,
    pub conditions: Vec<Condition>,
    /// Its total for the first round, if that is not rolled.
    pub initiative: Option<i32>,
    pub presence: Presence,
}

/// Where a creature stands, or where it died.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position(pub Space);

/// How near a creature is to the end.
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
    /// Its hit points with its temporary ones.
    pub fn total(&self) -> i32 {
        self.hp + self.temporary
    }

    /// Takes damage, from temporary hit points first, and tells how much those took. Only a hero goes below 0.
    pub fn lose(&mut self, amount: i32, kind: Kind) -> i32 {
        let absorbed = amount.min(self.temporary);
        self.temporary -= absorbed;
        self.hp = (self.hp - (amount - absorbed)).max(if kind == Kind::Hero { i32::MIN } else { 0 });
        self.stable &= amount == 0;
        absorbed
    }
}

/// Whether a creature is on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    #[default]
    Here,
    /// It arrives as this round begins.
    Awaited(u32),
    Dead,
}

/// What a creature has left to act with.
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
    /// The tick of the clock during which it last used its opportunity action.
    pub opportunity_spent_in: Option<u32>,
    /// The tick during which terrain last hurt it.
    pub hindered_in: Option<u32>,
    /// The tick at which its latest turn began.
    pub turn_began: u32,
    /// If its last action was a move: the speed that a walk left over, for a second walk to pool.
    pub just_moved: Option<u32>,
    /// What the game master has let it aim for, until its next turn begins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allowed_aim: Option<Arc<Aim>>,
    /// One entry for each use of a limited power.
    pub spent: SmallVec<[PowerId; 4]>,
}

impl Actions {
    /// The least action left that can pay for `cost`.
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
    /// Whose bonus and place in the scenario break its ties: its own, or that of the one it delayed behind.
    pub ties_as: CreatureId,
    /// How many places behind that creature it comes.
    pub behind: u32,
}

impl Initiative {
    pub fn of(creature: CreatureId, total: i32) -> Self {
        Self { total, ties_as: creature, behind: 0 }
    }
}

/// Where the fight is in time.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Clock {
    /// Counted from 1. A surprise round is round 0.
    pub round: u32,
    /// Rises whenever the turn passes to someone else.
    pub tick: u32,
    pub active: Option<CreatureId>,
    /// This round's order, the dead included.
    pub order: Vec<CreatureId>,
    /// Those who are waiting to take this round's turn.
    pub delaying: Vec<CreatureId>,
    pub outcome: Option<Outcome>,
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// One team was left, or reached its goal.
    Won(Team),
    /// None was, or time ran out.
    Draw,
}

/// The part that every lasting thing has: who caused it and when it ends.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lasting {
    pub source: Option<CreatureId>,
    pub power: Option<PowerId>,
    pub duration: Duration,
    /// The tick at which it was made or last sustained.
    pub since: u32,
}

/// A status on a creature.
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ActiveStatus {
    pub by: CreatureId,
    pub status: Status,
    /// If set, it counts only against this creature, and ends with the next attack between the two.
    pub against: Option<CreatureId>,
}

/// A zone on the map.
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlacedZone {
    pub zone: Arc<Zone>,
    pub origin: Space,
    pub area: Area,
    /// Whom it has affected, and during which tick.
    pub touched: Vec<(CreatureId, u32)>,
}

/// A power held ready, waiting for its trigger.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Readied {
    pub by: CreatureId,
    pub power: PowerId,
    pub trigger: Trigger,
}
