//! Turns TOML and serde errors into messages that say what to write. `toml::de::Error` has only a message and a span,
//! so this matches on wording; a test in `source.rs` pins each match.

use serde::de::DeserializeOwned;

use super::format::{CreatureEntry, PowerEntry, ScenarioFile, ScriptEntry};
use crate::grid::Terrain;
use crate::model::suggest;
use crate::variants::Options;

pub struct ErrorLine<'a> {
    pub text: &'a str,
    /// The part that the error points at.
    pub marked: &'a str,
}

impl ErrorLine<'_> {
    /// The name in a `[table]` or `[[table]]` header.
    fn header(&self) -> Option<&str> {
        let inside = self.text.trim().strip_prefix('[')?.trim_start_matches('[').split(']').next()?.trim();
        inside.chars().all(|c| c.is_alphanumeric() || "._-".contains(c)).then_some(inside)
    }

    fn key_and_value(&self) -> Option<(&str, &str)> {
        let (key, value) = self.text.split_once('=')?;
        let key = key.trim();
        let is_key = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
        is_key.then(|| (key, value.split(" #").next().unwrap_or(value).trim()))
    }
}

/// For text that is not TOML.
pub fn explain_syntax(message: &str, line: &ErrorLine) -> String {
    let text = line.text.trim();
    let is_map_row = text.len() > 1 && text.chars().all(|c| c == '"' || Terrain::from_symbol(c).is_some());
    let (key, value) = line.key_and_value().unwrap_or_default();
    let says = |words: &str| message.contains(words);
    if says("duplicate") {
        match line.header() {
            Some(name @ ("options" | "script")) => format!("`[{name}]` is given twice; join the two"),
            Some(name) => format!("`{name}` clashes with an earlier one; write each as `[[{name}]]`"),
            None => format!(
                "`{}` is given twice; remove one or, if another creature or power starts here, put \
                 `[[creature]]` or `[[creature.power]]` above it",
                line.marked
            ),
        }
    } else if is_map_row || (key == "map" && ["", "\""].contains(&value)) {
        "the map is not quoted; put `map = \"\"\"` on the line above its rows and `\"\"\"` below".into()
    } else if says("escaped value") || says("unicode") {
        "a backslash is not allowed here; write a path with `/`, or put the text in 'single quotes'".into()
    } else if says("recurs") {
        "the brackets are nested too deeply; close some".into()
    } else if says("multi-line") {
        "this string is never closed; end it with `\"\"\"`".into()
    } else if says("basic string") || says("invalid literal string") {
        "the quotes are never closed; end the string with the same quote that starts it".into()
    } else if !key.is_empty() && value.is_empty() {
        format!("`{key}` has no value; give it one, or remove the line")
    } else if says("must be quoted") {
        let text = if value.is_empty() || value.starts_with(['[', '{']) { line.marked } else { value };
        format!("text needs straight quotes; write `\"{}\"`", text.trim_matches(['“', '”', '‘', '’', '"']))
    } else if says("boolean") {
        "this is not a value; write `true` or `false` in lower case, or put text in quotes".into()
    } else if says("leading zero") {
        "a number cannot start with 0; remove the zero".into()
    } else if says("key with no value") {
        "this line has no `=`; write `key = value`, or start a comment with `#`".into()
    } else if says("unexpected key or value") {
        "something follows the value; give each key its own line, and write a quote inside a text as `\\\"`"
            .into()
    } else {
        match message.trim().split_once(", expected ") {
            Some((error, wanted)) => format!("{error}; expected {wanted}"),
            None => format!("{}; check the quotes, brackets and `=` on this line", message.trim()),
        }
    }
}

/// For valid TOML with wrong keys or values.
pub fn explain_value(message: &str, line: &ErrorLine) -> String {
    let quoted = in_backticks(message);
    match quoted[..] {
        [key, ref known @ ..] if message.starts_with("unknown field") => unknown_key(key, known),
        [key] if message.starts_with("missing field") => {
            let place = line.header().filter(|_| key != "map" && key != "creature");
            let place = place.map(|name| format!(" from this `{name}`")).unwrap_or_default();
            format!("`{key}` is missing{place}; add {}", example(key))
        }
        [word, nearest] if message.starts_with("unknown effect") && word == nearest => format!(
            "the words after `{word}` are not understood; write one effect in each pair of quotes, with any \
             duration in brackets, like \"dazed (save ends)\""
        ),
        _ if message.starts_with("invalid type") || message.starts_with("invalid value") => {
            wrong_type(message, line)
        }
        _ => message.trim().to_owned(),
    }
}

fn in_backticks(message: &str) -> Vec<&str> {
    message.split('`').skip(1).step_by(2).collect()
}

fn example(key: &str) -> String {
    match key {
        "map" => "`map = \"\"\"` near the top, then its rows, then `\"\"\"`".into(),
        "creature" => "a `[[creature]]` table for each".into(),
        "id" => "`id = \"some-name\"`".into(),
        "range" => "a range, such as `range = \"melee 1\"`".into(),
        _ => format!("`{key} = ...`"),
    }
}

/// The keys of a table. Serde lists them only in its error for an unknown one.
fn keys_of<T: DeserializeOwned>() -> Vec<String> {
    let rejection = toml::from_str::<T>("'?' = 0").err();
    rejection.iter().flat_map(|error| in_backticks(error.message())).skip(1).map(String::from).collect()
}

/// In TOML a key belongs to the last header above it, so the right key is often in the wrong place.
fn unknown_key(key: &str, known: &[&str]) -> String {
    let sections = [
        (keys_of::<ScenarioFile>(), "at the top of a scenario, above every `[table]`"),
        (
            keys_of::<CreatureEntry>(),
            "under `[[creature]]`, above that creature's first `[[creature.power]]`",
        ),
        (keys_of::<PowerEntry>(), "under a `[[creature.power]]` line"),
        (keys_of::<Options>(), "under `[options]`"),
        (keys_of::<ScriptEntry>(), "under `[script]`"),
    ];
    let in_section = sections.iter().any(|(keys, _)| keys == known) || known.contains(&"format");
    let section = sections.iter().find(|(keys, _)| in_section && keys.iter().any(|other| other == key));
    match section {
        _ if ["power", "powers"].contains(&key) && known.contains(&"format") => {
            "a power belongs to a creature; write `[[creature.power]]`, below its `[[creature]]`".into()
        }
        Some((_, section)) => format!("unknown key `{key}` here; it belongs {section}"),
        None => format!("unknown key `{key}`; {}", suggest(key, known)),
    }
}

fn wrong_type(message: &str, line: &ErrorLine) -> String {
    let wanted = message.trim().rsplit_once(", expected ").map_or("", |(_, wanted)| wanted);
    if let Some(name) = line.header() {
        return match name.strip_prefix(line.marked) {
            Some(rest) if rest.starts_with('.') => {
                format!(
                    "there is no `[[{0}]]` above this; add one with that exact spelling before `{name}`",
                    line.marked
                )
            }
            _ if wanted == "a sequence" => {
                format!("there can be several of `{name}`; write `[[{name}]]`, with two brackets")
            }
            _ => format!("there is only one `{name}`; write `[{name}]`, or `{name} = ...`"),
        };
    }
    let fix = match wanted {
        "a sequence" => format!("write a list in square brackets: `[{}]`", line.marked),
        "a boolean" => "write true or false, without quotes".into(),
        "i16" | "i32" => "write a whole number below 30000, without quotes".into(),
        "u8" => "write a whole number from 0 to 255, without quotes".into(),
        "a string" | "text in quotes" if line.marked.starts_with(['[', '{']) => {
            "write one piece of text in quotes, with no brackets".into()
        }
        "a string" | "text in quotes" => format!("write it in quotes: `\"{}\"`", line.marked),
        _ if wanted == "a map" || wanted.starts_with("struct ") => {
            "write a table in braces, like `{ key = value }`".into()
        }
        _ => format!("write {wanted}"),
    };
    match line.key_and_value() {
        Some((key, _)) => format!("`{key}` cannot take `{}`; {fix}", line.marked),
        None => format!("`{}` is not allowed here; {fix}", line.marked),
    }
}
