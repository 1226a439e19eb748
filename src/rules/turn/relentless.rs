//! Effects that fire automatically as a turn starts or ends.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("fire-relentless", queue_due_effects)
        .add_rule("relentless", fire)
        .add_fact::<RelentlessFired>();
}

/// One relentless effect of one creature. These entities are rebuilt from the stat blocks, and are not saved.
#[derive(Component, Clone, Debug)]
#[require(RelentlessVictims)]
pub struct RelentlessEffect {
    /// The creature that has it.
    pub source: CreatureId,
    /// Its index in that creature's stat block.
    index: usize,
    pub(crate) data: Relentless,
}

/// The creatures that a [`RelentlessEffect`] would affect if it fired now. [`Fight::world`](crate::Fight::world)
/// updates it.
#[derive(Component, Clone, Debug, Default)]
pub struct RelentlessVictims(pub Vec<CreatureId>);

/// Replaces all relentless effect entities with those of a cast.
pub fn spawn_relentless_effects(world: &mut World, cast: &Cast) {
    let old: Vec<Entity> = world.query_filtered::<Entity, With<RelentlessEffect>>().iter(world).collect();
    old.into_iter().for_each(|entity| _ = world.despawn(entity));
    for source in cast.ids() {
        for (index, data) in cast[source].relentless.iter().cloned().enumerate() {
            world.spawn(RelentlessEffect { source, index, data });
        }
    }
}

pub fn track_victims(board: Board, mut effects: Query<(&RelentlessEffect, &mut RelentlessVictims)>) {
    for (effect, mut victims) in &mut effects {
        victims.0 = victims_of(&board, effect.source, &effect.data);
    }
}

/// Fires the relentless effects that are due at the start or the end of a turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FireRelentless {
    pub turn_of: CreatureId,
    pub edge: Edge,
    /// Whose effects fire, in order.
    pub owners: Group,
}

impl FireRelentless {
    pub(super) fn queue_own(flow: &mut Flow, board: &Board, creature: CreatureId, edge: Edge) {
        if board.features().has_relentless_effect {
            flow.then(Self { turn_of: creature, edge, owners: Group::from_slice(&[creature]) });
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Fire {
    owner: CreatureId,
    effect: Relentless,
}

fn queue_due_effects(mut step: Step<FireRelentless>, effects: Query<&RelentlessEffect>) {
    let place = |effect: &RelentlessEffect| step.owners.iter().position(|&owner| owner == effect.source);
    let mut due: Vec<_> = effects
        .iter()
        .filter(|it| it.data.when == step.edge)
        .filter_map(|it| Some((place(it)?, it)))
        .collect();
    due.sort_by_key(|(place, effect)| (*place, effect.index));
    for (_, effect) in due {
        step.then(Fire { owner: effect.source, effect: effect.data.clone() });
    }
}

fn victims_of(board: &Board, owner: CreatureId, effect: &Relentless) -> Vec<CreatureId> {
    let is_victim = |&CreatureState { id: other, conditions, .. }: &CreatureState| match effect.target {
        Victims::Itself => other == owner,
        Victims::Grabbed => {
            conditions.has(Condition::Grabbed)
                && board.sources(other, Condition::Grabbed).any(|grabber| grabber == owner)
        }
        Victims::AdjacentEnemies => {
            board.are_enemies(owner, other)
                && board.distance(owner, other) <= 1
                && board.has_line(owner, other)
        }
    };
    if board.can_act(owner) { board.those(is_victim).collect() } else { Vec::new() }
}

fn fire(mut step: Step<Fire>, board: Board) {
    let Fire { owner, effect } = step.clone();
    let victims = victims_of(&board, owner, &effect);
    if !victims.is_empty() {
        step.note(RelentlessFired { owner, name: effect.name, victims: victims.clone() });
        affect_together(step.flow(), Origin::of(owner, Cause::Relentless), victims, &effect.effects);
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RelentlessFired {
    pub owner: CreatureId,
    pub name: Label,
    pub victims: Vec<CreatureId>,
}

impl Fact for RelentlessFired {
    const NAME: &'static str = "relentless";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let (owner, victims) = (cast.name(self.owner), cast.names(&self.victims));
        Some(format!("{owner} does not let up: {} on {victims}.", self.name))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }
}
