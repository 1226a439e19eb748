//! Applies the rulings that a game master may make while the fight waits for an answer.

use std::sync::Arc;

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("ruling", apply_ruling).add_fact::<Ruling>();
}

impl Board<'_, '_> {
    /// The aims that this creature may declare.
    pub(crate) fn aims(&self, creature: CreatureId) -> impl Iterator<Item = &Aim> {
        let usual = &self.extra_actions().aims;
        let allowed = self.actions(creature).allowed_aim.as_deref().filter(|_| !usual.is_empty());
        let is_replaced = move |aim: &&Aim| allowed.is_some_and(|allowed| allowed.id == aim.id);
        allowed.into_iter().chain(usual.iter().filter(move |aim| !is_replaced(aim)))
    }
}

fn apply_ruling(mut step: Step<Ruling>, mut board: BoardMut) {
    let ruling = step.clone();
    step.note(ruling.clone());
    match ruling {
        Ruling::HitPoints { creature, hp } => {
            let was_dead = board.read().is_dead(creature);
            if let Some(at) = room_to_revive(&board.read(), creature).filter(|_| was_dead) {
                *board.space(creature) = at;
                let health = board.health(creature);
                (health.presence, health.strikes) = (Presence::Here, 0);
                step.note(Arrived { creature, at, seen: true });
            }
            let health = board.health(creature);
            (health.hp, health.stable) = (hp, false);
            if hp > 0 {
                step.then(Cure { creature, condition: Condition::Dying });
            }
            step.then(CheckFall::of(creature));
        }
        Ruling::Condition { creature, condition, lasts: Some(duration) } => {
            step.then(Inflict { duration, ..Inflict::condition(creature, condition) });
        }
        Ruling::Condition { creature, condition, lasts: None } => step.then(Cure { creature, condition }),
        Ruling::Effect { creature, effect } => apply_from_nobody(step.flow(), creature, effect),
        Ruling::Lift { creature, status } => {
            let board = board.read();
            let matching = board.statuses(creature).filter(|active| active.2.status == status);
            matching.for_each(|active| step.then(EndEffect(active.0)));
        }
        Ruling::Join { creature } => {
            step.then(Arrive(creature));
            step.roll(D20, RollInitiative { creature, keep: Keep::New });
        }
        Ruling::Place { creature, at } => {
            let space = board.space(creature);
            space.at = at;
            step.note(Stepped { creature, to: *space, gait: Gait::Teleport });
            step.then(RefreshConditions);
        }
        Ruling::Aim { hero, words, wound: Some(wound) } => {
            let aim =
                Aim { id: Ruling::aim_id(&words), anatomy: None, melee: false, keywords: Vec::new(), wound };
            board.actions(hero).allowed_aim = Some(Arc::new(aim));
        }
        Ruling::Narration { .. }
        | Ruling::ByHand { .. }
        | Ruling::Rolled { .. }
        | Ruling::Reveal { .. }
        | Ruling::Aim { .. }
        | Ruling::Defense { .. }
        | Ruling::Amendment { .. } => {}
    }
}

fn apply_from_nobody(flow: &mut Flow, creature: CreatureId, effect: Effect) {
    match effect {
        Effect::Damage(Damage { dice, types }) => flow.roll(dice, DealDamage::ruled(creature, types)),
        Effect::Heal { surge, amount } => flow.roll(amount, Heal { creature, surge }),
        Effect::TemporaryHp(hp) => flow.then(GiveTemporaryHp(creature, hp)),
        Effect::Status(status, duration) => {
            // With no user, the only turns that it can last until are the creature's own.
            let duration = match duration {
                Duration::Until(edge, _) => Duration::Until(edge, Party::Target),
                Duration::Sustained(_) => Duration::Until(Edge::TurnEnd, Party::Target),
                other => other,
            };
            let borne = ActiveStatus::new(creature, status);
            flow.then(Inflict { borne, source: None, power: None, duration });
        }
        _ => {}
    }
}
