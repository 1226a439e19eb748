//! The effects that one predicate stands for.

use super::clauses::Reader;
use super::{ON_TARGET, ON_USER};
use crate::import::prose::syntax::{Change, Distance, Spread};
use crate::model::{Condition, Duration, Edge, Effect, Party, Pick, Simple, Stages, Status, Trigger, UseWay};

impl Reader<'_> {
    pub fn effects_of(&mut self, what: Change, to: Pick, is_tested: bool) -> Option<Vec<Effect>> {
        let has_surge = self.items.iter().any(|item| matches!(item.effect, Effect::Heal { surge: true, .. }));
        let lasting = |status| Effect::Status(status, Duration::Fight);
        Some(match what {
            Change::Damage(harm) => self.damage(harm, to)?,
            Change::Statuses(statuses) => statuses.into_iter().map(lasting).collect(),
            Change::LosesTrait => vec![lasting(Status::Loses(self.context.own_id.clone()?))],
            Change::Move(gait, stride) => vec![Effect::Move(gait, self.squares(stride, to)?)],
            Change::MoveBeside(gait, stride) if to == ON_USER => {
                vec![Effect::MoveBeside(gait, self.squares(stride, to)?)]
            }
            Change::MoveBeside(..) => return None,
            Change::SurgeOf(worth) => {
                self.reading.assumed.push("it heals whether or not it has a healing surge".into());
                vec![Effect::Heal { surge: false, amount: worth.into() }]
            }
            Change::Rises(hp) => {
                let event = self.reading.event.as_ref();
                (to == ON_USER && event.is_some_and(|event| event.triggers == [Trigger::Drops]))
                    .then_some(())?;
                self.reading.assumed.push(
                    "it has 1 hit point until it rises, and stays down if its whole side is down".into(),
                );
                let heal = |amount: i32| Effect::Heal { surge: false, amount: amount.into() };
                let until = Duration::Until(Edge::TurnStart, Party::Target);
                let effects = [Effect::Status(Status::Condition(Condition::Unconscious), until)].into();
                vec![
                    heal(1),
                    Effect::Staged(
                        Stages { effects, after: [heal(hp - 1)].into(), ..Stages::default() }.into(),
                    ),
                ]
            }
            Change::Aid(bonus) => self.has_one_target().then(|| vec![Effect::Aid(bonus, Duration::Fight)])?,
            Change::Either(both) => {
                // A status in a choice has no duration of its own.
                let is_complete = |it: &Effect| match it {
                    Effect::Status(status, _) => *status == Status::Condition(Condition::Prone),
                    Effect::Use(usable) => usable.way != UseWay::OnTarget,
                    _ => !matches!(
                        it,
                        Effect::Secondary(_) | Effect::MoveBeside(..) | Effect::Simple(Simple::Follow)
                    ),
                };
                let [one, other] = both
                    .map(|what| self.effects_of(what, to, true).filter(|line| line.iter().all(is_complete)));
                vec![Effect::Either(one?.into(), other?.into())]
            }
            Change::Attacks(attacks) => self.attacks(attacks, to, is_tested)?,
            Change::SecondaryAttack if self.subject.is_some_and(|subject| subject != ON_USER) => return None,
            Change::SecondaryAttack => {
                self.reading.has_secondary = true;
                vec![self.context.secondary.clone()?]
            }
            Change::Nothing(kind) => {
                self.reading.no_effect.push((kind, "what the target catches".into()));
                Vec::new()
            }
            Change::Plain(effects) => match effects[..] {
                [Effect::Force(..) | Effect::ForceBeside(..) | Effect::Simple(Simple::Charged)]
                    if to == ON_USER =>
                {
                    return None;
                }
                [Effect::HalfDamage] if to != ON_TARGET => return None,
                [Effect::Simple(Simple::Follow | Simple::Reroll) | Effect::Recharge(_)] if to != ON_USER => {
                    return None;
                }
                [Effect::Simple(Simple::Follow)] => {
                    self.reading.assumed.push("it always steps after the target".into());
                    effects
                }
                // "Spends a healing surge and regains 20 hit points" gives the surge's worth, and not more on top.
                [Effect::Heal { .. }] if has_surge => return None,
                _ => effects,
            },
        })
    }

    /// Only the user's speeds are known.
    fn squares(&self, stride: Distance, mover: Pick) -> Option<u32> {
        let squares = match stride {
            Distance::Squares(squares) => squares,
            _ if mover != ON_USER => return None,
            Distance::Speed(divisor) => self.creature.speed / divisor,
            Distance::Flight(squares) => self.creature.fly_speed.map(|_| squares)?,
        };
        (squares > 0).then_some(squares)
    }
}

/// Whether it is something that a creature does to its enemies.
pub(super) fn is_harmful(what: &Change) -> bool {
    match what {
        Change::Damage(_) | Change::SecondaryAttack | Change::Nothing(_) => true,
        Change::Statuses(statuses) => !statuses.iter().any(Status::is_boon),
        Change::Plain(effects) => effects.iter().all(|effect| {
            effect.is_harm()
                || matches!(effect, Effect::Force(..) | Effect::ForceBeside(..) | Effect::HalfDamage)
        }),
        Change::Either(both) => both.iter().all(is_harmful),
        Change::Attacks(attacks) => matches!(attacks.spread, Spread::OwnAlly { .. }),
        Change::Move(..)
        | Change::MoveBeside(..)
        | Change::Aid(_)
        | Change::SurgeOf(_)
        | Change::Rises(_)
        | Change::LosesTrait => false,
    }
}
