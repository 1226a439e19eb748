//! Writes a rulebook into a scenario, in as few keys as will do.

use serde::Serialize;
use toml_edit::{Item, Table, Value};

use super::document::{self, to_table, to_value};
use crate::content;
use crate::model::{Aim, RuleTables};
use crate::rulebook::Rulebook;
use crate::variants::Options;

/// `before` is what the scenario says now. An option that is written there and has not changed stays as it is.
pub fn write_switches(root: &mut Table, rules: &Rulebook, before: &Rulebook) {
    // The options that the scenario would have if it set none.
    let mut defaults = before.options.clone();
    if *rules != (Rulebook { options: rules.options.clone(), ..before.clone() }) {
        let presets = content::presets();
        let preset =
            presets.iter().find(|(_, it)| (&it.switches, &it.options) == (&rules.switches, &rules.options));
        let named = preset.map_or_else(|| to_value(&rules.switches), |(id, _)| Value::from(*id));
        document::set(root, "rules", Some(named));
        defaults = preset.map_or_else(Options::default, |(_, preset)| preset.options.clone());
    }

    let (defaults, before) = (to_table(&defaults), to_table(&before.options));
    for (key, value) in to_table(&rules.options) {
        let is_written = root.get("options").is_some_and(|options| options.get(&key).is_some());
        let in_force = if is_written { &before } else { &defaults };
        if !document::is_same(&in_force[key.as_str()], &value) {
            let options = root.entry("options").or_insert(Item::Table(Table::new())).as_table_like_mut();
            options.into_iter().for_each(|options| document::set(options, &key, Some(value.clone())));
        }
    }
}

/// Writes the miscasts, situations and aims that came from a rules file that the scenario does not name.
pub fn write_tables(root: &mut Table, wanted: &RuleTables, read: &RuleTables) {
    fn replace<'a, T: Serialize + 'a>(root: &mut Table, key: &str, with: impl IntoIterator<Item = &'a T>) {
        root.remove(key);
        with.into_iter().for_each(|row| document::push(root, key, to_table(row)));
    }
    if wanted.miscasts != read.miscasts {
        replace(root, "miscast", &wanted.miscasts);
    }
    if wanted.situations != read.situations {
        replace(root, "situation", &wanted.situations);
    }
    if wanted.aims != read.aims {
        let presets = content::presets();
        let is_custom = |aim: &&Aim| presets.iter().any(|(_, preset)| !preset.tables.aims.contains(aim));
        replace(root, "aim", wanted.aims.iter().filter(is_custom));
    }
}
