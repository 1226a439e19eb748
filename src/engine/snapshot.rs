//! The whole state of a fight as plain data, in memory and as JSON.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::registry::SavedKind;
use super::{Boxed, Engine, Entry, Frame, Wait};
use crate::model::{Precedence, Serial};

/// Everything that a fight has changed, and everything that is still to happen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    entities: Vec<(Serial, Vec<Boxed>)>,
    resources: Vec<Boxed>,
    stack: Vec<Frame>,
    next_serial: u32,
}

/// A step or a fact, under its registered name.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    name: String,
    data: Value,
}

/// A [`Snapshot`] in which every type goes by its registered name.
#[derive(Serialize, Deserialize)]
pub struct StoredSnapshot {
    entities: Vec<(Serial, BTreeMap<String, Value>)>,
    resources: BTreeMap<String, Value>,
    stack: Vec<(Stored, Wait, Option<Precedence>)>,
    next_serial: u32,
}

impl Engine {
    pub fn snapshot(&mut self) -> Snapshot {
        let capture =
            |entity| self.registry.components.iter().filter_map(|kind| (kind.capture)(entity)).collect();
        let mut query = self.world.query::<(&Serial, EntityRef)>();
        let mut entities: Vec<_> =
            query.iter(&self.world).map(|(&serial, entity)| (serial, capture(entity))).collect();
        entities.sort_by_key(|entity| entity.0);
        Snapshot {
            entities,
            resources: self.registry.resources.iter().map(|kind| (kind.capture)(&self.world)).collect(),
            stack: self.flow.stack.clone(),
            next_serial: self.flow.next_serial,
        }
    }

    /// Goes back to before anything was spawned or pushed.
    pub fn clear(&mut self) {
        self.despawn_all();
        self.registry.resources.iter().for_each(|kind| (kind.restore)(&mut self.world, None));
        let flow = &mut self.flow;
        flow.stack.clear();
        flow.journal.iter_mut().for_each(Vec::clear);
        flow.next_serial = 0;
    }

    fn despawn_all(&mut self) {
        let old: Vec<Entity> =
            self.world.query_filtered::<Entity, With<Serial>>().iter(&self.world).collect();
        for entity in old {
            self.world.despawn(entity);
        }
    }

    /// Replaces every rules entity, so anything that holds an `Entity` must be rebuilt afterwards.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.despawn_all();
        for (serial, components) in &snapshot.entities {
            let mut entity = self.world.spawn(*serial);
            for component in components {
                (kind_of(&self.registry.components, component).restore)(&mut entity, component);
            }
        }
        for resource in &snapshot.resources {
            (kind_of(&self.registry.resources, resource).restore)(&mut self.world, Some(resource));
        }
        self.world.clear_trackers();
        let flow = &mut self.flow;
        flow.stack.clone_from(&snapshot.stack);
        flow.next_serial = snapshot.next_serial;
    }

    /// Takes a snapshot from an engine with other plugins, and drops what only those registered. `None` if one of
    /// their steps is pending.
    pub fn adopt(&self, mut snapshot: Snapshot) -> Option<Snapshot> {
        let registry = &self.registry;
        for (_, parts) in &mut snapshot.entities {
            parts.retain(|part| registry.components.iter().any(|kind| kind.kind == part.kind()));
        }
        snapshot.resources.retain(|part| registry.resources.iter().any(|kind| kind.kind == part.kind()));
        snapshot.stack.iter().all(|frame| registry.steps.contains_key(&frame.step.kind())).then_some(snapshot)
    }

    /// How many components on rules entities a snapshot would lose, because no plugin registered them.
    pub fn unsaved_components(&mut self) -> usize {
        let saved: usize = self.snapshot().entities.iter().map(|(_, components)| 1 + components.len()).sum();
        let mut query = self.world.query_filtered::<EntityRef, With<Serial>>();
        query.iter(&self.world).map(|entity| entity.archetype().component_count()).sum::<usize>() - saved
    }

    pub fn store(&self, snapshot: &Snapshot) -> StoredSnapshot {
        let registry = &self.registry;
        let frame = |frame: &Frame| {
            let kind = registry.steps.get(&frame.step.kind()).expect("every step on the stack is registered");
            (Stored { name: kind.name.into(), data: frame.step.json() }, frame.wait.clone(), frame.deferred)
        };
        StoredSnapshot {
            entities: snapshot
                .entities
                .iter()
                .map(|(serial, parts)| (*serial, by_name(&registry.components, parts)))
                .collect(),
            resources: by_name(&registry.resources, &snapshot.resources),
            stack: snapshot.stack.iter().map(frame).collect(),
            next_serial: snapshot.next_serial,
        }
    }

    /// Fails with a message if a name is not registered here, or its data does not fit.
    pub fn read(&self, stored: StoredSnapshot) -> Result<Snapshot, String> {
        let registry = &self.registry;
        let entity = |(serial, parts)| Ok((serial, from_names(&registry.components, parts)?));
        let frame = |(Stored { name, data }, mut wait, deferred)| {
            let kind = registry.steps.values().find(|kind| kind.name == name);
            if let (Wait::Answer(ask), Some(kind)) = (&mut wait, kind) {
                ask.kind = kind.question;
            }
            Ok(Frame { step: read_with(kind.map(|kind| kind.read), &name, data)?, wait, deferred })
        };
        Ok(Snapshot {
            entities: stored.entities.into_iter().map(entity).collect::<Result<_, String>>()?,
            resources: from_names(&registry.resources, stored.resources)?,
            stack: stored.stack.into_iter().map(frame).collect::<Result<_, String>>()?,
            next_serial: stored.next_serial,
        })
    }

    /// Every name under which a step, a fact, a component or a resource can be stored, with its kind.
    #[cfg(test)]
    pub fn stored_names(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let registry = &self.registry;
        (registry.steps.values().map(|kind| ("step", kind.name)))
            .chain(registry.facts.keys().map(|&name| ("fact", name)))
            .chain(registry.components.iter().map(|kind| ("component", kind.name)))
            .chain(registry.resources.iter().map(|kind| ("resource", kind.name)))
    }

    pub fn knows_fact(&self, fact: &Stored) -> bool {
        self.registry.facts.contains_key(fact.name.as_str())
    }

    pub fn read_fact(&self, Stored { name, data }: Stored) -> Result<Entry, String> {
        read_with(self.registry.facts.get(name.as_str()).copied(), &name, data)
    }
}

impl From<&Entry> for Stored {
    fn from(entry: &Entry) -> Self {
        Self { name: entry.name().into(), data: entry.data() }
    }
}

fn kind_of<'a, C, R>(kinds: &'a [SavedKind<C, R>], value: &Boxed) -> &'a SavedKind<C, R> {
    kinds.iter().find(|kind| kind.kind == value.kind()).expect("a snapshot holds only registered types")
}

fn by_name<C, R>(kinds: &[SavedKind<C, R>], values: &[Boxed]) -> BTreeMap<String, Value> {
    values.iter().map(|value| (kind_of(kinds, value).name.into(), value.json())).collect()
}

fn from_names<C, R>(
    kinds: &[SavedKind<C, R>],
    values: BTreeMap<String, Value>,
) -> Result<Vec<Boxed>, String> {
    let read = |(name, data): (String, Value)| {
        read_with(kinds.iter().find(|kind| kind.name == name).map(|kind| kind.read), &name, data)
    };
    values.into_iter().map(read).collect()
}

fn read_with<T>(
    read: Option<fn(Value) -> serde_json::Result<T>>,
    name: &str,
    data: Value,
) -> Result<T, String> {
    let read = read.ok_or_else(|| format!("it uses {name:?}, which belongs to a rule that is not loaded"))?;
    read(data).map_err(|error| format!("its {name:?} is damaged: {error}"))
}
