//! The keys of a rules file.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, de};

use super::numbers::{Format, Within};
use crate::content::built_in;
use crate::model::{Aim, BadText, Label, MiscastRow, Situation};
use crate::rulebook::Switch;
use crate::variants::Options;

// This lists every key, so that unknown ones are errors.
/// Which house rules are on, and their data.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "A Near Miss rules file")]
pub struct RulesFile {
    /// The version of the file's format.
    #[schemars(with = "Within<1, 1>")]
    format: Format,
    /// A note for the reader.
    name: Label,
    /// A list of switches, or a preset.
    #[schemars(with = "Option<RulesValue>")]
    pub rules: Option<de::IgnoredAny>,
    /// Options of the house rules.
    pub options: Option<Options>,
    /// A miscast table in place of the standard one.
    #[schemars(with = "Option<Vec<MiscastRow>>")]
    pub miscast: Option<de::IgnoredAny>,
    /// Situations that change how a missed attack strays.
    #[schemars(with = "Option<Vec<Situation>>")]
    pub situation: Option<de::IgnoredAny>,
    /// Extra aims for `overkill`.
    #[schemars(with = "Option<Vec<Aim>>")]
    pub aim: Option<de::IgnoredAny>,
}

/// The value of `rules`.
pub enum RulesValue {
    Switches(BTreeSet<Switch>),
    /// A preset, a comma list or a file.
    Text(String),
}

impl JsonSchema for RulesValue {
    fn schema_name() -> Cow<'static, str> {
        "Rules".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let presets: Vec<_> = built_in::ids("rules").collect();
        json_schema!({ "anyOf": [generator.subschema_for::<Vec<Switch>>(), { "type": "string", "examples": presets }] })
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct SwitchList(BTreeSet<Switch>);

impl TryFrom<String> for SwitchList {
    type Error = BadText;

    fn try_from(text: String) -> Result<Self, BadText> {
        if built_in::preset_id(&text).is_some() {
            return Err(BadText(format!(
                "`{text}` is a preset; write `rules = \"{text}\"`, with no brackets"
            )));
        }
        parse_switches(&text).map(Self).map_err(|wrong| BadText::unknown("rule", wrong, Switch::all()))
    }
}

/// Parses a list with commas or spaces. The error is the first unknown item.
pub fn parse_switches(text: &str) -> Result<BTreeSet<Switch>, &str> {
    let mut switches = BTreeSet::new();
    for item in text.split(',') {
        let whole = item.parse().map(|switch| vec![switch]);
        let words = whole.or_else(|_| item.split_whitespace().map(str::parse::<Switch>).collect());
        switches.extend(words.map_err(|_| item)?);
    }
    Ok(switches)
}

impl<'de> Deserialize<'de> for RulesValue {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListOrText;

        impl<'de> de::Visitor<'de> for ListOrText {
            type Value = RulesValue;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a preset such as \"as-written\", or a list such as [\"line\", \"sweep\"]")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<RulesValue, E> {
                Ok(RulesValue::Text(text.trim().to_owned()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<RulesValue, A::Error> {
                let listed = Vec::<SwitchList>::deserialize(de::value::SeqAccessDeserializer::new(items))?;
                Ok(RulesValue::Switches(listed.into_iter().flat_map(|listed| listed.0).collect()))
            }
        }

        deserializer.deserialize_any(ListOrText)
    }
}
