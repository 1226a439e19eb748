//! A chapter's own medal, which is for a count of some kind of event.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::engine::Entry;
use crate::model::{Cast, Id, Label};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feat {
    pub text: Label,
    event: Id,
    /// Keys of the event, and their values. A team stands for any of its creatures.
    #[serde(default)]
    with: BTreeMap<String, Id>,
    count: Bound,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Bound {
    AtLeast(usize),
    AtMost(usize),
}

impl Feat {
    pub fn count(&self, journal: &[Entry], cast: &Cast) -> usize {
        let fits = |found: &str, wanted: &Id| {
            wanted.is(found) || cast.find(found).is_ok_and(|creature| cast[cast[creature].team] == *wanted)
        };
        let counts = |entry: &&Entry| {
            let event = entry.to_json(cast);
            self.with.iter().all(|(key, wanted)| event[key].as_str().is_some_and(|found| fits(found, wanted)))
        };
        journal.iter().filter(|entry| self.event.is(entry.name())).filter(counts).count()
    }

    pub fn is_met_by(&self, count: usize) -> bool {
        match self.count {
            Bound::AtLeast(least) => count >= least,
            Bound::AtMost(most) => count <= most,
        }
    }

    /// Such as "1 of 3", or "2 of the 4 allowed".
    pub fn progress(&self, count: usize) -> String {
        match self.count {
            Bound::AtLeast(least) => format!("{count} of {least}"),
            Bound::AtMost(0) if count == 0 => "done".into(),
            Bound::AtMost(0) => format!("{count} too many"),
            Bound::AtMost(most) => format!("{count} of the {most} allowed"),
        }
    }
}
