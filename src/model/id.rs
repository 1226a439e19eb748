//! Names and stable ids.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{BadText, capitalized, stored_as_text};

/// Whether a character is an invisible Unicode control for text direction or shaping. These reorder the text that
/// follows them, and right-to-left scripts display correctly without them.
pub fn is_layout_control(letter: char) -> bool {
    matches!(
        letter,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}' | '\u{fff9}'..='\u{fffb}'
    )
}

/// One word that a file or an order uses for something.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(Arc<str>);

impl Id {
    /// Whether `word` is this id, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        if self.0.is_ascii() && word.is_ascii() {
            self.0.eq_ignore_ascii_case(word)
        } else {
            self.0.to_lowercase() == word.replace(is_layout_control, "").to_lowercase()
        }
    }

    /// The name to show when none is given: `goblin-archer` becomes "Goblin archer".
    pub fn title(&self) -> Label {
        capitalized(&self.0.replace(['-', '_'], " ")).as_str().into()
    }
}

impl From<&'static str> for Id {
    fn from(word: &'static str) -> Self {
        Self(word.into())
    }
}

impl FromStr for Id {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        let visible = text.replace(is_layout_control, "");
        let word = visible.trim();
        if word.is_empty() || word.contains(|c: char| c.is_whitespace() || c.is_control() || ",:".contains(c))
        {
            let example = "`goblin-archer`: one word, with no comma or colon";
            return Err(BadText::expected("an id", &Label::from(text), example));
        }
        Ok(Self(word.into()))
    }
}

/// Display text from a user. Control characters are replaced or dropped, so it is safe in a terminal or a page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Label(Arc<str>);

impl From<&str> for Label {
    fn from(text: &str) -> Self {
        let text = text.replace(is_layout_control, "");
        let words: Vec<&str> = text.split_whitespace().collect();
        Self(words.join(" ").replace(char::is_control, "\u{fffd}").into())
    }
}

impl FromStr for Label {
    type Err = BadText;

    fn from_str(text: &str) -> Result<Self, BadText> {
        Ok(text.into())
    }
}

macro_rules! reads_as_str {
    ($($name:ty),+) => {$(
        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    )+};
}

reads_as_str!(Id, Label);
stored_as_text!(Id, Label);

/// A creature's index in its scenario. It is stored as `{"#": 3}`, so that JSON output can replace it with a name.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CreatureId {
    #[serde(rename = "#")]
    index: u16,
}

/// A few creatures, without a heap allocation.
pub type Group = smallvec::SmallVec<[CreatureId; 8]>;

impl CreatureId {
    pub(crate) fn new(index: usize) -> Self {
        Self { index: index as u16 }
    }

    /// Its position among the scenario's creatures, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index.into()
    }
}

/// A power's index in its user's stat block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PowerId(pub(crate) u16);

/// A team's index among the scenario's teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Team(pub(crate) u16);

impl Team {
    /// Its position among the teams, in order of first appearance, from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Numbers every entity of the rules in order of creation. Unlike an `Entity`, it survives a save.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Serial(pub(crate) u32);
