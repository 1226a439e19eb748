//! Creatures that join a fight in progress.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("call-reinforcements", call_reinforcements).add_rule("arrive", arrive).add_fact::<Arrived>();
}

/// Brings in the creatures that are due this round.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CallReinforcements;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Arrive(pub CreatureId);

/// A team with no conscious creature on the board gets its next wave early, to avoid empty rounds.
fn call_reinforcements(mut step: Step<CallReinforcements>, board: Board) {
    for team in board.cast().teams() {
        let members = || board.cast().ids().filter(|&creature| board.sheet(creature).team == team);
        let awaited = || {
            members().filter_map(|creature| match board.health(creature).presence {
                Presence::Awaited(round) => Some((round, creature)),
                Presence::Here | Presence::Dead => None,
            })
        };
        let early = awaited().min().filter(|_| !members().any(|creature| board.is_conscious(creature)));
        let now = early.map_or(0, |next| next.0).max(board.round());
        awaited().filter(|due| due.0 <= now).for_each(|due| step.then(Arrive(due.1)));
    }
}

fn arrive(mut step: Step<Arrive>, mut board: BoardMut) {
    let creature = step.0;
    let entrance = *board.space(creature);
    let Some(at) = board.read().nearest_room(creature, entrance) else { return };
    *board.space(creature) = at;
    board.health(creature).presence = Presence::Here;
    let seen = !board.read().has(creature, Condition::Hidden);
    step.note(Arrived { creature, at, seen });
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Arrived {
    pub creature: CreatureId,
    pub at: Space,
    /// False if the creature arrives hidden. The log then omits its arrival.
    pub seen: bool,
}

impl Fact for Arrived {
    const NAME: &'static str = "arrived";

    fn tell(&self, cast: &Cast) -> Option<String> {
        self.seen.then(|| format!("{} arrives at {}.", cast.name(self.creature), self.at.at))
    }
}
