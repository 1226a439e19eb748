//! Reads the files that users write, and the built-in ones, which are in the same format. All writing is here too.

mod advice;
mod bestiary;
mod built_in;
mod collection;
mod creature_entry;
mod creature_file;
mod demo_file;
mod disk;
mod encoding;
mod error;
mod export;
mod goal_file;
mod growth;
pub mod limits;
mod numbers;
mod output;
mod power_file;
mod rules_file;
mod scenario_file;
mod schema;
mod search_path;
mod settings_file;
mod source;
mod subfolder;
mod typing;
mod warnings;
mod writing;

pub use built_in::{asset, bestiary, demo, demo_ids, figure_ids, presets, scenarios};
pub use collection::{Collection, Found};
pub use demo_file::{Caption, DemoFile, SideFile};
pub use disk::{SizeLimit, own_folders, read_bytes, read_text};
pub use encoding::{decode, encode_like};
pub use error::FileError;
pub use export::Export;
pub use output::{Backup, Existing, Output, OutputKind};
pub use power_file::power_fault;
pub use scenario_file::{Scenario, Scenery, Tip};
pub use schema::Form;
pub use search_path::own_content_folder;
pub use settings_file::{General, Pace, Policy, Settings};
pub use source::Source;
pub use subfolder::Subfolder;
pub use warnings::warnings;
pub use writing::{make_folder, write_whole};

use crate::model::Sheet;

/// What a file turned out to be, once it has been found sound.
pub enum Checked {
    Scenario(Box<Scenario>),
    Creatures(Vec<Sheet>),
    Rules(usize),
    Settings,
}

/// Reads any file that the game can, telling its kind by its keys.
pub fn check(source: &Source) -> Result<Checked, FileError> {
    match FileKind::of(source)? {
        FileKind::Scenario => Scenario::read(source).map(|scenario| Checked::Scenario(Box::new(scenario))),
        FileKind::Settings => Settings::read(source).map(|_| Checked::Settings),
        FileKind::Creatures => creature_file::read(source).map(Checked::Creatures),
        FileKind::Rules => rules_file::read(source).map(|rules| Checked::Rules(rules.switches.len())),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Scenario,
    Creatures,
    Rules,
    Settings,
}

impl FileKind {
    /// Misspelt keys count too, so that they are then reported against the right list.
    fn of(source: &Source) -> Result<Self, FileError> {
        let table = source.table()?.into_inner();
        if table.is_empty() {
            return Err(
                source.fault("there is nothing in it; a file needs a `map`, a `[[creature]]` or `rules`")
            );
        }
        let has = |wanted: &str| {
            table.keys().any(|key| strsim::damerau_levenshtein(&key.get_ref().to_lowercase(), wanted) <= 1)
        };
        let creatures = table.get("creature").and_then(|value| value.get_ref().as_array());
        let placed = creatures.is_some_and(|all| all.iter().any(|one| one.get_ref().get("at").is_some()));
        Ok(if placed || has("map") || has("script") || (has("creature") && has("rules")) {
            Self::Scenario
        } else if has("creature") {
            Self::Creatures
        } else if has("settings") || has("questions") || has("keys") {
            Self::Settings
        } else {
            Self::Rules
        })
    }
}
