//! A stack of typed steps, resolved by Bevy systems. It knows no rule.
//!
//! Each kind of step has its own [`Schedule`](bevy_ecs::schedule::Schedule). The runner pops a step and runs
//! that schedule; its handlers push further steps, ask for a roll or a choice, and note facts. So a fight
//! always needs a roll, needs an answer, or is over, and at each of those points it is plain data.

mod data;
mod flow;
mod journal;
mod registry;
mod runner;
mod snapshot;
mod step;

pub use data::{Boxed, Data};
pub use flow::{Ask, Detail, Flow, Frame, Question, Roll, Wait};
pub use journal::{Entry, Fact, Omen, Tone};
pub use registry::{RulesApp, Stage};
pub use runner::{Engine, Need};
pub use snapshot::{Snapshot, Stored, StoredSnapshot};
pub use step::Step;
