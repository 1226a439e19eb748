//! What [`Board`] reads, laid out for reading.
//!
//! The fight's state is in components, which snapshots and saves hold. Rules and the AI read them hundreds of times for
//! each time that one changes, so this resource keeps a copy in arrays. It cannot fall behind: a creature's components
//! change only through [`BoardMut`], and an effect's are immutable, with hooks that see every change.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::world::DeferredWorld;

use super::features::CastFeatures;
use crate::rules::prelude::*;

/// Comes after every plugin, since it takes over the [`ExtraActions`] that they have added.
pub fn install_board(world: &mut World, cast: &Cast, map: &Map, hazard: &Damage) {
    let extra_actions = world.remove_resource().unwrap_or_default();
    world.insert_resource(BoardIndex {
        cast: Cast::default(),
        features: CastFeatures::default(),
        field: Battlefield { ground: map.clone(), map: map.clone(), hazard: hazard.clone() },
        extra_actions,
        creatures: Vec::new(),
        edited: Group::new(),
        statuses: EffectRows(Vec::new()),
        zones: EffectRows(Vec::new()),
        readied: EffectRows(Vec::new()),
    });
    set_cast(world, cast);
    world.register_component_hooks::<Lasting>().on_insert(index_effect).on_remove(forget_effect);
    world.register_component_hooks::<ActiveStatus>().on_insert(index_effect);
    world.register_component_hooks::<PlacedZone>().on_insert(index_effect);
    world.register_component_hooks::<Readied>().on_insert(index_effect);
}

/// It is one resource because fetching each further one would cost more than most handlers' own work.
#[derive(Resource)]
pub struct BoardIndex {
    pub(super) cast: Cast,
    pub(super) features: CastFeatures,
    pub(super) field: Battlefield,
    pub(super) extra_actions: ExtraActions,
    /// By creature id.
    pub(super) creatures: Vec<CreatureState>,
    /// The rows that a [`BoardMut`] has yet to write to their components.
    pub(super) edited: Group,
    pub(super) statuses: EffectRows<ActiveStatus>,
    pub(super) zones: EffectRows<PlacedZone>,
    pub(super) readied: EffectRows<Readied>,
}

pub(super) struct Battlefield {
    /// The map as the scenario defines it.
    ground: Map,
    /// The map with the terrain of zones added.
    pub map: Map,
    /// The damage of hindering terrain.
    pub hazard: Damage,
}

/// One creature's components.
pub struct CreatureState {
    pub id: CreatureId,
    pub space: Space,
    pub health: Health,
    pub conditions: Conditions,
    pub(super) actions: Actions,
    pub(super) initiative: Initiative,
    pub(super) entity: Entity,
}

/// The effects of one kind, oldest first.
pub(super) struct EffectRows<T>(Vec<(Serial, Lasting, T)>);

impl<T> EffectRows<T> {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Active<'_, T>> + Clone {
        self.0.iter().map(|(serial, lasting, effect)| (*serial, lasting, effect))
    }

    fn set(&mut self, serial: Serial, effect: Option<(Lasting, T)>) {
        let start = self.0.partition_point(|row| row.0 < serial);
        let end = self.0.partition_point(|row| row.0 <= serial);
        self.0.splice(start..end, effect.map(|(lasting, effect)| (serial, lasting, effect)));
    }
}

fn index_effect(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some((&serial, &lasting)) = world.get::<Serial>(entity).zip(world.get::<Lasting>(entity)) else {
        return;
    };
    let (status, zone) =
        (world.get::<ActiveStatus>(entity).cloned(), world.get::<PlacedZone>(entity).cloned());
    let readied = world.get::<Readied>(entity).copied();
    let mut index = world.resource_mut::<BoardIndex>();
    index.statuses.set(serial, Some(lasting).zip(status));
    index.zones.set(serial, Some(lasting).zip(zone));
    index.readied.set(serial, Some(lasting).zip(readied));
}

fn forget_effect(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(&serial) = world.get::<Serial>(entity) else { return };
    let mut index = world.resource_mut::<BoardIndex>();
    index.statuses.set(serial, None);
    index.zones.set(serial, None);
    index.readied.set(serial, None);
}

/// Gives the world these stat blocks.
pub fn set_cast(world: &mut World, cast: &Cast) {
    world.insert_resource(cast.clone());
    let mut index = world.resource_mut::<BoardIndex>();
    (index.cast, index.features) = (cast.clone(), CastFeatures::of(cast));
}

/// Indexes the creatures, after they have been spawned or restored.
pub fn reindex(world: &mut World) {
    world.run_system_cached(index_creatures).expect("the core rules add the index");
}

type CreatureParts<'a> =
    (&'a CreatureId, &'a Position, &'a Health, &'a Conditions, &'a Actions, &'a Initiative);

fn index_creatures(mut index: ResMut<BoardIndex>, creatures: Query<(Entity, CreatureParts)>) {
    index.creatures.clear();
    for (entity, (&id, &Position(space), &health, &conditions, actions, &initiative)) in creatures {
        let actions = actions.clone();
        index.creatures.push(CreatureState { id, space, health, conditions, actions, initiative, entity });
    }
    index.creatures.sort_unstable_by_key(|row| row.id);
    index.lay_zones();
}

impl BoardIndex {
    /// Rebuilds the map from the ground and the zones. Newer zones override older ones.
    pub(in crate::rules) fn lay_zones(&mut self) {
        let Battlefield { ground, map, .. } = &mut self.field;
        *map = ground.clone();
        for (_, _, placed) in self.zones.iter() {
            if let Some(terrain) = placed.zone.terrain {
                let open =
                    placed.squares(ground).into_iter().filter(|&square| ground.terrain(square).is_open());
                *map = map.overlaid(open, terrain.into());
            }
        }
    }

    /// The first creature of the cast that does not have exactly one whole entity, as in a damaged save.
    pub fn missing_creature(&self) -> Option<CreatureId> {
        let rows = |id| self.creatures.iter().filter(|row| row.id == id).count();
        self.cast.ids().find(|&id| rows(id) != 1)
    }
}
