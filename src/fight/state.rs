//! A fight's current state, as JSON and as text.

use serde_json::{Map, Value, json};

use super::Fight;
use crate::model::{ActiveStatus, Condition, CreatureId, Outcome, Status, average_damage};
use crate::rules::{Active, Board, RelentlessEffect, RelentlessVictims, how_long};

impl Fight {
    /// The source, victim and average damage of each relentless effect that would strike if it fired now.
    pub(crate) fn relentless_strikes(&mut self) -> Vec<(CreatureId, CreatureId, i32)> {
        let world = self.world();
        let Some(mut effects) = world.try_query::<(&RelentlessEffect, &RelentlessVictims)>() else {
            return Vec::new();
        };
        let strikes = effects.iter(world).flat_map(|(effect, victims)| {
            victims.0.iter().map(|&victim| (effect.source, victim, average_damage(&effect.data.effects)))
        });
        strikes.collect()
    }

    /// The `state` object that ends the output of `nearmiss run --json`.
    pub fn state(&mut self) -> Value {
        let unused_dice = self.unused_dice();
        let (board, ask) = self.view();
        let creature = |id: CreatureId| {
            let (health, conditions) = (board.health(id), board.conditions(id));
            let state = json!({
                "hp": health.hp, "temp_hp": health.temporary, "at": board.space(id).at, "present": board.is_present(id),
                "dead": board.is_dead(id),
                "conditions": conditions, "initiative": board.initiative(id).total,
            });
            (board.sheet(id).id.to_string(), state)
        };
        let winner = board.clock().outcome.map(|outcome| match outcome {
            Outcome::Won(team) => &board.cast()[team],
            Outcome::Draw => "draw",
        });
        json!({
            "event": "state",
            "round": board.round(),
            "waiting": ask.map(|ask| json!({ "creature": board.sheet(ask.creature).id, "question": ask.topic })),
            "winner": winner,
            "unused_dice": unused_dice,
            "creatures": board.cast().ids().map(creature).collect::<Map<_, _>>(),
        })
    }
}

/// Each status on a creature, with how long it lasts.
pub fn status_lines(board: &Board, creature: CreatureId) -> Vec<(Status, String)> {
    let line = |(_, lasting, borne): Active<ActiveStatus>| {
        let held = matches!(
            borne.status,
            Status::Condition(Condition::Grabbed | Condition::Marked | Condition::Dominated)
        );
        let by = lasting.source.filter(|_| held).map(|source| format!(" by {}", board.cast().name(source)));
        let until = how_long(lasting.duration, board.cast(), lasting.source, creature)
            .map(|until| format!(" ({until})"));
        (
            borne.status.clone(),
            format!("{}{}{}", borne.status, by.unwrap_or_default(), until.unwrap_or_default()),
        )
    };
    board.statuses(creature).map(line).collect()
}
