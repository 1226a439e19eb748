//! The content that is embedded in the binary. The tests read all of it, so a fault here is a broken build.

use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    FileError, Scenario, Source, creature_entry::CreatureEntry, creature_file, power_file::WrittenPower,
    rules_file,
};
use crate::{
    model::{Aim, Kind, MiscastRow, Power, RuleTables, Sheet},
    rulebook::Rulebook,
};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The text of an embedded file.
pub fn asset(path: &str) -> Option<&'static str> {
    ASSETS.get_file(path)?.contents_utf8()
}

fn source(folder: &str, id: &str) -> Option<Source> {
    let path = format!("{folder}/{id}.toml");
    asset(&path).map(|text| Source::new(&path, text))
}

fn ids(folder: &str) -> impl Iterator<Item = &'static str> + use<> {
    stems(folder, ".toml")
}

fn stems(folder: &str, ending: &str) -> impl Iterator<Item = &'static str> + use<> {
    let files = ASSETS.get_dir(folder).into_iter().flat_map(Dir::files);
    files
        .filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(ending))
        .collect::<BTreeSet<_>>()
        .into_iter()
}

fn sound<T>(read: Result<T, FileError>) -> T {
    read.unwrap_or_else(|error| panic!("built-in content is broken: {error}"))
}

fn table<T: DeserializeOwned>(id: &str) -> T {
    sound(source("tables", id).expect("the tables are embedded").parse())
}

pub(super) fn scenario_ids() -> impl Iterator<Item = &'static str> {
    ids("scenarios")
}

pub(super) fn scenario(id: &str) -> Option<Source> {
    source("scenarios", id)
}

/// Every built-in scenario with its id, from the first chapter to the last.
pub fn scenarios() -> &'static [(&'static str, Scenario)] {
    static ALL: LazyLock<Vec<(&str, Scenario)>> = LazyLock::new(|| {
        let mut all: Vec<_> =
            scenario_ids().filter_map(|id| Some((id, sound(Scenario::read(&scenario(id)?))))).collect();
        all.sort_by_key(|(_, scenario)| scenario.chapter);
        all
    });
    &ALL
}

pub fn demo_ids() -> impl Iterator<Item = &'static str> {
    ids("demos")
}

pub fn demo(id: &str) -> Option<Source> {
    source("demos", id)
}

pub(super) fn preset_ids() -> impl Iterator<Item = &'static str> {
    ids("rules")
}

pub(super) fn preset(id: &str) -> Option<Rulebook> {
    source("rules", id).map(|source| sound(rules_file::read(&source)))
}

/// Every preset, with its id.
pub fn presets() -> Vec<(&'static str, Rulebook)> {
    preset_ids().filter_map(|id| Some((id, preset(id)?))).collect()
}

fn creature_files() -> impl Iterator<Item = Source> {
    ids("creatures").filter_map(|id| source("creatures", id))
}

pub(super) fn creature_entries() -> &'static [CreatureEntry] {
    static ENTRIES: LazyLock<Vec<CreatureEntry>> = LazyLock::new(|| {
        creature_files().flat_map(|source| sound(creature_file::entries(&source))).collect()
    });
    &ENTRIES
}

pub(super) fn creature_ids() -> impl Iterator<Item = &'static str> {
    creature_entries().iter().map(|entry| &**entry.id.get_ref())
}

pub fn figure_ids() -> impl Iterator<Item = &'static str> {
    stems("figures", ".svg")
}

/// Every built-in creature.
pub fn bestiary() -> &'static [Sheet] {
    static ALL: LazyLock<Vec<Sheet>> =
        LazyLock::new(|| creature_files().flat_map(|source| sound(creature_file::read(&source))).collect());
    &ALL
}

/// The actions that every creature of this kind has.
pub(super) fn common_actions(kind: Kind) -> impl Iterator<Item = Arc<Power>> {
    #[derive(Deserialize)]
    struct File {
        hero: Vec<WrittenPower>,
        anyone: Vec<WrittenPower>,
    }
    static ACTIONS: LazyLock<[Vec<Arc<Power>>; 2]> = LazyLock::new(|| {
        let File { hero, anyone } = table("common-actions");
        [hero, anyone].map(|powers| {
            powers.into_iter().map(|power| Arc::new(Power { common: true, ..power.power })).collect()
        })
    });
    let [hero, anyone] = &*ACTIONS;
    hero.iter().filter(move |_| kind == Kind::Hero).chain(anyone).cloned()
}

/// Every switch off, with the standard tables ready for any that is turned on.
pub(super) fn no_rules() -> Rulebook {
    #[derive(Deserialize)]
    struct Miscasts {
        miscast: Vec<MiscastRow>,
    }
    #[derive(Deserialize)]
    struct Aims {
        aim: Vec<Aim>,
    }
    static RULES: LazyLock<Rulebook> = LazyLock::new(|| Rulebook {
        tables: RuleTables {
            miscasts: table::<Miscasts>("miscasts").miscast,
            situations: Vec::new(),
            aims: table::<Aims>("aims").aim,
        },
        ..Rulebook::default()
    });
    RULES.clone()
}
