//! A whole fight as JSON. It holds its own content, so it does not depend on what is built in.

use std::sync::Arc;

use serde_json::Value;

use super::Fight;
use crate::{
    content::{FileError, Scenario},
    rules::prelude::*,
};

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u64,
    scenario: Arc<Scenario>,
    state: StoredSnapshot,
    dice: DiceBag,
    journal: Vec<Stored>,
}

impl Fight {
    /// Everything about the fight, the dice to come included, as JSON.
    pub fn save(&mut self) -> String {
        debug_assert_eq!(
            self.engine.unsaved_components(),
            0,
            "a rule uses a component that it has not registered"
        );
        let snapshot = self.engine.snapshot();
        let saved = Saved {
            format: FORMAT,
            scenario: self.scenario.clone(),
            state: self.engine.store(&snapshot),
            dice: self.dice.clone(),
            journal: self.journal().iter().map(Stored::from).collect(),
        };
        serde_json::to_string(&saved).expect("rules data has only text as map keys")
    }

    /// Takes up a saved fight where it stopped.
    pub fn restore(json: &str) -> Result<Self, FileError> {
        Self::restore_with_plugin(json, |_: &mut App| {})
    }

    /// The same, for a fight that was started [with a plugin](Self::with_plugin).
    pub fn restore_with_plugin(json: &str, plugin: impl Plugin) -> Result<Self, FileError> {
        let fail = |why: String| FileError::about("the saved fight", why);
        let damaged = |error: serde_json::Error| fail(format!("it is damaged: {error}"));
        let value: Value = serde_json::from_str(json).map_err(damaged)?;
        if let Some(newer) = value["format"].as_u64().filter(|&format| format > FORMAT) {
            return Err(fail(format!("format {newer} is newer than this game; update the game")));
        }
        let Saved { scenario, state, dice, journal, .. } = serde_json::from_value(value).map_err(damaged)?;
        let mut fight = Self::assemble(scenario, dice, Arc::new(plugin));
        let engine = &mut fight.engine;
        let snapshot = engine.read(state).map_err(fail)?;
        let journal =
            journal.into_iter().map(|fact| engine.read_fact(fact)).collect::<Result<_, _>>().map_err(fail)?;
        engine.flow_mut().journal = Some(journal);
        fight.load(&snapshot);
        Ok(fight)
    }
}
