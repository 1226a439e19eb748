//! From a parsed sentence to effects. Each step gives `None` if the sentence could mean two things, or if the game
//! cannot say what it means.

mod amendments;
mod attacks;
mod changes;
mod clauses;
mod damage;
mod reference;
mod statuses;

use std::mem::take;

pub use attacks::as_secondary;
pub use damage::difference;
pub use reference::LONGEST_REACH;

use self::clauses::Reader;
use self::damage::add_extra_damage;
use super::Creature;
use super::syntax::*;
use crate::dice::DiceExpr;
use crate::model::{
    Condition, Criterion, Effect, Id, Party, Pick, Power, Range, Standing, Status, Test, Trigger, Zone,
    any_in,
};

const ON_TARGET: Pick = Pick::The(Party::Target);
const ON_USER: Pick = Pick::The(Party::User);

/// What a line needs to know about its power or its trait.
#[derive(Clone, Debug, Default)]
pub struct LineContext {
    pub mode: Mode,
    pub range: Option<Range>,
    /// The power has an attack roll of its own.
    pub has_attack: bool,
    /// It is a Hit or a Miss line, which knows whether there was combat advantage.
    pub follows_roll: bool,
    /// Nothing has said whom the power affects, so the line may.
    pub may_name_targets: bool,
    /// What "makes a secondary attack" refers to.
    pub secondary: Option<Effect>,
    /// The id of the trait or the power.
    pub own_id: Option<Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    /// A line of a power, which happens once.
    #[default]
    Power,
    /// The same, for a power that a trigger sets off in another creature's turn.
    Triggered,
    /// A trait, which holds all the while unless it names an event.
    Standing,
}

/// The result of reading a line.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub effects: Vec<Effect>,
    /// Statuses that the user has for this power, or always.
    pub has: Vec<Status>,
    /// What is not played.
    pub rest: Vec<String>,
    pub assumed: Vec<String>,
    /// What cannot matter, with its kind.
    pub no_effect: Vec<(&'static str, String)>,
    pub crit: Option<DiceExpr>,
    /// The targets that the line named.
    pub targets: Option<Group>,
    /// For a trait: what sets the effects off.
    pub event: Option<Event>,
    /// The attacks that it names. In a power with no attack roll, the first is that roll and is not in `effects`.
    pub attacks: Vec<Power>,
    pub spread: Spread,
    /// What follows if that first attack hits.
    pub on_hit: Vec<Effect>,
    pub has_secondary: bool,
    pub zone: Option<Zone>,
    pub is_twice_on_one: bool,
    /// What must be true of the user and of a target.
    pub limit: Test,
    /// Whether the attacks may be made at any point of the move.
    is_on_the_way: bool,
    /// Those that the last clauses spoke of, for "it" to refer to.
    mentioned: Vec<Pick>,
    /// The "if" that ends `effects`, for "otherwise" to refer to.
    last_if: Option<(Test, Vec<Effect>)>,
}

/// `then` if the test passes.
pub fn only_if(test: &Test, then: &[Effect], otherwise: &[Effect]) -> Vec<Effect> {
    if test.is_always() || then.is_empty() {
        return then.to_vec();
    }
    vec![Effect::If { test: test.clone(), then: then.into(), otherwise: otherwise.into() }]
}

impl Reading {
    /// This reading with one more sentence.
    pub(super) fn with(
        &self,
        statement: Statement,
        creature: &Creature,
        context: &LineContext,
    ) -> Option<Self> {
        let mut next = self.clone();
        match statement {
            Statement::Rule(sentence) => next.add(sentence, creature, context)?,
            Statement::Amendment(amendment) => next.amend(amendment, creature, context)?,
            Statement::InZone(status, whom) => {
                if *status.bare() == Status::Condition(Condition::Invisible) {
                    next.assumed.push("its zone hides those in it, and not those behind it".into());
                }
                let zone = next
                    .zone
                    .as_mut()
                    .filter(|it| it.whom == whom || it.grants.len() + it.effects.len() == 0)?;
                zone.whom = whom;
                zone.grants.push(status)
            }
            Statement::Zone { terrain, lasts } => next.lay_zone(terrain, lasts, context)?,
        }
        Some(next)
    }

    fn add(&mut self, sentence: Sentence, creature: &Creature, context: &LineContext) -> Option<()> {
        let sentence = as_hit_event(&sentence).filter(|_| context.mode == Mode::Standing).unwrap_or(sentence);
        let last_if = self.last_if.take();
        let earlier = take(&mut self.mentioned);
        let starts_with_it =
            sentence.clauses.first().is_some_and(|first| first.subject == Some(Subject::One(Who::It)));
        self.mentioned = if starts_with_it { earlier } else { Vec::new() };
        if let Some(event) = sentence.event {
            (context.mode == Mode::Standing).then_some(())?;
            self.event = Some(event);
        }
        if let Some(least) = sentence.roll {
            (context.mode != Mode::Standing && !sentence.is_otherwise && sentence.guarded.is_none())
                .then_some(())?;
            let line = Reader::new(self, creature, context, true).read(sentence.clauses)?;
            // The roll is the user's, whoever else the power is used on.
            let [Effect::To(ON_USER, own)] = &line[..] else { return None };
            self.effects.push(Effect::To(ON_USER, [Effect::Check(None, least, own.clone())].into()));
            return Some(());
        }
        if sentence.is_otherwise {
            let (test, then) = last_if.filter(|_| sentence.guarded.is_none())?;
            let otherwise = Reader::new(self, creature, context, true).read(sentence.clauses)?;
            self.effects.pop();
            self.effects.extend(only_if(&test, &then, &otherwise));
            return Some(());
        }
        Reader::new(self, creature, context, false).read(sentence.clauses)?;
        sentence
            .guarded
            .map_or(Some(()), |(guard, clauses)| self.add_guarded(guard, clauses, creature, context))
    }

    fn add_guarded(
        &mut self,
        guard: Guard,
        mut clauses: Vec<Clause>,
        creature: &Creature,
        context: &LineContext,
    ) -> Option<()> {
        if context.mode == Mode::Standing {
            // A trait's opening condition holds for each of its clauses.
            clauses
                .iter_mut()
                .for_each(|clause| clause.tail.qualifier = guard.clone().and(clause.tail.qualifier.clone()));
            return Reader::new(self, creature, context, false).read(clauses).map(drop);
        }
        let is_on_a_hit = matches!(&guard.facts[..], [(_, test)] if *test == Criterion::Hits(1).into());
        let follows_one_attack = !context.has_attack && self.attacks.len() == 1;
        if is_on_a_hit && (follows_one_attack || context.follows_roll) {
            let effects = Reader::new(self, creature, context, true).read(clauses)?;
            if follows_one_attack {
                self.on_hit.extend(effects)
            } else {
                self.effects.extend(effects)
            }
            return Some(());
        }
        let is_instead = clauses.iter().any(|clause| clause.tail.is_instead);
        let guard = Guard { is_prior: guard.is_prior || is_instead, ..guard };
        let mut reader = Reader::new(self, creature, context, true);
        let test = reader.test(&guard)?;
        let then = reader.read(clauses)?;
        let given = self.effects.iter().position(|effect| gives(effect, &test));
        match (&then[..], given) {
            _ if is_instead => {
                let is_status = |effect: &&Effect| matches!(effect, Effect::Status(..));
                let replaced = self.effects.iter().rev().take_while(is_status).count();
                (replaced == 1 && then.iter().all(|effect| is_status(&effect))).then_some(())?;
                let otherwise = self.effects.split_off(self.effects.len() - replaced);
                self.effects.extend(only_if(&test, &then, &otherwise));
            }
            (_, Some(at)) => drop(self.effects.splice(at..at, only_if(&test, &then, &[]))),
            ([Effect::Damage(extra)], _) if asks_if_bloodied(&test) => {
                add_extra_damage(&mut self.effects, &test, extra)
            }
            _ => {
                self.effects.extend(only_if(&test, &then, &[]));
                self.last_if = Some((test, then)).filter(|guarded| !guarded.1.is_empty());
            }
        }
        Some(())
    }
}

/// A trait's "if it has combat advantage, the target is dazed on a hit", as "whenever it hits with combat advantage".
fn as_hit_event(sentence: &Sentence) -> Option<Sentence> {
    let (guard, clauses) = match &sentence.guarded {
        Some(guarded) if sentence.clauses.is_empty() => guarded.clone(),
        Some(_) => return None,
        None => (Guard::default(), sentence.clauses.clone()),
    };
    let [mut clause] = <[Clause; 1]>::try_from(clauses).ok().filter(|_| sentence.event.is_none())?;
    let is_on_target = clause.subject == Some(Subject::One(TARGET))
        || clause.predicate.affects == Affects::OnObject(Subject::One(TARGET));
    let own = [take(&mut clause.predicate.qualifier), take(&mut clause.tail.qualifier)];
    let facts = own.into_iter().chain(clause.tail.guard.take()).fold(guard, Guard::and).facts;
    let worded = |(who, test): (Who, Test)| match who {
        TARGET => Some(test),
        USER => Some(test.swapped()),
        _ => None,
    };
    let test = facts.into_iter().map(worded).try_fold(Test::default(), |all, next| Some(all.and(&next?)))?;
    let rest = test.without(Criterion::Hits(1));
    let event = (is_on_target && rest != test).then(|| Event::of(Trigger::Hits).only_if(rest))?;
    Some(Sentence { event: Some(event), clauses: vec![clause], ..Sentence::default() })
}

/// Whether a test asks if the target is bloodied, which a line's own damage may make so.
fn asks_if_bloodied(test: &Test) -> bool {
    let is_it = |criterion: &Criterion| {
        matches!(criterion, Criterion::Standing(Standing::Bloodied | Standing::Unhurt))
    };
    test.parts().any(|part| part.party == Party::Target && is_it(&part.criterion))
}

/// Whether an effect gives a status that a test asks about.
fn gives(effect: &Effect, test: &Test) -> bool {
    let is_asked = |status: &Status| {
        test.parts().any(|part| match (&part.criterion, status) {
            (Criterion::Is(asked) | Criterion::IsBecauseOfOther(asked), Status::Condition(given)) => {
                asked == given
            }
            (Criterion::Ongoing(_), Status::Ongoing(..)) => true,
            _ => false,
        })
    };
    any_in(
        std::slice::from_ref(effect),
        &|effect| matches!(effect, Effect::Status(status, _) if is_asked(status)),
    )
}
