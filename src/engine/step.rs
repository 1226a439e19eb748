//! The system input through which a handler sees its step and says what follows.

use std::ops::{Deref, DerefMut};

use bevy_ecs::system::{FromInput, SystemInput};

use super::{Boxed, Data, Detail, Fact, Flow, Question, Roll};
use crate::dice::DiceExpr;
use crate::model::{Answer, CreatureId, Offer, Precedence, Serial};

/// The step of kind `S` that is being resolved. It dereferences to the step itself.
///
/// It is a system's input, as `On` is an observer's. A handler never rolls, waits or calls another. It says what comes
/// next, in order, and returns.
pub struct Step<'i, S: Data> {
    current: &'i mut S,
    flow: &'i mut Flow,
}

/// A step of any kind, so that all handlers have one type.
pub struct AnyStep<'i> {
    pub(super) current: &'i mut Boxed,
    pub(super) flow: &'i mut Flow,
}

impl SystemInput for AnyStep<'_> {
    type Param<'i> = AnyStep<'i>;
    type Inner<'i> = AnyStep<'i>;

    fn wrap(this: Self::Inner<'_>) -> Self::Param<'_> {
        this
    }
}

impl<S: Data> SystemInput for Step<'_, S> {
    type Param<'i> = Step<'i, S>;
    type Inner<'i> = Step<'i, S>;

    fn wrap(this: Self::Inner<'_>) -> Self::Param<'_> {
        this
    }
}

impl<S: Data> FromInput<AnyStep<'static>> for Step<'static, S> {
    fn from_inner<'i>(step: <AnyStep<'static> as SystemInput>::Inner<'i>) -> Self::Inner<'i> {
        let current = step.current.get_mut().expect("a handler runs only for its own kind of step");
        Step { current, flow: step.flow }
    }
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
        self.flow
    }
}

impl<S: Data> Deref for Step<'_, S> {
    type Target = S;

    fn deref(&self) -> &S {
        self.current
    }
}

impl<S: Data> DerefMut for Step<'_, S> {
    fn deref_mut(&mut self) -> &mut S {
        self.current
    }
}
