//! How good a square is to stand in, and the way to the enemy.

use super::worth::Judge;
use crate::rules::prelude::*;

/// What one opportunity attack or one hazard is expected to cost.
pub const RISK: f32 = 4.5;
/// How far off a creature that fights at range likes to keep the enemy.
const ARMS_LENGTH: u32 = 5;

pub struct Ground {
    foes: Vec<Space>,
    /// Whether its best attack works from a distance.
    pub keeps_back: bool,
}

impl Ground {
    pub fn new(judge: &Judge) -> Self {
        let own = judge
            .board
            .sheet(judge.actor)
            .powers()
            .map(|power| power.1)
            .filter(|power| power.usage == Usage::AtWill);
        let damage = |power: &Power| damage_in(&power.hit).map(|damage| damage.dice.average()).sum::<i32>();
        let keeps_back = own
            .max_by_key(|power| (damage(power), power.range.provokes()))
            .is_some_and(|power| power.range.provokes());
        Self { foes: judge.foes().map(|foe| judge.board.space(foe)).collect(), keeps_back }
    }

    /// The worth of ending a move here, apart from what can be attacked.
    pub fn comfort(&self, judge: &Judge, space: Space) -> f32 {
        let (board, actor) = (judge.board, judge.actor);
        let hazards = usize::from(board.is_hindering(actor, space)) + board.zones_over(actor, space).count();
        let nearest = self.foes.iter().map(|foe| foe.distance(space)).min().unwrap_or(ARMS_LENGTH);
        let exposure = if self.keeps_back {
            ARMS_LENGTH.saturating_sub(nearest) as f32 * 0.6
        } else {
            self.beside(space) as f32 * 0.3
        };
        -(hazards as f32 * RISK + exposure)
    }

    /// How many enemies are next to this space.
    pub fn beside(&self, space: Space) -> usize {
        self.foes.iter().filter(|foe| foe.distance(space) <= 1).count()
    }

    /// Distances on foot from the nearest place where an enemy could be reached, ignoring who is in the way.
    pub fn trail(&self, judge: &Judge) -> Option<Flood> {
        let (board, start) = (judge.board, judge.board.space(judge.actor));
        let map = board.map();
        let whole_map = 2 * map.width() as u32 * map.height() as u32;
        let spread = |from| Flood::spread(map, from, whole_map, |_, _, cost| Some(Toll { cost, risk: 0 }));
        let in_reach = |space: Space| {
            self.foes.iter().any(|&foe| foe.distance(space) == 1 && map.line_of_effect(space, foe))
        };
        let from_here = spread(start);
        let mut goals = from_here
            .reached()
            .map(|square| start.moved_to(square))
            .filter(|&space| in_reach(space))
            .peekable();
        let nearest = *goals.peek()?;
        let free = |&space: &Space| {
            board
                .occupants(space)
                .all(|other| other == judge.actor || board.is_hidden_from(other, judge.team))
        };
        Some(spread(goals.find(free).unwrap_or(nearest)))
    }
}
