//! Facts: what has happened, for the log, for JSON, and for the window to play back.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use bevy_ecs::event::GlobalTrigger;
use bevy_ecs::prelude::*;
use serde_json::{Map, Value};

use super::Data;
use crate::model::{Cast, CreatureId};

/// Something that has happened. The window triggers each one as a Bevy event when its moment comes.
pub trait Fact: Data + for<'a> Event<Trigger<'a> = GlobalTrigger> {
    /// Its `event` in JSON, and its name in a save.
    const NAME: &'static str;

    /// Its line in the log, if it has one.
    fn tell(&self, cast: &Cast) -> Option<String>;

    /// The style of its line.
    fn tone(&self) -> Tone {
        Tone::Plain
    }

    /// A creature over whose figure the window should show its line, for a fact with no animation of its own.
    fn spotlight(&self) -> Option<CreatureId> {
        None
    }

    /// If players would want to know its chance beforehand, what the odds should call it.
    fn omen(&self, _cast: &Cast) -> Option<Omen> {
        None
    }

    /// How much of it players are shown when it involves a creature that is hidden from them.
    fn secrecy(&self) -> Secrecy {
        Secrecy::Usual
    }
}

/// How much of a fact that involves a hidden creature may be shown. The creature's name never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Secrecy {
    /// Nothing if it involves no visible creature, or if its `creature` field is a hidden one.
    Usual,
    /// All of it.
    Public,
    /// All of it if this creature is visible, and otherwise only its line in the log.
    PublicWith(CreatureId),
    /// Only its line in the log.
    LineOnly,
}

/// The kind of line that a fact makes in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// The start of a round or a turn.
    Heading,
    /// An ordinary line.
    Plain,
    /// Bookkeeping.
    Quiet,
    /// Someone is hurt.
    Harm,
    /// Someone is helped.
    Help,
    /// A house rule at work.
    Stray,
    /// Magic gone wrong.
    Magic,
    /// A game master's ruling.
    Ruling,
}

/// How the odds describe a fact that may happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Omen {
    /// Words that follow a percentage.
    pub text: String,
    /// Who is in danger if it happens.
    pub endangers: Vec<CreatureId>,
}

impl Omen {
    /// One that puts nobody in particular in danger.
    pub fn new(text: String) -> Self {
        Self { text, endangers: Vec::new() }
    }
}

trait AnyFact: Any + Debug + Send + Sync {
    fn name(&self) -> &'static str;
    fn line(&self, cast: &Cast) -> Option<(Tone, String)>;
    fn omen(&self, cast: &Cast) -> Option<Omen>;
    fn spotlight(&self) -> Option<CreatureId>;
    fn secrecy(&self) -> Secrecy;
    fn data(&self) -> Value;
    fn trigger(&self, world: &mut World);
}

impl<F: Fact> AnyFact for F {
    fn name(&self) -> &'static str {
        F::NAME
    }

    fn line(&self, cast: &Cast) -> Option<(Tone, String)> {
        Some((self.tone(), self.tell(cast)?))
    }

    fn omen(&self, cast: &Cast) -> Option<Omen> {
        Fact::omen(self, cast)
    }

    fn spotlight(&self) -> Option<CreatureId> {
        Fact::spotlight(self)
    }

    fn secrecy(&self) -> Secrecy {
        Fact::secrecy(self)
    }

    fn data(&self) -> Value {
        serde_json::to_value(self).expect("facts have only text as map keys")
    }

    fn trigger(&self, world: &mut World) {
        world.trigger(self.clone());
    }
}

/// A fact of any kind.
#[derive(Clone, Debug)]
pub struct Entry(Arc<dyn AnyFact>);

impl Entry {
    pub(super) fn new(fact: impl Fact) -> Self {
        Self(Arc::new(fact))
    }

    /// The [`Fact::NAME`] of its kind.
    pub fn name(&self) -> &'static str {
        self.0.name()
    }

    /// The fact itself, if it is an `F`.
    pub fn get<F: Fact>(&self) -> Option<&F> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// Its line in the log, if it has one.
    pub fn tell(&self, cast: &Cast) -> Option<String> {
        self.line(cast).map(|(_, text)| text)
    }

    /// The object that `run --json` prints, with creatures named by their ids.
    pub fn to_json(&self, cast: &Cast) -> Value {
        let mut object = Map::from_iter([("event".to_owned(), self.name().into())]);
        match with_ids(self.data(), cast) {
            Value::Object(fields) => object.extend(fields),
            Value::Null => {}
            value => object.extend([("value".to_owned(), value)]),
        }
        object.into()
    }

    pub(crate) fn line(&self, cast: &Cast) -> Option<(Tone, String)> {
        self.0.line(cast)
    }

    pub(crate) fn omen(&self, cast: &Cast) -> Option<Omen> {
        self.0.omen(cast)
    }

    pub(crate) fn spotlight(&self) -> Option<CreatureId> {
        self.0.spotlight()
    }

    pub(crate) fn secrecy(&self) -> Secrecy {
        self.0.secrecy()
    }

    pub(crate) fn data(&self) -> Value {
        self.0.data()
    }

    /// Triggers it for the observers of another world.
    pub(crate) fn trigger(&self, world: &mut World) {
        self.0.trigger(world);
    }
}

fn with_ids(value: Value, cast: &Cast) -> Value {
    match value {
        Value::Object(fields) => match fields.get("#").and_then(Value::as_u64) {
            Some(index) => cast[CreatureId::new(index as usize)].id.to_string().into(),
            None => fields.into_iter().map(|(key, value)| (key, with_ids(value, cast))).collect(),
        },
        Value::Array(items) => items.into_iter().map(|item| with_ids(item, cast)).collect(),
        plain => plain,
    }
}
