//! The creatures that `is` can name.

use std::cell::OnceCell;
use std::path::Path;
use std::ptr;
use std::sync::LazyLock;

use toml::Spanned;

use super::file_kind::FileKind;
use super::format::CreatureEntry;
use super::search_path::SearchPath;
use super::{FileError, Source, creature_file};
use crate::model::{Cast, Id, Sheet, suggest};

const LONGEST_CHAIN: usize = 32;

/// Every built-in creature.
pub fn bestiary() -> &'static [Sheet] {
    static ALL: LazyLock<Vec<Sheet>> = LazyLock::new(|| {
        Source::read_built_in("creatures", read_creatures).into_iter().flat_map(|file| file.1).collect()
    });
    &ALL
}

pub fn read_creatures(source: &Source) -> Result<Vec<Sheet>, FileError> {
    Bestiary::near(source).add(source)
}

/// Where `is` looks: included creatures, then built-in ones, then files on the search path.
pub struct Bestiary {
    loaded: Vec<CreatureEntry>,
    search_path: SearchPath,
    /// Opened only once an id is unknown.
    nearby_files: OnceCell<Vec<NearbyFile>>,
}

#[derive(Clone, Copy)]
pub struct EntryFile<'a> {
    pub source: &'a Source,
    pub entries: &'a [CreatureEntry],
}

type Located<'a> = (&'a Source, &'a CreatureEntry);

impl<'a> EntryFile<'a> {
    fn with_id(self, id: &'a Id) -> impl Iterator<Item = Located<'a>> {
        let matching = self.entries.iter().filter(move |entry| entry.id.get_ref().is(id));
        matching.map(move |entry| (self.source, entry))
    }
}

/// A file on the search path. It is parsed only if its text contains the wanted id.
struct NearbyFile {
    source: Source,
    lower_case: String,
    entries: OnceCell<Result<Vec<CreatureEntry>, FileError>>,
}

impl NearbyFile {
    fn mentions(&self, id: &Id) -> bool {
        self.lower_case.contains(&id.to_lowercase())
    }

    fn entries(&self) -> &Result<Vec<CreatureEntry>, FileError> {
        self.entries.get_or_init(|| match FileKind::of(&self.source)? {
            FileKind::Creatures => creature_file::entries(&self.source),
            _ => Ok(Vec::new()),
        })
    }

    fn file(&self) -> EntryFile<'_> {
        EntryFile { source: &self.source, entries: self.entries().as_deref().unwrap_or_default() }
    }
}

impl Bestiary {
    pub fn near(source: &Source) -> Self {
        Self { loaded: Vec::new(), search_path: source.search_path.clone(), nearby_files: OnceCell::new() }
    }

    /// The ids in the creature files on a file's search path.
    pub fn ids_near(file: &Path) -> Vec<Id> {
        let search_path = SearchPath::of(file);
        let files = search_path
            .toml_files()
            .filter_map(|path| creature_file::entries(&search_path.open(&path).ok()?).ok());
        files.flatten().map(|entry| entry.id.into_inner()).collect()
    }

    /// Adds a creature file, and returns its stat blocks.
    pub fn add(&mut self, source: &Source) -> Result<Vec<Sheet>, FileError> {
        let (mut cast, entries) = (Cast::default(), creature_file::entries(source)?);
        for entry in &entries {
            let entry = self.complete(entry, EntryFile { source, entries: &entries })?;
            entry.clone().add_to_cast(&mut cast, source)?;
            self.loaded.push(entry);
        }
        Ok(cast.sheets)
    }

    /// The entry with its missing keys taken from the creature that it `is`, scaled to its level.
    pub fn complete(&self, entry: &CreatureEntry, file: EntryFile) -> Result<CreatureEntry, FileError> {
        let mut chain = vec![(file.source, entry)];
        let mut base = loop {
            let Some(is) = &chain[chain.len() - 1].1.is else { break None };
            match self.loaded().find(|known| known.id.get_ref().is(is.get_ref())) {
                Some(known) => break Some(known.clone()),
                None => chain.push(self.find_base(is, &chain, file)?),
            }
        };
        for &(source, ancestor) in chain[1..].iter().rev() {
            let whole = ancestor.clone().based_on(base);
            // Validate it now, so that an error points into its own file.
            whole.clone().add_to_cast(&mut Cast::default(), source)?;
            base = Some(whole);
        }
        Ok(entry.clone().based_on(base))
    }

    fn loaded(&self) -> impl Iterator<Item = &CreatureEntry> {
        self.loaded.iter().rev().chain(creature_file::built_in_entries())
    }

    fn nearby_files(&self, file: EntryFile) -> impl Iterator<Item = &NearbyFile> {
        let all = self.nearby_files.get_or_init(|| {
            let sources = self.search_path.toml_files().filter_map(|path| self.search_path.open(&path).ok());
            let nearby = |source: Source| NearbyFile {
                lower_case: source.text().to_lowercase(),
                source,
                entries: OnceCell::new(),
            };
            sources.map(nearby).collect()
        });
        all.iter().filter(move |nearby| nearby.source.text() != file.source.text())
    }

    /// The entry that the last of `chain` is based on.
    fn find_base<'a>(
        &'a self,
        is: &'a Spanned<Id>,
        chain: &[Located<'a>],
        file: EntryFile<'a>,
    ) -> Result<Located<'a>, FileError> {
        let id = is.get_ref();
        let fail = |why: String| chain[chain.len() - 1].0.error(is.span(), why);
        let is_new = |found: &Located| chain.iter().all(|met| !ptr::eq(met.1, found.1));
        let mentioning = || self.nearby_files(file).filter(|nearby| nearby.mentions(id));
        // A creature placed on a map may be wounded or renamed, so one from a creature file is preferred.
        let found = (file.with_id(id).filter(|(_, entry)| entry.at.is_none()).find(is_new))
            .or_else(|| mentioning().flat_map(|nearby| nearby.file().with_id(id)).find(is_new));
        let broken = || mentioning().find_map(|nearby| nearby.entries().clone().err());
        match (found.or_else(|| file.with_id(id).find(is_new)), circle(chain, id)) {
            (Some(_), _) if chain.len() > LONGEST_CHAIN => {
                Err(fail(format!("an `is` chain can have at most {LONGEST_CHAIN} creatures")))
            }
            (Some(found), _) => Ok(found),
            (None, Some(circle)) if chain.len() > 1 => Err(fail(format!(
                "these creatures are based on each other in a circle: {circle}; remove `is` from one of them"
            ))),
            (None, itself) => Err(fail(match broken() {
                Some(error) => format!("`{id}` may be in a broken file; fix {error}"),
                None => {
                    let written = self.nearby_files(file).flat_map(|nearby| nearby.file().entries);
                    let hint = suggest(id, self.loaded().chain(written).map(|known| known.id.get_ref()));
                    let besides = itself.map_or("", |_| ", and a creature cannot be based on itself");
                    format!("unknown bestiary id `{id}`{besides}; {hint}")
                }
            })),
        }
    }
}

/// "`a` is `b` is `a`", if the chain already has this id.
fn circle(chain: &[Located], id: &Id) -> Option<String> {
    let ids = chain.iter().map(|(_, entry)| entry.id.get_ref()).skip_while(|met| !met.is(id));
    let round: Vec<String> = ids.chain([id]).map(|id| format!("`{id}`")).collect();
    (round.len() > 1).then(|| round.join(" is "))
}

impl CreatureEntry {
    fn based_on(self, base: Option<Self>) -> Self {
        let Some(mut base) = base else { return self };
        base.figure.get_or_insert_with(|| base.id.get_ref().clone());
        if let Some(level) = self.level {
            base.scale_to(level.0);
        }
        self.over(&base)
    }
}
