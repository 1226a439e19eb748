//! Writes changed settings into a file that the player may have edited too.

use toml_edit::{InlineTable, Item, Table, Value};

use super::{document, keep_formatting};
use crate::content::{self, FileError, Settings, Source};

/// The file, with only the settings that differ between `before` and `now` changed.
pub fn merge_settings(file: &[u8], before: &Settings, now: &Settings) -> Result<Vec<u8>, FileError> {
    const NAME: &str = "the settings";
    let source = Source::new(NAME, &content::decode(NAME, file)?);
    Settings::read(&source)?;
    let mut document = document::parse(&source)?;
    let (before, now) = (document::to_table(before), document::to_table(now));
    for (section, new) in &now {
        let Some((old, new)) =
            before.get(section).and_then(Value::as_inline_table).zip(new.as_inline_table())
        else {
            continue;
        };
        for (key, _) in old.iter().chain(new).filter(|(key, _)| differs(key, old, new)) {
            let table = document.entry(section).or_insert(Item::Table(Table::new())).as_table_like_mut();
            let Some(table) = table else { continue };
            let typed = table.iter().map(|entry| entry.0).find(|typed| typed.replace(['_', ' '], "-") == key);
            let typed = typed.unwrap_or(key).to_owned();
            document::set(table, &typed, new.get(key).cloned());
        }
    }
    Ok(keep_formatting::rewritten(file, &document.to_string()))
}

fn differs(key: &str, old: &InlineTable, new: &InlineTable) -> bool {
    !old.get(key).zip(new.get(key)).is_some_and(|(old, new)| document::is_same(old, new))
}
