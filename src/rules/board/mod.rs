//! The system parameters through which rules read and change the fight.

mod bonuses;
mod creatures;
mod criteria;
mod edit;
mod extra_actions;
mod features;
mod in_force;
mod index;
mod stats;
mod vision;

use std::marker::PhantomData;

use bevy_ecs::system::SystemParam;
pub use bonuses::SourcedBonus;
pub use criteria::Circumstances;
pub use edit::BoardMut;
pub use extra_actions::{ExtraActions, NamedAction, add_action};
pub use in_force::{Giver, Standpoint};
pub use index::{BoardIndex, CreatureState, install_board, reindex, set_cast};
pub use vision::{PARTIAL, TOTAL};

use self::features::CastFeatures;
use super::prelude::*;

/// Read-only access to the fight. Odds can run any handler that takes it, because it changes nothing.
#[derive(SystemParam)]
pub struct Board<'w, 's> {
    index: Res<'w, BoardIndex>,
    clock: Res<'w, Clock>,
    state: PhantomData<&'s ()>,
}

/// A status or a zone, with its serial number and its duration.
pub type Active<'a, T> = (Serial, &'a Lasting, &'a T);

impl Board<'_, '_> {
    /// Everyone's stat block.
    #[inline]
    pub fn cast(&self) -> &Cast {
        &self.index.cast
    }

    /// One creature's stat block.
    #[inline]
    pub fn sheet(&self, creature: CreatureId) -> &Sheet {
        &self.cast()[creature]
    }

    /// The squares that a creature fills.
    pub fn space(&self, creature: CreatureId) -> Space {
        self.state(creature).space
    }

    /// A creature's current hit points.
    pub fn hp(&self, creature: CreatureId) -> i32 {
        self.health(creature).hp
    }

    /// A creature's current conditions.
    pub fn conditions(&self, creature: CreatureId) -> Conditions {
        self.state(creature).conditions
    }

    /// Whether a creature is dead.
    pub fn is_dead(&self, creature: CreatureId) -> bool {
        self.health(creature).presence == Presence::Dead
    }

    /// Whether a creature is on the board: not dead, and not waiting to arrive.
    pub fn is_present(&self, creature: CreatureId) -> bool {
        self.health(creature).presence == Presence::Here
    }

    /// Everyone on the board, the dying included, in the scenario's order.
    pub fn living(&self) -> impl Iterator<Item = CreatureId> {
        self.those(|_| true)
    }

    /// The distance in squares between two creatures: 1 if they are adjacent.
    pub fn distance(&self, a: CreatureId, b: CreatureId) -> u32 {
        self.space(a).distance(self.space(b))
    }

    /// Whether two creatures are on different teams.
    #[inline]
    pub fn are_enemies(&self, a: CreatureId, b: CreatureId) -> bool {
        self.cast()[a].team != self.cast()[b].team
    }

    /// The round, from 1. A surprise round is round 0.
    pub fn round(&self) -> u32 {
        self.clock.round
    }

    /// A creature's entity, for adding components. Undo and loading replace entities, so store the id instead.
    pub fn entity(&self, creature: CreatureId) -> Entity {
        self.state(creature).entity
    }

    #[inline]
    pub(crate) fn map(&self) -> &Map {
        &self.index.field.map
    }

    /// The damage of hindering terrain.
    pub(crate) fn hazard(&self) -> &Damage {
        &self.index.field.hazard
    }

    #[inline]
    pub(crate) fn features(&self) -> &CastFeatures {
        &self.index.features
    }

    #[inline]
    pub(crate) fn clock(&self) -> &Clock {
        &self.clock
    }

    pub(crate) fn extra_actions(&self) -> &ExtraActions {
        &self.index.extra_actions
    }

    pub(crate) fn health(&self, creature: CreatureId) -> &Health {
        &self.state(creature).health
    }

    pub(crate) fn actions(&self, creature: CreatureId) -> &Actions {
        &self.state(creature).actions
    }

    pub(crate) fn initiative(&self, creature: CreatureId) -> Initiative {
        self.state(creature).initiative
    }

    pub(crate) fn has(&self, creature: CreatureId, condition: Condition) -> bool {
        self.conditions(creature).has(condition)
    }

    #[inline]
    pub(crate) fn is_hero(&self, creature: CreatureId) -> bool {
        self.cast()[creature].kind == Kind::Hero
    }

    pub(crate) fn is_bloodied(&self, creature: CreatureId) -> bool {
        self.hp(creature) <= self.cast()[creature].max_hp / 2
    }

    pub(crate) fn is_conscious(&self, creature: CreatureId) -> bool {
        let CreatureState { health, conditions, .. } = self.state(creature);
        health.presence == Presence::Here && !conditions.has(Condition::Unconscious)
    }

    pub(crate) fn can_act(&self, creature: CreatureId) -> bool {
        let CreatureState { health, conditions, .. } = self.state(creature);
        health.presence == Presence::Here && !conditions.forbids_actions()
    }

    /// Whether a creature's conditions let it begin a power, or go on with it.
    pub(crate) fn can_use(&self, creature: CreatureId, power: PowerId) -> bool {
        self.can_act(creature)
            || (self.sheet(creature)[power].action == Action::None && self.is_present(creature))
    }

    /// Whether a creature's conditions allow immediate and opportunity actions.
    pub(crate) fn can_react(&self, creature: CreatureId) -> bool {
        let CreatureState { health, conditions, .. } = self.state(creature);
        health.presence == Presence::Here && !conditions.forbids_reactions()
    }

    pub(crate) fn has_opportunity_action(&self, creature: CreatureId) -> bool {
        self.clock.active != Some(creature)
            && self.can_react(creature)
            && self.actions(creature).opportunity_spent_in != Some(self.clock.tick)
    }

    pub(crate) fn has_immediate_action(&self, creature: CreatureId) -> bool {
        self.clock.active != Some(creature)
            && self.can_react(creature)
            && !self.actions(creature).immediate_spent
    }

    /// The creatures on the board, in this round's order.
    pub(crate) fn by_initiative(&self) -> impl Iterator<Item = CreatureId> {
        self.clock.order.iter().copied().filter(|&creature| self.is_present(creature))
    }

    /// A creature's position in this round's order.
    pub(crate) fn place(&self, creature: CreatureId) -> u16 {
        self.clock.order.iter().position(|&other| other == creature).unwrap_or(0) as u16
    }

    pub(crate) fn enemies(&self, of: CreatureId) -> impl Iterator<Item = CreatureId> {
        self.those(move |other| self.are_enemies(of, other.id))
    }

    /// Whether `other` is in the group `whom`, from the point of view of `user`.
    #[inline]
    pub(crate) fn is_among(&self, whom: Whom, user: CreatureId, other: CreatureId) -> bool {
        match whom {
            Whom::Creatures | Whom::AllyThenEnemy => true,
            Whom::Enemies => self.are_enemies(user, other),
            Whom::Allies => user != other && !self.are_enemies(user, other),
            Whom::Party => !self.are_enemies(user, other),
        }
    }

    /// The creatures that overlap this space.
    pub(crate) fn occupants(&self, space: Space) -> impl Iterator<Item = CreatureId> {
        self.those(move |state| state.space.overlaps(space))
    }

    /// Whether `creature` could end a move in this space.
    pub(crate) fn has_room(&self, creature: CreatureId, space: Space) -> bool {
        self.map().fits(space) && self.occupants(space).all(|other| other == creature)
    }

    /// The nearest space to `near`, and of the same size, where the creature could end a move.
    pub(crate) fn nearest_room(&self, creature: CreatureId, near: Space) -> Option<Space> {
        let spaces = self.map().squares().map(|square| near.moved_to(square));
        spaces.filter(|&space| self.has_room(creature, space)).min_by_key(|space| space.at.distance(near.at))
    }

    /// The team that gives a creature its orders: its dominator's team, if it is dominated.
    pub(crate) fn controller(&self, creature: CreatureId) -> Team {
        let is_dominated = self.has(creature, Condition::Dominated);
        let master = is_dominated.then(|| self.sources(creature, Condition::Dominated).last()).flatten();
        self.sheet(master.unwrap_or(creature)).team
    }

    /// Every status on anyone, oldest first.
    #[inline]
    pub(crate) fn all_statuses(&self) -> impl Iterator<Item = Active<'_, ActiveStatus>> {
        self.index.statuses.iter()
    }

    #[inline]
    pub(crate) fn statuses(&self, creature: CreatureId) -> impl Iterator<Item = Active<'_, ActiveStatus>> {
        self.all_statuses().filter(move |status| status.2.by == creature)
    }

    /// The creatures that gave this creature the condition.
    pub(crate) fn sources(
        &self,
        creature: CreatureId,
        condition: Condition,
    ) -> impl Iterator<Item = CreatureId> {
        self.statuses(creature)
            .filter(move |status| status.2.status == Status::Condition(condition))
            .filter_map(|status| status.1.source)
    }

    /// The zones, oldest first.
    pub(crate) fn zones(&self) -> impl Iterator<Item = Active<'_, PlacedZone>> {
        self.index.zones.iter()
    }

    /// A creature's readied power. It has at most one.
    pub(crate) fn readied(&self, creature: CreatureId) -> Option<(Serial, Readied)> {
        self.all_readied().find(|held| held.2.by == creature).map(|(serial, _, &readied)| (serial, readied))
    }

    #[inline]
    pub(crate) fn all_readied(&self) -> impl Iterator<Item = Active<'_, Readied>> {
        self.index.readied.iter()
    }

    /// The serial number and the duration of every status, zone and readied power, and the status if it is one.
    pub(crate) fn lasting_effects(&self) -> impl Iterator<Item = (Serial, &Lasting, Option<&ActiveStatus>)> {
        let statuses = self.all_statuses().map(|(serial, lasting, active)| (serial, lasting, Some(active)));
        let zones = self.zones().map(|(serial, lasting, _)| (serial, lasting, None));
        statuses.chain(zones).chain(self.all_readied().map(|(serial, lasting, _)| (serial, lasting, None)))
    }
}
