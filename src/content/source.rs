//! A file's text, however it was saved.

use std::{
    fmt::Display,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::de::DeserializeOwned;
use toml::de::DeTable;

use super::{
    FileError,
    advice::{self, Line},
    disk::read_text,
    error::Place,
    search_path::SearchPath,
    typing::mended,
};
use crate::model::Label;

/// The text of a file, and the name that errors call it by.
#[derive(Clone, Debug, Default)]
pub struct Source {
    name: Label,
    text: Arc<str>,
    /// Where the files that it names are looked for.
    pub nearby: SearchPath,
    /// The file that it was read from.
    pub path: Option<PathBuf>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: mended(with_plain_line_ends(text)).into(), ..Self::default() }
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self::of_file(path, &read_text(path)?))
    }

    pub fn of_file(path: &Path, text: &str) -> Self {
        let plain = Self::new(&path.display().to_string(), text);
        Self { nearby: SearchPath::of(path), path: Some(path.into()), ..plain }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        let table = self.table()?;
        T::deserialize(toml::de::Deserializer::from(table))
            .map_err(|error| self.advise(&error, advice::on_meaning))
    }

    pub(super) fn table(&self) -> Result<toml::Spanned<DeTable<'_>>, FileError> {
        DeTable::parse(&self.text).map_err(|error| self.advise(&error, advice::on_syntax))
    }

    fn advise(&self, error: &toml::de::Error, advice: fn(&str, &Line) -> String) -> FileError {
        let place = self.place(error.span().unwrap_or(0..0));
        let line = Line { text: &place.line, marked: &place.line[place.span.clone()] };
        self.fault(advice(error.message(), &line)).at(place)
    }

    /// An error about these bytes. What follows the message's first semicolon is its hint.
    pub fn error(&self, span: Range<usize>, message: impl Display) -> FileError {
        self.fault(message).at(self.place(span))
    }

    /// An error about what follows this text, which is as much of a file as could be read.
    pub(super) fn error_after(name: &str, text: &str, message: impl Display) -> FileError {
        let text = with_plain_line_ends(text);
        let end = text.len();
        Self { name: name.into(), text: text.into(), ..Self::default() }.error(end..end, message)
    }

    /// An error about the whole file.
    pub fn fault(&self, message: impl Display) -> FileError {
        FileError::about(&self.name, message)
    }

    fn place(&self, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let line_start = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = self.text[start..].find('\n').map_or(self.text.len(), |at| start + at);
        let end = self.text.ceil_char_boundary(span.end.clamp(start, line_end));
        Place {
            number: self.text[..start].matches('\n').count() + 1,
            line: self.text[line_start..line_end].to_owned(),
            span: start - line_start..end - line_start,
        }
    }
}

fn with_plain_line_ends(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
