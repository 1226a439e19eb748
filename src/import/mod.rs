//! Turns other tools' monsters, heroes and maps into the game's own files.
//!
//! Each creature format is read into a [`block::Block`], whose powers are still prose. One parser then makes
//! effects of that prose. Whatever it cannot model stays on the card as text, and is reported.

mod adventure_tools;
mod block;
mod character_builder;
mod creature;
mod defaults;
mod floor_plan;
mod forms;
mod foundry;
mod no_effect;
mod pasted;
mod power;
mod prose;
mod resistances;
mod speeds;
#[cfg(test)]
mod tests;
mod tiled;
mod traits;
mod typed_line;
mod universal_vtt;
mod watabou;
mod xml;

use std::fmt;
use std::path::Path;

use serde_json::Value;
pub use typed_line::read_line;

use crate::content::{self, Checked, FileError, Source};
use crate::model::{Id, Label, Sheet, counted, listed};

/// A regular expression that ignores letter case, compiled once.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&["(?i)", $($part),+].concat()).expect("it is a pattern")
        });
        &*PATTERN
    }};
}
use pattern;

#[derive(Clone, Default)]
pub struct Options {
    /// The layers of a Tiled map that are walls.
    pub walls: Vec<String>,
    /// How many squares each of a map's becomes, each way.
    pub scale: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImportKind {
    Creatures,
    Map,
}

#[derive(Debug)]
pub struct Imported {
    pub what: ImportKind,
    /// A creature file or a scenario, which the game can read.
    pub toml: String,
    pub summary: String,
    pub remarks: Vec<Remark>,
    /// The layers of a Tiled map.
    pub layers: Vec<String>,
    /// The ground of a map, which belongs beside the scenario.
    pub picture: Option<Picture>,
}

#[derive(Debug)]
pub struct Picture {
    pub id: String,
    pub png: Vec<u8>,
}

impl Picture {
    pub fn file_name(&self) -> String {
        format!("{}.png", self.id)
    }
}

/// Something that could not be imported exactly.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Remark {
    /// The creature or the map.
    pub about: Label,
    pub power: Option<Label>,
    pub fate: Handling,
    pub text: Label,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Handling {
    /// It is on the card, and the game does not play it.
    #[strum(to_string = "kept as text")]
    Kept,
    Assumed,
    #[strum(to_string = "left out")]
    LeftOut,
    /// It cannot matter in a fight on this board.
    #[strum(to_string = "cannot matter")]
    NoEffect,
}

impl Remark {
    fn new(about: &str, fate: Handling, text: &str) -> Self {
        Self { about: about.into(), power: None, fate, text: text.into() }
    }

    /// The text without the creature's or map's name.
    pub fn brief(&self) -> String {
        let power = self.power.as_ref().map(|power| format!("{power}, ")).unwrap_or_default();
        format!("{power}{}: {}", self.fate, self.text)
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.about, self.brief())
    }
}

/// Detects the format from the text. `folder` is where the files that it names are looked for.
pub fn convert(
    name: &str,
    text: &str,
    folder: Option<&Path>,
    options: &Options,
) -> Result<Imported, FileError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = pattern!(r"(?m)^[ \t]*```.*$").replace_all(&text, "");
    let mut imported = read(name, &text, folder, options).map_err(|error| FileError::about(name, error))?;
    let source = Source::new(name, &imported.toml);
    let invalid = |error: FileError| {
        let what = creature::find_invalid_key(&imported.toml).unwrap_or("it".into());
        source.file_error(format!("the game cannot use {what}: {}", error.message()))
    };
    if let Checked::Creatures(sheets) = content::check(&source).map_err(invalid)? {
        let describe = |sheet: &Sheet| format!("{} ({})", sheet.name, sheet.subtitle().to_lowercase());
        imported.summary = match sheets.len() {
            ..=3 => listed(sheets.iter().map(describe)),
            many => counted(many, "creature"),
        };
    }
    Ok(imported)
}

fn read(name: &str, text: &str, folder: Option<&Path>, options: &Options) -> Result<Imported, String> {
    let blocks = if text.trim().is_empty() {
        return Err("there is nothing in it; give a stat block, a character or a map".into());
    } else if text.trim_start().starts_with('<') {
        let document = xml::parse(text)?;
        let root = document.root_element();
        match root.tag_name().name().to_lowercase().as_str() {
            "monster" => vec![adventure_tools::read(root)],
            "d20character" => vec![character_builder::read(root)?],
            "map" => return tiled::read(&root.into(), folder, options)?.into_scenario(options),
            "tileset" => return Err("this is a Tiled tileset; give the `.tmx` map that uses it".into()),
            other => {
                return Err(format!(
                    "XML that starts with `<{other}>` is not known; give a `.monster`, `.dnd4e` or `.tmx` \
                     file, or a stat block as plain text"
                ));
            }
        }
    } else if pattern!(r"\A\s*(\{|\[\s*[\{\]])").is_match(text) {
        let json: Value = serde_json::from_str(text)
            .map_err(|error| format!("the JSON is damaged: {error}; export it again"))?;
        if json.get("rects").is_some() {
            return watabou::read(json)?.into_scenario(options);
        } else if universal_vtt::is_it(&json) {
            let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            return universal_vtt::read(&id_of(&stem, "map").title(), json, options);
        } else if json.get("layers").is_some() && json.get("tilewidth").is_some() {
            return tiled::read(&tiled::Element::from_json("map", &json), folder, options)?
                .into_scenario(options);
        } else if json["type"] == "tileset" {
            return Err("this is a Tiled tileset; give the map that uses it".into());
        }
        let actors = json.as_array().map_or(std::slice::from_ref(&json), Vec::as_slice);
        actors.iter().map(foundry::read).collect::<Result<_, _>>()?
    } else if pattern!(r"(?m)^\s*(\[\[\s*creature\s*\]\]|map\s*=)").is_match(text) {
        return Err("this is already one of the game's files; check it with `nearmiss check`".into());
    } else {
        pasted::read(text)?
    };
    creature::write(blocks)
}

/// Text with plain spaces, minus signs and apostrophes, and without invisible marks.
fn plain(text: &str) -> String {
    let letters = text.chars().filter_map(|letter| match letter {
        '\u{200b}' | '\u{feff}' | '\u{fe0f}' | '\u{fe0e}' | '\u{ad}' => None,
        '−' | '–' | '‑' | '‐' => Some('-'),
        '’' | '‘' => Some('\''),
        _ => Some(letter),
    });
    let text = letters.collect::<String>().replace('ﬂ', "fl").replace('ﬁ', "fi");
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The id for a name: "Dragon's Fury" is `dragons-fury`.
fn id_of(name: &str, otherwise: &'static str) -> Id {
    const LONGEST: usize = 50;
    let name: String = name.to_lowercase().replace('\'', "").chars().take(LONGEST).collect();
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || c.is_ascii_punctuation();
    let words: Vec<&str> = name.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join("-").parse().unwrap_or(otherwise.into())
}

/// The first word of the text that is in a vocabulary.
fn word_in<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .find_map(|word| word.parse().ok())
}

/// A whole number as any tool writes it: `+ 5`, `12,0` or `12.5`. One that is too large is left for the limits to refuse.
fn integer(text: &str) -> Option<i32> {
    let number: f64 = text.replace(' ', "").replace(',', ".").replace('−', "-").parse().ok()?;
    number.is_finite().then(|| number.floor().clamp(-1e9, 1e9) as i32)
}
