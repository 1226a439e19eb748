//! A scenario that is being edited. Its text is the source of truth: an edit changes as little text as it can, and is
//! kept only if the result is still valid.

mod comments;
mod creature_file;
mod document;
mod edit;
mod fields;
mod ids;
mod keep_formatting;
mod map;
mod new_monster;
mod power_tables;
mod rescale;
mod rule_keys;
mod rules_file;
mod settings;
mod standalone;
mod stat_block;
#[cfg(test)]
mod tests;

use std::mem::{Discriminant, discriminant, replace};
use std::path::{Path, PathBuf};

pub use document::to_value;
pub use edit::{Edit, TextKey};
pub use fields::FieldType;
pub use ids::{free_id, with_free_ids};
pub use new_monster::NewMonster;
pub use power_tables::{line_text, power_table, short_table};
pub use rules_file::with_rules;
use serde::{Deserialize, Serialize};
pub use settings::merge_settings;
pub use standalone::standalone;
pub use stat_block::{FormField, FormTable, Part, StatBlock};
use toml_edit::DocumentMut;

use crate::content::{FileError, Scenario, Source};
use crate::model::CreatureId;

const MOST_UNDONE: usize = 500;
const BLANK: &str = include_str!("../../assets/blank.toml");

/// It is serialized as its text, with no history.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Source", into = "Source")]
pub struct Draft {
    document: DocumentMut,
    scenario: Scenario,
    /// The file that it was read from.
    pub origin: Option<PathBuf>,
    past: Vec<String>,
    future: Vec<String>,
    /// The kind of the last edit, while further edits of that kind join its undo step.
    gesture: Option<Discriminant<Edit>>,
}

impl Default for Draft {
    fn default() -> Self {
        Self::read(&Source::new("a new encounter", BLANK)).expect("it is only a map")
    }
}

impl TryFrom<Source> for Draft {
    type Error = FileError;

    fn try_from(source: Source) -> Result<Self, FileError> {
        Self::read(&source)
    }
}

impl From<Draft> for Source {
    fn from(draft: Draft) -> Self {
        draft.source_of(&draft.text())
    }
}

impl Draft {
    pub fn read(source: &Source) -> Result<Self, FileError> {
        let scenario = Scenario::read_draft(source)?;
        let (document, origin) = (document::parse(source)?, source.path.clone());
        Ok(Self { document, scenario, origin, past: Vec::new(), future: Vec::new(), gesture: None })
    }

    /// A scenario's own text, with the rules that it has now.
    pub fn of(scenario: &Scenario) -> Result<Self, FileError> {
        Self::read(&scenario.source)?.with(&Edit::Rules(scenario.rules.clone()))
    }

    pub fn text(&self) -> String {
        self.document.to_string()
    }

    /// Applies its changes to the file that it was read from, keeping that file's formatting.
    pub fn merge_into(&self, file: &[u8]) -> Vec<u8> {
        keep_formatting::rewritten(file, &self.text())
    }

    /// Replaces it with a later version, as one undo step.
    pub fn replace_with(&mut self, later: Self) {
        let before = self.swap_in(later);
        self.past.push(before);
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The value exactly as typed.
    pub fn text_of(&self, key: TextKey) -> &str {
        self.document.get(key.into()).and_then(|item| item.as_str()).unwrap_or_default()
    }

    pub fn with(&self, edit: &Edit) -> Result<Self, FileError> {
        let mut document = self.document.clone();
        edit.apply_to(&mut document, &self.scenario);
        let edited = self.reread(&comments::restore(&self.text(), document.to_string()))?;
        match edit {
            Edit::Rules(rules) if edited.scenario.rules != *rules => {
                let mut document = edited.document.clone();
                rule_keys::write_tables(&mut document, &rules.tables, &edited.scenario.rules.tables);
                self.reread(&comments::restore(&edited.text(), document.to_string()))
            }
            _ => Ok(edited),
        }
    }

    /// Sets many levels with [`Edit::Rescale`], and reads the result only once.
    pub fn with_levels(&self, levels: &[(CreatureId, i32)]) -> Result<Self, FileError> {
        let mut document = self.document.clone();
        for &(creature, level) in levels {
            Edit::Rescale(creature, level).apply_to(&mut document, &self.scenario);
        }
        self.reread(&comments::restore(&self.text(), document.to_string()))
    }

    /// Edits of one kind are undone together, until [`Self::end_gesture`].
    pub fn apply(&mut self, edit: &Edit) -> Result<(), FileError> {
        let edited = self.with(edit)?;
        if edited.text() != self.text() {
            let before = self.swap_in(edited);
            if self.gesture.replace(discriminant(edit)) != Some(discriminant(edit)) {
                self.past.push(before);
                self.past.drain(..self.past.len().saturating_sub(MOST_UNDONE));
            }
            self.future.clear();
        }
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// It fails only if a file that the earlier text needs has gone.
    pub fn undo(&mut self) -> Result<(), FileError> {
        let Some(text) = self.past.last() else { return Ok(()) };
        let undone = self.swap_in(self.reread(text)?);
        self.past.pop();
        self.future.push(undone);
        self.end_gesture();
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), FileError> {
        let Some(text) = self.future.last() else { return Ok(()) };
        let before = self.swap_in(self.reread(text)?);
        self.future.pop();
        self.past.push(before);
        self.end_gesture();
        Ok(())
    }

    /// Sets the folder in which the files that it names are looked for.
    pub fn set_folder(&mut self, folder: Option<&Path>) {
        self.scenario.search_path.folder = folder.map(Path::to_owned);
    }

    /// Whether it would have the same creatures and rules if it were saved in another folder.
    pub fn is_same_in(&self, folder: Option<&Path>) -> bool {
        let mut moved = self.clone();
        moved.set_folder(folder);
        let stored = |draft: &Self| serde_json::to_value(&draft.scenario).ok();
        moved.reread(&self.text()).is_ok_and(|moved| stored(&moved) == stored(self))
    }

    fn reread(&self, text: &str) -> Result<Self, FileError> {
        Self::read(&self.source_of(text))
    }

    fn source_of(&self, text: &str) -> Source {
        let mut source = Source::new("this encounter", text);
        source.search_path.folder = self.scenario.search_path.folder.clone();
        source
    }

    /// Returns the old text.
    fn swap_in(&mut self, other: Self) -> String {
        self.scenario = other.scenario;
        replace(&mut self.document, other.document).to_string()
    }
}
