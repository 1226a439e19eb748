//! Rewrites a scenario so that it needs none of the user's other files.

use toml::{Table, Value};

use super::creature_file::file_of;
use super::{Draft, Edit};
use crate::content::{self, FileError, Scenario, Source};

/// The text of a scenario or a demo, with the user's own creatures and rules written out in it. Comments are left out,
/// since they may be a game master's notes.
pub fn standalone(source: &Source) -> Result<String, FileError> {
    let (scenario, mut file) = (Scenario::read(source)?, source.parse::<Table>()?);
    let has_includes = file.remove("include").is_some();
    let is_built_in = |id: &str| !has_includes && content::bestiary().iter().any(|sheet| sheet.id.is(id));
    let rows = file.get_mut("creature").and_then(Value::as_array_mut).into_iter().flatten();
    for ((row, sheet), start) in
        rows.filter_map(Value::as_table_mut).zip(&scenario.cast.sheets).zip(&scenario.starts)
    {
        if row.get("is").and_then(Value::as_str).is_some_and(|id| !is_built_in(id)) {
            let whole: Table =
                Source::new("a creature", &file_of(sheet, &sheet.id, &start.conditions)).parse()?;
            row.remove("is");
            row.extend(whole["creature"][0].as_table().cloned().unwrap_or_default());
            row.insert("team".into(), scenario.cast[sheet.team].to_string().into());
        }
    }
    let named = file.get("rules").and_then(Value::as_str);
    let has_rules_file =
        named.is_some_and(|named| content::built_in_rules("", named, &scenario.rules).is_err());
    if has_rules_file {
        file.insert("rules".into(), Value::Array(Vec::new()));
    }
    let mut draft = Draft::read(&Source::new(scenario.name(), &file.to_string()))?;
    if has_rules_file {
        draft = draft.with(&Edit::Rules(scenario.rules.clone()))?;
    }
    let stored = |scenario| serde_json::to_value(scenario).ok();
    match stored(draft.scenario()) == stored(&scenario) {
        true => Ok(draft.text()),
        false => {
            Err(source.file_error("it would not be the same without its other files; send the files instead"))
        }
    }
}
