//! Edits keys and lists of tables in a TOML document. A list keeps its style: `[[key]]` or `key = [{ ... }]`.

use serde::Serialize;
use toml_edit::{ArrayOfTables, Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

use crate::content::{FileError, Source};

pub fn parse(source: &Source) -> Result<DocumentMut, FileError> {
    source.text().parse().map_err(|error| source.file_error(error))
}

pub fn to_value(value: &(impl Serialize + ?Sized)) -> Value {
    let mut text = String::new();
    value.serialize(toml::ser::ValueSerializer::new(&mut text)).expect("the model is plain data");
    text.parse().expect("it was written as TOML")
}

pub fn to_table(value: &impl Serialize) -> InlineTable {
    to_value(value).as_inline_table().cloned().unwrap_or_default()
}

/// Whether two values are equal, ignoring quotes and spacing.
pub fn is_same(one: &Value, other: &Value) -> bool {
    let meaning = |value: &Value| undecorated(value.clone()).to_string().parse::<toml::Value>().ok();
    meaning(one) == meaning(other)
}

/// Sets or removes a key. One that is there keeps its place and its comments.
pub fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(new)) if is_same(old, &new) => {}
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (_, Some(new)) => {
            trim_last_value(table);
            table.insert(key, Item::Value(undecorated(new)));
        }
        (_, None) => drop(table.remove(key)),
    }
}

/// The space before an inline table's closing brace belongs to its last value, which another is about to follow.
fn trim_last_value(table: &mut dyn TableLike) {
    let last = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut());
    let spaced = last.filter(|last| text_of(last.decor().suffix()) == " ");
    spaced.into_iter().for_each(|last| last.decor_mut().set_suffix(""));
}

fn undecorated(mut value: Value) -> Value {
    value.decor_mut().clear();
    value
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

pub fn all<'a>(parent: &'a dyn TableLike, key: &str) -> Vec<&'a dyn TableLike> {
    let list = parent.get(key);
    (0..).map_while(|place: usize| list?.get(place)?.as_table_like()).collect()
}

pub fn get<'a>(parent: &'a mut dyn TableLike, key: &str, place: usize) -> Option<&'a mut dyn TableLike> {
    parent.get_mut(key)?.get_mut(place)?.as_table_like_mut()
}

/// A new list is written as `[[key]]` or, inside braces, with one row on each line.
pub fn push(parent: &mut dyn TableLike, key: &str, mut row: InlineTable) {
    row.fmt();
    match parent.get_mut(key) {
        Some(Item::ArrayOfTables(tables)) => tables.push(row.into_table()),
        Some(Item::Value(Value::Array(list))) => {
            let above = list.iter().last().map(|last| text_of(last.decor().prefix()));
            let indent = above.and_then(|above| above.rsplit_once('\n')).map(|split| split.1.to_owned());
            match indent {
                // What trails the list is the rest of the last row's line.
                Some(indent) => {
                    let trailing = text_of(Some(list.trailing())).to_owned();
                    let (rest, closing) =
                        (trailing.trim_end(), trailing.rsplit_once('\n').unwrap_or_default().1);
                    list.push_formatted(Value::from(row).decorated(format!("{rest}\n{indent}"), ""));
                    list.set_trailing(format!("\n{closing}"));
                    list.set_trailing_comma(true);
                }
                None => list.push(row),
            }
        }
        _ => {
            trim_last_value(parent);
            parent.insert(key, Item::ArrayOfTables(ArrayOfTables::from_iter([row.into_table()])));
            if let Some(list) = parent.get_mut(key).and_then(Item::as_array_mut) {
                list.iter_mut().for_each(|row| row.decor_mut().set_prefix("\n    "));
                list.set_trailing("\n  ");
                list.set_trailing_comma(true);
            }
        }
    }
}

/// The comments above the row move to the next one, since they may be a heading for several.
pub fn remove(parent: &mut dyn TableLike, key: &str, place: usize) {
    let move_comments = |gone: &Decor, next: Option<&mut Decor>| {
        if let Some(next) = next.filter(|_| text_of(gone.prefix()).contains('#')) {
            let (above, own) = (text_of(gone.prefix()).trim_end(), text_of(next.prefix()));
            next.set_prefix(format!("{above}{}{own}", if own.contains('\n') { "" } else { "\n" }));
        }
    };
    match parent.get_mut(key) {
        Some(Item::ArrayOfTables(tables)) if place < tables.len() => {
            let gone = tables.remove(place);
            move_comments(gone.decor(), tables.get_mut(place).map(Table::decor_mut));
        }
        Some(Item::Value(Value::Array(list))) if place < list.len() => {
            let gone = list.remove(place);
            move_comments(gone.decor(), list.get_mut(place).map(Value::decor_mut));
        }
        _ => {}
    }
}
