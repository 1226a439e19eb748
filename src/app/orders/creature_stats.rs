//! A creature's current numbers, with its conditions and auras applied.

use crate::fight::status_lines;
use crate::model::{CreatureId, Defense, Health, Status, damage_in};
use crate::rules::{Board, relentless_victims};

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

pub fn of(board: &Board, creature: CreatureId) -> CreatureStats {
    let effects_of = |owner| board.sheet(owner).relentless.iter().map(move |effect| (owner, effect));
    let is_victim = |&(owner, effect): &_| relentless_victims(board, owner, effect).contains(&creature);
    let harms =
        board.living().flat_map(effects_of).filter(is_victim).flat_map(|(_, it)| damage_in(&it.effects));
    CreatureStats {
        defenses: std::array::from_fn(|index| board.defense(creature, Defense::ALL[index], None)),
        speed: board.speed(creature),
        health: *board.health(creature),
        statuses: status_lines(board, creature),
        relentless_damage: harms.map(|damage| damage.dice.average()).sum(),
    }
}
