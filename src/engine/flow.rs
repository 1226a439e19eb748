//! The stack of what is still to happen.

use serde::{Deserialize, Serialize};

use super::{Ask, Boxed, Data, Entry, Fact, Question};
use crate::dice::{DiceExpr, Faces, face_sum};
use crate::model::{Answer, CreatureId, Offer, Phase, Precedence, Serial};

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
        Self { total: dice.bonus() + face_sum(&faces), faces }
    }
}

/// What a step needs before it can be resolved.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wait {
    Nothing,
    Roll(DiceExpr),
    Answer(Box<Ask>),
}

/// How much of a creature's state a step depends on. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Its resistances and vulnerabilities.
    Toughness,
    Statuses,
    /// Whether it is up, dying or dead.
    Standing,
    Bloodied,
    HitPoints,
}

/// A step on the stack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub step: Boxed,
    pub wait: Wait,
    pub deferred: Option<Precedence>,
}

/// The stack and the journal. Handlers reach it through [`Step`](super::Step).
#[derive(Default)]
pub struct Flow {
    /// The next step is last.
    pub(crate) stack: Vec<Frame>,
    /// Where the current step stood. What it pushes goes in here, so that the first pushed is the first run.
    pub(super) base: usize,
    pub(super) taken_over: bool,
    pub(super) roll: Option<Roll>,
    pub(super) answer: Option<Answer>,
    pub(super) next_serial: u32,
    /// `None` while the journal is switched off.
    pub(crate) journal: Option<Vec<Entry>>,
    /// What handlers have said that they depend on. It is kept only while odds are worked out.
    pub(crate) dependencies: Option<Vec<(CreatureId, Detail)>>,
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
        self.push(question, Wait::Answer(Box::new(Ask::new::<Q>(creature, offer))));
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

    /// Says that what this step does depends on what the attack in progress has already done to a creature.
    pub fn depends_on(&mut self, creature: CreatureId, detail: Detail) {
        if let Some(dependencies) = &mut self.dependencies {
            dependencies.push((creature, detail));
        }
    }

    /// Defers `step` until just before the nearest pending `Scope`, after others of its precedence.
    pub fn defer<Scope: Data>(&mut self, precedence: Precedence, step: impl Data) {
        self.defer_to(|_: &Scope| true, precedence, step);
    }

    /// The same, for the nearest `Scope` that passes a test.
    pub fn defer_to<Scope: Data>(
        &mut self,
        is_it: impl Fn(&Scope) -> bool,
        precedence: Precedence,
        step: impl Data,
    ) {
        let Some(scope) = self.find(is_it) else { return self.then(step) };
        let later =
            self.stack[scope + 1..].iter().take_while(|frame| frame.deferred > Some(precedence)).count();
        let index = scope + 1 + later;
        self.stack
            .insert(index, Frame { step: Boxed::new(step), wait: Wait::Nothing, deferred: Some(precedence) });
        if index <= self.base {
            self.base += 1;
        }
    }

    /// Resolves next whatever was deferred to this phase of the nearest `Scope` that passes a test.
    /// Returns whether there was anything.
    pub fn bring_forward<Scope: Data>(&mut self, is_it: impl Fn(&Scope) -> bool, phase: Phase) -> bool {
        let Some(scope) = self.find(is_it) else { return false };
        let waiting = self.stack[scope + 1..].iter().take_while(|frame| frame.deferred.is_some()).count();
        let is_due = |frame: &mut Frame| frame.deferred.is_some_and(|due| due.0 == phase);
        let due: Vec<Frame> = self.stack.extract_if(scope + 1..scope + 1 + waiting, is_due).collect();
        let count = due.len();
        self.base -= count;
        self.stack
            .splice(self.base..self.base, due.into_iter().map(|frame| Frame { deferred: None, ..frame }));
        count > 0
    }

    fn find<T: Data>(&self, is_it: impl Fn(&T) -> bool) -> Option<usize> {
        self.stack.iter().rposition(|frame| frame.step.get().is_some_and(&is_it))
    }

    /// The nearest step of this kind that is still to come.
    pub fn pending<T: Data>(&self) -> Option<&T> {
        self.stack.iter().rev().find_map(|frame| frame.step.get())
    }

    /// Every step of this kind that is still to come, the nearest first.
    pub fn all_pending<T: Data>(&self) -> impl Iterator<Item = &T> {
        self.stack.iter().rev().filter_map(|frame| frame.step.get())
    }

    /// The nearest step of this kind that is still to come and passes a test.
    pub fn find_mut<T: Data>(&mut self, is_it: impl Fn(&T) -> bool) -> Option<&mut T> {
        self.find(is_it).and_then(|place| self.stack[place].step.get_mut())
    }

    pub fn pending_mut<T: Data>(&mut self) -> Option<&mut T> {
        self.stack.iter_mut().rev().find_map(|frame| frame.step.get_mut())
    }

    /// Removes the question just under the current step, if it is a `Q`.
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
