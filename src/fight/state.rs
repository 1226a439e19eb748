//! A fight's current state, as JSON and as text.

use serde_json::{Map, Value, json};

use super::Fight;
use crate::model::{ActiveStatus, Cause, Condition, CreatureId, Damage, Effects, Outcome, Status, damage_in};
use crate::rules::{Active, Board, DealDamage, RelentlessEffect, RelentlessVictims, how_long};

impl Fight {
    /// The source, victim and average damage of each relentless effect that would strike if it fired now.
    pub(crate) fn relentless_strikes(&mut self) -> Vec<(CreatureId, CreatureId, i32)> {
        let world = self.world();
        let Some(mut effects) = world.try_query::<(&RelentlessEffect, &RelentlessVictims)>() else {
            return Vec::new();
        };
        let strikes: Vec<_> = (effects.iter(world))
            .flat_map(|(effect, victims)| {
                victims.0.iter().map(|&victim| (effect.source, victim, effect.data.effects.clone()))
            })
            .collect();
        let board = self.board();
        let after_resistance = |(source, victim, effects): (_, _, Effects)| {
            let of = |damage: &Damage| {
                let dealt = DealDamage::plain(victim, Some(source), Cause::Relentless, damage.types);
                board.mitigation(&dealt).of(damage.dice.average())
            };
            (source, victim, damage_in(&effects).map(of).sum())
        };
        strikes.into_iter().map(after_resistance).collect()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Scenario;

    #[test]
    fn the_forecast_of_a_relentless_effect_allows_for_resistance() {
        let text = "map = '..'\ncreature = [{ id = 'ann', is = 'fighter', at = 'A1', resist = { all = 2 } },
            { id = 'orc', is = 'zombie', at = 'B1', relentless = [{ when = 'turn-end', target = 'adjacent-enemies', damage = 5 }] }]";
        let strikes = Fight::new(&Scenario::from_toml("test", text).unwrap(), 0).relentless_strikes();
        assert_eq!(strikes, [(CreatureId::new(1), CreatureId::new(0), 3)]);
    }
}
