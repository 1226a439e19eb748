//! The keys of a `[demo]` table.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::numbers::Unsigned;
use super::script::ScriptEntry;
use crate::grid::Square;
use crate::model::{Condition, Id, Label};
use crate::rulebook::Switch;
use crate::variants::Options;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DemoEntry {
    /// The house rule that it shows.
    pub rule: Option<Switch>,
    /// The heading of this side.
    pub label: Option<Label>,
    /// Captions, in the order of their events.
    pub captions: Vec<Caption>,
    /// The side to compare with.
    pub beside: Option<BesideEntry>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BesideEntry {
    /// The heading of that side.
    pub label: Option<Label>,
    /// The house rules on that side.
    pub rules: Option<BTreeSet<Switch>>,
    /// The rule options on that side.
    pub options: Option<Options>,
    /// Changes to the creatures on that side.
    #[serde(default)]
    #[schemars(with = "Vec<Change>")]
    pub change: Vec<Spanned<Change>>,
    /// The dice and orders on that side.
    pub script: ScriptEntry,
    /// Captions for that side, in the order of their events.
    #[serde(default)]
    pub captions: Vec<Caption>,
}

/// How a creature starts differently on the other side.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// The creature.
    pub id: Id,
    /// Its square.
    pub at: Option<Square>,
    /// The conditions that it starts with.
    pub conditions: Option<Vec<Condition>>,
    /// The damage that it has already taken.
    pub wounds: Option<Unsigned>,
}

/// A caption for the next matching event after the previous caption's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Caption {
    /// The name of an event, or `start`.
    #[schemars(with = "Id")]
    pub on: Spanned<Id>,
    /// Values that the event must have.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub when: BTreeMap<String, toml::Value>,
    /// The caption. Each `{key}` is replaced by the event's value for that key.
    #[schemars(with = "Label")]
    pub text: Spanned<Label>,
}
