//! A stack of typed steps, resolved by Bevy systems. It knows no rule.
//!
//! Each kind of step has a list of systems, its handlers. The runner pops a step and runs them in order; they
//! push further steps, ask for a roll or a choice, and note facts. So a fight always needs a roll, needs an
//! answer, or is over, and at each of those points it is plain data.

mod data;
mod flow;
mod journal;
mod question;
mod registry;
mod runner;
mod snapshot;
mod step;

pub use data::{Boxed, Data, creatures_in};
pub use flow::{Detail, Flow, Frame, Roll, Wait};
pub use journal::{Entry, Fact, Omen, Secrecy, Tone};
pub use question::{Ask, Question, QuestionKind, QuestionSetting};
pub use registry::{RulesApp, Stage, begin_outside_rules, question_settings};
pub use runner::{Engine, Need};
pub use snapshot::{Snapshot, Stored, StoredSnapshot};
pub use step::Step;
