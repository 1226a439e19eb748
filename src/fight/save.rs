//! A whole fight as JSON. It holds its own content, so it does not depend on what is built in.

use std::sync::Arc;

use bevy_app::Plugin;
use serde::Serialize;

use super::replay::read_journal;
use super::{Contents, Envelope, Fight, no_plugin};
use crate::content::{FileError, Scenario};
use crate::dice::DiceBag;
use crate::engine::{Stored, StoredSnapshot};

#[derive(Serialize)]
struct Saved<'a, T, M> {
    scenario: &'a Scenario,
    state: StoredSnapshot,
    dice: &'a DiceBag,
    journal: Vec<Stored>,
    table: T,
    #[serde(rename = "march", skip_serializing_if = "Option::is_none")]
    plan: Option<M>,
}

impl Fight {
    /// Everything about the fight, the dice to come included, as JSON.
    pub fn save(&mut self) -> String {
        self.save_with(())
    }

    /// The same, with the seats.
    pub(crate) fn save_with(&mut self, table: impl Serialize) -> String {
        self.save_with_plan(table, None::<()>)
    }

    /// The same, with any moves planned for a movement phase.
    pub(crate) fn save_with_plan(&mut self, table: impl Serialize, plan: Option<impl Serialize>) -> String {
        debug_assert_eq!(
            self.engine.unsaved_components(),
            0,
            "a rule uses a component that it has not registered"
        );
        let snapshot = self.engine.snapshot();
        let (state, journal) =
            (self.engine.store(&snapshot), self.journal().iter().map(Stored::from).collect());
        Envelope::seal(
            Contents::Save,
            Saved { scenario: &self.scenario, state, dice: &self.dice, journal, table, plan },
        )
    }

    /// Loads a saved fight.
    pub fn restore(json: &str) -> Result<Self, FileError> {
        Self::restore_with_plugin(json, no_plugin)
    }

    /// The same, for a fight that was started [with a plugin](Self::with_plugin).
    pub fn restore_with_plugin(json: &str, plugin: impl Plugin) -> Result<Self, FileError> {
        let mut fight = Self::unpack_with(&Envelope::read("the saved fight", json)?, Arc::new(plugin))?;
        fight.advance();
        Ok(fight)
    }

    /// The fight just as it was saved, which may be waiting for dice.
    pub(crate) fn unpack(saved: &Envelope) -> Result<Self, FileError> {
        Self::unpack_with(saved, Arc::new(no_plugin))
    }

    fn unpack_with(saved: &Envelope, plugin: Arc<dyn Plugin>) -> Result<Self, FileError> {
        saved.expect(&[Contents::Save])?;
        let mut fight = Self::assemble(saved.part("scenario")?, saved.part("dice")?, plugin);
        let snapshot = fight.engine.read(saved.part("state")?).map_err(|why| saved.fault(why))?;
        fight.engine.flow.journal = Some(read_journal(saved, &fight)?);
        fight.load(&snapshot);
        let impossible = |how| saved.fault(format!("this game state is impossible: {how}; undo the edit"));
        fight.check_state().map_err(impossible)?;
        Ok(fight)
    }
}
