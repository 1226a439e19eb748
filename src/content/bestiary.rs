//! The creatures that `is` can name.

use std::{cell::OnceCell, path::Path, ptr, sync::LazyLock};

use toml::Spanned;

use super::{
    creature_file, error::FileError, file_kind::FileKind, format::creature::CreatureEntry,
    search_path::SearchPath, source::Source,
};
use crate::model::{Cast, Id, Sheet, suggest};

const LONGEST_DESCENT: usize = 32;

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
    ready: Vec<CreatureEntry>,
    nearby: SearchPath,
    /// Opened only once an id is unknown.
    neighbors: OnceCell<Vec<Neighbor>>,
}

#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub source: &'a Source,
    pub entries: &'a [CreatureEntry],
}

type Written<'a> = (&'a Source, &'a CreatureEntry);

impl<'a> Page<'a> {
    fn called(self, id: &'a Id) -> impl Iterator<Item = Written<'a>> {
        self.entries
            .iter()
            .filter(move |entry| entry.id.get_ref().is(id))
            .map(move |entry| (self.source, entry))
    }
}

/// A file on the search path. It is parsed only if its text contains the wanted id.
struct Neighbor {
    source: Source,
    lower_case: String,
    entries: OnceCell<Result<Vec<CreatureEntry>, FileError>>,
}

impl Neighbor {
    fn mentions(&self, id: &Id) -> bool {
        self.lower_case.contains(&id.to_lowercase())
    }

    fn entries(&self) -> &Result<Vec<CreatureEntry>, FileError> {
        self.entries.get_or_init(|| match FileKind::of(&self.source)? {
            FileKind::Creatures => creature_file::entries(&self.source),
            _ => Ok(Vec::new()),
        })
    }

    fn page(&self) -> Page<'_> {
        Page { source: &self.source, entries: self.entries().as_deref().unwrap_or_default() }
    }
}

impl Bestiary {
    pub fn near(source: &Source) -> Self {
        Self { ready: Vec::new(), nearby: source.nearby.clone(), neighbors: OnceCell::new() }
    }

    /// The ids in the creature files on a file's search path.
    pub fn ids_around(file: &Path) -> Vec<Id> {
        let nearby = SearchPath::of(file);
        let files = nearby.texts().filter_map(|path| creature_file::entries(&nearby.open(&path).ok()?).ok());
        files.flatten().map(|entry| entry.id.into_inner()).collect()
    }

    /// Adds a creature file, and returns its stat blocks.
    pub fn add(&mut self, source: &Source) -> Result<Vec<Sheet>, FileError> {
        let (mut cast, entries) = (Cast::default(), creature_file::entries(source)?);
        for entry in &entries {
            let entry = self.complete(entry, Page { source, entries: &entries })?;
            entry.clone().join(&mut cast, source)?;
            self.ready.push(entry);
        }
        Ok(cast.sheets)
    }

    /// The entry with its missing keys taken from the creature that it `is`, scaled to its level.
    pub fn complete(&self, entry: &CreatureEntry, page: Page) -> Result<CreatureEntry, FileError> {
        let mut descent = vec![(page.source, entry)];
        let mut base = loop {
            let Some(is) = &descent[descent.len() - 1].1.is else { break None };
            match self.ready().find(|known| known.id.get_ref().is(is.get_ref())) {
                Some(known) => break Some(known.clone()),
                None => descent.push(self.look_for(is, &descent, page)?),
            }
        };
        for &(source, forebear) in descent[1..].iter().rev() {
            let whole = forebear.clone().based_on(base);
            // Validate it now, so that an error points into its own file.
            whole.clone().join(&mut Cast::default(), source)?;
            base = Some(whole);
        }
        Ok(entry.clone().based_on(base))
    }

    fn ready(&self) -> impl Iterator<Item = &CreatureEntry> {
        self.ready.iter().rev().chain(creature_file::built_in_entries())
    }

    fn neighbors(&self, page: Page) -> impl Iterator<Item = &Neighbor> {
        let all = self.neighbors.get_or_init(|| {
            let sources = self.nearby.texts().filter_map(|path| self.nearby.open(&path).ok());
            let neighbor = |source: Source| Neighbor {
                lower_case: source.text().to_lowercase(),
                source,
                entries: OnceCell::new(),
            };
            sources.map(neighbor).collect()
        });
        all.iter().filter(move |neighbor| neighbor.source.text() != page.source.text())
    }

    /// The entry that the last of `chain` is based on.
    fn look_for<'a>(
        &'a self,
        is: &'a Spanned<Id>,
        descent: &[Written<'a>],
        page: Page<'a>,
    ) -> Result<Written<'a>, FileError> {
        let id = is.get_ref();
        let fail = |why: String| descent[descent.len() - 1].0.error(is.span(), why);
        let is_new = |found: &Written| descent.iter().all(|met| !ptr::eq(met.1, found.1));
        let mentioning = || self.neighbors(page).filter(|neighbor| neighbor.mentions(id));
        // A creature placed on a map may be wounded or renamed, so one from a creature file is preferred.
        let found = (page.called(id).filter(|(_, entry)| entry.at.is_none()).find(is_new))
            .or_else(|| mentioning().flat_map(|neighbor| neighbor.page().called(id)).find(is_new));
        let broken = || mentioning().find_map(|neighbor| neighbor.entries().clone().err());
        match (found.or_else(|| page.called(id).find(is_new)), circle(descent, id)) {
            (Some(_), _) if descent.len() > LONGEST_DESCENT => {
                Err(fail(format!("an `is` chain can have at most {LONGEST_DESCENT} creatures")))
            }
            (Some(found), _) => Ok(found),
            (None, Some(circle)) if descent.len() > 1 => Err(fail(format!(
                "these creatures are based on each other in a circle: {circle}; remove `is` from one of them"
            ))),
            (None, itself) => Err(fail(match broken() {
                Some(fault) => format!("`{id}` may be in a broken file; fix {fault}"),
                None => {
                    let written = self.neighbors(page).flat_map(|neighbor| neighbor.page().entries);
                    let hint = suggest(id, self.ready().chain(written).map(|known| known.id.get_ref()));
                    let besides = itself.map_or("", |_| ", and a creature cannot be based on itself");
                    format!("unknown bestiary id `{id}`{besides}; {hint}")
                }
            })),
        }
    }
}

/// "`a` is `b` is `a`", if the chain already has this id.
fn circle(descent: &[Written], id: &Id) -> Option<String> {
    let ids = descent.iter().map(|(_, entry)| entry.id.get_ref()).skip_while(|met| !met.is(id));
    let round: Vec<String> = ids.chain([id]).map(|id| format!("`{id}`")).collect();
    (round.len() > 1).then(|| round.join(" is "))
}

impl CreatureEntry {
    fn based_on(self, base: Option<Self>) -> Self {
        let Some(mut base) = base else { return self };
        base.figure.get_or_insert_with(|| base.id.get_ref().clone());
        if let Some(level) = self.level {
            base.grow_to(level.0);
        }
        self.over(&base)
    }
}
