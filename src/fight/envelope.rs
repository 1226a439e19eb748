//! What saves and replays have in common: JSON that says what it is, in which format, under a checksum.

use std::{fmt::Display, path::Path};

use crc32fast::Hasher;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::upgrade::{FORMAT, upgrade};
use crate::{
    content::{self, FileError},
    rules::prelude::*,
};

/// The parts of a creature that the checksum leaves out. They may be edited, and are checked for sense instead.
const EDITABLE: [&str; 2] = ["health", "position"];

vocabulary! {
    /// What a file of the game's own holds.
    #[allow(missing_docs)]
    Contents, "kind of file" { Save, Replay }
}

/// A save or a replay that is known to be whole.
pub struct Envelope {
    name: String,
    pub contents: Contents,
    body: Value,
}

impl Envelope {
    pub(super) fn seal(contents: Contents, body: impl Serialize) -> String {
        let mut body = serde_json::to_value(body).expect("rules data has only text as map keys");
        (body["nearmiss"], body["format"]) = (contents.to_string().into(), FORMAT.into());
        body["checksum"] = checksum(&body).into();
        body.to_string()
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::read(&path.display().to_string(), &content::read_text(path)?)
    }

    pub fn read(name: &str, text: &str) -> Result<Self, FileError> {
        let fail = |why: String| FileError::about(name, why);
        let foreign = || fail("it is not a Near Miss save or replay; name a file that the game wrote".into());
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if !text.starts_with('{') {
            return Err(if text.is_empty() { fail(damaged("it is empty")) } else { foreign() });
        }
        let mut body: Value = serde_json::from_str(text).map_err(|error| fail(damaged(error)))?;
        let contents = body["nearmiss"].as_str().and_then(|word| word.parse().ok()).ok_or_else(foreign)?;
        let format = body["format"].as_u64().ok_or_else(|| fail(damaged("it has no format")))?;
        if format > FORMAT {
            return Err(fail(format!("format {format} is newer than this game reads; update the game")));
        }
        let written = body.as_object_mut().and_then(|body| body.remove("checksum"));
        if written != Some(checksum(&body).into()) {
            return Err(fail(damaged(
                "it has changed since it was written, in more than health and positions",
            )));
        }
        upgrade(format, &mut body);
        Ok(Self { name: name.into(), contents, body })
    }

    /// Refuses to write over a file from a later version of the game.
    pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
        let old = path.is_file().then(|| content::read_text(path).ok()?.parse::<Value>().ok()).flatten();
        if old.is_some_and(|old| old["nearmiss"].is_string() && old["format"].as_u64() > Some(FORMAT)) {
            let why =
                "it holds a newer format than this game writes, so it is left alone; choose another name";
            return Err(FileError::about(&path.display().to_string(), why));
        }
        content::write_whole(path, text.as_bytes())
    }

    pub fn part<T: DeserializeOwned>(&self, key: &str) -> Result<T, FileError> {
        T::deserialize(&self.body[key]).map_err(|error| self.fault(damaged(format!("in its {key}, {error}"))))
    }

    pub(super) fn fault(&self, why: impl Display) -> FileError {
        FileError::about(&self.name, why)
    }
}

fn damaged(how: impl Display) -> String {
    format!("it is damaged: {how}; use another copy")
}

/// Spacing and the order of keys make no difference to it.
fn checksum(body: &Value) -> u32 {
    fn feed(value: &Value, in_entities: bool, hasher: &mut Hasher) {
        match value {
            Value::Object(fields) => {
                let mut kept: Vec<_> = fields
                    .iter()
                    .filter(|(key, _)| !(in_entities && EDITABLE.contains(&key.as_str())))
                    .collect();
                kept.sort_unstable_by_key(|field| field.0);
                for (key, value) in kept {
                    hasher.update(key.as_bytes());
                    feed(value, in_entities || key == "entities", hasher);
                }
            }
            Value::Array(items) => items.iter().for_each(|item| feed(item, in_entities, hasher)),
            plain => hasher.update(plain.to_string().as_bytes()),
        }
        hasher.update(b";");
    }
    let mut hasher = Hasher::new();
    feed(body, false, &mut hasher);
    hasher.finalize()
}
