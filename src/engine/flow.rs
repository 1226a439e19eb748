//! The stack of what is still to happen.

use std::borrow::Cow;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Boxed, Data, Entry, Fact};
use crate::{
    dice::{DiceExpr, Faces},
    model::{Answer, Cast, CreatureId, Offer, Precedence, Serial},
};

/// A step that waits for a creature's answer.
pub trait Question: Data {
    /// The word for this question in scripts and JSON.
    const TOPIC: &'static str;

    /// What to ask a person.
    fn prompt(&self, cast: &Cast) -> String;
}

/// The question that a fight is waiting on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ask {
    /// Who must answer.
    pub creature: CreatureId,
    /// What kind of question it is: `turn`, `sweep`, `opening`.
    pub topic: Cow<'static, str>,
    pub(crate) offer: Offer,
}

/// What the dice showed for a step that asked for them.
#[derive(Clone, Debug, Default)]
pub struct Roll {
    /// The faces and any bonus, added up.
    pub total: i32,
    /// Each die. Empty while odds are being worked out.
    pub faces: Faces,
}

impl Roll {
    pub(crate) fn of(dice: &DiceExpr, faces: Faces) -> Self {
        Self { total: dice.bonus() + faces.iter().map(|&face| i32::from(face)).sum::<i32>(), faces }
    }
}

/// What a step needs before it can be resolved.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wait {
    Nothing,
    Roll(DiceExpr),
    Answer(Box<Ask>),
}

/// A step on the stack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub step: Boxed,
    pub wait: Wait,
    pub deferred: Option<Precedence>,
}

/// The stack, the step being resolved, and the journal. Handlers reach it through [`Step`](super::Step).
#[derive(Resource, Default)]
pub struct Flow {
    /// The next step is last.
    pub(crate) stack: Vec<Frame>,
    /// Where the current step stood. What it pushes goes in here, so that the first pushed is the first run.
    pub(super) base: usize,
    pub(super) current: Option<Boxed>,
    pub(super) taken_over: bool,
    pub(super) roll: Option<Roll>,
    pub(super) answer: Option<Answer>,
    pub(super) next_serial: u32,
    /// `None` while the journal is switched off.
    pub(crate) journal: Option<Vec<Entry>>,
    /// While odds are worked out the world stands still, so steps deferred this late need not wait.
    pub(crate) hasten_from: Option<Precedence>,
}

impl Flow {
    /// Resolves `step` once the current one, and whatever it has pushed so far, is done.
    pub fn then(&mut self, step: impl Data) {
        self.push(step, Wait::Nothing);
    }

    /// Rolls `dice`, then resolves `step`.
    pub fn roll(&mut self, dice: impl Into<DiceExpr>, step: impl Data) {
        self.push(step, Wait::Roll(dice.into()));
    }

    /// Asks `creature`, then resolves `question`.
    pub fn ask<Q: Question>(&mut self, creature: CreatureId, offer: Offer, question: Q) {
        self.push(question, Wait::Answer(Box::new(Ask { creature, topic: Q::TOPIC.into(), offer })));
    }

    fn push(&mut self, step: impl Data, wait: Wait) {
        self.stack.insert(self.base, Frame { step: Boxed::new(step), wait, deferred: None });
    }

    /// Writes a fact in the journal.
    pub fn note(&mut self, fact: impl Fact) {
        if let Some(journal) = &mut self.journal {
            journal.push(Entry::new(fact));
        }
    }

    /// Puts `step` off until just before the nearest pending `Scope`, after others of its precedence.
    pub fn defer<Scope: Data>(&mut self, precedence: Precedence, step: impl Data) {
        let scope = self.stack.iter().rposition(|frame| frame.step.is::<Scope>());
        let Some(scope) = scope.filter(|_| self.hasten_from.is_none_or(|from| precedence < from)) else {
            return self.then(step);
        };
        let later =
            self.stack[scope + 1..].iter().take_while(|frame| frame.deferred > Some(precedence)).count();
        let index = scope + 1 + later;
        self.stack
            .insert(index, Frame { step: Boxed::new(step), wait: Wait::Nothing, deferred: Some(precedence) });
        if index <= self.base {
            self.base += 1;
        }
    }

    /// The nearest step of this kind that is still to come.
    pub fn pending<T: Data>(&self) -> Option<&T> {
        self.stack.iter().rev().find_map(|frame| frame.step.get())
    }

    /// Takes back the question that lay under the current step, if it is a `Q`.
    pub fn withdraw<Q: Question>(&mut self) -> Option<(Q, Ask)> {
        let under = self.base.checked_sub(1)?;
        let Frame { step, wait: Wait::Answer(ask), .. } = &self.stack[under] else { return None };
        let withdrawn = (step.get::<Q>()?.clone(), Ask::clone(ask));
        self.stack.remove(under);
        self.base = under;
        Some(withdrawn)
    }

    /// Numbers a new entity.
    pub fn serial(&mut self) -> Serial {
        self.next_serial += 1;
        Serial(self.next_serial)
    }
}
