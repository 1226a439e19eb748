//! JSON Schemas of the files that users write, made from the types that read them.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use super::creature_file;
use super::format::{CreatureFile, RulesFile, ScenarioFile};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum SchemaKind {
    /// A scenario or a demo
    #[default]
    Scenario,
    /// A creature file
    Creatures,
    /// A rules file
    Rules,
}

impl SchemaKind {
    pub fn schema(self) -> Value {
        // Draft 7 is the latest that editors' TOML plugins all read.
        let mut settings = SchemaSettings::draft07();
        settings.transforms.insert(0, Box::new(RecursiveTransform(without_null)));
        let generator = settings.into_generator();
        let schema = match self {
            Self::Scenario => generator.into_root_schema_for::<ScenarioFile>(),
            Self::Creatures => generator.into_root_schema_for::<CreatureFile>(),
            Self::Rules => generator.into_root_schema_for::<RulesFile>(),
        };
        let mut schema = schema.to_value();
        if let Some(is) = schema.pointer_mut("/definitions/CreatureEntry/properties/is") {
            is["examples"] = creature_file::built_in_ids().collect();
        }
        // Otherwise the key order would depend on which of `serde_json`'s features another crate turns on.
        schema.sort_all_objects();
        schema
    }
}

/// TOML has no null: an optional key is left out.
fn without_null(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|keyword, value| keyword != "default" || !value.is_null());
    // These name Rust's integer types, which a validator does not know.
    keywords.remove("format");
    for (keyword, null) in
        [("type", json!("null")), ("enum", json!(null)), ("anyOf", json!({ "type": "null" }))]
    {
        if let Some(Value::Array(choices)) = keywords.get_mut(keyword) {
            choices.retain(|choice| *choice != null);
        }
    }
    if let Some(Value::Array(types)) = keywords.get("type")
        && let [only] = &types[..]
    {
        keywords.insert("type".into(), only.clone());
    }
    if let Some(Value::Array(choices)) = keywords.get("anyOf")
        && let [Value::Object(only)] = &choices[..]
    {
        keywords.extend(only.clone());
        keywords.remove("anyOf");
    }
}
