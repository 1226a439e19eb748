//! What must be true for a clause to happen.

use winnow::combinator::{alt, delimited, opt, preceded, separated};
use winnow::prelude::*;

use super::subjects::{individual, target, user};
use super::syntax::{Guard, Subject};
use super::words::*;
use crate::model::{Condition, Party, Test};

const TARGET: Subject = Subject::The(Party::Target);

/// The conditions that stat blocks name.
pub fn condition(input: &mut Input) -> Parsed<Condition> {
    use Condition::*;
    let named = [
        Blinded,
        Dazed,
        Dominated,
        Grabbed,
        Immobilized,
        Helpless,
        Marked,
        Prone,
        Restrained,
        Slowed,
        Stunned,
        Unconscious,
        Petrified,
        Weakened,
        Invisible,
        Insubstantial,
    ];
    term.verify(|condition| named.contains(condition)).parse_next(input)
}

/// "bloodied, dazed or prone"
pub fn states(input: &mut Input) -> Parsed<Vec<Test>> {
    let state = alt((say("bloodied").value(Test::Bloodied(Party::Target)), condition.map(Test::Is)));
    separated(1..=6, state, say(",|or|, or")).parse_next(input)
}

/// "if the target is prone"
pub fn guard(input: &mut Input) -> Parsed<Guard> {
    let hits = say("on a hit|if the attack hits|if this attack hits|if that attack hits");
    alt((hits.value(Guard::AttackHits), preceded(say("if"), fact))).parse_next(input)
}

/// Damage is dealt at one moment, so "while" and "against" can be tested then too.
pub fn damage_guard(input: &mut Input) -> Parsed<Guard> {
    let is_bloodied = Guard::Is(Subject::The(Party::User), vec![Test::Bloodied(Party::Target)]);
    alt((
        preceded(say("if|while"), fact),
        say("while bloodied|when bloodied").value(is_bloodied),
        say("with combat advantage").value(Guard::Is(TARGET, vec![Test::Advantage])),
        against_target.map(|tests| Guard::Is(TARGET, tests)),
    ))
    .parse_next(input)
}

/// "against a prone target", "to any creature granting combat advantage to it"
pub fn against_target(input: &mut Input) -> Parsed<Vec<Test>> {
    need(input, "against|to|vs|vs .")?;
    skip(input, "a|an|any");
    let noun = || say("target|targets|creature|creatures|enemy|enemies");
    let has_advantage = (it_or_user, say("has combat advantage against|have combat advantage against"));
    alt((
        (states, noun()).map(|found| found.0),
        (noun(), alt((granting_advantage, has_advantage.void()))).value(vec![Test::Advantage]),
        preceded((noun(), say("that is|that are")), states),
    ))
    .parse_next(input)
}

/// "granting combat advantage to the eel"
pub fn granting_advantage(input: &mut Input) -> Parsed<()> {
    skip(input, "that");
    need(input, "granting|grants|grant|is granting")?;
    need(input, "combat advantage")?;
    opt((say("to"), it_or_user)).void().parse_next(input)
}

pub fn it_or_user(input: &mut Input) -> Parsed<()> {
    alt((say("it"), user)).parse_next(input)
}

fn fact(input: &mut Input) -> Parsed<Guard> {
    let has_advantage = delimited(
        it_or_user,
        say("has combat advantage|have combat advantage"),
        opt((say("against"), alt((target, say("it"))))),
    );
    alt((
        alt((has_advantage, preceded(target, granting_advantage)))
            .value(Guard::Is(TARGET, vec![Test::Advantage])),
        (individual, say("is|are|is already"), states).map(|(who, (), tests)| Guard::Is(who, tests)),
    ))
    .parse_next(input)
}
