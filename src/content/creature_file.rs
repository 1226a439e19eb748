//! From `[[creature]]` tables to stat blocks.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use toml::Spanned;

use super::format::{
    BandEntry, CreatureEntry, CreatureFile, LeveledPower, RelentlessEntry, Within, check_traits, effect_line,
    or,
};
use super::{FileError, Source};
use crate::grid::Square;
use crate::model::{
    Cast, Condition, Id, Kind, Power, Presence, Rank, ReactionBand, Relentless, Sheet, Start,
};

const MOST_CREATURES: usize = 2_000;
const DEFAULT_ANATOMY: [&str; 6] = ["head", "eyes", "throat", "arms", "belly", "legs"];
const LONGEST_ID: usize = 60;

pub fn entries(source: &Source) -> Result<Vec<CreatureEntry>, FileError> {
    source.check_format()?;
    Ok(source.parse::<CreatureFile>()?.creature)
}

pub fn built_in_entries() -> &'static [CreatureEntry] {
    static ALL: LazyLock<Vec<CreatureEntry>> = LazyLock::new(|| {
        Source::read_built_in("creatures", entries).into_iter().flat_map(|file| file.1).collect()
    });
    &ALL
}

pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
    built_in_entries().iter().map(|entry| &**entry.id.get_ref())
}

/// The conditions that a built-in creature has unless a scenario gives it others.
pub fn own_conditions(id: &Id) -> Vec<Condition> {
    let entry = built_in_entries().iter().find(|entry| entry.id.get_ref() == id);
    entry.and_then(|entry| entry.conditions.clone()).unwrap_or_default()
}

fn numbers<K: Ord, const LEAST: i32, const MOST: i32>(
    table: Option<BTreeMap<K, Within<LEAST, MOST>>>,
) -> BTreeMap<K, i32> {
    table.into_iter().flatten().map(|(key, number)| (key, number.0)).collect()
}

impl CreatureEntry {
    /// Adds the creature to a cast, and returns its starting state. The scenario checks its square.
    pub fn add_to_cast(self, cast: &mut Cast, source: &Source) -> Result<Start, FileError> {
        let (id, span) = (self.id.get_ref().clone(), self.id.span());
        let fail = |message: String| source.error(span.clone(), message);
        if id.chars().count() > LONGEST_ID {
            return Err(fail(format!("this id is too long; keep it within {LONGEST_ID} characters")));
        } else if cast.sheets.len() == MOST_CREATURES {
            return Err(fail(format!("a file can have at most {MOST_CREATURES} creatures")));
        } else if cast.sheets.iter().any(|sheet| sheet.id.is(&id)) {
            return Err(fail(format!("`{id}` is used twice; give each its own id, like `{id}-2`")));
        }
        let missing = |key, example| {
            fail(format!("`{id}` has no `{key}`; add `{key} = {example}`, or `is` with a bestiary id"))
        };
        let kind = self.kind.ok_or_else(|| missing("kind", "\"monster\""))?;
        let rank = self.rank.unwrap_or_default();
        let max_hp = if rank == Rank::Minion { 1 } else { self.hp.ok_or_else(|| missing("hp", "30"))?.0 };
        let ac = self.ac.ok_or_else(|| missing("ac", "15"))?.0;
        let level = or(self.level, 1);

        let team = self.team.unwrap_or(if kind == Kind::Hero { "heroes" } else { "monsters" }.into());
        if team.is("draw") {
            return Err(fail("`draw` means that nobody won; rename this team".into()));
        } else if !cast.teams.iter().any(|known| known.is(&team)) {
            cast.teams.push(team.clone());
        }
        let band = |band: BandEntry| ReactionBand {
            name: band.name,
            margin: or(band.margin, 0),
            effects: effect_line(band.damage, band.condition, band.effects),
        };
        let relentless = |effect: RelentlessEntry| Relentless {
            name: effect.name.unwrap_or("its relentless attack".into()),
            when: effect.when,
            target: effect.target,
            effects: effect_line(effect.damage, effect.condition, effect.effects),
        };
        let sheet = Sheet {
            name: self.name.filter(|name| !name.is_empty()).unwrap_or_else(|| id.title()),
            id: id.clone(),
            kind,
            team: cast.find_team(&team).map_err(|error| fail(error.0))?,
            level,
            max_hp,
            figure: self.figure,
            role: self.role,
            family: self.family,
            about: self.about.unwrap_or_default(),
            defenses: [ac, or(self.fortitude, ac), or(self.reflex, ac), or(self.will, ac)],
            speed: or(self.speed, 6) as u32,
            initiative: or(self.initiative, 0),
            cha: or(self.cha, 0),
            surges: or(self.surges, 6) as u8,
            size: self.size.unwrap_or_default(),
            rank,
            hit_dice: or(self.hit_dice, level),
            flies: self.flies.unwrap_or_default(),
            threatening_reach: self.threatening_reach.unwrap_or_default(),
            regeneration: or(self.regeneration, 0),
            resist: numbers(self.resist),
            vulnerable: numbers(self.vulnerable),
            immune: self.immune.unwrap_or_default(),
            skills: numbers(self.skills),
            anatomy: self.anatomy.unwrap_or_else(|| DEFAULT_ANATOMY.map(Id::from).into()),
            striker: self.striker,
            miss_reaction: self.miss_reaction.map(|bands| bands.into_iter().map(band).collect()),
            relentless: self.relentless.into_iter().flatten().map(relentless).collect(),
            auras: self.aura.unwrap_or_default(),
            traits: self.r#trait.unwrap_or_default(),
            tags: self.tags.unwrap_or_default(),
            notes: self.notes.unwrap_or_default(),
            powers: powers(self.power.unwrap_or_default(), kind, level, source)?,
        };

        check_traits(&sheet).map_err(|error| fail(format!("in `{id}`, {error}")))?;

        let conditions = self.conditions.unwrap_or_default();
        let wounds = or(self.wounds, 0).max(if conditions.contains(&Condition::Dying) { max_hp } else { 0 });
        if max_hp - wounds <= sheet.death_threshold() {
            return Err(fail(format!(
                "`{id}` would start dead, at {} hp; lower its `wounds`",
                max_hp - wounds
            )));
        }
        cast.sheets.push(sheet);
        let presence = self.arrives.map_or(Presence::Here, |round| Presence::Awaited(round.0 as u32));
        let at = self.at.map_or(Square::new(0, 0), Spanned::into_inner);
        Ok(Start {
            at,
            wounds,
            temporary: or(self.temp_hp, 0),
            conditions,
            initiative: None,
            presence,
            spent: Default::default(),
        })
    }
}

/// Its powers at this level, then the common actions that they do not replace.
fn powers(
    written: Vec<Spanned<LeveledPower>>,
    kind: Kind,
    level: i32,
    source: &Source,
) -> Result<Vec<Arc<Power>>, FileError> {
    const MOST_POWERS: usize = 200;
    let mut powers: Vec<Arc<Power>> = Vec::new();
    for entry in written.into_iter().filter(|entry| entry.get_ref().level <= level) {
        let (span, LeveledPower { power, .. }) = (entry.span(), entry.into_inner());
        for power in power.split_at_its_move() {
            if powers.iter().any(|earlier| earlier.id.is(&power.id)) {
                return Err(source.error(span, format!("two powers have the id `{}`; rename one", power.id)));
            } else if powers.len() == MOST_POWERS {
                return Err(source.error(span, format!("too many powers; keep at most {MOST_POWERS}")));
            }
            powers.push(Arc::new(power));
        }
    }
    let common: Vec<_> =
        common_actions(kind).filter(|common| powers.iter().all(|other| !other.id.is(&common.id))).collect();
    Ok([powers, common].concat())
}

fn common_actions(kind: Kind) -> impl Iterator<Item = Arc<Power>> {
    #[derive(Deserialize)]
    struct File {
        hero: Vec<LeveledPower>,
        anyone: Vec<LeveledPower>,
    }
    static ACTIONS: LazyLock<[Vec<Arc<Power>>; 2]> = LazyLock::new(|| {
        let File { hero, anyone } = Source::built_in_table("common-actions");
        [hero, anyone].map(|powers| {
            powers.into_iter().map(|power| Arc::new(Power { common: true, ..power.power })).collect()
        })
    });
    let [hero, anyone] = &*ACTIONS;
    hero.iter().filter(move |_| kind == Kind::Hero).chain(anyone).cloned()
}
