//! What more than one house rule needs. It is also the prelude of a rule's file.

mod offer_opening;
mod stand_in_die;
mod stray_shot;
mod stray_swing;
mod strays;
mod wound;

pub use offer_opening::*;
pub use stand_in_die::*;
pub use stray_shot::*;
pub use stray_swing::*;
pub use strays::*;
pub use wound::*;

pub use super::descriptor::{HouseRule, SourceText};
pub use super::option::{Options, RuleOption};
pub use crate::rules::prelude::*;

/// By how much a roll must be beaten for a hit to be hard, or an evasion to give an opening.
pub const HARD_MARGIN: i32 = 5;

/// Adds a shared plugin, unless another rule already has.
pub fn require<P: Plugin>(app: &mut App, shared: P) -> &mut App {
    if app.is_plugin_added::<P>() { app } else { app.add_plugins(shared) }
}

/// Whether anyone has an attack of their own that passes a test.
pub fn has_attack(cast: &Cast, test: fn(&Power) -> bool) -> bool {
    let mut powers = cast.sheets.iter().flat_map(|sheet| &sheet.powers);
    powers.any(|power| power.is_attack() && !power.common && test(power))
}

pub fn has_heroes_against_monsters(cast: &Cast) -> bool {
    let of = |kind| cast.sheets.iter().filter(move |sheet| sheet.kind == kind);
    of(Kind::Hero).any(|hero| of(Kind::Monster).any(|monster| monster.team != hero.team))
}

pub fn is_hard(hit: &Hit) -> bool {
    hit.crit || hit.margin >= HARD_MARGIN
}

/// Whether this is a monster attacking a hero.
pub fn is_monster_on_hero(board: &Board, attacker: CreatureId, target: CreatureId) -> bool {
    !board.is_hero(attacker) && board.is_hero(target)
}

/// Whether a hero does not see this monster's attack coming.
pub fn is_unaware(board: &Board, hero: CreatureId, monster: CreatureId) -> bool {
    board.has(monster, Condition::Hidden) || board.has(hero, Condition::Surprised)
}
