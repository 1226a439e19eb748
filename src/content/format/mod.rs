//! The keys of each kind of TOML file, as serde types. Their doc comments become the descriptions in `schema/`.

pub mod creature;
pub mod demo;
pub mod limits;
pub mod numbers;
pub mod power;
pub mod rules;
pub mod scenario;
pub mod script;
