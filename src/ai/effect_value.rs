//! The value of effects to a team, in hit points.

use std::iter::Sum;
use std::ops::{Add, Mul};

use super::chance;
use super::evaluator::Evaluator;
use crate::model::{Cause, CreatureId, Damage, Effect, Pick, PowerId, Rank, Simple, Status, Whom};
use crate::rules::{Circumstances, DealDamage, legal};

/// How near an enemy must be for a buff to be used before it ends.
pub const ENGAGED_RANGE: u32 = 7;

/// The [effort](super::effort) in one decision after which effects on bystanders are no longer weighed.
const MOST_EFFORT: u32 = 1_000_000;

/// A value in two parts, so that the exact odds can replace the damage and leave the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    /// Lost hit points and lives.
    pub damage: f32,
    pub rest: f32,
}

impl Value {
    #[inline]
    pub fn damage(damage: f32) -> Self {
        Self { damage, rest: 0.0 }
    }

    #[inline]
    pub fn rest(rest: f32) -> Self {
        Self { damage: 0.0, rest }
    }

    #[inline]
    pub fn total(self) -> f32 {
        self.damage + self.rest
    }
}

impl Add for Value {
    type Output = Self;

    #[inline]
    fn add(self, more: Self) -> Self {
        Self { damage: self.damage + more.damage, rest: self.rest + more.rest }
    }
}

impl Mul<f32> for Value {
    type Output = Self;

    #[inline]
    fn mul(self, by: f32) -> Self {
        Self { damage: self.damage * by, rest: self.rest * by }
    }
}

impl Sum for Value {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

/// Where a line of effects comes from, as far as that changes its value.
#[derive(Clone, Copy)]
pub struct EffectSource<'a> {
    pub user: CreatureId,
    /// The Hit line that half damage is half of.
    pub hit: &'a [Effect],
    pub power: Option<PowerId>,
    pub advantage: bool,
    /// How far the target may move before the effects happen.
    pub stride: u32,
    /// Whether effects that are passed on to others are left out.
    pub stops_at_target: bool,
}

impl EffectSource<'_> {
    pub fn from(user: CreatureId) -> Self {
        Self { user, hit: &[], power: None, advantage: false, stride: 0, stops_at_target: false }
    }
}

impl Evaluator<'_, '_, '_> {
    pub fn line(&self, source: EffectSource, line: &[Effect], target: CreatureId) -> Value {
        let mut value = Value::default();
        // Nothing that follows a killing blow matters.
        let mut survives = 1.0;
        for effect in line {
            if let Effect::Damage(damage) = effect {
                let (loss, felled) = self.damage(target, damage, 1.0);
                value.damage += survives * loss;
                survives *= 1.0 - felled;
            } else {
                let outlives = matches!(effect, Effect::To(..) | Effect::Secondary(_));
                value = value + self.effect(source, effect, target) * if outlives { 1.0 } else { survives };
            }
        }
        value
    }

    /// The value of the damage, and the chance that it drops the creature.
    fn damage(&self, creature: CreatureId, damage: &Damage, share: f32) -> (f32, f32) {
        self.effort.on_effect();
        let mitigation = self.board.mitigation(&DealDamage::plain(creature, None, Cause::Hit, damage.types));
        let [least, most] =
            [damage.dice.minimum(), damage.dice.maximum()].map(|amount| mitigation.of(amount) as f32 * share);
        let hp = self.hp_left(creature);
        let felled = ((most - hp + 1.0) / (most - least + 1.0)).clamp(0.0, 1.0);
        (self.loss(creature, least.midpoint(most).min(hp), felled), felled)
    }

    pub fn effect(&self, source: EffectSource, effect: &Effect, target: CreatureId) -> Value {
        let (board, user) = (self.board, source.user);
        self.effort.on_effect();
        let on_each = |pick: Pick, line: &[Effect]| {
            if matches!(pick, Pick::Near { .. })
                && (source.stops_at_target || self.effort.spent() > MOST_EFFORT)
            {
                return Value::default();
            }
            let picked = board.picked(pick, user, target).into_iter();
            if !matches!(pick, Pick::Near { one: true, .. }) {
                return picked.map(|other| self.line(source, line, other)).sum();
            }
            // Each link of a chain is chosen for its own sake, or the work would multiply with every link.
            let own = |other| {
                (self.line(EffectSource { stops_at_target: true, ..source }, line, other).total(), other)
            };
            let best = picked.map(own).max_by(|a, b| a.0.total_cmp(&b.0));
            best.map_or(Value::default(), |(_, other)| self.line(source, line, other))
        };
        match effect {
            Effect::Damage(damage) => Value::damage(self.damage(target, damage, 1.0).0),
            Effect::HalfDamage if board.sheet(target).rank == Rank::Minion => Value::default(),
            Effect::HalfDamage => {
                let damage = source.hit.iter().filter_map(|effect| match effect {
                    Effect::Damage(damage) => Some(self.damage(target, damage, 0.5).0),
                    _ => None,
                });
                Value::damage(damage.sum())
            }
            Effect::Simple(Simple::Slain | Simple::Felled) => {
                Value::damage(self.loss(target, self.hp_left(target), 1.0))
            }
            Effect::If { test, then, otherwise } => {
                let (power, advantage) = (source.power.map(|power| (user, power)), source.advantage);
                let passes = board.passes(
                    test,
                    user,
                    Some(target),
                    Circumstances { power, advantage, hits: 1, ..Default::default() },
                );
                self.line(source, if passes { then } else { otherwise }, target)
            }
            Effect::Check(skill, dc, line) => {
                self.line(source, line, target)
                    * chance(skill.map_or(0, |skill| board.sheet(user).skill(skill)) - dc)
            }
            Effect::To(pick, line) => on_each(*pick, line),
            Effect::Secondary(further) => on_each(further.on, &further.hit) * 0.55,
            Effect::Zone(zone) if board.is_among(zone.whom, user, target) => {
                let ground = if zone.terrain.is_some() { self.side(target) * 0.6 } else { 0.0 };
                Value::rest(self.line(source, &zone.effects, target).total() * 0.8 + ground)
            }
            Effect::Zone(_) => Value::default(),
            // Nearly half of all saves fail.
            Effect::Staged(stages) => {
                let sequels = [
                    (&stages.fails, 0.8),
                    (&stages.worsens, 0.45),
                    (&stages.after, 0.8),
                    (&stages.then, 0.7),
                ];
                let later: f32 =
                    sequels.iter().map(|(line, share)| self.line(source, line, target).total() * share).sum();
                self.line(source, &stages.effects, target) + Value::rest(later)
            }
            Effect::Either(one, other) => {
                let [one, other] = [one, other].map(|line| self.line(source, line, target));
                if other.total() > one.total() { other } else { one }
            }
            Effect::Simple(simple @ (Simple::Charge | Simple::Charged)) => {
                let (charger, on) =
                    if *simple == Simple::Charge { (target, None) } else { (user, Some(target)) };
                let power = board.sheet(charger).melee_basic();
                Value::rest(power.map_or(0.0, |power| self.granted_charge(source, charger, power.0, on)))
            }
            // It is worth it if the ally matters less.
            Effect::Simple(Simple::DrawsAttack) => {
                let blow = self.estimates.mean_threat;
                Value::rest(self.damage_value(target, blow) - self.damage_value(user, blow))
            }
            Effect::Aid(bonus, _) => {
                Value::rest(0.7 * self.side(target) * self.status_cost(&Status::Bonus(bonus.clone()), target))
            }
            Effect::Use(usable) => Value::rest(self.granted_use(source, usable, target)),
            Effect::Approach(approach) => {
                let is_pinned = self.unit(target).conditions.pinned_by().is_some();
                let stride = if is_pinned { 0 } else { approach.squares };
                self.line(EffectSource { stride, ..source }, &approach.effects, target)
            }
            Effect::Simple(Simple::BasicAttack | Simple::MeleeBasicAttack)
                if source.stride > 0 || target == user =>
            {
                let basics = board.sheet(target).powers().filter(|(_, power)| {
                    power.basic && (power.range.is_melee() || *effect == Effect::Simple(Simple::BasicAttack))
                });
                Value::rest(
                    basics.map(|(power, _)| self.best_use(source, target, power, None)).fold(0.0, f32::max),
                )
            }
            Effect::Status(status, duration) => Value::rest(self.status(status, *duration, target)),
            _ => Value::rest(self.side(target) * self.harm_of(effect, target)),
        }
    }

    /// 1 if harm to this creature is good for the team and -1 if it is bad.
    pub fn side(&self, creature: CreatureId) -> f32 {
        match self.unit(creature) {
            unit if !unit.is_foe => -1.0,
            unit => f32::from(unit.is_up()),
        }
    }

    /// What an effect that deals no damage costs its target. It is negative if it helps.
    fn harm_of(&self, effect: &Effect, target: CreatureId) -> f32 {
        let (board, sheet, health) = (self.board, self.board.sheet(target), self.board.health(target));
        let (enemy_distance, threat) = (|| self.enemy_distance(target), self.threat(target));
        match *effect {
            Effect::Heal { surge, ref amount } => -self.healing(target, surge, amount.average()),
            Effect::TemporaryHp(hp) if enemy_distance() <= ENGAGED_RANGE => {
                -0.6 * (hp - health.temporary).max(0) as f32
            }
            Effect::Force(_, squares) => {
                let near_hazard = self
                    .unit(target)
                    .space
                    .grown(squares)
                    .squares()
                    .any(|square| board.is_hindering(target, square.into()));
                let frees = self.enemy_grabbers().contains(&target);
                0.3 * squares as f32
                    + if near_hazard { 2.0 } else { 0.0 }
                    + if frees { 2.0 * threat } else { 0.0 }
            }
            Effect::Move(_, squares) if enemy_distance() <= 2 => -0.4 * squares.min(4) as f32,
            Effect::Move(..) => -0.1,
            Effect::MoveBeside(..) | Effect::ForceBeside(..) => 1.0,
            Effect::Adapt(amount) => -0.3 * amount as f32,
            Effect::Simple(Simple::AttacksAlly | Simple::AttacksAllyInMelee | Simple::AttacksNearestAlly) => {
                let is_beside = |ally| {
                    board.is_among(Whom::Allies, target, ally)
                        && board.distance(target, ally) <= sheet.reach()
                };
                threat * if board.living().any(is_beside) { 0.7 } else { 0.1 }
            }
            Effect::Simple(Simple::JoinsAttack | Simple::JoinsAttackInMelee)
                if enemy_distance() <= sheet.reach() =>
            {
                -0.7 * threat
            }
            Effect::Simple(Simple::SecondWind) if health.hp <= 0 => {
                let own = sheet.power_named("second-wind");
                let unspent = own.is_some_and(|own| legal::uses_left(board, target, own.0) != Some(0));
                if unspent { -self.healing(target, true, 0) } else { 0.0 }
            }
            Effect::Simple(Simple::StandardAction) => -threat,
            Effect::Simple(Simple::MoveAction) => -0.1,
            Effect::Simple(Simple::LosesSurge) => 0.2 * sheet.surge_value() as f32,
            Effect::Simple(Simple::Reroll) => -0.5 * threat.max(self.estimates.mean_threat),
            Effect::Ends(condition) if board.has(target, condition) => {
                -self.status_cost(&Status::Condition(condition), target)
            }
            Effect::Recharge(ref id) => {
                let is_spent =
                    sheet.power_named(id).is_some_and(|it| legal::uses_left(board, target, it.0) == Some(0));
                if is_spent { -threat } else { 0.0 }
            }
            Effect::Simple(Simple::BasicAttack | Simple::MeleeBasicAttack) if board.can_act(target) => {
                let reach =
                    sheet.powers.iter().filter(|power| power.basic).map(|power| power.range.longest()).max();
                if Some(enemy_distance()) <= reach { -1.2 * threat } else { 0.0 }
            }
            Effect::Simple(Simple::Save | Simple::SaveNewest | Simple::SaveAll | Simple::SaveOngoing) => {
                let oldest = board.statuses(target).find(|held| held.1.duration.is_ended_by_a_save());
                oldest.map_or(0.0, |held| -0.8 * self.status_cost(&held.2.status, target))
            }
            Effect::Simple(Simple::Stable) if !health.stable => -2.0 * f32::from(health.strikes),
            _ => 0.0,
        }
    }

    /// Healing is kept for the bloodied, so offering an ally a surge before then is a loss.
    fn healing(&self, target: CreatureId, surge: bool, extra: i32) -> f32 {
        let (sheet, health) = (self.board.sheet(target), self.board.health(target));
        if surge && !self.unit(target).is_foe && !self.board.is_bloodied(target) {
            return -sheet.surge_value() as f32;
        }
        let amount = extra + if surge && health.surges > 0 { sheet.surge_value() } else { 0 };
        let amount = if surge && health.surges == 0 && health.hp <= 0 { 1 } else { amount };
        match (amount.min(sheet.max_hp - health.hp.max(0)) as f32, health.hp) {
            (amount, _) if amount <= 0.0 || !self.board.is_bloodied(target) => 0.0,
            (amount, ..=0) => amount + 3.0 * self.threat(target),
            (amount, hp) => amount * (1.0 - hp as f32 / sheet.max_hp as f32),
        }
    }
}
