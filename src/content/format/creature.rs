//! A `[[creature]]` table, as it is written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::{
    numbers::{Format, Signed, Unsigned, Within},
    power::{PowerEntry, WrittenPower},
};
use crate::{
    dice::MAX_NUMBER,
    grid::Square,
    model::{
        Against, Aura, Condition, Damage, DamageType, Edge, Effect, Id, Kind, Label, Rank, Role, Size, Skill,
        Striker, Victims,
    },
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

/// Declares the keys that an entry can take from the bestiary entry that it `is`.
macro_rules! creature_entry {
    ($($(#[$meta:meta])* $key:ident: $kind:ty),+ $(,)?) => {
        #[derive(Clone, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct CreatureEntry {
            /// What orders call it.
            #[schemars(with = "Id")]
            pub id: Spanned<Id>,
            /// A creature to start from. Each other key replaces that one's whole.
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
    /// Which half of the rules it follows.
    kind: Kind,
    /// Its side: `heroes` or `monsters` by default.
    team: Id,
    /// The built-in creature or the picture that it is drawn as.
    figure: Id,
    /// Its part in a fight.
    role: Role,
    /// Whom it is drawn with in a custom skirmish.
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
    /// With `is`, it scales the creature that it starts from.
    level: Within<0, 100>,
    /// The default is its level.
    hit_dice: Within<0, 100>,
    /// In squares.
    speed: Within<0, 100>,
    /// The bonus to its roll.
    initiative: Signed,
    /// Its Charisma modifier, which miscasts add.
    cha: Signed,
    /// Its healing surges.
    surges: Within<0, 100>,
    /// How much room it takes.
    size: Size,
    /// A minion has 1 hit point, whatever `hp` says.
    rank: Rank,
    /// It moves through the air.
    flies: bool,
    /// It makes opportunity attacks at its full reach.
    threatening_reach: bool,
    /// Hit points regained at the start of each of its turns.
    regeneration: Unsigned,
    /// Taken off damage of each type.
    resist: BTreeMap<Against, Unsigned>,
    /// Added to damage of each type.
    vulnerable: BTreeMap<Against, Unsigned>,
    /// The types of damage that do nothing to it.
    immune: Vec<DamageType>,
    /// Its bonuses to checks. The default is half its level.
    skills: BTreeMap<Skill, Signed>,
    /// Those that it starts with.
    conditions: Vec<Condition>,
    /// The parts that aims can strike.
    anatomy: Vec<Id>,
    /// Extra damage on one hit a round.
    striker: Striker,
    /// What it does to a hero who misses it. The highest margin reached applies.
    miss_reaction: Vec<BandEntry>,
    /// Effects that fire by themselves as a turn starts or ends.
    relentless: Vec<RelentlessEntry>,
    /// What it spreads around itself.
    aura: Vec<Aura>,
    /// Rules that the game does not play. They are shown on its card.
    notes: Vec<Label>,
    /// Its powers. They replace all those of the creature that it `is`.
    #[schemars(with = "Option<Vec<PowerEntry>>")]
    power: Vec<Spanned<WrittenPower>>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BandEntry {
    /// What the log calls it.
    pub name: Option<Label>,
    /// The least by which the hero must miss.
    pub margin: Option<Unsigned>,
    /// Dealt to the hero.
    pub damage: Option<Damage>,
    /// Put on the hero.
    pub condition: Option<Effect>,
    /// What else happens to the hero.
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RelentlessEntry {
    /// What the log calls it.
    pub name: Option<Label>,
    /// The end of a turn at which it fires.
    pub when: Edge,
    /// Who it falls on.
    pub target: Victims,
    /// Dealt to each.
    pub damage: Option<Damage>,
    /// Put on each.
    pub condition: Option<Effect>,
    /// What else happens to each.
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
}
