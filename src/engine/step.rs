//! The system parameter through which a handler sees its step and says what follows.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::{Data, Detail, Fact, Flow, Question, Roll};
use crate::dice::DiceExpr;
use crate::model::{Answer, CreatureId, Offer, Precedence, Serial};

/// The step of kind `S` that is being resolved. It dereferences to the step itself.
///
/// A handler never rolls, waits or calls another. It says what comes next, in order, and returns.
#[derive(SystemParam)]
pub struct Step<'w, S: Data> {
    flow: ResMut<'w, Flow>,
    kind: PhantomData<fn() -> S>,
}

impl<S: Data> Step<'_, S> {
    /// Resolves `next` after this step.
    pub fn then(&mut self, next: impl Data) {
        self.flow.then(next);
    }

    /// Rolls `dice`, then resolves `next`, whose handlers read the result with [`Step::rolled`].
    pub fn roll(&mut self, dice: impl Into<DiceExpr>, next: impl Data) {
        self.flow.roll(dice, next);
    }

    /// Asks `creature`, then resolves `question`, whose handlers read the reply with [`Step::answer`].
    pub fn ask<Q: Question>(&mut self, creature: CreatureId, offer: Offer, question: Q) {
        self.flow.ask(creature, offer, question);
    }

    /// Writes a fact in the journal.
    pub fn note(&mut self, fact: impl Fact) {
        self.flow.note(fact);
    }

    /// Keeps later handlers from seeing this step. Only for those in [`Stage::Intercept`](super::Stage).
    pub fn take_over(&mut self) {
        self.flow.taken_over = true;
    }

    /// The roll that this step waited for.
    ///
    /// # Panics
    /// If the step was not pushed with [`Step::roll`].
    pub fn rolled(&self) -> &Roll {
        self.flow.roll.as_ref().expect("this kind of step is always pushed with a roll")
    }

    /// The answer that this step waited for.
    ///
    /// # Panics
    /// If the step was not pushed with [`Step::ask`].
    pub fn answer(&self) -> &Answer {
        self.flow.answer.as_ref().expect("this kind of step is always pushed with a question")
    }

    /// The number that a new entity must carry, to be saved.
    pub fn serial(&mut self) -> Serial {
        self.flow.serial()
    }

    pub(crate) fn depends_on(&mut self, creature: CreatureId, detail: Detail) {
        self.flow.depends_on(creature, detail);
    }

    pub(crate) fn pending<T: Data>(&self) -> Option<&T> {
        self.flow.pending()
    }

    pub(crate) fn pending_mut<T: Data>(&mut self) -> Option<&mut T> {
        self.flow.pending_mut()
    }

    pub(crate) fn defer<Scope: Data>(&mut self, precedence: Precedence, next: impl Data) {
        self.flow.defer::<Scope>(precedence, next);
    }

    /// Drops everything that was still to happen.
    pub(crate) fn abandon_all(&mut self) {
        self.flow.stack.clear();
        self.flow.base = 0;
    }

    /// For helpers that serve more than one kind of step.
    pub(crate) fn flow(&mut self) -> &mut Flow {
        &mut self.flow
    }
}

const OWN_STEP: &str = "a handler runs only for its own kind of step";

impl<S: Data> Deref for Step<'_, S> {
    type Target = S;

    fn deref(&self) -> &S {
        self.flow.current.as_ref().and_then(|step| step.get()).expect(OWN_STEP)
    }
}

impl<S: Data> DerefMut for Step<'_, S> {
    fn deref_mut(&mut self) -> &mut S {
        self.flow.current.as_mut().and_then(|step| step.get_mut()).expect(OWN_STEP)
    }
}
