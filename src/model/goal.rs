//! A team's goals, besides being the last team standing.

use serde::{Deserialize, Serialize};

use super::{Cast, CreatureId, Team};
use crate::grid::{Area, Square};

/// One way for a team to win or lose.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Goal {
    pub team: Team,
    pub task: Task,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// The team wins if it is still in the fight when this round ends.
    HoldOut(u32),
    /// The team wins once all its conscious members are in these squares.
    Escape(Area),
    /// The team wins once all of these are at 0 hit points.
    Slay(Vec<CreatureId>),
    /// The team loses once any of these is at 0 hit points.
    Protect(Vec<CreatureId>),
}

impl Cast {
    /// The squares of every escape goal.
    pub(crate) fn exits(&self) -> impl Iterator<Item = Square> {
        let exit = |goal: &Goal| if let Task::Escape(exit) = goal.task { Some(exit) } else { None };
        self.goals.iter().filter_map(exit).flat_map(Area::squares)
    }

    /// Whether a team wants a creature unhurt: it is a member, or one that a goal has the team protect.
    pub(crate) fn is_friend(&self, team: Team, creature: CreatureId) -> bool {
        let protects = |goal: &Goal| matches!(&goal.task, Task::Protect(all) if all.contains(&creature));
        self[creature].team == team || self.goals.iter().any(|goal| goal.team == team && protects(goal))
    }

    /// Whether a goal depends on this creature's life.
    pub(crate) fn is_prize(&self, creature: CreatureId) -> bool {
        let names = |goal: &Goal| matches!(&goal.task, Task::Slay(all) | Task::Protect(all) if all.contains(&creature));
        self.goals.iter().any(names)
    }
}

impl Task {
    /// The task as an instruction to the team.
    pub fn in_words(&self, cast: &Cast) -> String {
        match self {
            Self::HoldOut(round) => format!("Hold out to the end of round {round}"),
            Self::Escape(Area { from, to }) => format!("Get every conscious ally to {from}:{to}"),
            Self::Slay(targets) => format!("Bring down {}", cast.names(targets)),
            Self::Protect(protected) => format!("Keep {} standing", cast.names(protected)),
        }
    }

    /// The log line for a fight that this task ended.
    pub fn as_ending(&self, cast: &Cast) -> String {
        match self {
            Self::HoldOut(round) => format!("The line has held for {round} rounds."),
            Self::Escape(_) => "They have got away.".into(),
            Self::Slay(down) | Self::Protect(down) => format!("The fight is over for {}.", cast.names(down)),
        }
    }
}
