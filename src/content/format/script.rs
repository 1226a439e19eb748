//! The keys of a `[script]` table.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::numbers::{Signed, Unsigned};
use crate::model::Command;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ScriptEntry {
    /// Each creature's total for the first round.
    #[schemars(with = "BTreeMap<String, Signed>")]
    pub initiative: BTreeMap<Spanned<String>, Signed>,
    /// The next rolls of each kind of die, such as `d20 = [3, 15]`.
    #[schemars(with = "BTreeMap<String, Vec<Unsigned>>")]
    pub dice: BTreeMap<Spanned<String>, Vec<Spanned<Signed>>>,
    /// Orders, each as "CREATURE: ORDER".
    #[schemars(with = "Vec<Command>")]
    pub steps: Vec<Spanned<Command>>,
}
