//! What a team is after, beside being the last one standing.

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
    /// It wins if it is still in the fight when this round ends.
    HoldOut(u32),
    /// It wins once all of it that is conscious stands in these squares.
    Escape(Area),
    /// It wins once all of these are down.
    Slay(Vec<CreatureId>),
    /// It is out of the fight once any of these is down.
    Protect(Vec<CreatureId>),
}

impl Cast {
    /// The squares that some team is to escape to.
    pub(crate) fn exits(&self) -> impl Iterator<Item = Square> {
        let exit = |goal: &Goal| if let Task::Escape(exit) = goal.task { Some(exit) } else { None };
        self.goals.iter().filter_map(exit).flat_map(Area::squares)
    }

    /// Whether a goal hangs on this creature's life.
    pub(crate) fn is_prize(&self, creature: CreatureId) -> bool {
        let names = |goal: &Goal| matches!(&goal.task, Task::Slay(all) | Task::Protect(all) if all.contains(&creature));
        self.goals.iter().any(names)
    }
}

impl Task {
    /// The task as an order to the team.
    pub fn in_words(&self, cast: &Cast) -> String {
        match self {
            Self::HoldOut(round) => format!("Hold out to the end of round {round}"),
            Self::Escape(Area { from, to }) => format!("Get everyone who stands to {from}:{to}"),
            Self::Slay(marks) => format!("Bring down {}", cast.names(marks)),
            Self::Protect(wards) => format!("Keep {} standing", cast.names(wards)),
        }
    }

    /// How it came to end a fight.
    pub fn as_ending(&self, cast: &Cast) -> String {
        match self {
            Self::HoldOut(round) => format!("The line has held for {round} rounds."),
            Self::Escape(_) => "They have got away.".into(),
            Self::Slay(down) | Self::Protect(down) => format!("The fight is over for {}.", cast.names(down)),
        }
    }
}
