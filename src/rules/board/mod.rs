//! The system parameters through which rules read and change the fight.

mod bonuses;
mod creatures;
mod edit;
mod extra_actions;
mod stats;
mod vision;

use bevy_ecs::system::SystemParam;
pub use bonuses::SourcedBonus;
pub use creatures::CreatureState;
pub use edit::BoardMut;
pub use extra_actions::{ExtraActions, NamedAction, add_action};
use smallvec::SmallVec;
pub use vision::{PARTIAL, TOTAL};

use super::prelude::*;

#[derive(Resource, Clone, Debug)]
pub struct Battlefield {
    /// The map as the scenario defines it.
    pub ground: Map,
    /// The map with the terrain of zones added.
    pub map: Map,
    /// The damage of hindering terrain.
    pub hazard: Damage,
}

/// The entity of each creature, by its id.
#[derive(Resource, Default)]
pub struct Roster(pub Vec<Entity>);

type CreatureParts = (&'static Position, &'static Health, &'static Conditions, &'static CreatureId);

/// Read-only access to the fight. Odds can run any handler that takes it, because it changes nothing.
#[derive(SystemParam)]
pub struct Board<'w, 's> {
    cast: Res<'w, Cast>,
    field: Res<'w, Battlefield>,
    clock: Res<'w, Clock>,
    roster: Res<'w, Roster>,
    extra_actions: Res<'w, ExtraActions>,
    creatures: Query<'w, 's, CreatureParts>,
    turns: Query<'w, 's, (&'static Actions, &'static Initiative)>,
    statuses: Query<'w, 's, (&'static Serial, &'static Lasting, &'static ActiveStatus)>,
    zones: Query<'w, 's, (&'static Serial, &'static Lasting, &'static PlacedZone)>,
    readied: Query<'w, 's, (&'static Serial, &'static Readied)>,
}

/// A status or a zone, with its serial number and its duration.
pub type Active<'a, T> = (Serial, &'a Lasting, &'a T);

const SPAWNED: &str = "every creature of the cast has an entity";

impl Board<'_, '_> {
    /// Everyone's stat block.
    #[inline]
    pub fn cast(&self) -> &Cast {
        &self.cast
    }

    /// One creature's stat block.
    #[inline]
    pub fn sheet(&self, creature: CreatureId) -> &Sheet {
        &self.cast[creature]
    }

    /// The squares that a creature fills.
    pub fn space(&self, creature: CreatureId) -> Space {
        self.parts(creature).0.0
    }

    /// A creature's current hit points.
    pub fn hp(&self, creature: CreatureId) -> i32 {
        self.health(creature).hp
    }

    /// A creature's current conditions.
    pub fn conditions(&self, creature: CreatureId) -> Conditions {
        *self.parts(creature).2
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
        self.cast[a].team != self.cast[b].team
    }

    /// The round, from 1. A surprise round is round 0.
    pub fn round(&self) -> u32 {
        self.clock.round
    }

    /// A creature's entity, for adding components. Undo and loading replace entities, so store the id instead.
    pub fn entity(&self, creature: CreatureId) -> Entity {
        self.roster.0[creature.index()]
    }

    fn parts(&self, creature: CreatureId) -> (&Position, &Health, &Conditions, &CreatureId) {
        self.creatures.get(self.entity(creature)).expect(SPAWNED)
    }

    #[inline]
    pub(crate) fn map(&self) -> &Map {
        &self.field.map
    }

    #[inline]
    pub(crate) fn clock(&self) -> &Clock {
        &self.clock
    }

    pub(crate) fn extra_actions(&self) -> &ExtraActions {
        &self.extra_actions
    }

    pub(crate) fn health(&self, creature: CreatureId) -> &Health {
        self.parts(creature).1
    }

    pub(crate) fn actions(&self, creature: CreatureId) -> &Actions {
        self.turns.get(self.entity(creature)).expect(SPAWNED).0
    }

    pub(crate) fn initiative(&self, creature: CreatureId) -> Initiative {
        *self.turns.get(self.entity(creature)).expect(SPAWNED).1
    }

    pub(crate) fn has(&self, creature: CreatureId, condition: Condition) -> bool {
        self.conditions(creature).has(condition)
    }

    #[inline]
    pub(crate) fn is_hero(&self, creature: CreatureId) -> bool {
        self.cast[creature].kind == Kind::Hero
    }

    pub(crate) fn is_bloodied(&self, creature: CreatureId) -> bool {
        self.hp(creature) <= self.cast[creature].max_hp / 2
    }

    pub(crate) fn is_conscious(&self, creature: CreatureId) -> bool {
        let (_, health, conditions, _) = self.parts(creature);
        health.presence == Presence::Here && !conditions.has(Condition::Unconscious)
    }

    pub(crate) fn can_act(&self, creature: CreatureId) -> bool {
        let (_, health, conditions, _) = self.parts(creature);
        health.presence == Presence::Here && !conditions.forbids_actions()
    }

    /// Whether a creature's conditions allow immediate and opportunity actions.
    pub(crate) fn can_react(&self, creature: CreatureId) -> bool {
        let (_, health, conditions, _) = self.parts(creature);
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
        self.cast[self.sources(creature, Condition::Dominated).last().unwrap_or(creature)].team
    }

    /// Every status on anyone, in no particular order.
    pub(crate) fn all_statuses(&self) -> impl Iterator<Item = Active<'_, ActiveStatus>> {
        self.statuses.iter().map(|(&serial, lasting, active)| (serial, lasting, active))
    }

    /// The statuses that pass a test, oldest first.
    pub(crate) fn statuses_where(
        &self,
        test: impl Fn(&Active<ActiveStatus>) -> bool,
    ) -> impl Iterator<Item = Active<'_, ActiveStatus>> {
        let mut found: SmallVec<[_; 8]> = self.all_statuses().filter(test).collect();
        found.sort_unstable_by_key(|status| status.0);
        found.into_iter()
    }

    pub(crate) fn statuses(&self, creature: CreatureId) -> impl Iterator<Item = Active<'_, ActiveStatus>> {
        self.statuses_where(move |status| status.2.by == creature)
    }

    /// The creatures that gave this creature the condition.
    pub(crate) fn sources(
        &self,
        creature: CreatureId,
        condition: Condition,
    ) -> impl Iterator<Item = CreatureId> {
        let statuses = self.has(creature, condition).then(|| self.statuses(creature)).into_iter().flatten();
        statuses
            .filter(move |status| status.2.status == Status::Condition(condition))
            .filter_map(|status| status.1.source)
    }

    /// The zones, oldest first.
    pub(crate) fn zones(&self) -> impl Iterator<Item = Active<'_, PlacedZone>> {
        let mut all: SmallVec<[_; 4]> =
            self.zones.iter().map(|(&serial, lasting, zone)| (serial, lasting, zone)).collect();
        all.sort_unstable_by_key(|zone| zone.0);
        all.into_iter()
    }

    /// A creature's readied power. It has at most one.
    pub(crate) fn readied(&self, creature: CreatureId) -> Option<(Serial, Readied)> {
        self.readied
            .iter()
            .find(|(_, readied)| readied.by == creature)
            .map(|(&serial, &readied)| (serial, readied))
    }
}
