//! A `[[creature]]` table, as it is written.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{
    numbers::{Signed, Unsigned, Within},
    power_file::WrittenPower,
};
use crate::{dice::MAX_NUMBER, grid::Square, model::*};

/// Declares the keys that an entry can take from the bestiary entry that it `is`.
macro_rules! creature_entry {
    ($($key:ident: $kind:ty),+ $(,)?) => {
        #[derive(Clone, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct CreatureEntry {
            pub id: Spanned<Id>,
            pub is: Option<Spanned<Id>>,
            pub name: Option<Label>,
            pub at: Option<Spanned<Square>>,
            $(pub $key: Option<$kind>),+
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
    kind: Kind,
    team: Id,
    figure: Id,
    role: Role,
    family: Id,
    about: Label,
    hp_per_level: Within<0, 1_000>,
    arrives: Within<1, 100>,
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
pub struct BandEntry {
    pub name: Option<Label>,
    pub margin: Option<Unsigned>,
    pub damage: Option<Damage>,
    pub condition: Option<Effect>,
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelentlessEntry {
    pub name: Option<Label>,
    pub when: Edge,
    pub target: Victims,
    pub damage: Option<Damage>,
    pub condition: Option<Effect>,
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
}
