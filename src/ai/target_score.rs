//! Scores one power against one target.

use super::aims::{ChosenAim, choose_aim};
use super::chance;
use super::effect_value::{EffectSource, Value};
use super::estimates::mean_damage;
use super::evaluator::{Evaluator, Unit};
use super::miss_costs::{MissCosts, TargetMissCost};
use crate::grid::Space;
use crate::model::{Effect, Id, Manner, Party, Pick, PowerId, Verb};
use crate::rules::{Board, Circumstances, Lead, Matchup, Stance, Strike};

/// Until this round, a creature may skip an attack that could drop an ally.
pub const HOLD_BACK_ROUNDS: u32 = 10;

pub struct TargetScore<'a> {
    pub unit: Unit,
    /// The Hit line without combat advantage, and with it.
    hit: [Value; 2],
    miss: Value,
    effect_line: Value,
    target_cost: TargetMissCost,
    /// Whether the risk to friends may keep it from attacking at all.
    may_hold_back: bool,
    /// `None` if the power is no attack.
    matchup: Option<Matchup>,
    pub aim: Option<&'a Id>,
    /// What that aim takes off the roll.
    aim_penalty: i32,
    /// Its value as a target of an area, ignoring cover. It is 0 for an attack that names its targets.
    pub in_area: Value,
    /// An upper bound on its value, wherever the attacker stands.
    pub ceiling: f32,
}

impl<'a> TargetScore<'a> {
    /// Whether a part of an Effect line is the same whoever the targets are.
    pub fn is_apart_from_targets(effect: &Effect) -> bool {
        matches!(effect, Effect::To(Pick::The(Party::User) | Pick::Near { of: Party::User, .. }, _))
    }

    pub fn new(
        eval: &Evaluator<'a, '_, '_>,
        power: PowerId,
        misses: &MissCosts,
        unit: &Unit,
        verb: Verb,
    ) -> Self {
        let (board, actor, target) = (eval.board, eval.actor, unit.id);
        let sheet = board.sheet(actor);
        let data = &*sheet[power];
        eval.effort.on_target();
        let strike = Strike { attacker: actor, target, power, stray: false };
        let now = Circumstances::using(actor, power);
        let matchup = data.attack.map(|to_hit| Matchup::new(board, strike, to_hit, &[target], now));
        let source = EffectSource { hit: &data.hit, power: Some(power), ..EffectSource::from(actor) };
        let plain = eval.line(source, &data.hit, target);
        let depends_on_advantage = data
            .hit
            .iter()
            .any(|effect| matches!(effect, Effect::If { test, .. } if test.asks(Manner::Advantage)));
        let with_advantage = if depends_on_advantage {
            eval.line(EffectSource { advantage: true, ..source }, &data.hit, target)
        } else {
            plain
        };
        let striker = sheet
            .striker
            .as_ref()
            .filter(|_| unit.is_foe && plain.damage > 0.0 && !board.actions(actor).striker_spent);
        let extra = |advantage| {
            let now = Circumstances { advantage, ..now };
            let earned = striker.filter(|it| {
                it.test.as_ref().is_none_or(|test| board.passes(test, actor, Some(target), now))
            });
            let extras = board.extra_damage(board.standpoint(actor, Some(target), now));
            let extras = extras.iter().filter(|_| plain.damage > 0.0).map(|extra| extra.dice.average());
            let amount: i32 = extras.chain(earned.map(|striker| striker.damage.average())).sum();
            let room = || (eval.hp_left(target) - mean_damage(&data.hit)).max(0.0);
            Value::damage(if amount == 0 { 0.0 } else { unit.hp_value * room().min(amount as f32) })
        };
        let on_target = data.effect.iter().filter(|effect| !Self::is_apart_from_targets(effect));
        let mut score = Self {
            unit: *unit,
            hit: [plain + extra(false), with_advantage + extra(true)],
            miss: eval.line(source, &data.miss, target),
            effect_line: on_target.map(|effect| eval.effect(source, effect, target)).sum(),
            target_cost: misses.target_cost(eval, data, unit, verb),
            may_hold_back: misses.could_fell_a_friend && board.round() <= HOLD_BACK_ROUNDS,
            matchup,
            aim: None,
            aim_penalty: 0,
            in_area: Value::default(),
            ceiling: 0.0,
        };
        let may_aim = data.range.names_targets() && board.is_hero(actor) && !board.is_hero(target);
        if let Some(matchup) = score.matchup.as_ref().filter(|_| may_aim)
            && let Some(ChosenAim { id, penalty, gain }) =
                choose_aim(eval, data, target, matchup, score.hit[0])
        {
            (score.aim, score.aim_penalty, score.hit) = (Some(id), penalty, score.hit.map(|hit| hit + gain));
        }
        if let Some(matchup) = score.matchup.as_ref().filter(|_| data.range.names_targets()) {
            let after_a_miss = misses.ceiling(eval, data, unit, &score.target_cost);
            score.ceiling = score.named_ceiling(board, matchup, after_a_miss);
        } else {
            score.in_area = score.caught_from(eval, None);
            score.ceiling = score.in_area.total();
        }
        score
    }

    /// An attack's value is convex in the chance to hit, so it is greatest at the best or the worst chance.
    fn named_ceiling(&self, board: &Board, matchup: &Matchup, after_a_miss: Value) -> f32 {
        let possible = [true, false].into_iter().zip(matchup.may_have_advantage(board)).filter(|one| one.1);
        let extremes = possible.flat_map(|(advantage, _)| {
            let value = |lead| self.attack(chance(lead - self.aim_penalty), advantage, after_a_miss).total();
            matchup.bounds(board, advantage).map(value)
        });
        extremes.fold(f32::MIN, f32::max)
    }

    #[inline]
    fn attack(&self, hits: f32, advantage: bool, after_a_miss: Value) -> Value {
        let (gain, cost) = (self.value(hits, advantage), after_a_miss * (1.0 - hits));
        // The cost of a miss should steer an attack but not stop it, or two careful sides would never fight.
        let rest = cost.rest.max(-0.6 * gain.total());
        let least = if self.may_hold_back { f32::MIN } else { -0.9 * gain.total().max(0.0) - rest };
        gain + Value { damage: cost.damage.max(least), rest }
    }

    #[inline]
    fn value(&self, hits: f32, advantage: bool) -> Value {
        self.hit[usize::from(advantage)] * hits + self.miss * (1.0 - hits) + self.effect_line
    }

    /// Whether using the power on it could do the team any good.
    pub fn is_promising(&self, eval: &Evaluator) -> bool {
        self.ceiling > 0.0 || self.caught_from(eval, None).total() > 0.0
    }

    /// The attack bonus minus the defense, from this space. Cover counts only if `origin` is given.
    #[inline]
    pub fn lead(&self, board: &Board, space: Space, origin: Option<Space>) -> Option<Lead> {
        let lead = self.matchup.as_ref()?.lead(board, Stance { space, origin, charging: false });
        Some(Lead { by: lead.by - self.aim_penalty, ..lead })
    }

    /// Its value as a target of an area, with cover from `origin`.
    pub fn caught_from(&self, eval: &Evaluator, origin: Option<Space>) -> Value {
        let lead = self.lead(eval.board, eval.me().space, origin);
        lead.map_or(self.effect_line, |lead| self.value(chance(lead.by), lead.advantage))
    }

    /// The value of targeting it from this space, and the chance of a miss.
    pub fn named(&self, eval: &Evaluator, misses: &MissCosts, from: Space, careful: bool) -> (Value, f32) {
        let Some(Lead { by, advantage }) = self.lead(eval.board, from, careful.then_some(from)) else {
            return (self.effect_line, 0.0);
        };
        eval.effort.on_use();
        let after_a_miss = misses.after(eval, from, &self.unit, &self.target_cost, advantage);
        (self.attack(chance(by), advantage, after_a_miss), 1.0 - chance(by))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::ai::estimates::Estimates;
    use crate::ai::evaluator::{SearchWidth, Tactics};
    use crate::ai::{Ai, Level};
    use crate::content::Scenario;
    use crate::engine::Entry;
    use crate::fight::Fight;
    use crate::model::{Act, Condition, CreatureId, Order, PowerUse};
    use crate::rules::{AttackRolled, BeginAttack, legal};

    fn by_the_ai(board: &Board, estimates: &Estimates, declared: &PowerUse, target: CreatureId) -> i32 {
        let eval = Evaluator::new(board, estimates, Tactics::Careful, SearchWidth::Best, declared.user);
        let score =
            TargetScore::new(&eval, declared.power, &MissCosts::default(), eval.unit(target), Verb::Use);
        let from = eval.me().space;
        let origin = legal::spread(board, declared).map_or(from, |spread| spread.0);
        score.lead(board, from, Some(origin)).unwrap().by
    }

    /// The first roll that comes of really using the power, if nobody interrupts.
    fn by_the_dice(fight: &mut Fight, scratch: &mut Fight, declared: &PowerUse) -> AttackRolled {
        scratch.load(&fight.engine.snapshot());
        scratch.engine.flow.journal = Some(Vec::new());
        scratch.engine.push(BeginAttack(declared.clone()));
        loop {
            scratch.advance();
            match scratch.journal().iter().find_map(Entry::get::<AttackRolled>) {
                Some(roll) => return roll.clone(),
                None => scratch.give(&Order::Pass).unwrap(),
            }
        }
    }

    #[test]
    fn the_roll_the_preview_and_the_ai_agree_on_an_attacks_modifiers() {
        let mut met = BTreeSet::new();
        for (id, seed) in
            ["crossroads", "sunken-road", "the-larder", "until-dawn", "rival-companies"].into_iter().zip(0..)
        {
            let mut fight = Fight::new(&Scenario::load(id).unwrap().with_rules("classic").unwrap(), seed);
            let (estimates, mut scratch) = (Estimates::new(fight.scenario()), fight.scratch());
            let mut players = [Level::Random, Level::Quick].map(|level| Ai::new(level, seed));
            for count in 0..300 {
                let (board, Some(ask)) = fight.view() else { break };
                let is_attack = |declared: &PowerUse| board.sheet(declared.user)[declared.power].is_attack();
                let uses =
                    ask.offer.grant.into_iter().flat_map(|grant| legal::uses(&board, ask.creature, grant));
                let uses: Vec<_> = uses
                    .filter(is_attack)
                    .filter(|one| legal::targets(&board, one).len() == 1)
                    .take(12)
                    .collect();
                let is_anyone_hidden = board.living().any(|one| board.has(one, Condition::Hidden));
                for declared in uses.into_iter().filter(|_| !is_anyone_hidden) {
                    let roll = by_the_dice(&mut fight, &mut scratch, &declared);
                    let (tally, defense) =
                        fight.odds_of(&Act::Power(declared.clone())).unwrap().first_roll.unwrap();
                    let guessed = by_the_ai(&fight.board(), &estimates, &declared, roll.target);
                    assert_eq!(
                        [tally.total() - defense, guessed],
                        [roll.total - roll.natural - roll.defense; 2],
                        "{roll:?}"
                    );
                    met.extend(roll.modifiers.into_iter().map(|modifier| modifier.name));
                }
                let order = players[usize::from(count % 3 == 0)].decide(&mut fight).unwrap();
                fight.give(&order).unwrap();
            }
        }
        for name in [
            "combat advantage",
            "concealment",
            "cover",
            "effects",
            "long range",
            "marked",
            "prone",
            "running",
        ] {
            assert!(met.contains(name), "no position had {name}");
        }
    }
}
