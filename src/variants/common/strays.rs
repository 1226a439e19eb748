//! Decides where a miss goes: first by the stray rules that are on, then by the rules file's situations.

use super::{BEFORE_TARGET, Fly, Options, Shot, Swing, stray_shot, stray_swing};
use crate::rules::prelude::*;

pub fn strays_plugin(app: &mut App) {
    app.add_handler(Stage::Follow, let_miss_stray)
        .add_rule("straying", launch_stray)
        .add_plugins((stray_shot::plugin, stray_swing::plugin));
}

/// A melee or ranged attack has missed an intended target.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Straying {
    pub miss: Missed,
    pub delivery: Delivery,
    /// Whether the shot flies on, or the swing carries round.
    pub carries: bool,
    /// Whether a swing ends at the first creature that it hits.
    pub stops_on_hit: bool,
}

/// Whether a stray of this attack can still strike that creature.
pub fn is_exposed(board: &Board, attack: &Attack, creature: CreatureId) -> bool {
    creature != attack.user
        && !attack.targets.contains(&creature)
        && !attack.touched.contains(&creature)
        && board.is_present(creature)
}

/// Keeps the attack's other strays off this creature.
pub fn touch(attack: &mut Attack, creature: CreatureId) {
    attack.touched.push(creature);
    attack.touched.sort_unstable();
}

/// Rolls a stray against a creature, if it is exposed, and tells whether it was.
pub fn roll_stray<S: Data>(step: &mut Step<S>, board: &Board, creature: CreatureId) -> bool {
    let attack = step.attack_mut();
    let Some(roll) =
        is_exposed(board, attack, creature).then(|| RollToHit::against(board, attack, creature)).flatten()
    else {
        return false;
    };
    touch(attack, creature);
    step.then(roll);
    true
}

fn let_miss_stray(mut step: Step<Missed>, board: Board) {
    let miss = step.clone();
    let range = step.attack().data(&board).range;
    if !miss.strike.stray && range.is_melee_or_ranged() {
        let delivery = if range.is_melee() { Delivery::Melee } else { Delivery::Ranged };
        step.then(Straying { miss, delivery, carries: false, stops_on_hit: false });
    }
}

fn launch_stray(mut step: Step<Straying>, board: Board, tables: Res<RuleTables>, options: Res<Options>) {
    let straying = step.clone();
    let strike = straying.miss.strike;
    let (mut verdict, mut extent) = (None, 0);
    for situation in tables.situations.iter().filter(|situation| applies(situation, &board, &straying)) {
        verdict = situation.strays.or(verdict);
        let change = if straying.delivery == Delivery::Melee { situation.reach } else { situation.range };
        extent = if change == 0 { extent } else { change };
    }
    let extent = step.attack().data(&board).range.longest().saturating_add_signed(extent.into());
    let carries = verdict.unwrap_or(straying.carries);
    match straying.delivery {
        Delivery::Melee if carries => {
            step.later(Phase::Stray, Swing { strike, reach: extent, stops_on_hit: straying.stops_on_hit });
        }
        // Even a shot that does not fly on may glance off its target.
        Delivery::Ranged if verdict != Some(false) => {
            let shot = Shot::new(&board, strike, carries.then_some(extent), options.get(&BEFORE_TARGET));
            step.later(Phase::Stray, Fly(shot));
        }
        _ => {}
    }
}

fn applies(situation: &Situation, board: &Board, straying: &Straying) -> bool {
    let Missed { strike: Strike { attacker, target, power, .. }, margin, advantage, .. } = straying.miss;
    let power = &board.sheet(attacker)[power];
    situation.attack.is_none_or(|delivery| delivery == straying.delivery)
        && situation.keywords.iter().all(|keyword| power.has(keyword))
        && situation.attacker.iter().all(|&condition| board.has(attacker, condition))
        && situation.target.iter().all(|&condition| board.has(target, condition))
        && situation.advantage.is_none_or(|wanted| wanted == advantage)
        && situation
            .long_range
            .is_none_or(|wanted| wanted == power.range.is_long(board.distance(attacker, target)))
        && situation.margin_at_least.is_none_or(|least| margin >= least)
        && situation.margin_at_most.is_none_or(|most| margin <= most)
}
