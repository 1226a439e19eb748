//! The aims that one attack allows, each with its chance.

use bevy::prelude::*;

use crate::fight::Fight;
use crate::model::{Act, Aim, CreatureId, Id, Label, PowerUse, Rank, describe};
use crate::odds::Odds;
use crate::rules::{Ruling, legal};
use crate::variants::common::Wounded;
use crate::variants::overkill::NEEDS_BLOODIED;

#[derive(Clone)]
pub struct AimChance {
    pub id: Id,
    /// A player's own aim is in their words.
    pub name: Label,
    pub chance: f64,
    /// What it does, or why it cannot happen.
    pub text: String,
}

/// The aims of the attack that was last previewed. They stay while the pointer goes over to pick one.
#[derive(Resource, Default)]
pub struct LatestAims {
    pub attack: String,
    pub aims: Vec<AimChance>,
}

/// `target` is the first that the attack is meant for. A minion has none, since any hit kills it.
pub(super) fn chances(
    fight: &mut Fight,
    act: &Act,
    declared: &PowerUse,
    target: CreatureId,
) -> Vec<AimChance> {
    let (scenario, board) = (fight.scenario().clone(), fight.board());
    let fits = |aim: &&Aim| {
        board.sheet(target).rank != Rank::Minion
            && legal::may_aim(&board, declared.user, declared.power, target, aim).is_ok()
    };
    let aims: Vec<Aim> = board.aims(declared.user).filter(fits).cloned().collect();
    let is_too_soon = scenario.rules.options.get(&NEEDS_BLOODIED) && !board.is_bloodied(target);
    let chance_of = |aim: Aim| {
        let mut aimed = act.clone();
        if let Act::Power(declared) | Act::Charge(_, declared) = &mut aimed {
            declared.aim = Some(aim.id.clone());
        }
        let odds = fight.odds_of(&aimed);
        let chance = odds.iter().flat_map(Odds::forecasts_of::<Wounded>).fold(0.0, |sum, it| sum + it.chance);
        let text = match chance > 0.0 {
            true => describe(&aim.wound.effects),
            false if is_too_soon && aim.slays() => "only once it is bloodied".into(),
            false => "no hit would leave this wound".into(),
        };
        AimChance { name: name_of(fight, &aim.id), id: aim.id, chance, text }
    };
    aims.into_iter().map(chance_of).collect()
}

pub fn name_of(fight: &Fight, aim: &Id) -> Label {
    let own = fight.journal().iter().rev().find_map(|entry| match entry.get::<Ruling>()? {
        Ruling::Aim { words, .. } if Ruling::aim_id(words) == *aim => Some(words.clone()),
        _ => None,
    });
    own.unwrap_or_else(|| aim.title())
}

/// An aim that cannot happen is never declared, since it may still cost a penalty.
pub(super) fn is_possible(aims: &[AimChance], aim: &Id) -> bool {
    aims.iter().any(|one| one.id == *aim && one.chance > 0.0)
}
