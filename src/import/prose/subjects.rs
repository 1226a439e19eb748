//! Who a clause is about.

use winnow::combinator::{alt, opt, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::syntax::Subject;
use super::words::*;
use crate::model::{Party, Pick, Whom};

pub fn subject(input: &mut Input) -> Parsed<Subject> {
    alt((group, individual)).parse_next(input)
}

pub fn individual(input: &mut Input) -> Parsed<Subject> {
    alt((
        say("it|them|they|he or she|him or her").value(Subject::It),
        target.value(Subject::The(Party::Target)),
        user.value(Subject::The(Party::User)),
    ))
    .parse_next(input)
}

/// The creature whose rules these are.
pub fn user(input: &mut Input) -> Parsed<()> {
    if skip(input, "you|he|she|him|her|this creature") {
        return Ok(());
    }
    skip(input, "the");
    name(input)
}

/// Words of its name, as in "spirit of winter".
pub fn name(input: &mut Input) -> Parsed<()> {
    let creature = input.state;
    let part = || word.verify(move |word: &str| creature.is_called(word));
    preceded(part(), repeat(0.., (opt(say("of|the|of the")), part()))).parse_next(input)
}

pub fn target(input: &mut Input) -> Parsed<()> {
    if skip(input, "target|each target|the attacker|the attacking creature") {
        return Ok(());
    }
    need(input, "the|that")?;
    skip(input, "triggering|targeted|same");
    need(input, "target|targets|enemy|creature")
}

/// "its", "the eel's"
pub fn owner(input: &mut Input) -> Parsed<Subject> {
    alt((
        say("its|their|his or her").value(Subject::It),
        say("your|his|her").value(Subject::The(Party::User)),
        terminated(individual, say("'s|'")),
    ))
    .parse_next(input)
}

pub fn side(input: &mut Input) -> Parsed<Whom> {
    let sides = [
        ("enemy|enemies", Whom::Enemies),
        ("ally|allies", Whom::Allies),
        ("creature|creatures", Whom::Creatures),
    ];
    look_up(input, &sides)
}

pub fn in_area(input: &mut Input) -> Parsed<()> {
    need(input, "in|within")?;
    skip(input, "the");
    need(input, "burst|blast|area")
}

/// "each enemy adjacent to the target", "one ally within 5 squares", "allies in the burst"
fn group(input: &mut Input) -> Parsed<Subject> {
    let one = skip(input, "one|an|a");
    if !one {
        skip(input, "each|all");
    }
    let is_adjacent = skip(input, "adjacent");
    let whom = side(input)?;
    let near = |within, of| Subject::Near(Pick::Near { one, whom, within, of });
    if is_adjacent {
        return Ok(near(1, Party::User));
    }
    alt((
        in_area.value(Subject::InArea { one, whom }),
        preceded(say("adjacent to"), party).map(|of| near(1, of)),
        (say("within"), distance, say("of"), party).map(|((), within, (), of)| near(within, of)),
    ))
    .parse_next(input)
}

fn party(input: &mut Input) -> Parsed<Party> {
    if let Subject::The(party) = individual(input)? { Ok(party) } else { Err(EmptyError) }
}
