//! The keys of a `[demo]` table.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::{numbers::Unsigned, script::ScriptEntry};
use crate::{
    grid::Square,
    model::{Condition, Id, Label},
    rulebook::Switch,
    variants::Options,
};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DemoEntry {
    /// The house rule that it shows.
    pub rule: Option<Switch>,
    /// The heading of this side.
    pub label: Option<Label>,
    /// Words for the events, in order.
    pub captions: Vec<Caption>,
    /// The side to compare with.
    pub beside: Option<BesideEntry>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BesideEntry {
    /// The heading of that side.
    pub label: Option<Label>,
    /// The switches that are on there.
    pub rules: Option<BTreeSet<Switch>>,
    /// The options there.
    pub options: Option<Options>,
    /// How creatures start differently there.
    #[serde(default)]
    #[schemars(with = "Vec<Change>")]
    pub change: Vec<Spanned<Change>>,
    /// The dice and orders there.
    pub script: ScriptEntry,
    /// Words for the events there, in order.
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

/// Words for the next event of a kind, after that of the caption before.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Caption {
    /// The name of an event, or `start`.
    #[schemars(with = "Id")]
    pub on: Spanned<Id>,
    /// What the event's keys must be.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub when: BTreeMap<String, toml::Value>,
    /// Each `{key}` in it is replaced by what the event has under that key.
    #[schemars(with = "Label")]
    pub text: Spanned<Label>,
}
