//! The list of house rules: the built-in ones, and any that the program has added.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::OnceLock;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use thiserror::Error;

use crate::engine::Entry;
use crate::model::{BadText, as_word, one_of, stored_as_text};
use crate::variants::{BUILT_IN, FactContext, HouseRule};

/// Set once, before any file is read. It is global because serde, clap and schemars take no context.
static RULES: OnceLock<Vec<HouseRule>> = OnceLock::new();

fn rules() -> &'static [HouseRule] {
    RULES.get_or_init(|| BUILT_IN.to_vec())
}

/// Why [`add_rules`] was refused.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BadRule {
    #[error("`{0}` cannot name a rule; use small letters, digits and hyphens")]
    Name(&'static str),
    #[error("there is already a rule or an option named `{0}`; choose another name")]
    Taken(&'static str),
    #[error("the list of rules is already in use; call `add_rules` once, before anything else")]
    TooLate,
}

/// Adds your own house rules to the game. Call it once, before anything else from this crate.
pub fn add_rules(own: &[HouseRule]) -> Result<(), BadRule> {
    let is_word = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
    };
    if let Some(rule) = own.iter().find(|rule| !is_word(rule.name)) {
        return Err(BadRule::Name(rule.name));
    }
    let all = [BUILT_IN, own].concat();
    let keys = all.iter().flat_map(|rule| rule.options).map(|option| option.key());
    for names in [all.iter().map(|rule| rule.name).collect::<Vec<_>>(), keys.collect()] {
        if let Some(place) = (0..names.len()).find(|&place| names[..place].contains(&names[place])) {
            return Err(BadRule::Taken(names[place]));
        }
    }
    RULES.set(all).map_err(|_| BadRule::TooLate)
}

/// A house rule that can be turned on, by its place in the list. It dereferences to the rule's descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Switch(usize);

impl Switch {
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..rules().len()).map(Self)
    }

    pub fn index(self) -> usize {
        self.0
    }

    pub fn is_built_in(self) -> bool {
        self.0 < BUILT_IN.len()
    }

    /// The rules that a fact shows at work.
    pub fn fired_by(entry: &Entry, context: &FactContext) -> impl Iterator<Item = Self> {
        rules().iter().zip(Self::all()).filter(|(rule, _)| (rule.fires)(entry, context)).map(|rule| rule.1)
    }
}

impl Deref for Switch {
    type Target = HouseRule;

    fn deref(&self) -> &HouseRule {
        &rules()[self.0]
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for Switch {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let word = as_word(text);
        Self::all()
            .find(|switch| switch.name == word)
            .ok_or_else(|| BadText::unknown("rule", text, Self::all()))
    }
}

stored_as_text!(Switch);

impl JsonSchema for Switch {
    fn schema_name() -> Cow<'static, str> {
        "Switch".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        one_of(&Self::all().collect::<Vec<_>>())
    }
}
