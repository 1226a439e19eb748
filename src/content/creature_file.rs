//! A `[[creature]]` table, and a file of them.

use std::{collections::BTreeMap, sync::Arc};

use serde::Deserialize;
use toml::Spanned;

use super::{
    FileError, Source, built_in,
    limits::check_traits,
    numbers::{Format, Signed, Unsigned, Versioned, Within, or},
    power_file::{WrittenPower, line},
};
use crate::{dice::MAX_NUMBER, grid::Square, model::*};

const MOST_CREATURES: usize = 2_000;
const LONGEST_ID: usize = 60;

/// Declares the keys that an entry can take from the bestiary entry that it `is`.
macro_rules! creature_entry {
    ($($key:ident: $kind:ty),+ $(,)?) => {
        #[derive(Clone, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct CreatureEntry {
            pub id: Spanned<Id>,
            is: Option<Spanned<Id>>,
            name: Option<Label>,
            pub at: Option<Spanned<Square>>,
            $($key: Option<$kind>),+
        }

        impl CreatureEntry {
            fn over(self, base: &Self) -> Self {
                let name = self.name.or_else(|| base.name.clone().filter(|_| base.id.get_ref() == self.id.get_ref()));
                Self { name, $($key: self.$key.or_else(|| base.$key.clone()),)+ ..self }
            }
        }
    };
}

creature_entry! {
    kind: Kind,
    team: Id,
    figure: Id,
    hp: Within<1, MAX_NUMBER>,
    wounds: Unsigned,
    temp_hp: Unsigned,
    ac: Signed,
    fortitude: Signed,
    reflex: Signed,
    will: Signed,
    level: Within<0, 100>,
    hit_dice: Within<0, 100>,
    speed: Within<0, 100>,
    initiative: Signed,
    cha: Signed,
    surges: Within<0, 100>,
    size: Size,
    rank: Rank,
    flies: bool,
    threatening_reach: bool,
    regeneration: Unsigned,
    resist: BTreeMap<Against, Unsigned>,
    vulnerable: BTreeMap<Against, Unsigned>,
    immune: Vec<DamageType>,
    skills: BTreeMap<Skill, Signed>,
    conditions: Vec<Condition>,
    anatomy: Vec<Id>,
    striker: Striker,
    miss_reaction: Vec<BandEntry>,
    relentless: Vec<RelentlessEntry>,
    aura: Vec<Aura>,
    power: Vec<Spanned<WrittenPower>>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct BandEntry {
    name: Option<Label>,
    margin: Option<Unsigned>,
    damage: Option<Damage>,
    condition: Option<Effect>,
    #[serde(default, rename = "do")]
    effects: Vec<Effect>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct RelentlessEntry {
    name: Option<Label>,
    when: Edge,
    target: Victims,
    damage: Option<Damage>,
    condition: Option<Effect>,
    #[serde(default, rename = "do")]
    effects: Vec<Effect>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreatureFile {
    #[serde(default, rename = "format")]
    _format: Format,
    pub creature: Vec<CreatureEntry>,
}

pub fn read(source: &Source) -> Result<Vec<Sheet>, FileError> {
    source.parse::<Versioned>()?;
    let mut cast = Cast::default();
    for entry in source.parse::<CreatureFile>()?.creature {
        entry.join(&mut cast, source)?;
    }
    Ok(cast.sheets)
}

fn numbers<K: Ord, const LEAST: i32, const MOST: i32>(
    table: Option<BTreeMap<K, Within<LEAST, MOST>>>,
) -> BTreeMap<K, i32> {
    table.into_iter().flatten().map(|(key, number)| (key, number.0)).collect()
}

impl CreatureEntry {
    /// Adds the creature to a cast, and says how it starts. Its square is left for the scenario to check.
    pub fn join(self, cast: &mut Cast, source: &Source) -> Result<Start, FileError> {
        let (id, span) = (self.id.get_ref().clone(), self.id.span());
        let fail = |message: String| source.error(span.clone(), message);
        if id.chars().count() > LONGEST_ID {
            return Err(fail(format!("this id is too long; keep it within {LONGEST_ID} characters")));
        } else if cast.sheets.len() == MOST_CREATURES {
            return Err(fail(format!(
                "there are too many creatures; keep at most {MOST_CREATURES} in a file"
            )));
        } else if cast.sheets.iter().any(|sheet| sheet.id.is(&id)) {
            return Err(fail(format!(
                "two creatures are called `{id}`; give each its own id, such as `{id}-2`"
            )));
        }
        let entry = self.completed(source)?;
        let missing = |key, example| {
            fail(format!("`{id}` has no `{key}`; add `{key} = {example}`, or `is` with a bestiary id"))
        };
        let kind = entry.kind.ok_or_else(|| missing("kind", "\"monster\""))?;
        let rank = entry.rank.unwrap_or_default();
        let max_hp = if rank == Rank::Minion { 1 } else { entry.hp.ok_or_else(|| missing("hp", "30"))?.0 };
        let ac = entry.ac.ok_or_else(|| missing("ac", "15"))?.0;
        let level = or(entry.level, 1);

        let team = entry.team.unwrap_or(if kind == Kind::Hero { "heroes" } else { "monsters" }.into());
        if team.is("draw") {
            return Err(fail(
                "a team cannot be called `draw`, which means that nobody won; rename it".into(),
            ));
        } else if !cast.teams.iter().any(|known| known.is(&team)) {
            cast.teams.push(team.clone());
        }
        let band = |band: BandEntry| ReactionBand {
            name: band.name,
            margin: or(band.margin, 0),
            effects: line(band.damage, band.condition, band.effects),
        };
        let relentless = |effect: RelentlessEntry| Relentless {
            name: effect.name.unwrap_or("its relentless attack".into()),
            when: effect.when,
            target: effect.target,
            effects: line(effect.damage, effect.condition, effect.effects),
        };
        let sheet = Sheet {
            name: entry.name.filter(|name| !name.is_empty()).unwrap_or_else(|| id.title()),
            id: id.clone(),
            kind,
            team: cast.find_team(&team).map_err(|error| fail(error.0))?,
            level,
            max_hp,
            figure: entry.figure.or(entry.is.map(Spanned::into_inner)),
            defenses: [ac, or(entry.fortitude, ac), or(entry.reflex, ac), or(entry.will, ac)],
            speed: or(entry.speed, 6) as u32,
            initiative: or(entry.initiative, 0),
            cha: or(entry.cha, 0),
            surges: or(entry.surges, 6) as u8,
            size: entry.size.unwrap_or_default(),
            rank,
            hit_dice: or(entry.hit_dice, level),
            flies: entry.flies.unwrap_or_default(),
            threatening_reach: entry.threatening_reach.unwrap_or_default(),
            regeneration: or(entry.regeneration, 0),
            resist: numbers(entry.resist),
            vulnerable: numbers(entry.vulnerable),
            immune: entry.immune.unwrap_or_default(),
            skills: numbers(entry.skills),
            anatomy: entry.anatomy.unwrap_or_else(|| ["head", "eyes", "arms", "legs"].map(Id::from).into()),
            striker: entry.striker,
            miss_reaction: entry.miss_reaction.map(|bands| bands.into_iter().map(band).collect()),
            relentless: entry.relentless.into_iter().flatten().map(relentless).collect(),
            auras: entry.aura.unwrap_or_default(),
            powers: powers(entry.power.unwrap_or_default(), kind, source)?,
        };

        check_traits(&sheet).map_err(|fault| fail(format!("in `{id}`, {fault}")))?;

        let conditions = entry.conditions.unwrap_or_default();
        let wounds = or(entry.wounds, 0).max(if conditions.contains(&Condition::Dying) { max_hp } else { 0 });
        if max_hp - wounds <= sheet.death_threshold() {
            return Err(fail(format!(
                "`{id}` would start dead, at {} hit points; lower its `wounds`",
                max_hp - wounds
            )));
        }
        cast.sheets.push(sheet);
        let at = entry.at.map_or(Square::new(0, 0), Spanned::into_inner);
        Ok(Start { at, wounds, temporary: or(entry.temp_hp, 0), conditions, initiative: None })
    }

    fn completed(self, source: &Source) -> Result<Self, FileError> {
        let Some(is) = self.is.clone() else { return Ok(self) };
        let known = built_in::creature_entries();
        let unknown = || BadText::unknown("bestiary id", is.get_ref(), built_in::creature_ids());
        let base = known.iter().find(|entry| entry.id.get_ref().is(is.get_ref()));
        Ok(self.over(base.ok_or_else(|| source.error(is.span(), unknown()))?))
    }
}

/// Its own powers, then the common actions that they do not replace.
fn powers(
    written: Vec<Spanned<WrittenPower>>,
    kind: Kind,
    source: &Source,
) -> Result<Vec<Arc<Power>>, FileError> {
    const MOST_POWERS: usize = 200;
    let mut powers: Vec<Arc<Power>> = Vec::new();
    for entry in written {
        let (span, WrittenPower(power)) = (entry.span(), entry.into_inner());
        if powers.iter().any(|earlier| earlier.id.is(&power.id)) {
            return Err(
                source.error(span, format!("this creature has two powers called `{}`; rename one", power.id))
            );
        } else if powers.len() == MOST_POWERS {
            return Err(
                source.error(span, format!("this creature has too many powers; keep at most {MOST_POWERS}"))
            );
        }
        powers.push(Arc::new(power));
    }
    let common: Vec<_> = built_in::common_actions(kind)
        .filter(|common| powers.iter().all(|own| !own.id.is(&common.id)))
        .collect();
    Ok([powers, common].concat())
}
