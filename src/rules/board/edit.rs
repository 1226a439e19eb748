//! The board, for the few handlers that change it.

use bevy_ecs::change_detection::DetectChangesMut;
use bevy_ecs::prelude::ParamSet;
use bevy_ecs::system::SystemParam;

use crate::rules::prelude::*;

type CreatureParts = (
    &'static mut Position,
    &'static mut Health,
    &'static mut Conditions,
    &'static mut Actions,
    &'static mut Initiative,
);

/// Gives access either to the whole [`Board`] for reading, or to one part for writing. A change to a creature is on the
/// board at once, and in its components when this is dropped.
#[derive(SystemParam)]
pub struct BoardMut<'w, 's> {
    parts: ParamSet<'w, 's, (Board<'static, 'static>, ResMut<'static, BoardIndex>, ResMut<'static, Clock>)>,
    creatures: Query<'w, 's, CreatureParts>,
}

impl Drop for BoardMut<'_, '_> {
    fn drop(&mut self) {
        let BoardIndex { edited, creatures, .. } = self.parts.p1().into_inner();
        while let Some(row) = edited.pop().map(|creature| &creatures[creature.index()]) {
            let (mut position, mut health, mut conditions, mut actions, mut initiative) =
                self.creatures.get_mut(row.entity).expect("every row has an entity");
            position.set_if_neq(Position(row.space));
            health.set_if_neq(row.health);
            conditions.set_if_neq(row.conditions);
            initiative.set_if_neq(row.initiative);
            if *actions != row.actions {
                actions.clone_from(&row.actions);
            }
        }
    }
}

impl BoardMut<'_, '_> {
    pub fn read(&mut self) -> Board<'_, '_> {
        self.parts.p0()
    }

    fn row(&mut self, creature: CreatureId) -> &mut CreatureState {
        let index = self.parts.p1().into_inner();
        if index.edited.last() != Some(&creature) {
            index.edited.push(creature);
        }
        &mut index.creatures[creature.index()]
    }

    pub fn space(&mut self, creature: CreatureId) -> &mut Space {
        &mut self.row(creature).space
    }

    pub fn health(&mut self, creature: CreatureId) -> &mut Health {
        &mut self.row(creature).health
    }

    pub fn conditions(&mut self, creature: CreatureId) -> &mut Conditions {
        &mut self.row(creature).conditions
    }

    pub fn actions(&mut self, creature: CreatureId) -> &mut Actions {
        &mut self.row(creature).actions
    }

    pub fn initiative(&mut self, creature: CreatureId) -> &mut Initiative {
        &mut self.row(creature).initiative
    }

    pub fn clock(&mut self) -> &mut Clock {
        self.parts.p2().into_inner()
    }

    /// Makes this the active creature, and starts a new tick for opportunity actions and terrain damage.
    pub fn pass_turn_to(&mut self, creature: CreatureId) -> u32 {
        let clock = self.clock();
        clock.active = Some(creature);
        clock.tick += 1;
        clock.tick
    }
}
