//! A file's text, with plain line ends and common paste damage repaired.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::de::DeTable;

use super::disk::{read_text, with_plain_line_ends};
use super::error::Place;
use super::format::Format;
use super::search_path::SearchPath;
use super::toml_errors::{self, ErrorLine};
use super::toml_repair::repaired;
use super::{FileError, built_in};
use crate::model::{BadText, Label};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Source {
    name: Label,
    text: Arc<str>,
    /// Where the files that it names are looked for.
    pub search_path: SearchPath,
    /// The file that it was read from.
    pub path: Option<PathBuf>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: repaired(with_plain_line_ends(text)).into(), ..Self::default() }
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self::of_file(path, &read_text(path)?))
    }

    pub fn of_file(path: &Path, text: &str) -> Self {
        let plain = Self::new(&path.display().to_string(), text);
        Self { search_path: SearchPath::of(path), path: Some(path.into()), ..plain }
    }

    pub(crate) fn built_in(folder: &str, id: &str) -> Option<Self> {
        let path = format!("{folder}/{id}.toml");
        built_in::asset(&path).map(|text| Self::new(&path, text))
    }

    pub(crate) fn built_in_or_hint(folder: &str, id: &str) -> Result<Self, BadText> {
        let known = built_in::ids(folder).find(|known| known.eq_ignore_ascii_case(id));
        let unknown = || BadText::unknown(folder.trim_end_matches('s'), id, built_in::ids(folder));
        known.and_then(|id| Self::built_in(folder, id)).ok_or_else(unknown)
    }

    /// The id of the file in a folder of `assets` that has this very text.
    pub(crate) fn built_in_id(&self, folder: &str) -> Option<&'static str> {
        built_in::ids(folder).find(|id| Self::built_in(folder, id).is_some_and(|it| it.text == self.text))
    }

    /// Reads each file in a folder of `assets`, and pairs it with its id.
    pub(crate) fn read_built_in<T>(
        folder: &str,
        read: fn(&Self) -> Result<T, FileError>,
    ) -> Vec<(&'static str, T)> {
        let read = |id| Some((id, built_in::expect_valid(read(&Self::built_in(folder, id)?))));
        built_in::ids(folder).filter_map(read).collect()
    }

    pub(crate) fn built_in_table<T: DeserializeOwned>(id: &str) -> T {
        built_in::expect_valid(Self::built_in("tables", id).expect("the tables are embedded").parse())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Call this first, so that a newer file is reported as newer, and not for its unknown keys.
    pub(super) fn check_format(&self) -> Result<Format, FileError> {
        #[derive(Deserialize)]
        struct Versioned {
            #[serde(default)]
            format: Format,
        }
        Ok(self.parse::<Versioned>()?.format)
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        let table = self.table()?;
        T::deserialize(toml::de::Deserializer::from(table))
            .map_err(|error| self.explain(&error, toml_errors::explain_value))
    }

    pub(super) fn table(&self) -> Result<toml::Spanned<DeTable<'_>>, FileError> {
        DeTable::parse(&self.text).map_err(|error| self.explain(&error, toml_errors::explain_syntax))
    }

    fn explain(&self, error: &toml::de::Error, explain: fn(&str, &ErrorLine) -> String) -> FileError {
        let span = error.span().unwrap_or(0..0);
        let place = Place::in_text(&self.text, span.clone());
        let line = ErrorLine { text: &place.line, marked: &place.line[place.span] };
        self.error(span, explain(error.message(), &line))
    }

    /// An error at these bytes. By convention, the fix follows the message's first semicolon.
    pub fn error(&self, span: Range<usize>, message: impl Display) -> FileError {
        self.file_error(message).at(&self.text, span)
    }

    /// An error about the whole file.
    pub fn file_error(&self, message: impl Display) -> FileError {
        FileError::about(&self.name, message)
    }
}

impl SearchPath {
    pub(super) fn open(&self, path: &Path) -> Result<Source, FileError> {
        let mut source = Source::open(path)?;
        source.search_path.roots.clone_from(&self.roots);
        Ok(source)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::content::format::PowerEntry;
    use crate::model::Effect;

    fn message<T: DeserializeOwned>(value: &str) -> String {
        let parsed = Source::new("test", &format!("key = {value}")).parse::<BTreeMap<String, T>>();
        parsed.err().map_or("accepted".into(), |error| error.message().into())
    }

    #[test]
    fn each_wording_of_toml_and_serde_that_is_matched_still_gives_its_hint() {
        let syntax = message::<toml::Value>;
        for (message, hint) in [
            (syntax("1\nkey = 2"), "given twice"),
            (syntax(r#""C:\me""#), "backslash"),
            (syntax(r#""C:\users""#), "backslash"),
            (syntax(&"[".repeat(999)), "nested too deeply"),
            (syntax("\"\"\"a"), "end it with `\"\"\"`"),
            (syntax("\"a"), "same quote"),
            (syntax("'a"), "same quote"),
            (syntax("hero"), "straight quotes"),
            (syntax("trueish"), "in lower case"),
            (syntax("07"), "remove the zero"),
            (syntax("1\nword"), "has no `=`"),
            (syntax("'a' b"), "its own line"),
            (syntax("[1"), "; expected"),
            (message::<PowerEntry>("{ rang = 1 }"), "did you mean `range`"),
            (message::<PowerEntry>("{ hp = 1 }"), "it belongs under `[[creature]]`"),
            (message::<PowerEntry>("{}"), "`id` is missing"),
            (message::<PowerEntry>("1"), "in braces"),
            (message::<BTreeMap<String, u8>>("1"), "in braces"),
            (message::<Effect>("'dazed for a while'"), "duration in brackets"),
            (message::<Vec<u8>>("1"), "square brackets"),
            (message::<bool>("1"), "true or false"),
            (message::<i16>("'a'"), "below 30000"),
            (message::<i32>("'a'"), "below 30000"),
            (message::<u8>("256"), "0 to 255"),
            (message::<String>("1"), "write it in quotes"),
            (message::<Label>("[]"), "with no brackets"),
        ] {
            assert!(message.contains(hint), "{message:?} lacks {hint:?}");
        }
    }
}
