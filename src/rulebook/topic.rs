//! The questions that have a row in the settings, as the built-in rules declare them.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use bevy_app::App;

use super::{Rulebook, Switch};
use crate::engine::{Ask, QuestionKind, QuestionSetting, question_settings};
use crate::model::{BadText, as_word, stored_as_text};
use crate::rules::core_rules;

/// A question that players may choose not to be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Topic {
    word: &'static str,
    pub kind: QuestionKind,
    pub setting: QuestionSetting,
}

impl Topic {
    /// Added rules are left out, since the plain game reads the same settings file.
    pub fn all() -> impl Iterator<Item = Self> {
        static ALL: LazyLock<Vec<Topic>> = LazyLock::new(|| {
            let switches = Switch::all().filter(|switch| switch.is_built_in()).collect();
            let mut app = App::empty();
            Rulebook { switches, ..Rulebook::default() }.install(app.add_plugins(core_rules));
            let settings = question_settings(&mut app).into_iter();
            settings.map(|(word, kind, setting)| Topic { word, kind, setting }).collect()
        });
        ALL.iter().copied()
    }

    pub fn of(ask: &Ask) -> Option<Self> {
        ask.topic.parse().ok()
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.word)
    }
}

impl FromStr for Topic {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let word = as_word(text);
        Self::all()
            .find(|topic| topic.word == word)
            .ok_or_else(|| BadText::unknown("question", text, Self::all()))
    }
}

stored_as_text!(Topic);
