//! Whether to declare an aim under `overkill`, and which.

use super::chance;
use super::effect_value::{EffectSource, Value};
use super::estimates::mean_damage;
use super::evaluator::Evaluator;
use crate::model::{CreatureId, Id, Power, Rank};
use crate::rules::Matchup;
use crate::variants::common::HARD_MARGIN;
use crate::variants::overkill::{AIM_PENALTY, ELITES_SAVE, NEEDS_BLOODIED};

pub struct ChosenAim<'a> {
    pub id: &'a Id,
    /// What it takes off the roll.
    pub penalty: i32,
    /// What it adds to the value of a hit.
    pub gain: Value,
}

/// The best aim, if its wound is worth more than its penalty costs. `hit` is the value of a hit without one.
pub fn choose_aim<'a>(
    eval: &Evaluator<'a, '_, '_>,
    power: &Power,
    target: CreatureId,
    matchup: &Matchup,
    hit: Value,
) -> Option<ChosenAim<'a>> {
    let (board, options) = (eval.board, &eval.estimates.scenario.rules.options);
    // A wound adds nothing to a hit that kills.
    let survives = (1.0 - mean_damage(&power.hit) / eval.hp_left(target)).max(0.0);
    let may_slay = !options.get(&NEEDS_BLOODIED) || board.is_bloodied(target);
    let aims = board.extra_actions().aims.iter().filter(|aim| survives > 0.0 && (may_slay || !aim.slays()));
    let fitting = aims.filter(|aim| aim.suits(power) && aim.has_part(board.sheet(target)));
    let rated =
        fitting.map(|aim| (eval.line(EffectSource::from(eval.actor), &aim.wound.effects, target), &aim.id));
    let (wound, id) = rated.max_by(|a, b| a.0.total().total_cmp(&b.0.total()))?;

    let may_save = options.get(&ELITES_SAVE) && board.sheet(target).rank > Rank::Standard;
    let not_saved = if may_save { chance(-12 - board.save_bonus(target, None)) } else { 1.0 };
    let ([_, unaimed], penalty) = (matchup.bounds(board, false), i32::from(options.get(&AIM_PENALTY)));
    let aimed = unaimed - penalty;
    let gain = wound * (survives * not_saved * chance(aimed - HARD_MARGIN) / chance(aimed));
    let is_better = chance(aimed) * (hit + gain).total() > chance(unaimed) * hit.total();
    is_better.then_some(ChosenAim { id, penalty, gain })
}
