//! A file's text, and errors that point into it.

use std::{
    fmt::{self, Display},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report};
use serde::de::DeserializeOwned;

use crate::model::{Label, suggest};

/// No file that a person wrote is larger.
const LARGEST_FILE: u64 = 16 << 20;

/// The text of a file, and the name that errors call it by.
#[derive(Clone, Debug, Default)]
pub struct Source {
    name: Label,
    text: Arc<str>,
    /// Where the files that it names are looked for.
    pub folder: Option<PathBuf>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // A word processor's quotes and spaces are straightened only if the file cannot be read with them.
        let straight = || {
            text.replace(['“', '”'], "\"")
                .replace(['\u{a0}', '\u{202f}'], " ")
                .replace(['\u{200b}', '\u{1a}'], "")
        };
        let reads = |text: &str| toml::de::DeTable::parse(text).is_ok();
        let mended = (!reads(&text)).then(straight).filter(|mended| reads(mended));
        Self { name: name.into(), text: mended.unwrap_or(text).into(), folder: None }
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let fail = |why: String| FileError::about(&name, format!("it cannot be read: {why}"));
        let metadata =
            std::fs::metadata(path).map_err(|error| fail(format!("{}; check the path", error.kind())))?;
        if metadata.is_dir() || metadata.len() > LARGEST_FILE {
            return Err(fail(format!(
                "it is {}; name a TOML file",
                if metadata.is_dir() { "a folder" } else { "too large" }
            )));
        }
        let bytes = std::fs::read(path).map_err(|error| fail(error.kind().to_string()))?;
        let text = decode(&bytes);
        if text.contains('\0') {
            return Err(fail("it is not text; save it as a plain TOML file".into()));
        }
        Ok(Self { folder: path.parent().map(Path::to_owned), ..Self::new(&name, &text) })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        toml::from_str(&self.text)
            .map_err(|error| self.error(error.span().unwrap_or(0..0), reword(error.message())))
    }

    /// An error about these bytes. What follows the message's first semicolon is its hint.
    pub fn error(&self, span: Range<usize>, message: impl Display) -> FileError {
        let start = self.text.floor_char_boundary(span.start);
        let line_start = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = self.text[start..].find('\n').map_or(self.text.len(), |at| start + at);
        let column = self.text[line_start..start].chars().count() + 1;
        let place = Place {
            text: self.text.clone(),
            span: start..self.text.floor_char_boundary(span.end.clamp(start, line_end)),
            line: self.text[..start].matches('\n').count() + 1,
            column,
        };
        FileError { place: Some(Box::new(place)), ..FileError::about(&self.name, message) }
    }
}

/// Text as editors save it: UTF-8, UTF-16 with its mark, or failing those, Windows Latin.
fn decode(bytes: &[u8]) -> String {
    let unmarked = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    unmarked.decode(bytes).0.into_owned()
}

/// Turns serde's and TOML's own messages into ones that say what to do.
fn reword(message: &str) -> String {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted.split_first() {
        Some((key, known)) if message.starts_with("unknown field") => {
            format!("unknown key `{key}`; {}", suggest(key, known))
        }
        Some((key, _)) if message.starts_with("missing field") => {
            format!("`{key}` is missing; add a line `{key} = ...` here")
        }
        _ if message.contains("; ") => message.to_owned(),
        _ if message.starts_with("duplicate") => {
            format!("{message}; keep only one, or start a new `[[table]]` before it")
        }
        _ => match message.trim().split_once(", expected ") {
            Some((fault, "a sequence")) => {
                format!("{fault}; write a list in square brackets, or a `[[table]]` with two")
            }
            Some((fault, "a boolean")) => format!("{fault}; write true or false, without quotes"),
            Some((fault, "i16" | "i32" | "u8")) => {
                format!("{fault}; write a small whole number, without quotes")
            }
            Some((fault, wanted)) if wanted.starts_with("struct ") => {
                format!("{fault}; write a table of keys")
            }
            Some((fault, wanted)) => format!("{fault}; expected {wanted}"),
            None => format!("{}; check the quotes, brackets and `=` on this line", message.trim()),
        },
    }
}

/// A file that cannot be used. It prints with the file's name, the line at fault and a hint.
#[derive(Clone, Debug)]
pub struct FileError {
    file: Label,
    message: Label,
    place: Option<Box<Place>>,
}

#[derive(Clone, Debug)]
struct Place {
    text: Arc<str>,
    span: Range<usize>,
    line: usize,
    column: usize,
}

impl FileError {
    pub(crate) fn about(file: &str, message: impl Display) -> Self {
        Self { file: file.into(), message: message.to_string().as_str().into(), place: None }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const WIDEST_EXCERPT: usize = 300;
        let Some(place) = &self.place else { return write!(f, "{}: {}", self.file, self.message) };
        write!(f, "{}:{}:{}: {}", self.file, place.line, place.column, self.message)?;
        if place.text.lines().nth(place.line - 1).is_none_or(|line| line.len() > WIDEST_EXCERPT) {
            return Ok(());
        }
        // Each control character gives way to as many bytes, so that the span still fits.
        let harmless = |c: char| {
            if c.is_control() && !"\n\t".contains(c) { "?".repeat(c.len_utf8()) } else { c.to_string() }
        };
        let marked = MietteDiagnostic::new("").with_label(LabeledSpan::underline(place.span.clone()));
        let report =
            Report::new(marked).with_source_code(place.text.chars().map(harmless).collect::<String>());
        let mut excerpt = String::new();
        GraphicalReportHandler::new_themed(GraphicalTheme::none())
            .with_context_lines(0)
            .render_report(&mut excerpt, &*report)?;
        excerpt.lines().filter(|line| line.contains(['|', '^'])).try_for_each(|line| write!(f, "\n{line}"))
    }
}

impl std::error::Error for FileError {}
