//! Lists of tables, which a file may write as `[[key]]` or as `key = [{ ... }]`. Each keeps its style.

use serde::Serialize;
use toml_edit::{Array, ArrayOfTables, Decor, InlineTable, Item, RawString, Table, TableLike, Value};

use super::comments::comments;

/// A value of the model, as a file would have it.
pub fn written(value: &(impl Serialize + ?Sized)) -> Value {
    let mut text = String::new();
    value.serialize(toml::ser::ValueSerializer::new(&mut text)).expect("the model is plain data");
    text.parse().expect("it was written as TOML")
}

pub fn written_table(value: &impl Serialize) -> InlineTable {
    written(value).as_inline_table().cloned().unwrap_or_default()
}

/// Sets or removes a key. One that is there keeps its place and its comments.
pub fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (_, Some(new)) => {
            // The space before an inline table's closing brace belongs to what was its last value.
            let last = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut());
            let spaced = last.filter(|last| text_of(last.decor().suffix()) == " ");
            spaced.into_iter().for_each(|last| last.decor_mut().set_suffix(""));
            table.insert(key, Item::Value(undecorated(new)));
        }
        (_, None) => drop(table.remove(key)),
    }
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

/// A list that is not there yet is begun as `[[key]]`.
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
                    let rest = text_of(Some(list.trailing())).trim_end().to_owned();
                    list.push_formatted(Value::from(row).decorated(format!("{rest}\n{indent}"), ""));
                    list.set_trailing("\n");
                    list.set_trailing_comma(true);
                }
                None => list.push(row),
            }
        }
        _ => drop(parent.insert(key, Item::ArrayOfTables(ArrayOfTables::from_iter([row.into_table()])))),
    }
}

/// The comments above it are handed to the row below, since they may head more than one.
pub fn remove(parent: &mut dyn TableLike, key: &str, place: usize) {
    let hand_down = |gone: &Decor, next: Option<&mut Decor>| {
        if let Some(next) = next.filter(|_| text_of(gone.prefix()).contains('#')) {
            let (above, own) = (text_of(gone.prefix()).trim_end(), text_of(next.prefix()));
            next.set_prefix(format!("{above}{}{own}", if own.contains('\n') { "" } else { "\n" }));
        }
    };
    match parent.get_mut(key) {
        Some(Item::ArrayOfTables(tables)) if place < tables.len() => {
            let gone = tables.remove(place);
            hand_down(gone.decor(), tables.get_mut(place).map(Table::decor_mut));
        }
        Some(Item::Value(Value::Array(list))) if place < list.len() => {
            let gone = list.remove(place);
            hand_down(gone.decor(), list.get_mut(place).map(Value::decor_mut));
        }
        _ => {}
    }
}

/// Rewrites `key = [{ ... }]` as `[[key]]`, for rows that are about to outgrow a line.
pub fn unfold(parent: &mut Table, key: &str) {
    let Some(list) = parent.get(key).and_then(Item::as_array).cloned() else { return };
    let mut above = parent.key(key).map_or("", |key| text_of(key.leaf_decor().prefix())).to_owned();
    let unfolded = list.into_iter().filter_map(|row| {
        let said = std::mem::take(&mut above) + text_of(row.decor().prefix());
        let mut table = row.as_inline_table()?.clone().into_table();
        let lines: Vec<String> = comments(&said).map(|comment| format!("{comment}\n")).collect();
        table.decor_mut().set_prefix(format!("\n{}", lines.concat()));
        Some(table)
    });
    let tables = unfolded.collect();
    parent.remove(key);
    parent.insert(key, Item::ArrayOfTables(tables));
}

pub fn empty_list() -> Value {
    Array::new().into()
}
