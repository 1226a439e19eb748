//! A creature's current numbers, with its conditions and auras applied.

use crate::fight::status_lines;
use crate::model::{CreatureId, Defense, Health, Status};
use crate::rules::Board;

pub struct CreatureStats {
    pub defenses: [i32; 4],
    pub speed: u32,
    pub health: Health,
    pub statuses: Vec<(Status, String)>,
    /// What a relentless effect will take from it each time that it fires.
    pub relentless_damage: i32,
}

impl CreatureStats {
    /// How many more times relentless effects can fire before it falls.
    pub fn turns_left(&self) -> Option<i32> {
        let hp = self.health.hp + self.health.temporary;
        (self.relentless_damage > 0 && self.health.hp > 0).then(|| (hp - 1) / self.relentless_damage)
    }
}

/// `strikes` are the fight's [relentless strikes](crate::fight::Fight::relentless_strikes).
pub fn of(board: &Board, creature: CreatureId, strikes: &[(CreatureId, CreatureId, i32)]) -> CreatureStats {
    let strikes = strikes.iter().filter(|&&(_, victim, _)| victim == creature);
    CreatureStats {
        defenses: std::array::from_fn(|index| board.defense(creature, Defense::ALL[index], None)),
        speed: board.speed(creature),
        health: *board.health(creature),
        statuses: status_lines(board, creature),
        relentless_damage: strikes.map(|(.., damage)| damage).sum(),
    }
}
