//! Sentences that change what earlier ones have given, and what is done to a line once it has all been read.

use std::sync::Arc;

use super::clauses::Reader;
use super::{Creature, LineContext, ON_USER, Reading, only_if};
use crate::import::prose::syntax::*;
use crate::model::{
    Approach, Condition, Criterion, Duration, Effect, Feature, Gait, Party, Simple, Stages, Status, Trigger,
    UseWay, Whom, Zone, ZoneTerrain,
};

/// Changes the effects that happen to the user, and returns whether `change` took any of them.
fn change_own(line: &mut [Effect], change: impl Fn(&mut Effect) -> bool) -> bool {
    let mut is_changed = false;
    for effect in line {
        if let Effect::To(ON_USER, own) = effect {
            Arc::make_mut(own).iter_mut().for_each(|effect| is_changed |= change(effect));
        }
    }
    is_changed
}

impl Reading {
    /// The game's way to move without provoking.
    pub(super) fn safe_gait(&mut self) -> Gait {
        self.assumed.push("a move that does not provoke is a shift".into());
        Gait::Shift
    }

    pub(super) fn amend(
        &mut self,
        amendment: Amendment,
        creature: &Creature,
        context: &LineContext,
    ) -> Option<()> {
        let is_done = match amendment {
            Amendment::MoveDoesNotProvoke => {
                let safe = self.safe_gait();
                change_own(&mut self.effects, |effect| match effect {
                    Effect::Move(gait @ Gait::Walk, _) => std::mem::replace(gait, safe) != safe,
                    _ => false,
                })
            }
            Amendment::MoveEvades => change_own(&mut self.effects, |effect| match effect {
                Effect::Use(usable) => std::mem::replace(&mut usable.way, UseWay::Evading) == UseWay::Freely,
                _ => false,
            }),
            Amendment::AttackDoesNotProvoke => {
                self.has.push(Status::Feature(Feature::DoesNotProvoke));
                context.has_attack || !self.attacks.is_empty()
            }
            Amendment::GrabLimit(most) => {
                let is_grab =
                    |it: &Effect| matches!(it, Effect::Status(Status::Condition(Condition::Grabbed), _));
                let at = self.effects.iter().position(|it| match it {
                    Effect::If { then, otherwise, .. } => otherwise.is_empty() && then.iter().all(is_grab),
                    _ => is_grab(it),
                })?;
                let has_room = Criterion::Grabbing(most).of(Party::User).negated()?;
                self.effects[at] = only_if(&has_room, &self.effects[at..=at], &[]).remove(0);
                true
            }
            Amendment::TwiceOnOne => {
                !std::mem::replace(&mut self.is_twice_on_one, true) && context.has_attack
            }
            Amendment::Limit(test) => {
                self.limit = self.limit.and(&test);
                context.range.is_some()
            }
            Amendment::MoreOngoing(more, guard) => {
                let test = Reader::new(self, creature, context, true).test(&guard)?;
                let Effect::Status(Status::Ongoing(amount, types), Duration::SaveEnds) =
                    *self.effects.last()?
                else {
                    return None;
                };
                self.effects.extend(only_if(
                    &test,
                    &[Effect::Status(Status::Ongoing(amount + more, types), Duration::SaveEnds)],
                    &[],
                ));
                true
            }
            Amendment::DamageEnds { needs_a_save } => {
                let Effect::Status(Status::Condition(condition), duration) = *self.effects.last()? else {
                    return None;
                };
                let then =
                    [if needs_a_save { Effect::Simple(Simple::SaveNewest) } else { Effect::Ends(condition) }]
                        .into();
                let effects = [self.effects.pop()?].into();
                self.effects.push(Effect::Staged(
                    Stages { effects, when: vec![Trigger::Damaged], then, ..Stages::default() }.into(),
                ));
                duration != Duration::Fight
            }
            Amendment::WithOngoing(clauses) => {
                let then = Reader::new(self, creature, context, true).read(clauses)?.into();
                let ongoing = self
                    .effects
                    .pop_if(|last| matches!(last, Effect::Status(Status::Ongoing(..), Duration::SaveEnds)))?;
                let stages = Stages {
                    effects: [ongoing].into(),
                    when: vec![Trigger::TurnStart],
                    then,
                    ..Stages::default()
                };
                self.effects.push(Effect::Staged(stages.into()));
                true
            }
            Amendment::Reminder => true,
        };
        is_done.then_some(())
    }

    pub(super) fn lay_zone(
        &mut self,
        terrain: Option<ZoneTerrain>,
        lasts: Option<Lasts>,
        context: &LineContext,
    ) -> Option<()> {
        context.range.filter(|range| !range.names_targets() && range.longest() > 0)?;
        let lasts = match lasts {
            Some(Lasts::Fight) => Some(Duration::Fight),
            Some(Lasts::NextTurn(edge, USER | Who::It)) => Some(Duration::Until(edge, Party::User)),
            Some(_) => return None,
            None => None,
        };
        match (&mut self.zone, lasts) {
            (Some(zone @ Zone { terrain: None, .. }), None) => zone.terrain = terrain,
            (None, Some(lasts)) => {
                self.zone = Some(Zone {
                    lasts,
                    terrain,
                    whom: Whom::Creatures,
                    grants: Vec::new(),
                    when: Vec::new(),
                    effects: [].into(),
                })
            }
            _ => return None,
        }
        Some(())
    }

    /// A move that leads to attacks becomes one effect with them, so that the AI knows what the move is for.
    pub(in crate::import::prose) fn finished(mut self) -> Self {
        let is_attack = |effect: &Effect| {
            matches!(effect, Effect::Use(_) | Effect::Simple(Simple::BasicAttack | Simple::MeleeBasicAttack))
        };
        let goes_on = self.is_on_the_way;
        let join = |line: &[Effect]| -> Vec<Effect> {
            let joined = |run: &[Effect]| match run {
                [Effect::Move(gait, squares), attacks @ ..] if !attacks.is_empty() => {
                    Effect::Approach(Arc::new(Approach {
                        gait: *gait,
                        squares: *squares,
                        effects: attacks.into(),
                        goes_on,
                    }))
                }
                _ => run[0].clone(),
            };
            let runs = line.chunk_by(|last, next| {
                is_attack(next) && (is_attack(last) || matches!(last, Effect::Move(..)))
            });
            runs.flat_map(|run| if is_attack(&run[0]) { run.to_vec() } else { vec![joined(run)] }).collect()
        };
        self.effects = join(&self.effects);
        for effect in &mut self.effects {
            if let Effect::To(_, line) = effect {
                *line = join(line).into();
            }
        }
        self.zone.take_if(|zone| zone.terrain.is_none() && zone.effects.is_empty() && !self.rest.is_empty());
        self
    }
}
