//! Reads the files that users write, and the built-in ones, which are in the same format.

mod built_in;
mod creature_file;
mod numbers;
mod power_file;
mod rules_file;
mod scenario_file;
mod source;

pub use built_in::{asset, bestiary, presets, scenarios};
pub use rules_file::find_rules;
pub use scenario_file::{Scenario, Script};
pub use source::{FileError, Source};

/// What a file turned out to be, once it has been found sound.
pub enum Checked {
    Scenario(Box<Scenario>),
    Creatures(usize),
    Rules(usize),
}

/// Reads any file that the game can, telling its kind by its keys.
pub fn check(source: &Source) -> Result<Checked, FileError> {
    let table: toml::Table = source.parse()?;
    let creatures = table.get("creature").and_then(toml::Value::as_array);
    let placed =
        creatures.is_some_and(|creatures| creatures.iter().any(|creature| creature.get("at").is_some()));
    if placed || table.contains_key("map") || table.contains_key("script") {
        Scenario::read(source).map(|scenario| Checked::Scenario(Box::new(scenario)))
    } else if table.contains_key("creature") {
        creature_file::read(source).map(|sheets| Checked::Creatures(sheets.len()))
    } else {
        rules_file::read(source).map(|rules| Checked::Rules(rules.switches.len()))
    }
}
