//! How subjects, predicates, conditions and durations make a sentence.

use winnow::combinator::{alt, delimited, opt, peek, preceded, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::attacks::{recharge, recharge_and_use};
use super::conditions::{guard, qualifier};
use super::durations::{duration, until};
use super::groups::{group, in_aura};
use super::harm::survival;
use super::idioms;
use super::predicates::predicate;
use super::states::condition;
use super::statuses::{edge, is_forced, would_fall};
use super::subjects::{subject, target, user};
use super::syntax::*;
use super::triggers::{occasion, own_deed};
use super::words::*;
use crate::import::pattern;
use crate::model::{Bonus, Effect, Simple, Status};

const JOINT: &str = ",|and|, and|plus|, plus|then|, then|and then|, and then|but|, but";
const MOST_CLAUSES: usize = 12;

pub fn statement(input: &mut Input) -> Parsed<Statement> {
    // Of several ways to read it, only one that takes every word will do.
    let whole = |input: &mut Input| ensure(input.input.is_empty());
    alt((
        terminated(idioms::amendment, whole).map(Statement::Amendment),
        terminated(idioms::zone, whole),
        terminated(idioms::in_zone, whole),
        terminated(idioms::sentence, whole).map(Statement::Rule),
        terminated(sentence, whole).map(Statement::Rule),
        terminated(on_occasion, whole).map(Statement::Rule),
    ))
    .parse_next(input)
}

fn opening(input: &mut Input) {
    skip(input, "then|then ,|in addition|in addition ,|also ,|additionally ,|and");
}

fn sentence(input: &mut Input) -> Parsed<Sentence> {
    let is_otherwise = skip(input, "otherwise|otherwise ,");
    opening(input);
    let face = amount.verify(|face| *face <= 20).map(i32::from);
    let roll = opt(delimited(say("on a roll of"), face, say("or higher ,"))).parse_next(input)?;
    // These say when a rule applies, which the rule itself says too.
    opt((alt((is_forced, would_fall, say("at the start of an encounter"))), say(",|-|—")))
        .parse_next(input)?;
    let guarded = || (terminated(alt((guard, qualifier)), opt(say(","))), clauses);
    let (clauses, guarded) = alt((
        guarded().map(|guarded| (Vec::new(), Some(guarded))),
        (clauses, opt(preceded(say(JOINT), guarded()))),
    ))
    .parse_next(input)?;
    Ok(Sentence { is_otherwise, roll, event: None, clauses, guarded })
}

/// "Whenever it takes fire damage, it is slowed", or the same the other way round.
fn on_occasion(input: &mut Input) -> Parsed<Sentence> {
    opening(input);
    // "When an enemy ends its turn in the aura, it ..." is "an enemy that ends its turn in the aura ...".
    let visitor = group.verify(
        |group: &Group| matches!(&group.place, Place::InAura(it) | Place::InZone(it) if !it.is_empty()),
    );
    if let Some(group) = opt(delimited(say("when|whenever|if"), visitor, say(","))).parse_next(input)? {
        let is_subject = skip(input, "it|that enemy|that creature");
        let mut clauses = clauses(input)?;
        if is_subject {
            clauses[0].subject = Some(Subject::Group(group));
        } else {
            let object = &mut clauses[0].predicate.affects;
            ensure(*object == Affects::OnObject(Subject::One(Who::It)))?;
            *object = Affects::OnObject(Subject::Group(group));
        }
        return Ok(Sentence { clauses, ..Sentence::default() });
    }
    // "Any creature grabbed by the eel at the start of the eel's turn takes ..."
    let own_turn = preceded(
        (peek(say("at the start of|at the end of")), not_before("at the start of its|at the end of its")),
        occasion,
    );
    let between = (group, own_turn, clauses).map(|(group, event, mut clauses)| {
        clauses[0].subject.get_or_insert(Subject::Group(group));
        (event, clauses)
    });
    let (event, clauses) = alt((
        (terminated(occasion, say(",")), clauses),
        between,
        (clauses, occasion).map(|(clauses, event)| (event, clauses)),
    ))
    .parse_next(input)?;
    Ok(Sentence { event: Some(event), clauses, ..Sentence::default() })
}

pub fn clauses(input: &mut Input) -> Parsed<Vec<Clause>> {
    let joint = alt(((say("or|, or"), peek(say("ongoing"))).void(), say(JOINT), peek(say("the target"))));
    let (mut is_after_or, mut has_two_subjects) = (false, false);
    let mut all: Vec<Clause> = Vec::new();
    let mut joint = joint.take();
    loop {
        let with_user = opt((user, say("and"), peek(group))).parse_next(input)?.is_some();
        let mut next = clause(input)?;
        next.tail.is_alternative = is_after_or;
        // What goes on from "the eel and one ally" would have two subjects.
        ensure(!std::mem::replace(&mut has_two_subjects, with_user) || next.subject.is_some())?;
        all.extend(with_user.then(|| Clause { subject: Some(Subject::One(USER)), ..next.clone() }));
        let greater = opt(greater_bonus).parse_next(input)?.map(|(by, guard)| next.with_bonus(by, guard));
        all.push(next);
        all.extend(greater.map(|clause| clause.ok_or(EmptyError)).transpose()?);
        let start = *input;
        match joint.parse_next(input) {
            Ok(words) if all.len() < MOST_CLAUSES && clause(&mut { *input }).is_ok() => {
                is_after_or = words.ends_with("or ")
            }
            _ => {
                *input = start;
                return Ok(all);
            }
        }
    }
}

/// ", or a +4 bonus if it is prone"
fn greater_bonus(input: &mut Input) -> Parsed<(i32, Guard)> {
    (delimited(say("or a +|, or a +"), amount.map(i32::from), say("bonus")), alt((guard, qualifier)))
        .parse_next(input)
}

impl Clause {
    /// The same bonuses with a greater size, on another condition. Of two from one source, only the best counts.
    fn with_bonus(&self, by: i32, guard: Guard) -> Option<Self> {
        let Change::Statuses(statuses) = &self.predicate.what else { return None };
        // A "while" could hold for the greater bonus too, or not.
        self.tail.qualifier.facts.is_empty().then_some(())?;
        let greater = |status: &Status| match status {
            Status::Bonus(bonus) if (1..by).contains(&bonus.by) => {
                Some(Status::Bonus(Bonus { by, ..bonus.clone() }))
            }
            _ => None,
        };
        let mut clause = Self { tail: Tail { guard: Some(guard), ..self.tail.clone() }, ..self.clone() };
        clause.predicate.what = Change::Statuses(statuses.iter().map(greater).collect::<Option<_>>()?);
        Some(clause)
    }
}

fn clause(input: &mut Input) -> Parsed<Clause> {
    let by_user = |what| {
        (
            Some(Subject::One(USER)),
            Predicate { affects: Affects::OnSubject, what, qualifier: Guard::default() },
        )
    };
    let throughout = opt(terminated(until, opt(say(",")))).parse_next(input)?;
    let timing = opt(terminated(timing, opt(say(",")))).parse_next(input)?;
    skip(input, "as a free action ,|as a free action after the attack ,");
    let is_placed = opt((say("while"), in_aura, say(","))).parse_next(input)?.is_some();
    let creature = input.state;
    let recharged = recharge.verify_map(|attack| match attack {
        NamedAttack::Named(at) => Some(Change::Plain(vec![Effect::Recharge(creature.powers[at].id.clone())])),
        _ => None,
    });
    let mut is_instead = false;
    let verb = |input: &mut Input| {
        if let Some(what) = opt(survival).parse_next(input)? {
            return Ok(Predicate { affects: Affects::OnSubject, what, qualifier: Guard::default() });
        }
        // "It is instead dazed" is read as "it is dazed".
        is_instead = skip(input, "instead|is instead");
        predicate(input)
    };
    let (mut subject, predicate) = alt((
        recharge_and_use.map(Change::Attacks).map(by_user),
        recharged.map(by_user),
        (subject.map(Some), verb),
        idioms::of_the_user.map(|predicate| (Some(Subject::One(USER)), predicate)),
        predicate.map(|predicate| (None, predicate)),
    ))
    .parse_next(input)?;
    let grants_attacks = matches!(&predicate.what, Change::Attacks(_))
        || matches!(&predicate.what, Change::Plain(it) if it[..] == [Effect::Simple(Simple::Charge)]);
    let edge = if grants_attacks { opt(edge).parse_next(input)? } else { None };
    let mut tail = Tail { timing, is_instead, edge, ..Tail::default() };
    let is_placed = read_tail(input, &mut tail)? || is_placed;
    match &mut subject {
        Some(Subject::Group(group)) if is_placed && group.place == Place::Unstated => {
            group.place = Place::InAura(Vec::new())
        }
        Some(Subject::Group(Group { place: Place::InAura(_), .. })) | None => {}
        _ => ensure(!is_placed)?,
    }
    Ok(Clause { throughout, subject, predicate, tail })
}

/// Returns whether it says "while in the aura".
fn read_tail(input: &mut Input, tail: &mut Tail) -> Parsed<bool> {
    let mut is_placed = false;
    loop {
        if let Some(lasts) = opt(duration).parse_next(input)? {
            // "Until the grab ends (escape DC 15)" is more of the same.
            let is_repeat = matches!((tail.lasts, lasts), (Some(Lasts::Escape(None)), Lasts::Escape(_)));
            ensure(tail.lasts.replace(lasts).is_none() || is_repeat)?;
        } else if opt((opt(say("while")), in_aura)).parse_next(input)?.is_some() {
            is_placed = true;
        } else if let Some(more) = opt(qualifier).parse_next(input)? {
            tail.qualifier = std::mem::take(&mut tail.qualifier).and(more);
        } else if let Some(event) = opt(own_deed).parse_next(input)? {
            ensure(tail.occasion.replace(event).is_none())?;
        } else if let Some(guard) = opt(guard).parse_next(input)? {
            ensure(tail.guard.replace(guard).is_none())?;
        } else if let Some(timing) = opt(timing).parse_next(input)? {
            tail.timing = Some(timing);
        } else if opt((say("instead"), opt((say("of"), opt(say("being")), condition))))
            .parse_next(input)?
            .is_some()
        {
            tail.is_instead = true;
        } else if opt((say("without provoking an opportunity attack from"), target))
            .parse_next(input)?
            .is_some()
        {
            tail.evades = true;
        } else if skip(input, ", ignoring difficult terrain|ignoring difficult terrain") {
            tail.ignores_terrain = true;
        } else if skip(input, "without provoking opportunity attacks|without provoking an opportunity attack")
        {
            tail.does_not_provoke = true;
        } else if opt(flavor).parse_next(input)?.is_none()
            && !skip(
                input,
                "as a free action|as free action|( but not both )|( a creature can take this damage only once per turn )",
            )
        {
            return Ok(is_placed);
        }
    }
}

/// "as vines spring out of the ground", which ends a sentence and has no word of the rules in it.
fn flavor(input: &mut Input) -> Parsed<()> {
    need(input, "as")?;
    let rules = pattern!(
        r"^(a|an|if|long|soon|well|part|though|normal|above|much|many|far|it|he|she) |\d|[(,]",
        r"|\b(action|attack|turn|square|damage|save|move|shift|hit|end|all(y|ies)|enem|zone)"
    );
    ensure(!input.input.is_empty() && !rules.is_match(std::mem::take(&mut input.input)))
}

fn timing(input: &mut Input) -> Parsed<Timing> {
    let moving = (say("that|this|the|its|his|her"), say("movement|move|shift|flight"));
    let point = opt(say("at any point|at any one point|at any time|once at any point"));
    let attack = || (opt(say("making")), say("the attack|the attacks|this attack|attacking|each attack"));
    alt((
        (point, say("during"), moving).value(Timing::OnTheWay),
        (say("before or after|before , after , or between|before , between , or after"), attack())
            .value(Timing::BeforeOrAfter),
        say("before or after it shifts|before or after it moves").value(Timing::BeforeOrAfter),
        (say("after"), opt(say("making")), say("the attack|the attacks|attacking")).value(Timing::After),
    ))
    .parse_next(input)
}
