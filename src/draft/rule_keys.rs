//! Writes a rulebook into a scenario, in as few keys as will do.

use serde::Serialize;
use toml_edit::{Item, Table, Value};

use super::rows::{self, written, written_table};
use crate::{content, model::*};

pub fn write_switches(root: &mut Table, rules: &Rulebook) {
    let presets = content::presets();
    let preset =
        presets.iter().find(|(_, it)| (&it.switches, &it.options) == (&rules.switches, &rules.options));
    rows::set(
        root,
        "rules",
        Some(preset.map_or_else(|| written(&rules.switches), |(id, _)| Value::from(*id))),
    );

    let usual = written_table(&preset.map_or_else(Options::default, |(_, preset)| preset.options.clone()));
    let mut options = root.remove("options").and_then(|item| item.into_table().ok()).unwrap_or_default();
    for (key, value) in written_table(&rules.options) {
        let is_usual = usual[key.as_str()].to_string().trim() == value.to_string().trim();
        rows::set(&mut options, &key, (!is_usual).then_some(value));
    }
    if !options.is_empty() {
        root.insert("options", Item::Table(options));
    }
}

/// Writes out whatever else the rules had from a rules file that the scenario does not name.
pub fn write_tables(root: &mut Table, wanted: &Rulebook, read: &Rulebook) {
    fn replace<'a, T: Serialize + 'a>(root: &mut Table, key: &str, with: impl IntoIterator<Item = &'a T>) {
        root.remove(key);
        with.into_iter().for_each(|row| rows::push(root, key, written_table(row)));
    }
    if wanted.miscasts != read.miscasts {
        replace(root, "miscast", &wanted.miscasts);
    }
    if wanted.situations != read.situations {
        replace(root, "situation", &wanted.situations);
    }
    if wanted.aims != read.aims {
        let presets = content::presets();
        let is_own = |aim: &&Aim| presets.iter().any(|(_, preset)| !preset.aims.contains(aim));
        replace(root, "aim", wanted.aims.iter().filter(is_own));
    }
}
