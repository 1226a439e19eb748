//! The `key=value` parts of a link.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::content::{FileError, SizeLimit, Source};
use crate::model::Label;

/// What errors call a link.
pub const NAME: &str = "this link";

pub fn fault(message: impl Display) -> FileError {
    FileError::about(NAME, message)
}

pub fn escaped(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    utf8_percent_encode(text, ESCAPED).to_string()
}

/// Each is taken out as it is read, so that any that is left over can be reported.
pub struct Parts(BTreeMap<String, Option<String>>);

impl Parts {
    pub fn of(fragment: &str) -> Result<Self, FileError> {
        SizeLimit::CONTENT.check_input(Path::new(NAME), fragment.len() as u64)?;
        // A link at the end of a sentence is often copied with the full stop.
        let fragment = fragment.trim().trim_start_matches('#').trim_end_matches(['.', ',', ')', '!']);
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().trim().to_owned();
        let read = |part| match str::split_once(part, '=') {
            Some((key, value)) => (decoded(key).to_lowercase(), Some(decoded(value))),
            None => (decoded(part).to_lowercase(), None),
        };
        Ok(Self(fragment.split('&').filter(|part| !part.is_empty()).map(read).collect()))
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        self.0.get(key)?.as_ref()?;
        self.0.remove(key)?
    }

    /// The whole link, if it is one word.
    pub fn bare_word(&mut self) -> Option<String> {
        self.0.values().eq([&None]).then(|| self.0.pop_first())?.map(|part| part.0)
    }

    pub fn number<T: FromStr>(&mut self, key: &str) -> Result<Option<T>, FileError> {
        let wrong = |_| fault(format!("its `{key}` is not a whole number; write it like `{key}=7`"));
        self.take(key).map(|text| text.parse().map_err(wrong)).transpose()
    }

    pub fn unpack(&mut self, key: &str) -> Result<Option<Source>, FileError> {
        let Some(packed) = self.take(key) else { return Ok(None) };
        let damaged =
            || Err(fault("it is damaged, or was cut short on its way; ask for it again, as one piece"));
        let source =
            Source::new(NAME, &SizeLimit::CONTENT.unpack_text(NAME, &packed).unwrap_or_else(damaged)?);
        match source.parse::<toml::Table>()?.keys().any(|key| key == "include") {
            true => Err(fault("it has an `include`, and a link may not read files; make it with Copy link")),
            false => Ok(Some(source)),
        }
    }

    /// The built-in file that `key` names, or the one that is packed in `own-` and that key.
    pub fn source(&mut self, key: &str, folder: &str) -> Result<Option<Source>, FileError> {
        match self.take(key) {
            Some(id) => Source::built_in_or_hint(folder, &id).map(Some).map_err(fault),
            None => self.unpack(&format!("own-{key}")),
        }
    }

    pub fn finish(self) -> Result<(), FileError> {
        let advice = "a link begins with `demo=`, `play=` or `gauntlet=`, and may have `rules=` and `seed=`";
        match self.0.keys().next() {
            Some(key) => Err(fault(format!("`{}` has no meaning in it; {advice}", Label::from(&**key)))),
            None => Ok(()),
        }
    }
}
