//! How [`Options`] are read, written and described in a schema: one key for each option of each rule.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, DeserializeSeed};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::Switch;
use crate::engine::Boxed;
use crate::variants::{AnyOption, Options};

fn all_options() -> impl Iterator<Item = (Switch, &'static dyn AnyOption)> {
    Switch::all().flat_map(|switch| switch.options.iter().map(move |&option| (switch, option)))
}

impl Serialize for Options {
    /// An added rule's options are left out until they are changed, so that the plain game can open the file.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let kept = all_options()
            .filter(|&(rule, option)| rule.is_built_in() || self.value(option) != option.default());
        serializer.collect_map(kept.map(|(_, option)| (option.key(), self.value(option).json())))
    }
}

/// The key and the value each fail by themselves, so that an error points at the one that is wrong.
struct Key(&'static dyn AnyOption);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| all_options().map(|it| it.1.key()).collect());
        let key = String::deserialize(deserializer)?;
        let found = all_options().find(|(_, option)| option.key() == key);
        found.map(|(_, option)| Self(option)).ok_or_else(|| de::Error::unknown_field(&key, &KEYS))
    }
}

impl<'de> DeserializeSeed<'de> for &Key {
    type Value = Boxed;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Boxed, D::Error> {
        self.0.read(Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl<'de> de::Visitor<'de> for Options {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("struct Options")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<Key>()? {
            self.set(key.0, map.next_value_seed(&key)?);
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl JsonSchema for Options {
    fn schema_name() -> Cow<'static, str> {
        "Options".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let property = |(_, option): (_, &dyn AnyOption)| {
            let mut schema = option.schema();
            schema.insert("description".into(), option.summary().into());
            schema.insert("default".into(), option.default().json());
            (option.key().to_owned(), schema.to_value())
        };
        json_schema!({
            "description": "Gentler or stricter readings of the house rules. The defaults are the rules as written.",
            "type": "object",
            "properties": all_options().map(property).collect::<Map<_, _>>(),
            "additionalProperties": false,
        })
    }
}
