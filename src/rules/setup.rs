//! Puts the creatures on the board.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_saved_resource::<Clock>("clock")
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

/// Spawns the creatures, and queues the fight's first step.
pub fn deploy(engine: &mut Engine, cast: &Cast, starts: &[Start]) {
    for (creature, start) in cast.ids().zip(starts) {
        spawn_creature(engine, creature, &cast[creature], start);
    }
    reindex(&mut engine.world);
    let unrolled = cast.ids().zip(starts).filter(|(_, start)| start.initiative.is_none());
    engine.push(BeginFight { rolling: unrolled.map(|(creature, _)| creature).collect() });
}

/// The board must be reindexed afterwards.
pub fn spawn_creature(engine: &mut Engine, creature: CreatureId, sheet: &Sheet, start: &Start) {
    let (hp, conditions) = (sheet.max_hp - start.wounds, first_conditions(sheet, start));
    let action_points: u8 = match (sheet.kind, sheet.rank) {
        (_, Rank::Solo) => 2,
        (Kind::Hero, _) | (_, Rank::Elite) => 1,
        _ => 0,
    };
    let serial = engine.flow.serial();
    engine.world.spawn((
        serial,
        creature,
        Position(Space::new(start.at, sheet.size.side())),
        Health {
            hp,
            temporary: start.temporary,
            surges: sheet.surges.saturating_sub(start.spent.surges),
            presence: start.presence,
            ..Health::default()
        },
        Conditions::from(conditions.clone()),
        Actions {
            action_points: action_points.saturating_sub(start.spent.action_points),
            spent: start.spent.powers.iter().copied().collect(),
            ..Actions::default()
        },
        Initiative::of(creature, start.initiative.unwrap_or_default()),
    ));
    for condition in conditions {
        let serial = engine.flow.serial();
        let lasting = Lasting { source: None, power: None, duration: Duration::Fight, since: 0 };
        let status = ActiveStatus::new(creature, Status::Condition(condition));
        engine.world.spawn((serial, lasting, status));
    }
}
