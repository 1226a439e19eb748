//! A file's text, however it was saved.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{ErrorKind, Read},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::de::DeserializeOwned;
use toml::de::DeTable;

use super::{
    FileError,
    advice::{self, Line},
    error::Place,
};
use crate::model::Label;

/// No file that a person wrote is larger.
const LARGEST_FILE: usize = 4 << 20;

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
        Self { name: name.into(), text: mended(text).into(), folder: None }
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let fail = |why: &str| FileError::about(&name, why);
        if path.is_dir() {
            return Err(fail("this is a folder; name a TOML file in it"));
        }
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| match (error.kind(), nearest_file(path)) {
            (ErrorKind::NotFound, Some(near)) => {
                fail(&format!("there is no such file; did you mean `{}`?", near.display()))
            }
            (ErrorKind::NotFound, None) => fail("there is no such file; check the path"),
            (kind, _) => fail(&format!("it cannot be read ({kind}); check the path and its permissions")),
        })?;
        if bytes.len() > LARGEST_FILE {
            return Err(fail("it is too large; name a TOML file of at most 4 MB"));
        }
        let text = decode(&bytes);
        if text.contains('\0') || text.starts_with("{\\rtf") {
            return Err(fail("it is not plain text; save it as a text file in UTF-8"));
        }
        Ok(Self { folder: path.parent().map(Path::to_owned), ..Self::new(&name, &text) })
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

    /// An error about the whole file.
    pub(super) fn fault(&self, message: impl Display) -> FileError {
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

/// Text as editors save it: UTF-8, UTF-16 with its mark, or failing those, Windows Latin.
fn decode(bytes: &[u8]) -> String {
    let unmarked = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    unmarked.decode(bytes).0.into_owned()
}

/// Undoes what word processors and web pages do to text, but only as far as it takes to make TOML of it.
/// Every line keeps its number.
fn mended(text: String) -> String {
    let mends: [fn(&str) -> String; 4] = [
        |text| {
            let unfenced =
                text.split('\n').map(|line| if line.trim_start().starts_with("```") { "" } else { line });
            unfenced.collect::<Vec<_>>().join("\n")
        },
        |text| {
            text.replace(['\u{a0}', '\u{202f}', '\u{3000}'], " ")
                .replace(['\u{200b}', '\u{feff}', '\u{1a}'], "")
        },
        |text| text.replace(['“', '”', '„'], "\""),
        |text| text.replace(['‘', '’'], "'").replace(['−', '–'], "-"),
    ];
    // How far the parser gets, in lines. A mend that gets it further uncovers the next real fault.
    let reach = |text: &str| {
        let at = DeTable::parse(text).err()?.span().map_or(0, |span| span.start);
        Some(text[..text.floor_char_boundary(at)].matches('\n').count())
    };
    let Some(mut furthest) = reach(&text) else { return text };
    let (mut best, mut tried) = (text.clone(), text);
    for mend in mends {
        tried = mend(&tried);
        match reach(&tried) {
            None => return tried,
            Some(line) if line > furthest => (best, furthest) = (tried.clone(), line),
            Some(_) => {}
        }
    }
    best
}

/// A file beside this missing one that has nearly its name, such as `fight.toml.txt`.
fn nearest_file(path: &Path) -> Option<PathBuf> {
    const MOST_LOOKED_AT: usize = 2_000;
    let wanted = path.file_name()?.to_string_lossy().to_lowercase();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let names = fs::read_dir(folder).ok()?.take(MOST_LOOKED_AT).flatten().map(|entry| entry.file_name());
    let stem = |name: &str| name.trim_end_matches(".txt").trim_end_matches(".toml").to_owned();
    let rated = names.filter_map(|name| {
        let lower = name.to_string_lossy().to_lowercase();
        lower.contains(".toml").then(|| (strsim::jaro_winkler(&stem(&wanted), &stem(&lower)), name))
    });
    let (likeness, name) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness > 0.85).then(|| path.with_file_name(name))
}
