//! Finds the event that each caption is about, and takes the caption's names and numbers from it.

use serde_json::Value;

use crate::content::{Caption, FileError, Source};
use crate::engine::Entry;
use crate::fight::beats;
use crate::model::{BadText, Cast, listed, suggest, tidy};
use crate::rules::RoundBegan;

/// A place in the journal at which a demo pauses, and its caption there, which may be empty.
#[derive(Clone)]
pub struct Pause {
    pub place: usize,
    pub text: String,
}

pub fn pauses(
    captions: &[Caption],
    journal: &[Entry],
    cast: &Cast,
    source: &Source,
) -> Result<Vec<Pause>, FileError> {
    let opening =
        journal.iter().position(|entry| entry.get::<RoundBegan>().is_some()).map_or(0, |round| round + 1);
    let mut pauses = vec![Pause { place: opening, text: String::new() }];
    if captions.is_empty() {
        let later = beats(journal, cast).into_iter().filter(|&place| place > opening);
        pauses.extend(later.map(|place| Pause { place, text: String::new() }));
    }
    for Caption { on, when, text } in captions {
        let fill = |event: &Value| {
            filled(text.get_ref(), event, cast).map_err(|error| source.error(text.span(), error))
        };
        let (name, from) = (on.get_ref().to_lowercase().replace('-', "_"), pauses[pauses.len() - 1].place);
        if name == "start" {
            pauses[0].text = fill(&Value::Null)?;
            continue;
        }
        let later = || journal.iter().zip(1..).skip(from);
        let mut events = later()
            .filter(|(entry, _)| entry.name() == name)
            .map(|(entry, place)| (with_log(entry, cast), place));
        let fits = |event: &Value| when.iter().all(|(key, wanted)| is_same(find(event, key), wanted));
        let Some((event, place)) = events.find(|(event, _)| fits(event)) else {
            let mut kinds: Vec<&str> = later().map(|(entry, _)| entry.name()).collect();
            kinds.dedup();
            let hint =
                if kinds.contains(&&*name) { "check its `when`".into() } else { suggest(&name, kinds) };
            return Err(source
                .error(on.span(), format!("no such `{name}` happens after the previous caption; {hint}")));
        };
        pauses.push(Pause { place, text: fill(&event)? });
    }
    if pauses[pauses.len() - 1].place < journal.len() {
        pauses.push(Pause { place: journal.len(), text: String::new() });
    }
    Ok(pauses)
}

/// The event as `run --json` prints it, with its line of the log and, for a roll, its bonus and margin.
fn with_log(entry: &Entry, cast: &Cast) -> Value {
    let mut event = entry.to_json(cast);
    event["log"] = entry.tell(cast).into();
    if let (Some(total), Some(natural)) = (event["total"].as_i64(), event["natural"].as_i64()) {
        event["bonus"] = (total - natural).into();
        if let Some(goal) = event["defense"].as_i64().or(event["dc"].as_i64()) {
            event["margin"] = (total - goal).abs().into();
        }
    }
    event
}

/// A key may be a dotted path: `to.at`, `faces.0`.
fn find<'a>(event: &'a Value, key: &str) -> Option<&'a Value> {
    event.pointer(&format!("/{}", key.trim().replace('.', "/"))).filter(|value| !value.is_null())
}

fn is_same(found: Option<&Value>, wanted: &toml::Value) -> bool {
    match (found, wanted) {
        (Some(Value::String(found)), toml::Value::String(wanted)) => tidy(found) == tidy(wanted),
        _ => found == serde_json::to_value(wanted).ok().as_ref(),
    }
}

fn filled(text: &str, event: &Value, cast: &Cast) -> Result<String, BadText> {
    let mut parts = text.split('{');
    let mut whole = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (key, rest) =
            part.split_once('}').ok_or(BadText("a `{` is never closed; add `}` after the key".into()))?;
        let keys =
            event.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()).map(|(key, _)| key);
        whole += &in_words(find(event, key).ok_or_else(|| BadText::unknown("key", key, keys))?, cast);
        whole += rest;
    }
    Ok(whole)
}

fn in_words(value: &Value, cast: &Cast) -> String {
    match value {
        Value::String(word) => {
            let creature = cast.sheets.iter().find(|sheet| *sheet.id == **word);
            creature.map_or(word.clone(), |sheet| sheet.name.to_string())
        }
        Value::Array(items) => listed(items.iter().map(|item| in_words(item, cast))),
        other => other.to_string(),
    }
}
