//! The keys of each kind of TOML file, as serde types. Their doc comments become the descriptions in `schema/`.

mod creature;
mod demo;
pub mod limits;
mod numbers;
mod power;
mod rules;
mod scenario;
mod script;

pub use creature::{BandEntry, CreatureEntry, CreatureFile, RelentlessEntry};
pub use demo::{BesideEntry, Caption, Change, DemoEntry};
pub use limits::{LineOwner, check_line, check_traits};
pub use numbers::{Format, Within, or};
pub use power::{LeveledPower, PowerEntry, check_power, effect_line};
pub use rules::{RulesFile, RulesValue, parse_switches};
pub use scenario::{GoalEntry, ScenarioFile, Scenery, Tip};
pub use script::ScriptEntry;
