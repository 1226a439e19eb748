//! Estimates what a miss would cost under the house rules: strays, openings and miss reactions.

use smallvec::SmallVec;

use super::effect_value::{EffectSource, Value};
use super::estimates::mean_damage;
use super::evaluator::{Evaluator, Tactics, Unit};
use crate::grid::{Space, lies_beyond};
use crate::model::{Condition, CreatureId, Power, Verb};
use crate::variants::flail::FLAIL;
use crate::variants::line::LINE;
use crate::variants::miss_reactions::MISS_REACTIONS;
use crate::variants::openings::OPENINGS;
use crate::variants::player_rolls::PLAYER_ROLLS;
use crate::variants::scatter::SCATTER;
use crate::variants::sweep::SWEEP;

/// About how often a stray roll hits.
const STRAY_HITS: f32 = 0.5;

/// The part that is the same for every target of one power.
#[derive(Default)]
pub struct MissCosts {
    bystanders: Vec<Bystander>,
    pub could_fell_a_friend: bool,
    /// The reach of the sweep, if a miss sweeps.
    sweep: Option<u32>,
    flies_on: bool,
    /// Heroes who would get an opening: where they are, their reach, and what it would be worth.
    watchers: SmallVec<[(Space, u32, f32); 4]>,
}

/// A creature that a stray could hit, and the value of hitting it.
struct Bystander {
    id: CreatureId,
    space: Space,
    value: f32,
}

/// The part that belongs to one target, wherever the attacker stands.
#[derive(Default)]
pub struct TargetMissCost {
    scatter: f32,
    /// Its miss reaction: how far it reaches, and what it is worth.
    reaction: Option<(u32, f32)>,
}

impl MissCosts {
    pub fn new(eval: &Evaluator, power: &Power) -> Self {
        let (estimates, actor, damage) = (eval.estimates, eval.actor, mean_damage(&power.hit));
        if !power.is_attack() {
            return Self::default();
        }
        let flails = estimates.is_on(&FLAIL) && eval.me().conditions.has(Condition::Blinded);
        let sweep =
            (power.range.is_melee() && (flails || estimates.is_on(&SWEEP))).then(|| power.range.longest());
        let (own, move_range) = (eval.me().space, eval.move_range());
        let is_exposed = |unit: &Unit| {
            power.range.is_ranged()
                || sweep.is_some_and(|reach| own.distance(unit.space) <= move_range + reach)
        };
        let minded = eval
            .others()
            .filter(|unit| (!unit.is_foe || eval.tactics == Tactics::Careful) && is_exposed(unit));
        let bystander = |unit: &Unit| Bystander {
            id: unit.id,
            space: unit.space,
            value: eval.damage_value(unit.id, damage),
        };
        let mut bystanders = Vec::with_capacity(if power.range.names_targets() { 16 } else { 0 });
        bystanders.extend(minded.map(bystander));
        let opens_up =
            estimates.is_on(&OPENINGS) && !estimates.is_on(&PLAYER_ROLLS) && !eval.board.is_hero(actor);
        let watchers = eval
            .foes()
            .filter(|foe| opens_up && eval.board.is_hero(foe.id) && !foe.conditions.forbids_reactions());
        let opening = |hero: &Unit| {
            (hero.space, estimates.of(hero.id).reach, eval.damage_value(actor, eval.threat(hero.id)))
        };
        let is_frail_friend = |unit: &Bystander| unit.value < 0.0 && eval.hp_left(unit.id) < 1.5 * damage;
        Self {
            could_fell_a_friend: bystanders.iter().any(is_frail_friend),
            bystanders,
            sweep,
            flies_on: power.range.is_ranged() && (flails || estimates.is_on(&LINE)),
            watchers: watchers.map(opening).collect(),
        }
    }

    pub fn target_cost(&self, eval: &Evaluator, power: &Power, target: &Unit, verb: Verb) -> TargetMissCost {
        let (board, estimates) = (eval.board, eval.estimates);
        let scatters = power.range.is_ranged() && estimates.is_on(&SCATTER);
        let beside = self.bystanders.iter().filter(|unit| scatters && unit.space.distance(target.space) == 1);
        let reacts = estimates.is_on(&MISS_REACTIONS)
            && power.is_attack()
            && verb != Verb::Counter
            && target.is_foe
            && board.is_hero(eval.actor)
            && !board.is_hero(target.id)
            && !target.conditions.forbids_reactions();
        let reaction = reacts.then(|| {
            let bands = &estimates.of(target.id).reactions;
            let each =
                bands.iter().map(|band| eval.line(EffectSource::from(target.id), &band.effects, eval.actor));
            (estimates.of(target.id).reach, each.sum::<Value>().total() / bands.len().max(1) as f32)
        });
        TargetMissCost { scatter: beside.map(|unit| unit.value / 8.0).sum(), reaction }
    }

    /// The value of missing this target from that space.
    pub fn after(
        &self,
        eval: &Evaluator,
        from: Space,
        target: &Unit,
        target_cost: &TargetMissCost,
        advantage: bool,
    ) -> Value {
        let map = eval.board.map();
        let others = || self.bystanders.iter().filter(|unit| unit.id != target.id);
        let strays: f32 = match self.sweep {
            Some(reach) if !advantage => {
                others().filter(|unit| from.distance(unit.space) <= reach).map(|unit| unit.value).sum()
            }
            _ if self.flies_on => {
                let behind = |unit: &Bystander| {
                    lies_beyond(from, target.space, unit.space)
                        && map.line_of_effect(target.space, unit.space)
                };
                others().filter(|unit| behind(unit)).map(|unit| unit.value).sum()
            }
            _ => 0.0,
        };
        let reaction = target_cost.reaction.filter(|&(reach, _)| from.distance(target.space) <= reach);
        Value {
            damage: STRAY_HITS * strays + target_cost.scatter,
            rest: reaction.map_or(0.0, |reaction| reaction.1),
        }
    }

    /// An upper bound on [`Self::after`], wherever the attacker stands.
    pub fn ceiling(
        &self,
        eval: &Evaluator,
        power: &Power,
        target: &Unit,
        target_cost: &TargetMissCost,
    ) -> Value {
        let side = u32::from(eval.me().space.side);
        let could_be_struck = |unit: &&Bystander| match self.sweep {
            Some(reach) => unit.space.distance(target.space) < 2 * reach + side,
            None => self.flies_on,
        };
        let gains = self.bystanders.iter().filter(|unit| unit.value > 0.0 && unit.id != target.id);
        let strays: f32 = gains.filter(could_be_struck).map(|unit| unit.value).sum();
        let reaction =
            |(reach, value): (u32, f32)| if power.range.longest() <= reach { value } else { value.max(0.0) };
        Value {
            damage: STRAY_HITS * strays + target_cost.scatter,
            rest: target_cost.reaction.map_or(0.0, reaction),
        }
    }

    /// The value of the openings that an attack from this space would give if it hit nobody.
    pub fn openings(&self, from: Space) -> f32 {
        self.watchers
            .iter()
            .filter(|(space, reach, _)| space.distance(from) <= *reach)
            .map(|watcher| watcher.2)
            .sum()
    }
}
