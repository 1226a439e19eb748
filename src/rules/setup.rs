//! Puts the creatures on the board, and finds them again after a restore.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Roster>()
        .add_saved_resource::<Clock>("clock")
        .add_saved_component::<CreatureId>("creature")
        .add_saved_component::<Position>("position")
        .add_saved_component::<Health>("health")
        .add_saved_component::<Conditions>("conditions")
        .add_saved_component::<Actions>("actions")
        .add_saved_component::<Initiative>("initiative")
        .add_saved_component::<Lasting>("lasting");
}

/// The conditions that a creature starts with, including those implied by other conditions or by its wounds.
pub fn first_conditions(sheet: &Sheet, start: &Start) -> Vec<Condition> {
    let mut conditions = start.conditions.clone();
    if start.wounds >= sheet.max_hp {
        conditions.push(Condition::Dying);
    }
    if Conditions::from(conditions.clone()).has(Condition::Unconscious) {
        conditions.push(Condition::Prone);
    }
    conditions.sort_unstable();
    conditions.dedup();
    conditions
}

/// Spawns the creatures of the `Cast` resource, and queues the fight's first step.
pub fn deploy(engine: &mut Engine, starts: &[Start]) {
    let cast = engine.world.resource::<Cast>().clone();
    for (creature, start) in cast.ids().zip(starts) {
        let sheet = &cast[creature];
        let (hp, conditions) = (sheet.max_hp - start.wounds, first_conditions(sheet, start));
        let action_points = match (sheet.kind, sheet.rank) {
            (_, Rank::Solo) => 2,
            (Kind::Hero, _) | (_, Rank::Elite) => 1,
            _ => 0,
        };
        let serial = engine.flow_mut().serial();
        engine.world.spawn((
            serial,
            creature,
            Position(Space::new(start.at, sheet.size.side())),
            Health {
                hp,
                temporary: start.temporary,
                surges: sheet.surges,
                presence: start.presence,
                ..Health::default()
            },
            Conditions::from(conditions.clone()),
            Actions { action_points, ..Actions::default() },
            Initiative::of(creature, start.initiative.unwrap_or_default()),
        ));
        for condition in conditions {
            let serial = engine.flow_mut().serial();
            let lasting = Lasting { source: None, power: None, duration: Duration::Fight, since: 0 };
            let status = ActiveStatus { by: creature, status: Status::Condition(condition), against: None };
            engine.world.spawn((serial, lasting, status));
        }
    }
    reindex(&mut engine.world);
    let unrolled = cast.ids().zip(starts).filter(|(_, start)| start.initiative.is_none());
    engine.push(BeginFight { rolling: unrolled.map(|(creature, _)| creature).collect() });
}

/// Rebuilds the data derived from entities: the roster, and the map with its zones.
pub fn reindex(world: &mut World) {
    let mut query = world.query::<(&CreatureId, Entity)>();
    let mut creatures: Vec<_> = query.iter(world).map(|(&creature, entity)| (creature, entity)).collect();
    creatures.sort_unstable();
    world.resource_mut::<Roster>().0 = creatures.into_iter().map(|creature| creature.1).collect();
    let mut query = world.query::<(&Serial, &PlacedZone)>();
    let zones = query.iter(world).map(|(&serial, zone)| (serial, zone.clone())).collect();
    world.resource_mut::<Battlefield>().rebuild(zones);
}
