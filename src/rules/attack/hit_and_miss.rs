//! Queues the Hit, Miss and Effect lines, which apply after all the attack rolls.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("hit", queue_hit_line)
        .add_rule("missed", queue_miss_line)
        .add_rule("rolls-done", queue_effect_line)
        .add_rule("spend-striker", spend_striker)
        .add_rule("finish-off", slay_if_hurt_enough);
}

/// Every intended target has been rolled against.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RollsDone;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct SpendStriker(CreatureId);

/// Kills the target of a coup de grace if it lost its bloodied value. `had` includes temporary hit points.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct FinishOff {
    target: CreatureId,
    had: i32,
}

impl Attack {
    fn origin_of(&self, board: &Board, cause: Cause, target: CreatureId, advantage: bool) -> Origin {
        let rolled = cause != Cause::Effect;
        let standpoint =
            board.standpoint(self.user, Some(target), Circumstances { advantage, ..self.circumstances() });
        Origin {
            power: Some(self.power),
            halvings: u8::from(self.weakened && rolled),
            rolling: if self.shares_damage(board) { Rolling::Together } else { Rolling::Apart },
            extra: if rolled { board.bonus_in(standpoint, Stat::Damage, &[]) } else { 0 }.into(),
            advantage,
            ..Origin::of(self.user, cause)
        }
    }
}

fn queue_hit_line(mut step: Step<Hit>, board: Board) {
    let Hit { strike, crit, advantage, .. } = *step;
    let Strike { attacker, target, stray, .. } = strike;
    let attack = step.attack_mut();
    let mut line = attack.hit_line(&board);
    let now = Circumstances { crit, advantage, ..attack.circumstances() };
    let cause = if stray { Cause::Stray } else { Cause::Hit };
    let mut origin = Origin { crit, ..attack.origin_of(&board, cause, target, advantage) };
    attack.all_missed &= stray;
    let is_coup_de_grace = attack.verb == Verb::CoupDeGrace && !stray;

    let unspent = !stray && !attack.striker_claimed && !board.actions(attacker).striker_spent;
    let striker = board.sheet(attacker).striker.as_ref().filter(|striker| {
        unspent
            && line.iter().any(Effect::may_damage)
            && board.are_enemies(attacker, target)
            && striker.test.as_ref().is_none_or(|test| board.passes(test, attacker, Some(target), now))
    });
    if let Some(striker) = striker {
        attack.striker_claimed = true;
        origin.extra = origin.extra + striker.damage.clone();
        step.later(Phase::Land, SpendStriker(attacker));
    }
    let deals_damage = !stray && line.iter().any(Effect::may_damage);
    for extra in
        board.extra_damage(board.standpoint(attacker, Some(target), now)).into_iter().filter(|_| deals_damage)
    {
        // Untyped extra damage is of the hit's own type, so that a resistance counts once.
        if extra.types == DamageTypes::default()
            || damage_in(&line).next().is_some_and(|own| own.types == extra.types)
        {
            origin.extra = origin.extra + extra.dice.clone();
        } else {
            line = line.iter().cloned().chain([Effect::Damage(extra.clone())]).collect();
        }
    }
    step.later(Phase::Land, Affect::new(origin, target, line));
    if !stray
        && let Some(hits) = step.flow().find_mut(Attack::is_primary).and_then(|primary| primary.hits.as_mut())
    {
        *hits = hits.saturating_add(1);
    }
    if is_coup_de_grace {
        step.later(Phase::Land, FinishOff { target, had: board.health(target).total() });
    }
    end_used_aid(&mut step, &board, strike);
    for trigger in [Trigger::Hit, Trigger::AllyHit] {
        TriggerEvent::upon(trigger, attacker, target).with(now).after_attack(step.flow(), &board);
    }
    if !stray {
        TriggerEvent::upon(Trigger::Hits, target, attacker).with(now).after_attack(step.flow(), &board);
    }
}

fn queue_miss_line(mut step: Step<Missed>, board: Board) {
    let Missed { strike, advantage, .. } = *step;
    end_used_aid(&mut step, &board, strike);
    let attack = step.attack();
    if strike.stray || !attack.is_live_against(strike.target) {
        return;
    }
    let (line, now) = (attack.miss_line(&board), Circumstances { advantage, ..attack.circumstances() });
    if !line.is_empty() {
        let origin = attack.origin_of(&board, Cause::Miss, strike.target, advantage);
        step.later(Phase::Land, Affect::new(origin, strike.target, line));
    }
    TriggerEvent::upon(Trigger::Missed, strike.attacker, strike.target)
        .with(now)
        .after_attack(step.flow(), &board);
    TriggerEvent::upon(Trigger::Misses, strike.target, strike.attacker)
        .with(now)
        .after_attack(step.flow(), &board);
}

fn end_used_aid<S: Data>(step: &mut Step<S>, board: &Board, Strike { attacker, target, .. }: Strike) {
    let was_used = |active: &ActiveStatus| match &active.status {
        Status::Bonus(bonus) if bonus.stat == Stat::Attack => {
            (active.by, active.against) == (attacker, Some(target))
        }
        _ => (active.by, active.against) == (target, Some(attacker)),
    };
    board
        .all_statuses()
        .filter(|status| was_used(status.2))
        .for_each(|spent| step.later(Phase::Land, EndEffect(spent.0)));
}

fn queue_effect_line(mut step: Step<RollsDone>, board: Board) {
    let attack = step.attack().clone();
    let power = attack.data(&board);
    if attack.secondary.is_some() {
        return;
    }
    if power.is_attack() && board.has(attack.user, Condition::Hidden) {
        step.later(Phase::Reveal, Cure { creature: attack.user, condition: Condition::Hidden });
    }
    let ends_now = |held: &Active<ActiveStatus>| {
        power.is_attack() && matches!(held.1.duration, Duration::UntilAttack(_))
    };
    board
        .statuses(attack.user)
        .filter(ends_now)
        .for_each(|held| step.later(Phase::Reveal, EndEffect(held.0)));
    for effect in power.effect.iter().filter(|_| attack.fate != Fate::Void) {
        let mut targets: Group =
            attack.targets.iter().copied().filter(|&target| attack.is_live_against(target)).collect();
        if effect.happens_once() {
            targets = Group::from_slice(&[targets.first().copied().unwrap_or(attack.user)]);
        }
        for target in targets {
            let origin = attack.origin_of(&board, Cause::Effect, target, false);
            step.later(Phase::Effect, Affect::new(origin, target, [effect.clone()].into()));
        }
    }
}

fn slay_if_hurt_enough(mut step: Step<FinishOff>, board: Board) {
    let FinishOff { target, had } = *step;
    step.depends_on(target, Detail::HitPoints);
    if had - board.health(target).total() >= (board.sheet(target).max_hp / 2).max(1) {
        step.then(Die(target));
    }
}

fn spend_striker(step: Step<SpendStriker>, mut board: BoardMut) {
    board.actions(step.0).striker_spent = true;
}
