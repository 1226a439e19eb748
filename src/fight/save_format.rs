//! What saves, replays, gauntlets and medals have in common: JSON that says what it is, in which format, under a checksum.

use std::fmt::Display;
use std::path::Path;

use crc32fast::Hasher;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::upgrade::{FORMAT, upgrade};
use crate::content::{self, Backup, Existing, FileError, Output, OutputKind, SizeLimit};
use crate::model::{Label, vocabulary};
use crate::rulebook::Switch;

/// The parts of a creature that the checksum leaves out. They may be edited, and are checked for sense instead.
const EDITABLE: [&str; 2] = ["health", "position"];
/// The key of a second checksum, which tells whether they have been.
const STATE_CHECKSUM: &str = "state_checksum";

vocabulary! {
    #[allow(missing_docs)]
    Contents, "kind of file" { Save, Replay, Gauntlet, Medals }
}

/// A stored file whose checksum has been verified.
pub struct Envelope {
    name: String,
    pub contents: Contents,
    body: Value,
}

impl Envelope {
    pub fn seal(contents: Contents, body: impl Serialize) -> String {
        let mut body = serde_json::to_value(body).expect("rules data has only text as map keys");
        (body["nearmiss"], body["format"]) = (contents.to_string().into(), FORMAT.into());
        if contents == Contents::Save {
            body[STATE_CHECKSUM] = state_checksum(&body).into();
        }
        body["checksum"] = checksum(&body).into();
        body.to_string()
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::read(&path.display().to_string(), &SizeLimit::FIGHT.read_text(path)?)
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
        let mut rules =
            body["scenario"]["rules"]["switches"].as_array().into_iter().flatten().flat_map(Value::as_str);
        if let Some(rule) = rules.find(|rule| rule.parse::<Switch>().is_err()) {
            let rule = Label::from(rule);
            return Err(fail(format!(
                "it needs the house rule `{rule}`; open it with the program that has that rule"
            )));
        }
        Ok(Self { name: name.into(), contents, body })
    }

    /// Writes a save to a path that the user has named.
    pub fn write(path: &Path, text: &str) -> Result<Option<Backup>, FileError> {
        Output::new(path, Contents::Save)?.write(text.as_bytes())
    }

    fn is_as_written(&self) -> bool {
        self.contents != Contents::Save || self.body[STATE_CHECKSUM] == state_checksum(&self.body)
    }

    pub fn part<T: DeserializeOwned>(&self, key: &str) -> Result<T, FileError> {
        T::deserialize(&self.body[key]).map_err(|error| self.fault(damaged(format!("in its {key}, {error}"))))
    }

    /// Refuses a file of any other kind, and says what it is for.
    pub fn expect(&self, wanted: &[Contents]) -> Result<(), FileError> {
        let advice = match self.contents {
            _ if wanted.contains(&self.contents) => return Ok(()),
            Contents::Save => "continue it with `nearmiss play --load`",
            Contents::Replay => "watch it with `nearmiss replay`",
            Contents::Gauntlet => "continue it with `nearmiss gauntlet --load`",
            Contents::Medals => "`nearmiss list campaign` shows them",
        };
        Err(self.fault(format!("this is {}, not {}; {advice}", self.contents.noun(), wanted[0].noun())))
    }

    pub fn fault(&self, why: impl Display) -> FileError {
        FileError::about(&self.name, why)
    }
}

impl OutputKind for Contents {
    fn noun(&self) -> &'static str {
        match self {
            Self::Save => "a save",
            Self::Replay => "a replay",
            Self::Gauntlet => "a gauntlet",
            Self::Medals => "a list of medals",
        }
    }

    fn recognize(&self, existing: &[u8]) -> Existing {
        let text = content::decode("", existing).unwrap_or_default();
        match Envelope::read("", &text) {
            Ok(stored) if stored.contents != *self => Existing::Unrelated,
            Ok(stored) if stored.is_as_written() && text.lines().count() == 1 => Existing::Unedited,
            // The edits that the game allows must not stop a fight from being saved where it was loaded from.
            Ok(_) => Existing::WorthKeeping,
            Err(_) => match text.parse::<Value>().ok().filter(|body| body["nearmiss"].is_string()) {
                Some(body) if body["format"].as_u64() > Some(FORMAT) => Existing::Newer,
                Some(_) => Existing::Edited,
                None => Existing::Unrelated,
            },
        }
    }

    /// Only a fight that people have played has a table. A later save of it has the same creatures.
    fn would_lose_work(&self, existing: &[u8], replacement: &[u8]) -> bool {
        let played_cast = |bytes| {
            let mut body = serde_json::from_slice::<Value>(bytes).ok().filter(|it| !it["table"].is_null())?;
            Some(body.pointer_mut("/scenario/cast")?.take())
        };
        played_cast(existing).is_some_and(|old| played_cast(replacement) != Some(old))
    }

    fn size_limit(&self) -> SizeLimit {
        SizeLimit::FIGHT
    }
}

fn state_checksum(body: &Value) -> u32 {
    checksum(&body["state"]["entities"])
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
