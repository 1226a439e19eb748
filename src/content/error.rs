//! An error in a file, and how it is printed.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report};

use crate::model::{Label, is_layout_control};

/// A longer line is not quoted.
const WIDEST_EXCERPT: usize = 300;
/// A longer message is cut in the middle, where it quotes the user's text.
const LONGEST_MESSAGE: usize = 700;

/// An error in a file. It prints with the file's name, the line and a hint.
#[derive(Clone, Debug)]
pub struct FileError {
    file: Label,
    message: Label,
    place: Option<Box<Place>>,
}

#[derive(Clone, Debug)]
pub(super) struct Place {
    /// Counted from 1.
    pub number: usize,
    pub line: String,
    /// The bytes of the line to underline.
    pub span: Range<usize>,
}

impl Place {
    pub fn in_text(text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = text.ceil_char_boundary(span.end.clamp(start, line_end));
        let (number, line) = (text[..start].matches('\n').count() + 1, text[line_start..line_end].to_owned());
        Self { number, line, span: start - line_start..end - line_start }
    }
}

impl FileError {
    pub(crate) fn about(file: &str, message: impl Display) -> Self {
        let mut message = message.to_string();
        if message.len() > LONGEST_MESSAGE {
            let kept = [LONGEST_MESSAGE / 7, message.len() - LONGEST_MESSAGE / 2];
            let [head, tail] = kept.map(|at| message.floor_char_boundary(at));
            message.replace_range(head..tail, "...");
        }
        Self { file: file.into(), message: message.as_str().into(), place: None }
    }

    pub(crate) fn of(path: &Path, message: impl Display) -> Self {
        Self::about(&path.display().to_string(), message)
    }

    pub(super) fn at(self, text: &str, span: Range<usize>) -> Self {
        Self { place: Some(Box::new(Place::in_text(text, span))), ..self }
    }

    /// The problem and its fix, without the location.
    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    /// The location and message, without the quoted line.
    pub(crate) fn headline(&self) -> String {
        self.to_string().lines().next().unwrap_or_default().into()
    }

    pub(super) fn has_place(&self) -> bool {
        self.place.is_some()
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(place) = &self.place else { return write!(f, "{}: {}", self.file, self.message) };
        let Place { number, line, span } = &**place;
        write!(f, "{}:{number}:{}: {}", self.file, line[..span.start].chars().count() + 1, self.message)?;
        if line.trim().is_empty() || line.len() > WIDEST_EXCERPT {
            return Ok(());
        }
        // Each control character is replaced by as many bytes, so that the span stays valid.
        let is_control = |c: char| c.is_control() || is_layout_control(c) || "\u{2028}\u{2029}".contains(c);
        let harmless =
            |c: char| if is_control(c) && c != '\t' { "?".repeat(c.len_utf8()) } else { c.to_string() };
        // Pad with empty lines, so that this one keeps its number and is shown alone.
        let above = number - 1;
        let text = "\n".repeat(above) + &line.chars().map(harmless).collect::<String>() + " \n";
        let marked = LabeledSpan::underline(above + span.start..above + span.end.max(span.start + 1));
        let report = Report::new(MietteDiagnostic::new("").with_label(marked)).with_source_code(text);
        let mut excerpt = String::new();
        GraphicalReportHandler::new_themed(GraphicalTheme::none()).render_report(&mut excerpt, &*report)?;
        let numbered = format!("{number} |");
        let shown = excerpt.lines().skip_while(|row| !row.trim_start().starts_with(&numbered));
        shown.take(2).try_for_each(|row| write!(f, "\n{}", row.trim_end()))
    }
}

impl std::error::Error for FileError {}
