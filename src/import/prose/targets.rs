//! Whom a power may be used on, and when.

use winnow::combinator::{alt, opt, preceded, terminated};
use winnow::prelude::*;

use super::Creature;
use super::conditions::{granting_advantage, it_or_user, states};
use super::subjects::{in_area, side, target, user};
use super::words::*;
use crate::model::{Condition, Party, Size, Test, Whom};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Targets {
    pub whom: Whom,
    /// How many are chosen. With `None`, it is everyone in the area.
    pub most: Option<u8>,
    /// A target must pass one of these.
    pub tests: Vec<Test>,
    pub is_size_limited: bool,
    /// It has a limit that nearly every target meets, and that the game does not check.
    pub is_narrower: bool,
}

/// "one or two creatures", "enemies in the burst", "one prone creature"
pub fn targets(text: &str, creature: &Creature) -> Option<Targets> {
    parse(text, creature, phrase)
}

/// "The eel must be bloodied." One of the tests must pass.
pub fn requirement(text: &str, creature: &Creature) -> Option<Vec<Test>> {
    parse(text, creature, |input| {
        skip(input, "usable|usable only|only");
        let of_user = alt((
            (it_or_user, say("must be")).void(),
            (say("while|when"), opt((it_or_user, say("is|are")))).void(),
        ));
        alt((
            (of_user, say("bloodied")).value(vec![Test::Bloodied(Party::User)]),
            preceded((target, say("must be")), states),
        ))
        .parse_next(input)
    })
}

fn phrase(input: &mut Input) -> Parsed<Targets> {
    skip(input, "target|targets");
    skip(input, "only");
    let with_user = opt((user, say("or|and"))).parse_next(input)?.is_some();
    let is_triggering = skip(input, "the triggering|triggering");
    let most = if is_triggering { Some(1) } else { count(input)? };
    let is_living = skip(input, "living");
    let own = input.state.size as u8;
    let size = terminated(term::<Size>, say("or smaller|size or smaller"));
    let is_size_limited = opt(size.verify(|&size| size as u8 == own + 1)).parse_next(input)?.is_some();
    let before = opt(states).parse_next(input)?;
    let whom = match alt((side, say("target|targets").value(Whom::Creatures))).parse_next(input)? {
        Whom::Allies if with_user => Whom::Party,
        whom => ensure(!with_user).map(|()| whom)?,
    };
    opt(in_area).parse_next(input)?;
    let after = if before.is_none() { opt(relation).parse_next(input)? } else { None };
    let must_be_seen = skip(input, "you can see|that you can see");
    opt(in_area).parse_next(input)?;
    skip(input, "only");
    let tests = before.or(after).unwrap_or_default();
    Ok(Targets { whom, most, tests, is_size_limited, is_narrower: is_living || must_be_seen })
}

fn count(input: &mut Input) -> Parsed<Option<u8>> {
    if skip(input, "each|all|each of your") {
        return Ok(None);
    }
    skip(input, "up to|one or|one , two , or|one , two or");
    let count = alt((say("a|an").value(1), amount.verify(|&count| count <= 20).map(|count| count as u8)));
    opt(count).parse_next(input)
}

/// "grabbed by the eel"
fn relation(input: &mut Input) -> Parsed<Vec<Test>> {
    alt((
        granting_advantage.value(vec![Test::Advantage]),
        (opt(say("that")), it_or_user, say("is grabbing|has grabbed"))
            .value(vec![Test::Is(Condition::Grabbed)]),
        (opt(say("that is")), states, opt((say("by"), it_or_user))).map(|found| found.1),
    ))
    .parse_next(input)
}
