//! Whom a subject or an "it" refers to, and whom a condition is about.

use super::clauses::Reader;
use super::{Mode, ON_TARGET, ON_USER, gives};
use crate::import::prose::syntax::*;
use crate::model::{
    Condition, Criterion, MAX_DISTANCE, Manner, Party, Pick, Range, Standing, Test, TestPart, Trigger, Whom,
};

/// No creature holds another from farther than this.
pub const LONGEST_REACH: u32 = 10;

impl Reader<'_> {
    pub(super) fn resolve(&mut self, subject: &Subject, is_harmful: bool) -> Option<Pick> {
        let pick = match subject {
            Subject::One(Who::The(party)) => Pick::The(*party),
            Subject::One(Who::It) => self.it(is_harmful)?,
            Subject::Attacks(_) => ON_USER,
            Subject::TargetThat(_) => (self.context.mode != Mode::Standing).then_some(ON_TARGET)?,
            Subject::Group(group) => self.group(group)?,
        };
        if !self.reading.mentioned.contains(&pick) {
            self.reading.mentioned.push(pick);
        }
        Some(pick)
    }

    /// Where "it" could be either party, harm goes to the target, unless a trait has named no other creature.
    fn it(&self, is_harmful: bool) -> Option<Pick> {
        let is_trait = self.context.mode == Mode::Standing;
        let is_alone = self.reading.event.as_ref().is_none_or(|event| {
            let is_struck = |it: &Trigger| {
                matches!(it, Trigger::Hits | Trigger::Misses | Trigger::Bloodies | Trigger::Fells)
            };
            event.triggers.iter().all(|it| it.is_own() && !(is_struck(it) && is_harmful))
        });
        match self.reading.mentioned[..] {
            [only] => {
                Some(only).filter(|only| !matches!(only, Pick::Near { one: false, .. } | Pick::InArea(_)))
            }
            [] if is_trait => is_alone.then_some(ON_USER),
            [] if !is_harmful && self.context.range.is_none_or(|range| range == Range::Personal) => {
                Some(ON_USER)
            }
            [] | [ON_USER, ON_TARGET] | [ON_TARGET, ON_USER] if is_harmful => Some(ON_TARGET),
            _ => None,
        }
    }

    fn group(&mut self, group: &Group) -> Option<Pick> {
        let is_first = self.reading.effects.is_empty() && self.items.is_empty() && !self.is_guarded;
        let (is_trait, range) = (self.context.mode == Mode::Standing, self.context.range);
        let one = group.most.is_some();
        self.member = group.test.clone();
        let near = |within, of| {
            let is_plain = group.most.is_none() || (group.most == Some(1) && group.test.is_always());
            is_plain.then_some(Pick::Near { one, whom: group.whom, within, of })
        };
        // Whether there is combat advantage is known only in an attack.
        let is_in_an_attack =
            matches!(group.place, Place::Doing(_)) || (is_first && self.may_take_targets(group));
        (is_in_an_attack || !group.test.asks(Manner::Advantage)).then_some(())?;
        match &group.place {
            Place::InAura(moments) if moments.is_empty() && self.reading.event.is_some() => {
                near(self.creature.aura_size?.into(), Party::User)
            }
            Place::InAura(_) if self.creature.aura_size.is_some() && self.reading.targets.is_none() => {
                self.reading.targets = Some(group.clone());
                Some(ON_TARGET)
            }
            Place::Doing(event) if is_trait && is_first && group.whom != Whom::Allies => {
                self.reading.event = Some(Event { test: event.test.and(&group.test), ..event.clone() });
                Some(ON_TARGET)
            }
            Place::InZone(moments) if self.items.is_empty() => {
                let zone =
                    self.reading.zone.as_mut().filter(|it| it.grants.is_empty() || it.whom == group.whom)?;
                (zone.whom, zone.when, self.is_in_zone) = (group.whom, moments.clone(), true);
                Some(ON_TARGET)
            }
            // An Effect line passes things on only once, however many targets its area has.
            Place::Near(_, Party::Target)
                if !self.context.follows_roll && range.is_some_and(|it| !it.names_targets()) =>
            {
                None
            }
            // Those whom no pick can say are the power's targets.
            Place::Near(_, Party::User) | Place::Unstated if is_first && self.may_take_targets(group) => {
                self.reading.targets = Some(group.clone());
                Some(ON_TARGET)
            }
            Place::Near(within, of) => near(*within, *of),
            Place::InSight => near(MAX_DISTANCE, Party::User),
            Place::Unstated if group.test.asks(Criterion::IsBecauseOfOther(Condition::Grabbed)) => {
                near(LONGEST_REACH, Party::User)
            }
            Place::Unstated if group.test.asks(Criterion::IsBecauseOfOther(Condition::Marked)) => {
                near(MAX_DISTANCE, Party::User)
            }
            Place::Unstated
                if group.whom == Whom::Allies && !one && range.is_some_and(Range::names_targets) =>
            {
                near(MAX_DISTANCE, Party::User)
            }
            Place::InArea => match range.filter(|range| !range.names_targets())? {
                Range::Personal => None,
                _ if self.context.may_name_targets && is_first => {
                    self.reading.targets = Some(group.clone());
                    Some(ON_TARGET)
                }
                // A Hit line would repeat it for each creature that is hit.
                _ if self.context.follows_roll => None,
                Range::CloseBurst(within) => near(within, Party::User),
                _ => (!one).then_some(Pick::InArea(group.whom)),
            },
            _ => None,
        }
    }

    fn may_take_targets(&self, group: &Group) -> bool {
        let is_open = self.context.may_name_targets && self.context.range == Some(Range::Personal);
        let is_held = group.test.asks(Criterion::IsBecauseOfOther(Condition::Grabbed));
        let needs_it = group.most.is_some_and(|most| most > 1 || !group.test.is_always());
        let fits_trigger = self.context.mode == Mode::Power || group.whom == Whom::Allies;
        is_open && needs_it && fits_trigger && (is_held || group.place != Place::Unstated)
    }

    /// A condition that is tested as the line happens.
    pub(super) fn test(&mut self, guard: &Guard) -> Option<Test> {
        let mut all = Test::default();
        for (who, test) in &guard.facts {
            let it = match *who {
                Who::The(party) => Pick::The(party),
                Who::It if self.subject.is_none() && self.reading.mentioned.is_empty() => ON_USER,
                Who::It => self.subject.or_else(|| self.it(false))?,
            };
            all = all.and(&match it {
                ON_TARGET => test.clone(),
                ON_USER => test.swapped(),
                _ => return None,
            });
            let is_named =
                |part: &TestPart| part.criterion.is_about_a_creature() && part.party == Party::Target;
            if *who == USER || (*who != Who::It && test.parts().any(is_named)) {
                self.resolve(&Subject::One(*who), false)?;
            }
        }
        let makes_rolls = self.context.has_attack || !self.reading.attacks.is_empty();
        let range = self.reading.attacks.first().map(|first| first.range).or(self.context.range);
        let has_one_target =
            range.is_some_and(Range::names_targets) && self.reading.spread != Spread::DifferentTargets;
        let is_known = |part: &TestPart| match part.criterion {
            Criterion::Hits(least) => {
                makes_rolls
                    && !self.context.follows_roll
                    && (has_one_target || (least == 1 && part.is_negated))
            }
            Criterion::Standing(Standing::Source | Standing::Active) => false,
            ref criterion => criterion.is_about_a_creature() || self.context.follows_roll,
        };
        // The game would test for a condition only after the line had given it.
        let mut earlier = self.reading.effects.iter().chain(self.items.iter().map(|item| &item.effect));
        let is_changed = earlier.any(|effect| gives(effect, &all)) && !(guard.is_prior && self.is_guarded);
        (all.parts().all(is_known) && !is_changed).then_some(all)
    }

    /// A condition that is tested for as long as a status lasts. Its user is whoever bears the status.
    pub(super) fn lasting_test(&mut self, guard: &Guard, bearer: Pick) -> Option<Test> {
        let mut all = Test::default();
        for (who, test) in &guard.facts {
            let is_about_its_giver = |part: &TestPart| {
                let is_relative =
                    matches!(part.criterion, Criterion::Crowd { .. } | Criterion::Manner(Manner::Advantage));
                part.needs_the_other() || part.party == Party::User || is_relative
            };
            let test = match (*who, bearer) {
                (TARGET, ON_USER) if test.asks(Standing::Source) => return None,
                (TARGET, ON_USER) => test.clone(),
                (_, ON_USER) => test.swapped(),
                // "While the eel is bloodied, enemies in the aura ..."
                (USER, ON_TARGET) if self.is_standing() => {
                    let group = self.reading.targets.as_mut()?;
                    group.test = group.test.and(&test.swapped());
                    continue;
                }
                (TARGET, _) if !test.parts().any(is_about_its_giver) => test.clone(),
                _ => return None,
            };
            all = all.and(&test);
        }
        Some(all)
    }
}
