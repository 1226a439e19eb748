//! Reads and writes the game's files. Built-in content uses the same formats as users' files.

mod bestiary;
mod built_in;
mod creature_file;
mod demo_file;
mod disk;
mod error;
mod file_kind;
mod format;
mod goals;
mod level_scaling;
mod rules_file;
mod scenario_file;
mod schema;
mod search_path;
mod settings_file;
mod source;
mod toml_errors;
mod toml_repair;
mod user_content;
mod warnings;

pub use bestiary::bestiary;
pub use built_in::{asset, figure_ids};
pub use creature_file::own_conditions;
pub use demo_file::{DemoFile, SideFile};
pub use disk::{
    Backup, Existing, Export, Output, OutputKind, SizeLimit, Subfolder, decode, encode_like, make_folder,
    pack, read_bytes, read_text, store, user_content_folder, write_atomically,
};
pub use error::FileError;
pub use format::{Caption, Scenery, Tip, check_power, limits};
pub use level_scaling::{add_damage, scale_attack, scale_hit_line};
pub use rules_file::{built_in_rules, no_rules, preset, presets, read as read_rules};
pub use scenario_file::{Scenario, scenarios};
pub use schema::SchemaKind;
pub use search_path::files_under;
pub use settings_file::{General, Pace, Policy, Settings};
pub use source::Source;
pub use user_content::{Found, UserContent};
pub use warnings::{missing_ground, warnings};

use self::bestiary::read_creatures;
use self::file_kind::FileKind;
use crate::model::Sheet;

/// A valid file's contents.
pub enum Checked {
    Scenario(Box<Scenario>),
    Creatures(Vec<Sheet>),
    Rules(usize),
    Settings,
}

/// Reads a content file of any kind.
pub fn check(source: &Source) -> Result<Checked, FileError> {
    match FileKind::of(source)? {
        FileKind::Scenario => Scenario::read(source).map(|scenario| Checked::Scenario(Box::new(scenario))),
        FileKind::Settings => Settings::read(source).map(|_| Checked::Settings),
        FileKind::Creatures => read_creatures(source).map(Checked::Creatures),
        FileKind::Rules => rules_file::read(source).map(|rules| Checked::Rules(rules.switches.len())),
    }
}
