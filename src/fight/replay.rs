//! A fight's facts, to be watched again. No rule runs, so a replay stays the same when rules are corrected.

use std::sync::Arc;

use serde::Serialize;

use super::{Contents, Envelope, Fight, no_plugin};
use crate::content::{FileError, Scenario};
use crate::dice::DiceBag;
use crate::engine::{Entry, Stored, Tone};
use crate::model::Cast;
use crate::rulebook::Switch;
use crate::rules::{Moved, deploy};

/// A scenario, and everything that happened in one fight of it.
pub struct Replay(Fight);

#[derive(Serialize)]
struct Recorded<'a> {
    scenario: &'a Scenario,
    journal: Vec<Stored>,
}

impl Replay {
    pub fn of(fight: &Fight) -> Self {
        Self::new(fight.scratch(), fight.journal().to_vec())
    }

    /// From facts of any of the listed rules.
    pub fn told(scenario: Arc<Scenario>, journal: Vec<Entry>) -> Self {
        Self::new(Fight::assemble(scenario, DiceBag::seeded(0), Arc::new(no_plugin)), journal)
    }

    fn new(mut empty: Fight, journal: Vec<Entry>) -> Self {
        deploy(&mut empty.engine, &empty.scenario.cast, &empty.scenario.starts);
        let flow = &mut empty.engine.flow;
        (flow.stack, flow.journal) = (Vec::new(), Some(journal));
        Self(empty)
    }

    /// A save works too, up to where it was made.
    pub fn unpack(stored: &Envelope) -> Result<Self, FileError> {
        stored.expect(&[Contents::Replay, Contents::Save])?;
        let empty = Fight::assemble(stored.part("scenario")?, DiceBag::seeded(0), Arc::new(no_plugin));
        let journal = read_journal(stored, &empty)?;
        Ok(Self::new(empty, journal))
    }

    pub fn to_json(&self) -> String {
        let journal = self.0.journal().iter().map(Stored::from).collect();
        Envelope::seal(Contents::Replay, Recorded { scenario: &self.0.scenario, journal })
    }

    pub fn fight(&self) -> &Fight {
        &self.0
    }

    /// A fight that has this journal, asks nothing, and whose board stays as it was at the start.
    pub fn into_fight(self) -> Fight {
        self.0
    }
}

/// The journal may have facts of rules that were turned off part of the way through.
pub(super) fn read_journal(stored: &Envelope, fight: &Fight) -> Result<Vec<Entry>, FileError> {
    let facts: Vec<Stored> = stored.part("journal")?;
    let with_every_rule = facts.iter().any(|fact| !fight.engine.knows_fact(fact)).then(|| {
        let mut scenario = Scenario::clone(&fight.scenario);
        scenario.rules.switches.extend(Switch::all());
        Fight::assemble(Arc::new(scenario), DiceBag::seeded(0), fight.plugin.clone())
    });
    let reader = &with_every_rule.as_ref().unwrap_or(fight).engine;
    facts.into_iter().map(|fact| reader.read_fact(fact).map_err(|why| stored.fault(why))).collect()
}

/// The places in a journal that a viewer steps between: its start, after each thing worth seeing, and its end.
pub fn beats(journal: &[Entry], cast: &Cast) -> Vec<usize> {
    let is_beat = |entry: &Entry| {
        entry.get::<Moved>().is_some() || entry.line(cast).is_some_and(|line| line.0 != Tone::Quiet)
    };
    let after = (1..).zip(journal).filter(|(_, entry)| is_beat(entry)).map(|(place, _)| place);
    let mut beats: Vec<usize> = [0].into_iter().chain(after).chain([journal.len()]).collect();
    beats.dedup();
    beats
}
