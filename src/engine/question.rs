//! Steps that wait for a creature's answer.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Data;
use crate::model::{Cast, CreatureId, Offer};

/// A step that waits for a creature's answer.
pub trait Question: Data {
    /// The word for this question in scripts, JSON and settings.
    const TOPIC: &'static str;

    /// How the window and the terminal present it.
    const KIND: QuestionKind = QuestionKind::Choice;

    /// Its row in the settings, if players may choose not to be asked. Only built-in rules have rows.
    #[doc(hidden)]
    const SETTING: Option<QuestionSetting> = None;

    /// What to ask a person.
    fn prompt(&self, cast: &Cast) -> String;
}

/// What a question is like for the player who is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum QuestionKind {
    /// An ordinary decision, such as a turn.
    #[default]
    Choice,
    /// There is seldom anything to decide, so the window lets the AI answer by default.
    Routine,
    /// How to defend against an incoming attack. A game master may narrate it, or allow a custom defense.
    Defense,
    /// Whether to act before the attack or move in progress goes on.
    Interrupt,
    /// Whether to act after something has happened. Once declined, the same one is not asked again that turn.
    Reaction,
    /// One of several moves that a player plans together and then confirms.
    GroupMove,
}

/// How the settings list a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QuestionSetting {
    pub label: &'static str,
    pub can_decline: bool,
}

impl QuestionSetting {
    pub const fn optional(label: &'static str) -> Option<Self> {
        Some(Self { label, can_decline: true })
    }

    pub const fn required(label: &'static str) -> Option<Self> {
        Some(Self { label, can_decline: false })
    }
}

/// The question that a fight is waiting on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ask {
    /// Who must answer.
    pub creature: CreatureId,
    /// The question's [word](Question::TOPIC): `turn`, `sweep`, `opening`.
    pub topic: Cow<'static, str>,
    /// What it is like. A save leaves this out, since it follows from the question's type.
    #[serde(skip)]
    pub kind: QuestionKind,
    pub(crate) offer: Offer,
}

impl Ask {
    pub(crate) fn new<Q: Question>(creature: CreatureId, offer: Offer) -> Self {
        Self { creature, topic: Q::TOPIC.into(), kind: Q::KIND, offer }
    }
}
