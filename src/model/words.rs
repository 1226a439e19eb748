//! Parsing and formatting the words of files and orders.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de;
use thiserror::Error;

use crate::dice::MAX_NUMBER;

/// Text that could not be read, with what to write instead.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct BadText(pub String);

impl BadText {
    /// `text` is not a `what`, which looks like `example`.
    pub(crate) fn expected(what: &str, text: &str, example: &str) -> Self {
        Self(format!("`{}` is not {what}; write it like {example}", text.trim()))
    }

    /// `text` is none of the `known` words.
    pub(crate) fn unknown(what: &str, text: &str, known: impl IntoIterator<Item = impl Display>) -> Self {
        Self(format!("unknown {what} `{}`; {}", text.trim(), suggest(text, known)))
    }
}

/// Suggests the closest of the `known` words, or lists them if none is close.
pub fn suggest(text: &str, known: impl IntoIterator<Item = impl Display>) -> String {
    const MOST_LISTED: usize = 24;
    let known: Vec<String> = known.into_iter().map(|word| word.to_string()).collect();
    let text = text.trim().to_lowercase();
    let likeness = |word: &str| strsim::jaro_winkler(&text, &word.to_lowercase());
    match known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.8 => format!("did you mean `{nearest}`?"),
        Some(_) if known.len() > MOST_LISTED => {
            format!("try one of {}, ...", known[..MOST_LISTED].join(", "))
        }
        Some(_) => format!("try one of {}", known.join(", ")),
        None => "there are none".to_owned(),
    }
}

/// Lower case, single spaces, and plain hyphens and apostrophes.
pub fn tidy(text: &str) -> String {
    let plain = text.to_lowercase().replace(['−', '–'], "-").replace('’', "'");
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Normalizes text to a vocabulary's spelling, and expands stat block abbreviations.
pub fn as_word(text: &str) -> String {
    match tidy(text).trim_end_matches('.') {
        "fort" => "fortitude".into(),
        "ref" => "reflex".into(),
        words => words.replace([' ', '_'], "-"),
    }
}

/// A whole number within the limit that all files share.
pub fn number<T: TryFrom<i32>>(text: &str) -> Option<T> {
    let value: i32 = text.trim().parse().ok()?;
    (-MAX_NUMBER..=MAX_NUMBER).contains(&value).then(|| T::try_from(value).ok())?
}

/// Items in a sentence: "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// "1 square", "2 squares".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Ends a sentence, unless its last word is a name such as "Now!".
pub fn full_stop(text: &str) -> String {
    format!("{text}{}", if text.ends_with(['!', '?', '.']) { "" } else { "." })
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// Reads a `T` from text, or from a number that was meant as text: `damage = 4`.
pub struct TextVisitor<T>(pub PhantomData<T>);

impl<T: FromStr<Err = BadText>> de::Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// Stores a type as the text that its `Display` writes and its `FromStr` reads.
macro_rules! stored_as_text {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any($crate::model::TextVisitor(std::marker::PhantomData))
            }
        }
    )+};
}

/// Declares an enum whose variants are words: read in any letter case, with a suggestion when unknown.
macro_rules! vocabulary {
    ($(#[$meta:meta])* $name:ident, $what:literal { $($variants:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name { $($variants)* }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;
        }

        impl std::str::FromStr for $name {
            type Err = $crate::model::BadText;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let word = $crate::model::as_word(text);
                let known = Self::ALL.iter().copied().find(|known| known.to_string().eq_ignore_ascii_case(&word));
                known.ok_or_else(|| $crate::model::BadText::unknown($what, text, Self::ALL))
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $crate::model::one_of(Self::ALL)
            }
        }

        $crate::model::stored_as_text!($name);
    };
}

pub(crate) use stored_as_text;
pub(crate) use vocabulary;
