//! Reading Foundry's loosely typed JSON.

use serde_json::Value;

use crate::import::{integer, pattern, plain};

/// Any value as text, since numbers come as numbers, strings or null.
pub fn text(from: &Value, path: &str) -> String {
    match from.pointer(path) {
        Some(Value::String(text)) => plain(text),
        Some(Value::Number(number)) => number.to_string(),
        _ => String::new(),
    }
}

pub fn number_at(from: &Value, path: &str) -> Option<i32> {
    integer(&text(from, path))
}

pub fn is_set(from: &Value, path: &str) -> bool {
    from.pointer(path) == Some(&Value::Bool(true))
}

pub fn list<'a>(from: &'a Value, path: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    from.pointer(path).and_then(Value::as_array).into_iter().flatten()
}

pub fn members<'a>(from: &'a Value, path: &str) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
    from.pointer(path).and_then(Value::as_object).into_iter().flatten()
}

/// Older exports call it `data`.
pub fn system(document: &Value) -> &Value {
    document.get("system").unwrap_or(&document["data"])
}

/// HTML as lines of text.
pub fn strip_html(html: &str) -> String {
    let lines = pattern!(r"</(p|div|li|tr|h\d)>|<br\s*/?>").replace_all(html, "\n");
    let bare = pattern!(r"<[^<>]*>").replace_all(&lines, "");
    let text = pattern!(r"&(#?[a-z0-9]+);").replace_all(&bare, |found: &regex::Captures| {
        let named = [
            ("amp", '&'),
            ("lt", '<'),
            ("gt", '>'),
            ("quot", '"'),
            ("nbsp", ' '),
            ("rsquo", '\''),
            ("apos", '\''),
            ("ndash", '-'),
            ("minus", '-'),
        ];
        let numbered = || char::from_u32(found[1].strip_prefix('#')?.parse().ok()?);
        let letter =
            named.iter().find(|entity| entity.0 == &found[1]).map(|entity| entity.1).or_else(numbered);
        letter.map_or(found[0].to_owned(), String::from)
    });
    plain(&text)
}

/// The names of the Active Effects on an actor or an item that are switched on, each with what it changes.
pub fn active_effects(document: &Value) -> impl Iterator<Item = String> {
    list(document, "/effects").filter(|effect| !is_set(effect, "/disabled")).map(|effect| {
        let change = |change| {
            format!(", {} {}", text(change, "/key").trim_start_matches("system."), text(change, "/value"))
        };
        let changes: String = list(effect, "/changes").map(change).collect();
        format!("Active Effect {}{}{changes}", text(effect, "/name"), text(effect, "/label"))
    })
}
