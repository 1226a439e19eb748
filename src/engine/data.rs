//! Values of any registered type, behind one pointer that can still be cloned, compared and saved.

use std::any::{Any, TypeId};
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::CreatureId;

/// What a step, a fact or a component must be, so that it can be saved, copied and compared.
pub trait Data: Clone + Debug + Eq + Hash + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Debug + Eq + Hash + Serialize + DeserializeOwned + Send + Sync + 'static> Data for T {}

trait Erased: Any + Debug + Send + Sync {
    fn duplicate(&self) -> Box<dyn Erased>;
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
    fn json(&self) -> Value;
}

impl<T: Data> Erased for T {
    fn duplicate(&self) -> Box<dyn Erased> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }

    fn json(&self) -> Value {
        serde_json::to_value(self).expect("rules data has only text as map keys")
    }
}

/// Some [`Data`].
#[derive(Debug)]
pub struct Boxed {
    kind: TypeId,
    value: Box<dyn Erased>,
}

impl Boxed {
    pub fn new<T: Data>(value: T) -> Self {
        Self { kind: TypeId::of::<T>(), value: Box::new(value) }
    }

    pub fn kind(&self) -> TypeId {
        self.kind
    }

    pub fn is<T: 'static>(&self) -> bool {
        self.kind == TypeId::of::<T>()
    }

    pub fn get<T: 'static>(&self) -> Option<&T> {
        if self.is::<T>() { (&*self.value as &dyn Any).downcast_ref() } else { None }
    }

    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        if self.is::<T>() { (&mut *self.value as &mut dyn Any).downcast_mut() } else { None }
    }

    pub fn json(&self) -> Value {
        self.value.json()
    }
}

impl Clone for Boxed {
    fn clone(&self) -> Self {
        Self { kind: self.kind, value: self.value.duplicate() }
    }
}

impl PartialEq for Boxed {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.value.equals(&*other.value)
    }
}

impl Eq for Boxed {}

impl Hash for Boxed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.value.feed(hasher);
    }
}

/// Every creature that a stored step or fact mentions.
pub fn creatures_in(data: &Value) -> Vec<CreatureId> {
    match data {
        Value::Object(fields) => match CreatureId::deserialize(data) {
            Ok(creature) => vec![creature],
            Err(_) => fields.values().flat_map(creatures_in).collect(),
        },
        Value::Array(items) => items.iter().flat_map(creatures_in).collect(),
        _ => Vec::new(),
    }
}
