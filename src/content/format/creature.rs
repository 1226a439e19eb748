//! The keys of a creature file and of a `[[creature]]` table.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::numbers::{Format, Signed, Unsigned, Within};
use super::power::{LeveledPower, PowerEntry};
use crate::dice::MAX_NUMBER;
use crate::grid::Square;
use crate::model::{
    Against, Aura, Condition, Damage, DamageType, Edge, Effect, Id, Kind, Label, Rank, Role, Size, Skill,
    Striker, Trait, Victims,
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "A Near Miss creature file")]
pub struct CreatureFile {
    /// The version of the file's format.
    #[serde(default, rename = "format")]
    #[schemars(with = "Within<1, 1>")]
    _format: Format,
    /// The creatures, with no `at`.
    pub creature: Vec<CreatureEntry>,
}

/// Declares the keys that an entry can inherit through `is`.
macro_rules! creature_entry {
    ($($(#[$meta:meta])* $key:ident: $kind:ty),+ $(,)?) => {
        #[derive(Clone, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct CreatureEntry {
            /// The id used in orders.
            #[schemars(with = "Id")]
            pub id: Spanned<Id>,
            /// A creature to start from. Any other key replaces the inherited value.
            #[schemars(with = "Option<Id>")]
            pub is: Option<Spanned<Id>>,
            /// The name shown.
            pub name: Option<Label>,
            /// Its square in a scenario, or a large one's top-left square.
            #[schemars(with = "Option<Square>")]
            pub at: Option<Spanned<Square>>,
            $($(#[$meta])* pub $key: Option<$kind>),+
        }

        impl CreatureEntry {
            pub fn over(self, base: &Self) -> Self {
                let name = self.name.or_else(|| base.name.clone().filter(|_| base.id.get_ref() == self.id.get_ref()));
                Self { name, $($key: self.$key.or_else(|| base.$key.clone()),)+ ..self }
            }
        }
    };
}

creature_entry! {
    /// Hero or monster.
    kind: Kind,
    /// Its side: `heroes` or `monsters` by default.
    team: Id,
    /// The built-in creature or the picture that it is drawn as.
    figure: Id,
    /// Its combat role.
    role: Role,
    /// Its group in random skirmishes.
    family: Id,
    /// A sentence on how it plays.
    about: Label,
    /// The hit points that each level adds.
    hp_per_level: Within<0, 1_000>,
    /// The round in which it joins the fight.
    arrives: Within<1, 100>,
    /// Its maximum hit points.
    hp: Within<1, MAX_NUMBER>,
    /// The damage that it has already taken.
    wounds: Unsigned,
    /// The temporary hit points that it starts with.
    temp_hp: Unsigned,
    /// Its armor class.
    ac: Signed,
    /// The default is its `ac`.
    fortitude: Signed,
    /// The default is its `ac`.
    reflex: Signed,
    /// The default is its `ac`.
    will: Signed,
    /// With `is`, the inherited stats are scaled to this level.
    level: Within<0, 100>,
    /// The default is its level.
    hit_dice: Within<0, 100>,
    /// Its speed in squares.
    speed: Within<0, 100>,
    /// Its initiative bonus.
    initiative: Signed,
    /// Its Charisma modifier, which miscasts add.
    cha: Signed,
    /// Its healing surges.
    surges: Within<0, 100>,
    /// Its size category.
    size: Size,
    /// A minion has 1 hit point, whatever `hp` says.
    rank: Rank,
    /// Whether it flies.
    flies: bool,
    /// It makes opportunity attacks at its full reach.
    threatening_reach: bool,
    /// Hit points regained at the start of each of its turns.
    regeneration: Unsigned,
    /// Resistance by damage type.
    resist: BTreeMap<Against, Unsigned>,
    /// Vulnerability by damage type.
    vulnerable: BTreeMap<Against, Unsigned>,
    /// The damage types that it is immune to.
    immune: Vec<DamageType>,
    /// Its bonuses to checks. The default is half its level.
    skills: BTreeMap<Skill, Signed>,
    /// The conditions that it starts with.
    conditions: Vec<Condition>,
    /// The body parts that can be aimed at.
    anatomy: Vec<Id>,
    /// Extra damage on one hit a round.
    striker: Striker,
    /// What it does to a hero who misses it. The highest margin reached applies.
    miss_reaction: Vec<BandEntry>,
    /// Automatic effects at the start or end of a turn.
    relentless: Vec<RelentlessEntry>,
    /// Its auras.
    aura: Vec<Aura>,
    /// Its traits.
    r#trait: Vec<Trait>,
    /// What kind of creature it is, such as `undead`, for tests to ask.
    tags: Vec<Id>,
    /// Rules that the game does not apply. They are shown on its card.
    notes: Vec<Label>,
    /// Its powers. They replace all those of the creature that it `is`.
    #[schemars(with = "Option<Vec<PowerEntry>>")]
    power: Vec<Spanned<LeveledPower>>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BandEntry {
    /// The name in the log.
    pub name: Option<Label>,
    /// The minimum that the hero must miss by.
    pub margin: Option<Unsigned>,
    /// Damage to the hero.
    pub damage: Option<Damage>,
    /// A condition for the hero.
    pub condition: Option<Effect>,
    /// What else happens to the hero.
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RelentlessEntry {
    /// The name in the log.
    pub name: Option<Label>,
    /// Whether it fires at the start or the end of a turn.
    pub when: Edge,
    /// Who it affects.
    pub target: Victims,
    /// Damage to each target.
    pub damage: Option<Damage>,
    /// A condition for each target.
    pub condition: Option<Effect>,
    /// Other effects on each target.
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
}
