//! How subjects, predicates, conditions and durations make a sentence.

use winnow::combinator::{alt, delimited, opt, preceded, separated, terminated};
use winnow::prelude::*;

use super::attacks::recharge_and_use;
use super::conditions::{damage_guard, guard};
use super::durations::{duration, until};
use super::predicates::predicate;
use super::subjects::subject;
use super::syntax::*;
use super::words::*;
use crate::model::Party;

const JOINT: &str = ",|and|, and|plus|, plus|then|, then|and then|, and then";
const MOST_CLAUSES: usize = 12;

pub fn sentence(input: &mut Input) -> Parsed<Sentence> {
    if let Some(attacks) = opt(recharge_and_use).parse_next(input)? {
        let predicate = Predicate { affects: Affects::OnSubject, what: Change::Attacks(attacks) };
        let subject = Some(Subject::The(Party::User));
        let clause = Clause { throughout: None, subject, predicate, lasts: None, guard: None, aside: None };
        return Ok(Sentence { clauses: vec![clause], ..Sentence::default() });
    }
    let is_otherwise = skip(input, "otherwise|otherwise ,");
    skip(input, "then|then ,|in addition|in addition ,|also ,|additionally ,|and");
    let guarded = || (terminated(guard, say(",")), clauses);
    let (clauses, guarded) = alt((
        guarded().map(|guarded| (Vec::new(), Some(guarded))),
        (clauses, opt(preceded(say(JOINT), guarded()))),
    ))
    .parse_next(input)?;
    Ok(Sentence { is_otherwise, clauses, guarded })
}

pub fn clauses(input: &mut Input) -> Parsed<Vec<Clause>> {
    separated(1..=MOST_CLAUSES, clause, say(JOINT)).parse_next(input)
}

fn clause(input: &mut Input) -> Parsed<Clause> {
    let throughout = opt(terminated(until, opt(say(",")))).parse_next(input)?;
    let (subject, predicate) =
        alt(((subject.map(Some), predicate), predicate.map(|predicate| (None, predicate))))
            .parse_next(input)?;
    let lasts = opt(duration).parse_next(input)?;
    let escape = opt(delimited(say("( escape dc"), amount, say(")"))).parse_next(input)?;
    let guard = match predicate {
        Predicate { affects: Affects::AsBefore, what: Change::Damage(_) } => {
            opt(damage_guard).parse_next(input)?
        }
        _ => opt(guard).parse_next(input)?,
    };
    let lasts = lasts.or(escape.map(|_| Lasts::Escape));
    let aside = escape.map(|dc| format!("escape DC {dc}"));
    Ok(Clause { throughout, subject, predicate, lasts, guard, aside })
}
