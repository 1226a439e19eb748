//! From a parsed sentence to effects. Each step gives `None` if the sentence could mean two things, or if the game
//! cannot say what it means.

mod attacks;
mod damage;
mod statuses;

pub use attacks::as_secondary;
pub use damage::{add_extra_damage, difference};

use super::Creature;
use super::syntax::*;
use crate::dice::DiceExpr;
use crate::model::{Damage, Duration, Effect, Party, Pick, Power, Range, Simple, Status, Test, Usage, Whom};

const TARGET: Pick = Pick::The(Party::Target);
const USER: Pick = Pick::The(Party::User);

/// What a line needs to know about its power.
#[derive(Clone, Debug, Default)]
pub struct LineContext {
    pub range: Option<Range>,
    /// The power has an attack roll of its own.
    pub has_attack: bool,
    /// It is a Hit or a Miss line, which knows whether there was combat advantage.
    pub follows_roll: bool,
    /// Nothing has said whom the power affects, so the line may.
    pub may_name_targets: bool,
    /// What "makes a secondary attack" refers to.
    pub secondary: Option<Effect>,
}

/// The result of reading a line.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub effects: Vec<Effect>,
    /// What is not played.
    pub rest: Vec<String>,
    pub assumed: Vec<String>,
    pub crit: Option<DiceExpr>,
    /// The targets that the line named, and whether it takes only one of them.
    pub targets: Option<(Whom, bool)>,
    /// The attacks that it names. In a power with no attack roll, the first is that roll and is not in `effects`.
    pub attacks: Vec<Power>,
    pub spread: Spread,
    /// What follows if that first attack hits.
    pub on_hit: Vec<Effect>,
    pub has_secondary: bool,
    /// Those that the last clauses spoke of, for "it" to refer to.
    mentioned: Vec<Pick>,
    /// The "if" that ends `effects`, for "otherwise" to refer to.
    last_if: Option<(Vec<Test>, Vec<Effect>)>,
}

/// An effect of the clauses being read.
struct Item {
    to: Pick,
    effect: Effect,
    tests: Vec<Test>,
    /// It is a status that has no duration yet.
    is_open: bool,
    /// The number of the clause that gave it its subject, counted from 1.
    subject_at: usize,
}

/// Reads a run of clauses.
struct Reader<'a> {
    reading: &'a mut Reading,
    creature: &'a Creature,
    context: &'a LineContext,
    /// The clauses stand under an "if".
    is_guarded: bool,
    items: Vec<Item>,
    subject: Option<Pick>,
    subject_at: usize,
    throughout: Option<Lasts>,
}

/// `then` if any of the tests passes. With no tests, it always happens.
pub fn only_if(tests: &[Test], then: &[Effect], otherwise: &[Effect]) -> Vec<Effect> {
    if tests.is_empty() || then.is_empty() {
        return then.to_vec();
    }
    let chain = |otherwise: Vec<Effect>, &test| {
        vec![Effect::If { test, then: then.into(), otherwise: otherwise.into() }]
    };
    tests.iter().rev().fold(otherwise.to_vec(), chain)
}

impl Reading {
    /// This reading with one more sentence.
    pub(super) fn with(
        &self,
        sentence: Sentence,
        creature: &Creature,
        context: &LineContext,
    ) -> Option<Self> {
        let mut next = self.clone();
        let last_if = next.last_if.take();
        let earlier = std::mem::take(&mut next.mentioned);
        let starts_with_it = sentence.clauses.first().is_some_and(|first| first.subject == Some(Subject::It));
        next.mentioned = if starts_with_it { earlier } else { Vec::new() };
        if sentence.is_otherwise {
            let (tests, then) = last_if.filter(|_| sentence.guarded.is_none())?;
            let otherwise = Reader::new(&mut next, creature, context, true).read(sentence.clauses)?;
            next.effects.pop();
            next.effects.extend(only_if(&tests, &then, &otherwise));
            return Some(next);
        }
        Reader::new(&mut next, creature, context, false).read(sentence.clauses)?;
        let Some((guard, clauses)) = sentence.guarded else { return Some(next) };
        let follows_one_attack = !context.has_attack && next.attacks.len() == 1;
        let mut reader = Reader::new(&mut next, creature, context, true);
        if let Guard::AttackHits = guard {
            let effects = reader.read(clauses).filter(|_| follows_one_attack)?;
            next.on_hit.extend(effects);
            return Some(next);
        }
        let tests = reader.tests(&guard)?;
        let then = reader.read(clauses)?;
        match &then[..] {
            [Effect::Damage(extra)] if tests.contains(&Test::Bloodied(Party::Target)) => {
                add_extra_damage(&mut next.effects, &tests, extra)
            }
            _ => {
                next.effects.extend(only_if(&tests, &then, &[]));
                next.last_if = Some((tests, then)).filter(|guarded| !guarded.1.is_empty());
            }
        }
        Some(next)
    }
}

impl<'a> Reader<'a> {
    fn new(
        reading: &'a mut Reading,
        creature: &'a Creature,
        context: &'a LineContext,
        is_guarded: bool,
    ) -> Self {
        Self {
            reading,
            creature,
            context,
            is_guarded,
            items: Vec::new(),
            subject: None,
            subject_at: 0,
            throughout: None,
        }
    }

    /// Adds the clauses' effects to the reading or, if they are guarded, returns them.
    fn read(mut self, clauses: Vec<Clause>) -> Option<Vec<Effect>> {
        clauses.into_iter().enumerate().try_for_each(|(at, clause)| self.read_clause(at, clause))?;
        self.close_statuses()?;
        let mut guarded = Vec::new();
        let line = if self.is_guarded { &mut guarded } else { &mut self.reading.effects };
        for Item { to, effect, tests, .. } in self.items {
            match (effect, line.last_mut()) {
                (Effect::Damage(extra), _) if to == TARGET && !tests.is_empty() => {
                    add_extra_damage(line, &tests, &extra)
                }
                (effect, _) if to == TARGET => line.extend(only_if(&tests, &[effect], &[])),
                // One choice of "one ally" holds for all that happens to it.
                (effect, Some(Effect::To(last, effects))) if *last == to && tests.is_empty() => {
                    *effects = effects.iter().cloned().chain([effect]).collect()
                }
                (effect, _) => line.extend(only_if(&tests, &[Effect::To(to, [effect].into())], &[])),
            }
        }
        Some(guarded)
    }

    fn read_clause(&mut self, at: usize, clause: Clause) -> Option<()> {
        let Clause { throughout, subject, predicate: Predicate { affects, what }, lasts, guard, aside } =
            clause;
        self.throughout = throughout.or(self.throughout);
        let is_harmful = is_harmful(&what);
        if let Some(subject) = subject {
            let is_own_action =
                matches!(affects, Affects::OnObject(_)) || matches!(what, Change::SecondaryAttack);
            let doer = (subject == Subject::It && is_own_action).then_some(USER);
            (self.subject, self.subject_at) =
                (Some(doer.or_else(|| self.resolve(subject, is_harmful))?), at + 1);
        }
        let before = self.items.last().map(|last| (last.to, last.effect.is_harm()));
        let to = match (affects, self.subject) {
            (Affects::OnObject(Subject::It), None | Some(USER)) => {
                self.reading.mentioned.iter().all(|it| [USER, TARGET].contains(it)).then_some(TARGET)?
            }
            (Affects::OnObject(object), None | Some(USER)) => {
                self.resolve(object, true).filter(|&to| to != USER)?
            }
            (Affects::OnObject(_), _) => return None,
            (Affects::OnSubject, Some(subject)) => subject,
            (_, None) => is_harmful.then_some(TARGET)?,
            (Affects::AsBefore, _) if subject.is_some() => return None,
            (Affects::AsBefore, _) => before.filter(|last| last.0 == TARGET || last.1 == is_harmful)?.0,
        };
        // After "takes 5 damage and is dazed", an "if" could hold for either or both.
        let stands_alone = self.subject.is_none() || subject.is_some();
        let tests = match &guard {
            Some(guard) if stands_alone => self.tests(guard)?,
            Some(_) => return None,
            None => Vec::new(),
        };
        let first = self.items.len();
        for effect in self.effects_of(what, to, !tests.is_empty())? {
            let to = if matches!(effect, Effect::Secondary(_)) { TARGET } else { to };
            let is_open = matches!(effect, Effect::Status(..));
            self.items.push(Item { to, effect, tests: tests.clone(), is_open, subject_at: self.subject_at });
        }
        self.reading.rest.extend(aside);
        self.set_duration(first, lasts)
    }

    /// Who a subject refers to. Where "it" could be either party, harm goes to the target.
    fn resolve(&mut self, subject: Subject, is_harmful: bool) -> Option<Pick> {
        let pick = match subject {
            Subject::The(party) => Pick::The(party),
            // An Effect line passes things on only once, however many targets its area has.
            Subject::Near(Pick::Near { of: Party::Target, .. })
                if !self.context.follows_roll && self.context.range.is_some_and(|it| !it.names_targets()) =>
            {
                return None;
            }
            Subject::Near(pick) => pick,
            Subject::It => match self.reading.mentioned[..] {
                [only @ Pick::The(_)] => only,
                [] | [USER, TARGET] | [TARGET, USER] if is_harmful => TARGET,
                _ => return None,
            },
            Subject::InArea { one, whom } => {
                let is_first = self.reading.effects.is_empty() && self.items.is_empty() && !self.is_guarded;
                match self.context.range.filter(|range| !range.names_targets())? {
                    Range::Personal => return None,
                    _ if self.context.may_name_targets && is_first => {
                        self.reading.targets = Some((whom, one));
                        TARGET
                    }
                    Range::CloseBurst(within) => Pick::Near { one, whom, within, of: Party::User },
                    _ => return None,
                }
            }
        };
        if !self.reading.mentioned.contains(&pick) {
            self.reading.mentioned.push(pick);
        }
        Some(pick)
    }

    fn tests(&mut self, guard: &Guard) -> Option<Vec<Test>> {
        let Guard::Is(subject, tests) = guard else { return None };
        if tests[..] == [Test::Advantage] {
            return self.context.follows_roll.then(|| tests.clone());
        }
        // The game would test for a condition only after the line had given it.
        let earlier = || self.reading.effects.iter().chain(self.items.iter().map(|item| &item.effect));
        if tests.iter().any(|&test| earlier().any(|effect| gives(effect, test))) {
            return None;
        }
        match (self.resolve(*subject, false)?, &tests[..]) {
            (TARGET, _) => Some(tests.clone()),
            (USER, [Test::Bloodied(_)]) => Some(vec![Test::Bloodied(Party::User)]),
            _ => None,
        }
    }

    fn effects_of(&mut self, what: Change, to: Pick, is_tested: bool) -> Option<Vec<Effect>> {
        let has_surge = self.items.iter().any(|item| matches!(item.effect, Effect::Heal { surge: true, .. }));
        Some(match what {
            Change::Damage(harm) => self.damage(harm, to)?,
            Change::Statuses(statuses) => {
                statuses.into_iter().map(|it| Effect::Status(it, Duration::Fight)).collect()
            }
            Change::Move(gait, stride) => vec![Effect::Move(gait, self.squares(stride, to)?)],
            Change::Attacks(attacks) => self.attacks(attacks, to, is_tested)?,
            Change::SecondaryAttack if self.subject.is_some_and(|subject| subject != USER) => {
                return None;
            }
            Change::SecondaryAttack => {
                self.reading.has_secondary = true;
                vec![self.context.secondary.clone()?]
            }
            Change::Plain(Effect::Force(..)) if to == USER => return None,
            Change::Plain(Effect::HalfDamage) if to != TARGET => return None,
            // "Spends a healing surge and regains 20 hit points" gives the surge's worth, and not more on top.
            Change::Plain(Effect::Heal { .. }) if has_surge => return None,
            Change::Plain(effect) => vec![effect],
        })
    }

    /// Only the user's speeds are known.
    fn squares(&self, stride: Distance, mover: Pick) -> Option<u32> {
        let squares = match stride {
            Distance::Squares(squares) => squares,
            _ if mover != USER => return None,
            Distance::Speed(divisor) => self.creature.speed / divisor,
            Distance::Flight(squares) => self.creature.fly_speed.map(|_| squares)?,
        };
        (squares > 0).then_some(squares)
    }
}

/// Whether it is something that a creature does to its enemies.
fn is_harmful(what: &Change) -> bool {
    match what {
        Change::Damage(_) | Change::SecondaryAttack => true,
        Change::Statuses(statuses) => !statuses.iter().any(Status::is_boon),
        Change::Plain(effect) => effect.is_harm() || matches!(effect, Effect::Force(..) | Effect::HalfDamage),
        Change::Move(..) | Change::Attacks(_) => false,
    }
}

fn gives(effect: &Effect, test: Test) -> bool {
    matches!(effect, Effect::Status(Status::Condition(given), _) if test == Test::Is(*given))
        || effect.nested().into_iter().any(|line| line.iter().any(|inner| gives(inner, test)))
}
