//! Picks unused ids.

use super::document;
use crate::content::{FileError, Source};
use crate::model::Id;

/// The id itself, or else with the next free number.
pub fn free_id(wanted: &Id, is_taken: impl Fn(&Id) -> bool) -> Id {
    let stem =
        wanted.rsplit_once('-').filter(|split| split.1.parse::<u32>().is_ok()).map_or(&**wanted, |it| it.0);
    let mut ids = [wanted.clone()]
        .into_iter()
        .chain((2..).filter_map(|number| format!("{stem}-{number}").parse().ok()));
    ids.find(|id| !is_taken(id)).expect("the range is endless")
}

/// A creature file with taken ids renamed, and any `is` that names them updated.
pub fn with_free_ids(source: &Source, is_taken: impl Fn(&Id) -> bool) -> Result<String, FileError> {
    let mut document = document::parse(source)?;
    let id_of = |row: &dyn toml_edit::TableLike, key| row.get(key)?.as_str()?.parse::<Id>().ok();
    let mut used: Vec<Id> = document::all(document.as_table(), "creature")
        .into_iter()
        .filter_map(|row| id_of(row, "id"))
        .collect();
    let mut renamed: Vec<(Id, Id)> = Vec::new();
    for place in 0..used.len() {
        let Some(row) = document::get(document.as_table_mut(), "creature", place) else { break };
        if let Some((_, new)) =
            id_of(row, "is").and_then(|base| renamed.iter().find(|(old, _)| old.is(&base)))
        {
            document::set(row, "is", Some(document::to_value(new)));
        }
        let Some(old) = id_of(row, "id").filter(&is_taken) else { continue };
        let new = free_id(&old, |id| is_taken(id) || used.iter().any(|other| other.is(id)));
        document::set(row, "id", Some(document::to_value(&new)));
        if !row.contains_key("name") {
            document::set(row, "name", Some(document::to_value(&old.title())));
        }
        used.push(new.clone());
        renamed.push((old, new));
    }
    Ok(document.to_string())
}
