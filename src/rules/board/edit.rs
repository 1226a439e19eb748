//! The board, for the few handlers that change it.

use bevy_ecs::prelude::{Entity, ParamSet};
use bevy_ecs::system::SystemParam;

use super::SPAWNED;
use crate::rules::prelude::*;

type Parts = (
    Board<'static, 'static>,
    Query<'static, 'static, &'static mut Position>,
    Query<'static, 'static, &'static mut Health>,
    Query<'static, 'static, &'static mut Conditions>,
    Query<'static, 'static, &'static mut Actions>,
    Query<'static, 'static, &'static mut Initiative>,
    ResMut<'static, Clock>,
);

/// Gives access either to the whole [`Board`] for reading, or to one component for writing.
#[derive(SystemParam)]
pub struct BoardMut<'w, 's> {
    roster: Res<'w, Roster>,
    parts: ParamSet<'w, 's, Parts>,
}

impl BoardMut<'_, '_> {
    pub fn read(&mut self) -> Board<'_, '_> {
        self.parts.p0()
    }

    fn entity(&self, creature: CreatureId) -> Entity {
        self.roster.0[creature.index()]
    }

    pub fn space(&mut self, creature: CreatureId) -> &mut Space {
        let entity = self.entity(creature);
        &mut self.parts.p1().get_inner(entity).expect(SPAWNED).into_inner().0
    }

    pub fn health(&mut self, creature: CreatureId) -> &mut Health {
        let entity = self.entity(creature);
        self.parts.p2().get_inner(entity).expect(SPAWNED).into_inner()
    }

    pub fn conditions(&mut self, creature: CreatureId) -> &mut Conditions {
        let entity = self.entity(creature);
        self.parts.p3().get_inner(entity).expect(SPAWNED).into_inner()
    }

    pub fn actions(&mut self, creature: CreatureId) -> &mut Actions {
        let entity = self.entity(creature);
        self.parts.p4().get_inner(entity).expect(SPAWNED).into_inner()
    }

    pub fn initiative(&mut self, creature: CreatureId) -> &mut Initiative {
        let entity = self.entity(creature);
        self.parts.p5().get_inner(entity).expect(SPAWNED).into_inner()
    }

    pub fn clock(&mut self) -> &mut Clock {
        self.parts.p6().into_inner()
    }

    /// Makes this the active creature, and starts a new tick for opportunity actions and terrain damage.
    pub fn pass_turn_to(&mut self, creature: CreatureId) -> u32 {
        let clock = self.clock();
        clock.active = Some(creature);
        clock.tick += 1;
        clock.tick
    }
}
