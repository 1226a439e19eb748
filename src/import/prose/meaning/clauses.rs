//! Reads a run of clauses: whom each happens to, and what it does.

use super::changes::is_harmful;
use super::{Creature, LineContext, Mode, ON_TARGET, ON_USER, Reading, add_extra_damage, only_if};
use crate::import::prose::syntax::*;
use crate::model::{
    Condition, Duration, Effect, Feature, Gait, MAX_DISTANCE, Pick, Range, Simple, Stages, Status, Test,
    Trigger, Use, UseWay, any_in,
};

/// An effect of the clauses being read.
pub(super) struct Item {
    pub to: Pick,
    /// What a member of a group must be.
    pub member: Test,
    pub effect: Effect,
    pub test: Test,
    /// It is a status that has no duration yet.
    pub is_open: bool,
    /// The number of the clause that gave it its subject, counted from 1.
    pub subject_at: usize,
    /// What its status sets off, and when.
    pub price: Option<(Event, Vec<Effect>)>,
}

pub(super) struct Reader<'a> {
    pub reading: &'a mut Reading,
    pub creature: &'a Creature,
    pub context: &'a LineContext,
    /// The clauses stand under an "if".
    pub is_guarded: bool,
    pub items: Vec<Item>,
    pub subject: Option<Pick>,
    pub subject_at: usize,
    pub throughout: Option<Lasts>,
    /// What a member of the last group must be.
    pub member: Test,
    /// The target of these clauses is whoever is in the zone.
    pub is_in_zone: bool,
    /// What the target must be, after "a dazed target".
    pub target_test: Test,
}

impl<'a> Reader<'a> {
    pub fn new(
        reading: &'a mut Reading,
        creature: &'a Creature,
        context: &'a LineContext,
        is_guarded: bool,
    ) -> Self {
        let (items, member) = (Vec::new(), Test::default());
        Self {
            reading,
            creature,
            context,
            is_guarded,
            items,
            subject: None,
            subject_at: 0,
            throughout: None,
            member,
            is_in_zone: false,
            target_test: Test::default(),
        }
    }

    /// Whether statuses hold all the while, and not from some moment on.
    pub fn is_standing(&self) -> bool {
        let has_moments =
            matches!(&self.reading.targets, Some(Group { place: Place::InAura(it), .. }) if !it.is_empty());
        self.context.mode == Mode::Standing && self.reading.event.is_none() && !has_moments
    }

    /// Adds the clauses' effects to the reading or, if they are guarded, returns them.
    pub fn read(mut self, mut clauses: Vec<Clause>) -> Option<Vec<Effect>> {
        if self.context.mode == Mode::Standing {
            share_last_qualifier(&mut clauses);
            if !self.follows_a_hit() {
                share_duration_with_extra_damage(&mut clauses);
            }
        }
        clauses.into_iter().enumerate().try_for_each(|(at, clause)| self.read_clause(at, clause))?;
        if self.is_standing() {
            return self.keep_standing().map(|()| Vec::new());
        }
        self.close_statuses()?;
        let mut apart = Vec::new();
        let line = if self.is_guarded || self.is_in_zone { &mut apart } else { &mut self.reading.effects };
        for Item { to, member, effect, test, price, .. } in self.items {
            let effect = price.map_or(effect.clone(), |(Event { triggers: when, test: only, .. }, then)| {
                Effect::Staged(
                    Stages { effects: [effect].into(), when, only, then: then.into(), ..Stages::default() }
                        .into(),
                )
            });
            match (effect, line.last_mut()) {
                (Effect::Damage(extra), _) if to == ON_TARGET && !test.is_always() => {
                    add_extra_damage(line, &test, &extra)
                }
                (effect, _) if to == ON_TARGET => line.extend(only_if(&test, &[effect], &[])),
                // One choice of "one ally" holds for all that happens to it.
                (effect, Some(Effect::To(last, effects))) if *last == to && test.is_always() => {
                    *effects = effects.iter().cloned().chain(only_if(&member, &[effect], &[])).collect()
                }
                (effect, _) => line.extend(only_if(
                    &test,
                    &[Effect::To(to, only_if(&member, &[effect], &[]).into())],
                    &[],
                )),
            }
        }
        if self.is_in_zone {
            let zone =
                self.reading.zone.as_mut().filter(|zone| zone.effects.is_empty() && !self.is_guarded)?;
            zone.effects = only_if(&self.member, &std::mem::take(&mut apart), &[]).into();
        }
        Some(apart)
    }

    /// A trait's statuses are its creature's, or else all for those in its aura.
    fn keep_standing(self) -> Option<()> {
        let bearer = if self.reading.targets.is_some() { ON_TARGET } else { ON_USER };
        for item in self.items {
            let Effect::Status(status, _) = item.effect else { return None };
            (item.to == bearer && item.is_open && item.test.is_always() && status.can_come_and_go())
                .then_some(())?;
            self.reading.has.push(status);
        }
        Some(())
    }

    fn read_clause(&mut self, at: usize, clause: Clause) -> Option<()> {
        let Clause { throughout, subject, predicate: Predicate { affects, mut what, qualifier }, tail } =
            clause;
        let mut qualifier = qualifier.and(tail.qualifier);
        self.throughout = throughout.or(self.throughout);
        if let Some(Subject::Attacks(kinds)) = &subject {
            qualifier = qualifier.and(Guard::of(kinds.clone()));
        }
        let lasts_a_while = self.is_standing() || tail.lasts.or(self.throughout).is_some();
        if let Change::Damage(harm) = &what
            && harm.is_dealt
            && lasts_a_while
        {
            harm.instead.is_none().then_some(())?;
            what = Change::Statuses(vec![Status::Extra(harm.damage.clone())]);
        }
        let is_dealt = matches!(&what, Change::Damage(harm) if harm.is_dealt);
        if let Some(subject) = &subject {
            let is_own_action = matches!(affects, Affects::OnObject(_))
                || matches!(what, Change::SecondaryAttack)
                || (is_dealt && self.context.mode == Mode::Standing);
            let doer = (*subject == Subject::One(Who::It) && is_own_action).then_some(ON_USER);
            (self.subject, self.subject_at) =
                (Some(doer.or_else(|| self.resolve(subject, is_harmful(&what)))?), at + 1);
        }
        let to = match self.recipient(&affects, &what, subject.is_some())? {
            // The user deals extra damage, and the target takes it.
            ON_USER if is_dealt && self.follows_a_hit() => ON_TARGET,
            _ if is_dealt => return None,
            to => to,
        };
        let mut guard = tail.guard.unwrap_or_default();
        if subject.is_some() {
            self.target_test =
                if let Some(Subject::TargetThat(test)) = &subject { test.clone() } else { Test::default() };
        }
        let mut price = None;
        if let Some(event) = tail.occasion {
            (to == ON_TARGET && lasts_a_while && !self.is_standing() && matches!(what, Change::Damage(_)))
                .then_some(())?;
            self.reading.assumed.extend(
                event.triggers.contains(&Trigger::EndsMove).then(|| "each of its moves counts".into()),
            );
            let curse = Change::Statuses(vec![Status::Under(self.context.own_id.clone()?)]);
            price = Some((event, self.effects_of(std::mem::replace(&mut what, curse), to, false)?));
        }
        if let (Some(Subject::Attacks(_)), Change::Statuses(statuses), false) =
            (&subject, &what, lasts_a_while)
        {
            // What "the attack" does with no duration holds for this power alone.
            (!self.is_guarded && guard.facts.is_empty() && qualifier.facts.is_empty()).then_some(())?;
            self.reading.has.extend(statuses.iter().cloned());
            return (self.context.has_attack || !self.reading.attacks.is_empty()).then_some(());
        }
        let is_lasting = matches!(what, Change::Statuses(_));
        if is_lasting
            && self.throughout.is_some()
            && matches!(to, Pick::Near { one: false, within: ..MAX_DISTANCE, .. })
        {
            self.reading
                .assumed
                .push("it is for those who are near when it is used, wherever they go".into());
        }
        let limit = match () {
            _ if self.is_standing() => self.lasting_test(&std::mem::take(&mut guard).and(qualifier), to)?,
            _ if is_lasting && !tail.is_alternative => self.lasting_test(&qualifier, to)?,
            _ => {
                guard = guard.and(qualifier);
                Test::default()
            }
        };
        // After "takes 5 damage and is dazed", an "if" could hold for either or both.
        let stands_alone =
            self.subject.is_none() || subject.is_some() || tail.is_alternative || is_grab(&what);
        (guard.facts.is_empty() || stands_alone).then_some(())?;
        (!tail.is_alternative || !guard.facts.is_empty()).then_some(())?;
        let test = self.test(&guard.and(Guard::of(self.target_test.clone())))?;
        let first = self.items.len();
        self.note_timing(tail.timing, &what)?;
        let mut effects = self.effects_of(what, to, !test.is_always() || tail.edge.is_some())?;
        if let Some(edge) = tail.edge {
            let attacks = |it: &Effect| {
                matches!(
                    it,
                    Effect::Use(_)
                        | Effect::Simple(Simple::BasicAttack | Simple::MeleeBasicAttack | Simple::Charge)
                )
            };
            (effects.iter().all(attacks) && tail.lasts.is_none()).then_some(())?;
            self.reading.assumed.push("what it adds to its attack lasts for the rest of that turn".into());
            effects.insert(0, Effect::Status(edge, Duration::ThisTurn));
        }
        if tail.ignores_terrain {
            matches!(effects[..], [Effect::Move(..)]).then_some(())?;
            let effect =
                Effect::Status(Status::Feature(Feature::IgnoresDifficultTerrain), Duration::ThisTurn);
            self.reading.assumed.push("it ignores difficult terrain for the rest of that turn".into());
            effects.insert(0, effect);
        }
        let mut lasts = tail.lasts;
        for mut effect in effects {
            match &mut effect {
                Effect::Use(Use { way: way @ UseWay::Freely, .. }) if tail.evades => *way = UseWay::Evading,
                _ if tail.evades => return None,
                Effect::Aid(_, duration) => {
                    *duration = self.duration(lasts.take().unwrap_or(Lasts::Fight), to)?
                }
                Effect::Status(status, _) => *status = status.only_while(&limit)?,
                Effect::Move(gait @ Gait::Walk, _) if tail.does_not_provoke => {
                    *gait = self.reading.safe_gait()
                }
                _ if tail.does_not_provoke => return None,
                _ => {}
            }
            let is_aimed = matches!(
                &effect,
                Effect::Secondary(_) | Effect::Simple(Simple::Follow) | Effect::MoveBeside(..)
            ) || matches!(&effect, Effect::Use(usable) if usable.way == UseWay::OnTarget);
            let (to, is_open) =
                (if is_aimed { ON_TARGET } else { to }, matches!(effect, Effect::Status(_, Duration::Fight)));
            let member = if matches!(to, Pick::The(_)) { Test::default() } else { self.member.clone() };
            self.items.push(Item {
                to,
                member,
                effect,
                test: test.clone(),
                is_open,
                subject_at: self.subject_at,
                price: price.take(),
            });
        }
        self.set_duration(first, lasts)
    }

    fn recipient(&mut self, affects: &Affects, what: &Change, has_subject: bool) -> Option<Pick> {
        let before = self.items.last().map(|last| (last.to, last.effect.is_harm()));
        let is_empty = matches!(what, Change::Plain(effects) if effects.is_empty());
        Some(match (affects, self.subject) {
            _ if is_empty => ON_TARGET,
            (Affects::OnObject(Subject::One(Who::It)), None | Some(ON_USER)) => self
                .reading
                .mentioned
                .iter()
                .all(|it| [ON_USER, ON_TARGET].contains(it))
                .then_some(ON_TARGET)?,
            (Affects::OnObject(object), None | Some(ON_USER)) => {
                self.resolve(object, true).filter(|&to| to != ON_USER)?
            }
            (Affects::OnObject(_), Some(ON_TARGET)) if matches!(what, Change::Plain(it) if matches!(it[..], [Effect::Ends(_)])) => {
                ON_TARGET
            }
            (Affects::OnObject(_), _) => return None,
            (Affects::OnSubject, Some(subject)) => subject,
            // "Makes a basic attack", in a line that has no subject at all.
            (Affects::OnSubject, None)
                if matches!(what, Change::Attacks(_))
                    && !self.context.has_attack
                    && self.context.mode == Mode::Triggered =>
            {
                ON_USER
            }
            (_, None) => is_harmful(what).then_some(ON_TARGET)?,
            // In "it is instead dazed", the verb came before "instead".
            (Affects::AsBefore, Some(subject)) if has_subject => {
                matches!(what, Change::Statuses(_)).then_some(subject)?
            }
            (Affects::AsBefore, _) => {
                before.filter(|last| last.0 == ON_TARGET || last.1 == is_harmful(what))?.0
            }
        })
    }

    fn note_timing(&mut self, timing: Option<Timing>, what: &Change) -> Option<()> {
        match (timing, what) {
            // A Hit line would repeat it for each hit, and leave it out after a miss.
            (Some(Timing::After | Timing::BeforeOrAfter), _) if self.context.follows_roll => return None,
            (None, _) | (Some(Timing::After), Change::Move(..)) => {}
            (Some(Timing::BeforeOrAfter), Change::Attacks(_)) if self.has_moved() => {
                self.reading.assumed.push("the attack comes after the move, and never before".into())
            }
            (Some(Timing::OnTheWay), Change::Attacks(_)) if self.has_moved() => {
                self.reading.is_on_the_way = true
            }
            (Some(Timing::BeforeOrAfter), Change::Move(..)) => {
                self.reading.assumed.push("it moves after the attack, and never before".into())
            }
            _ => return None,
        }
        Some(())
    }

    fn follows_a_hit(&self) -> bool {
        let is_set_off = self.reading.event.as_ref().is_some_and(|event| event.triggers == [Trigger::Hits]);
        self.context.follows_roll || self.context.mode == Mode::Triggered || is_set_off
    }

    /// Whether "the target" can only be the one creature that the power is used on.
    pub fn has_one_target(&self) -> bool {
        self.context.range.is_some_and(Range::names_targets)
            && (self.context.has_attack || self.context.mode == Mode::Triggered)
    }

    fn has_moved(&self) -> bool {
        let earlier = self.reading.effects.iter().chain(self.items.iter().map(|item| &item.effect));
        any_in(&earlier.cloned().collect::<Vec<_>>(), &|effect| matches!(effect, Effect::Move(..)))
    }
}

/// In "gains +1 to attack rolls and +2 to damage rolls against a prone enemy", both are against a prone enemy.
fn share_last_qualifier(clauses: &mut [Clause]) {
    for run in clauses.chunk_by_mut(|_, next| next.subject.is_none()) {
        let Some((last, earlier)) = run.split_last_mut() else { continue };
        if earlier.iter().all(|clause| clause.tail.qualifier.facts.is_empty()) {
            earlier.iter_mut().for_each(|clause| clause.tail.qualifier = last.tail.qualifier.clone());
        }
    }
}

/// In "deals 1d6 extra damage and gains +2 to AC until its next turn", both last until then.
fn share_duration_with_extra_damage(clauses: &mut [Clause]) {
    if let [first, second] = clauses
        && matches!(&first.predicate.what, Change::Damage(harm) if harm.is_dealt)
        && second.subject.is_none()
    {
        first.tail.lasts = first.tail.lasts.or(second.tail.lasts);
    }
}

fn is_grab(what: &Change) -> bool {
    matches!(what, Change::Statuses(statuses) if statuses[..] == [Status::Condition(Condition::Grabbed)])
}
