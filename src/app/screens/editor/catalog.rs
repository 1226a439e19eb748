//! The art, creatures and files that are available to the editor.

use crate::app::screens::user_content::LoadedContent;
use crate::app::ui::Art;
use crate::content;
use crate::model::{Id, Sheet};
use crate::table::DataFolder;

pub struct Catalog<'a> {
    pub art: &'a Art,
    pub user: &'a LoadedContent,
    pub library: &'a DataFolder,
}

impl Catalog<'_> {
    /// The user's creatures that no built-in one hides.
    pub fn user_creatures(&self) -> impl Iterator<Item = &Sheet> {
        let is_free = |sheet: &&Sheet| content::bestiary().iter().all(|other| !other.id.is(&sheet.id));
        self.user.creatures.iter().map(|found| &found.item).filter(is_free)
    }

    pub fn creature(&self, id: &Id) -> Option<&Sheet> {
        content::bestiary().iter().chain(self.user_creatures()).find(|sheet| sheet.id.is(id))
    }
}
