//! The content in the user's folders.

use std::path::{Path, PathBuf};

use super::bestiary::read_creatures;
use super::demo_file::DemoFile;
use super::disk::user_content_folder;
use super::file_kind::FileKind;
use super::scenario_file::Scenario;
use super::search_path::SearchPath;
use super::{FileError, Source, built_in, creature_file, rules_file, search_path};
use crate::model::{Id, Sheet};
use crate::rulebook::{Rulebook, Switch};

/// The valid files in some folders, and the errors in the others.
#[derive(Default)]
pub struct UserContent {
    pub scenarios: Vec<Found<Scenario>>,
    pub creatures: Vec<Found<Sheet>>,
    pub rules: Vec<Found<Rulebook>>,
    /// Their scripts have not been checked.
    pub demos: Vec<Found<Source>>,
    pub pictures: Vec<Found<()>>,
    pub errors: Vec<FileError>,
}

pub struct Found<T> {
    /// The file's stem, or a creature's id.
    pub id: Id,
    pub path: PathBuf,
    pub item: T,
}

impl UserContent {
    pub fn load() -> Self {
        Self::from_folders(user_content_folder().as_slice())
    }

    /// Reads these folders and their subfolders. Of two items with one id, the first is kept.
    pub fn from_folders(folders: &[PathBuf]) -> Self {
        let (mut all, search_path) = (Self::default(), SearchPath { folder: None, roots: folders.to_vec() });
        for path in search_path::files_under(folders) {
            if let Err(error) = all.add_file(&path, &search_path) {
                all.errors.push(error);
            }
        }
        all
    }

    fn add_file(&mut self, path: &Path, search_path: &SearchPath) -> Result<(), FileError> {
        let Some(id) = search_path::id_of(path) else { return Ok(()) };
        if search_path::is_picture(path) {
            return Found { id, path: path.into(), item: () }.add_to(&mut self.pictures, std::iter::empty());
        } else if !search_path::is_toml(path) {
            return Ok(());
        }
        let (source, path) = (search_path.open(path)?, path.to_owned());
        match FileKind::of(&source)? {
            FileKind::Scenario if DemoFile::is_demo(&source) => {
                DemoFile::read(&source)?;
                Found { id, path, item: source }.add_to(&mut self.demos, built_in::ids("demos"))
            }
            FileKind::Scenario => Found { id, path, item: Scenario::read(&source)? }
                .add_to(&mut self.scenarios, built_in::ids("scenarios")),
            FileKind::Rules => {
                let switches: Vec<String> = Switch::all().map(|switch| switch.to_string()).collect();
                let taken =
                    switches.iter().map(String::as_str).chain(built_in::ids("rules").map(|id| id as _));
                Found { id, path, item: rules_file::read(&source)? }.add_to(&mut self.rules, taken)
            }
            FileKind::Creatures => {
                for sheet in read_creatures(&source)? {
                    let found = Found { id: sheet.id.clone(), path: path.clone(), item: sheet };
                    self.errors
                        .extend(found.add_to(&mut self.creatures, creature_file::built_in_ids()).err());
                }
                Ok(())
            }
            FileKind::Settings => Ok(()),
        }
    }
}

impl Source {
    /// The file at this path or, if there is none, the built-in or user's demo with that id.
    pub fn of_demo(path: &Path) -> Result<Self, FileError> {
        Self::by_path_or_id(path, "demo", || {
            UserContent::load().demos.into_iter().map(|found| found.id).collect()
        })
    }
}

impl<T> Found<T> {
    /// Adds it to the list, unless its id is taken.
    fn add_to<'a>(
        self,
        list: &mut Vec<Self>,
        mut built_in: impl Iterator<Item = &'a str>,
    ) -> Result<(), FileError> {
        let taken = if built_in.any(|id| self.id.is(id)) {
            "is built in".to_owned()
        } else if let Some(first) = list.iter().find(|other| other.id.is(&self.id)) {
            format!("is already in `{}`", first.path.display())
        } else {
            list.push(self);
            return Ok(());
        };
        let why = format!("`{}` {taken}, so this one is ignored; rename it", self.id);
        Err(FileError::of(&self.path, why))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn loaded(files: &[(&str, &str)]) -> UserContent {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        UserContent::from_folders(&[folder.path().to_owned(), folder.path().join("beasts")])
    }

    fn ids<T>(list: &[Found<T>]) -> Vec<&str> {
        list.iter().map(|found| &*found.id).collect()
    }

    #[test]
    fn each_file_is_sorted_by_kind_and_a_broken_one_stops_no_other() {
        let all = loaded(&[
            ("a-broken.toml", "map = "),
            ("beasts/pack.toml", "creature = [{ id = 'warg', is = 'wolf' }]"),
            ("beasts/warg.PNG", ""),
            (
                "fights/Old mill.toml",
                "map = '..'\nrules = 'ours'\ncreature = [{ id = 'w', is = 'warg', at = 'A1' }]",
            ),
            ("ours.toml", "rules = ['line']"),
            ("shown.toml", built_in::asset("demos/line.toml").unwrap()),
            ("notes.txt", "Buy dice."),
            (".trash/old.toml", "map = "),
        ]);
        let lists =
            [ids(&all.scenarios), ids(&all.creatures), ids(&all.rules), ids(&all.demos), ids(&all.pictures)];
        assert_eq!(lists, [["Old-mill"], ["warg"], ["ours"], ["shown"], ["warg"]]);
        assert_eq!(all.errors.len(), 1);
        assert!(all.errors[0].to_string().contains("a-broken.toml:1:"));
    }

    #[test]
    fn an_id_that_is_taken_is_reported() {
        let all = loaded(&[
            ("a.toml", "creature = [{ id = 'wolf', is = 'wolf' }, { id = 'warg', is = 'wolf' }]"),
            ("b.toml", "creature = [{ id = 'Warg', is = 'ogre' }]"),
            ("sweep.toml", "rules = ['line']"),
        ]);
        assert_eq!((ids(&all.creatures), all.rules.len()), (vec!["warg"], 0));
        let errors: Vec<String> = all.errors.iter().map(ToString::to_string).collect();
        assert_eq!(errors.len(), 3);
        for (error, why) in
            errors.iter().zip(["`wolf` is built in", "`Warg` is already in", "`sweep` is built in"])
        {
            assert!(error.contains(why), "{error}");
        }
    }
}
