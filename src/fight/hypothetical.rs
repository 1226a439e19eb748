//! Temporary changes to a fight and copies of it, for the odds, the AI and players' views. None sees the real dice.

use std::sync::Arc;

use bevy_ecs::prelude::Entity;

use super::Fight;
use crate::content::Scenario;
use crate::dice::{DiceBag, DiceExpr, Faces};
use crate::engine::{Need, Roll, Snapshot};
use crate::grid::Square;
use crate::model::{
    Actions, ActiveStatus, Answer, Clock, Condition, Conditions, CreatureId, Group, Health, Initiative,
    Position, Presence, Readied, Serial,
};
use crate::rules::{BoardMut, reindex, set_cast, spawn_relentless_effects};

impl Fight {
    /// Calls `look` with these creatures taken off the board.
    pub(crate) fn without<T>(&mut self, absent: &[CreatureId], look: impl FnOnce(&mut Self) -> T) -> T {
        absent.iter().for_each(|&creature| self.board_mut().health(creature).presence = Presence::Dead);
        let seen = look(self);
        absent.iter().for_each(|&creature| self.board_mut().health(creature).presence = Presence::Here);
        seen
    }

    /// Calls `look` with a creature standing somewhere else.
    pub(crate) fn with_position<T>(
        &mut self,
        creature: CreatureId,
        at: Square,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let home = std::mem::replace(&mut self.board_mut().space(creature).at, at);
        let seen = look(self);
        self.board_mut().space(creature).at = home;
        seen
    }

    /// Calls `look` with the question put to another creature, and with these standing somewhere else.
    pub(crate) fn with_asked<T>(
        &mut self,
        creature: CreatureId,
        moved: &[(CreatureId, Square)],
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let swap = |fight: &mut Self, (asked, moved): (CreatureId, Vec<(CreatureId, Square)>)| {
            let asked =
                fight.engine.ask_mut().map_or(asked, |ask| std::mem::replace(&mut ask.creature, asked));
            let go = |(mover, at)| (mover, std::mem::replace(&mut fight.board_mut().space(mover).at, at));
            (asked, moved.into_iter().map(go).collect())
        };
        let real = swap(self, (creature, moved.to_vec()));
        let seen = look(self);
        swap(self, real);
        seen
    }

    /// The creatures on the board that are hidden from whoever controls this one.
    pub(crate) fn unknown_to(&mut self, creature: CreatureId) -> Group {
        let board = self.board();
        board
            .those(|other| {
                other.conditions.has(Condition::Hidden)
                    && other.id != creature
                    && other.is_hidden_from(&board, board.controller(creature))
            })
            .collect()
    }

    /// Removes a hidden creature from a copy of a fight, with all that could reveal its place or its health.
    pub(crate) fn erase(&mut self, creature: CreatureId) {
        let mut board = self.board_mut();
        *board.space(creature) = Square::new(0, 0).into();
        *board.health(creature) = Health { presence: Presence::Dead, ..Health::default() };
        *board.conditions(creature) = Conditions::default().with(Condition::Hidden);
        *board.actions(creature) = Actions::default();
        *board.initiative(creature) = Initiative::of(creature, 0);
        drop(board);
        let (entity, world) = (self.board().entity(creature), &mut self.engine.world);
        world
            .entity_mut(entity)
            .retain::<(Serial, CreatureId, Position, Health, Conditions, Actions, Initiative)>();
        let mut held = world.query::<(Entity, Option<&ActiveStatus>, Option<&Readied>)>();
        let own = held.iter(world).filter(|(_, borne, readied)| {
            borne.map(|borne| borne.by).or(readied.map(|readied| readied.by)) == Some(creature)
        });
        for entity in own.map(|held| held.0).collect::<Vec<_>>() {
            world.despawn(entity);
        }
        let mut clock = world.resource_mut::<Clock>();
        clock.order.retain(|&other| other != creature);
        clock.delaying.retain(|&other| other != creature);
    }

    /// Gives a copy of a fight other stat blocks for the same creatures.
    pub(crate) fn recast(&mut self, scenario: Arc<Scenario>) {
        set_cast(&mut self.engine.world, &scenario.cast);
        spawn_relentless_effects(&mut self.engine.world, &scenario.cast);
        self.scenario = scenario;
    }

    pub(crate) fn board_mut(&mut self) -> BoardMut<'_, '_> {
        self.board_mut
            .get_mut(&mut self.engine.world)
            .expect("the core rules add every resource of the board")
    }

    /// An empty fight under the same rules, with no journal and no dice to come, to [`load`](Self::load) into.
    pub(crate) fn scratch(&self) -> Self {
        let mut scratch = Self::assemble(self.scenario.clone(), DiceBag::seeded(0), self.plugin.clone());
        scratch.engine.flow.journal = None;
        scratch
    }

    /// Restores a snapshot of this fight, or of another of the same scenario.
    pub(crate) fn load(&mut self, position: &Snapshot) {
        self.engine.restore(position);
        reindex(&mut self.engine.world);
    }

    /// Plays on to the next question, with `faces` deciding each roll by whose turn it is.
    pub(crate) fn play_on(
        &mut self,
        answer: Answer,
        mut faces: impl FnMut(&DiceExpr, Option<CreatureId>) -> Faces,
    ) {
        self.engine.resolve(None, Some(answer));
        while let Need::Roll(dice) = self.engine.run() {
            let faces = faces(&dice, self.engine.world.resource::<Clock>().active);
            self.engine.resolve(Some(Roll::of(&dice, faces)), None);
        }
    }
}
