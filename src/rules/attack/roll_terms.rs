//! Everything that is added to an attack roll, by name.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::rules::prelude::*;

/// One term of an attack roll.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Modifier {
    pub name: Cow<'static, str>,
    pub by: i32,
}

/// An attack roll without the die.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RollTerms {
    pub versus: Defense,
    /// The power's own bonus.
    pub bonus: i32,
    pub modifiers: SmallVec<[Modifier; 2]>,
    pub advantage: bool,
    /// The concealment penalty, which `modifiers` already includes.
    pub concealment: i32,
}

impl RollTerms {
    pub fn total(&self) -> i32 {
        self.bonus + self.modifiers.iter().map(|modifier| modifier.by).sum::<i32>()
    }
}

impl Board<'_, '_> {
    /// The target's defense against one attack.
    pub(crate) fn defense_against(&self, strike: Strike, defense: Defense) -> i32 {
        let Strike { attacker, target, power, .. } = strike;
        let range = self.sheet(attacker)[power].range;
        self.defense(target, defense, Some(attacker))
            + prone_bonus(self.conditions(target), range, self.distance(attacker, target))
    }

    /// The cover penalty for an attack of this range from `from`.
    pub(crate) fn cover(&self, attacker: CreatureId, from: Space, target: CreatureId, range: Range) -> i32 {
        let bodies: SmallVec<[Space; 8]> =
            self.screens(attacker, target, range).map(|enemy| self.space(enemy)).collect();
        cover_penalty(self.map().cover(from, self.space(target), &bodies))
    }

    /// The creatures that could give the target cover.
    pub(crate) fn screens(
        &self,
        attacker: CreatureId,
        target: CreatureId,
        range: Range,
    ) -> impl Iterator<Item = CreatureId> {
        let enemies = range.is_ranged().then(|| self.enemies(attacker));
        enemies.into_iter().flatten().filter(move |&enemy| enemy != target)
    }
}

pub fn cover_penalty(cover: Cover) -> i32 {
    match cover {
        Cover::None => 0,
        Cover::Partial => PARTIAL,
        Cover::Superior => TOTAL,
    }
}

/// For example "combat advantage +2, cover -2".
pub fn name_modifiers(modifiers: &[Modifier]) -> String {
    modifiers
        .iter()
        .map(|modifier| format!("{} {:+}", modifier.name, modifier.by))
        .collect::<Vec<_>>()
        .join(", ")
}

/// The modifiers in brackets for the end of a log line, or nothing if there are none.
pub fn in_brackets(modifiers: &[Modifier]) -> String {
    if modifiers.is_empty() { String::new() } else { format!(" ({})", name_modifiers(modifiers)) }
}
