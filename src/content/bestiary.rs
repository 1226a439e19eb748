//! The creatures that `is` can name.

use super::{FileError, Source, built_in, creature_entry::CreatureEntry, creature_file};
use crate::model::*;

/// Those from users' files, in front of the built-in ones. A creature can be based only on an earlier one, so
/// none can come round to itself.
#[derive(Default)]
pub struct Bestiary(Vec<CreatureEntry>);

impl Bestiary {
    /// Takes in a creature file, and returns its stat blocks.
    pub fn add(&mut self, source: &Source) -> Result<Vec<Sheet>, FileError> {
        let mut cast = Cast::default();
        for entry in creature_file::entries(source)? {
            let entry = self.complete(entry, source)?;
            entry.clone().join(&mut cast, source)?;
            self.0.push(entry);
        }
        Ok(cast.sheets)
    }

    /// The entry with whatever it leaves out taken from the creature that it `is`, grown to its level.
    pub fn complete(&self, entry: CreatureEntry, source: &Source) -> Result<CreatureEntry, FileError> {
        let Some(is) = &entry.is else { return Ok(entry) };
        let known = || self.0.iter().rev().chain(built_in::creature_entries());
        let unknown =
            || BadText::unknown("bestiary id", is.get_ref(), known().map(|known| known.id.get_ref()));
        let base = known().find(|known| known.id.get_ref().is(is.get_ref()));
        let mut base = base.ok_or_else(|| source.error(is.span(), unknown()))?.clone();
        base.figure.get_or_insert_with(|| base.id.get_ref().clone());
        if let Some(level) = entry.level {
            base.grow_to(level.0);
        }
        Ok(entry.over(&base))
    }
}
