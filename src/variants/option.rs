//! The options of house rules, and their values in one fight.

use std::collections::BTreeMap;
use std::fmt::Debug;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use crate::rules::prelude::*;

/// An option of a house rule. A handler reads its value from [`Options`].
#[derive(Debug)]
pub struct RuleOption<T: 'static> {
    key: &'static str,
    default: T,
    summary: &'static str,
    choices: &'static [T],
}

impl<T: Copy> RuleOption<T> {
    /// `key` is its name under `[options]` in a file, and `summary` is a sentence for the menu and the schema.
    pub const fn new(key: &'static str, default: T, summary: &'static str) -> Self {
        Self { key, default, summary, choices: &[] }
    }

    /// The values that the menu offers. A file may give any other, and a `bool` needs none.
    pub const fn choices(self, choices: &'static [T]) -> Self {
        Self { choices, ..self }
    }
}

/// A [`RuleOption`] of any type.
#[doc(hidden)]
pub trait AnyOption: Debug + Sync {
    fn key(&self) -> &'static str;
    fn summary(&self) -> &'static str;
    fn default(&self) -> Boxed;
    fn choices(&self) -> Vec<Boxed>;
    fn read(&self, value: Value) -> serde_json::Result<Boxed>;
    fn schema(&self) -> Schema;
}

impl<T: Data + Copy + JsonSchema> AnyOption for RuleOption<T> {
    fn key(&self) -> &'static str {
        self.key
    }

    fn summary(&self) -> &'static str {
        self.summary
    }

    fn default(&self) -> Boxed {
        Boxed::new(self.default)
    }

    fn choices(&self) -> Vec<Boxed> {
        self.choices.iter().copied().map(Boxed::new).collect()
    }

    fn read(&self, value: Value) -> serde_json::Result<Boxed> {
        T::deserialize(value).map(Boxed::new)
    }

    fn schema(&self) -> Schema {
        T::json_schema(&mut SchemaGenerator::default())
    }
}

/// The value of every [`RuleOption`] in one fight.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Only those that differ from their defaults, so that equal options compare equal.
    changed: BTreeMap<&'static str, Boxed>,
}

impl Options {
    /// The value of one option.
    pub fn get<T: Data + Copy>(&self, option: &RuleOption<T>) -> T {
        self.changed.get(option.key).and_then(Boxed::get).copied().unwrap_or(option.default)
    }

    pub(crate) fn value(&self, option: &dyn AnyOption) -> Boxed {
        self.changed.get(option.key()).cloned().unwrap_or_else(|| option.default())
    }

    pub(crate) fn set(&mut self, option: &dyn AnyOption, value: Boxed) {
        self.changed.remove(option.key());
        self.changed.extend((value != option.default()).then(|| (option.key(), value)));
    }
}
