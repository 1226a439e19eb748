//! Who a clause is about.

use winnow::combinator::{alt, delimited, opt, peek, preceded, repeat, terminated};
use winnow::prelude::*;

use super::conditions::against_target;
use super::groups::group;
use super::manners::attack_kinds;
use super::states::adjectives;
use super::syntax::{Group, Subject, TARGET, USER, Who};
use super::words::*;
use crate::model::{Test, Whom};

pub fn subject(input: &mut Input) -> Parsed<Subject> {
    let own_attacks =
        preceded((alt((owner.void(), (bearer, say("'s|'")).void())), opt(say("own"))), attack_kinds);
    // "A troll" is the creature itself, where "a troll ally" and "each troll" are others.
    let itself = terminated(preceded(say("a|an"), name), not_before("ally|allies|within|in|that|adjacent"));
    // "An immobilized eel is no longer immobilized."
    let afflicted = (say("a|an"), adjectives, name, peek(say("is no longer"))).void();
    alt((
        (own_attacks, opt(preceded(peek(say("against")), against_target)))
            .map(|(kinds, victim)| Subject::Attacks(kinds.and(&victim.unwrap_or_default()))),
        (own, say("movement"), peek(say("does not provoke|doesn't provoke"))).value(Subject::One(USER)),
        terminated(say("the attack|this attack"), peek(say("can score|scores|ignores")))
            .value(Subject::Attacks(Test::default())),
        delimited(say("a|an"), adjectives, (say("target"), not_before("'s|within|in|that|adjacent")))
            .map(Subject::TargetThat),
        preceded((user, say("or")), group.verify(|it: &Group| it.whom == Whom::Allies && it.most == Some(1)))
            .map(|ally| Subject::Group(Group { whom: Whom::Party, ..ally })),
        alt((itself, afflicted)).value(Subject::One(USER)),
        terminated(individual, not_before("'s|'|ally|allies|within|in|inside")).map(Subject::One),
        group.map(Subject::Group),
        individual.map(Subject::One),
    ))
    .parse_next(input)
}

pub fn individual(input: &mut Input) -> Parsed<Who> {
    alt((say("it|them|they|he or she|him or her").value(Who::It), target.value(TARGET), user.value(USER)))
        .parse_next(input)
}

/// The creature whose rules these are.
pub fn user(input: &mut Input) -> Parsed<()> {
    if skip(input, "you|he|she|him|her|this creature|itself|himself|herself") {
        return Ok(());
    }
    skip(input, "the");
    name(input)
}

pub fn it_or_user(input: &mut Input) -> Parsed<()> {
    alt((say("it"), user)).parse_next(input)
}

/// A trait may speak of "a troll" as well as "the troll".
pub fn bearer(input: &mut Input) -> Parsed<()> {
    alt((it_or_user, preceded(say("a|an"), name), say("the creature"))).parse_next(input)
}

/// Words of its name, as in "spirit of winter".
pub fn name(input: &mut Input) -> Parsed<()> {
    let creature = input.state;
    let part = || word.verify(move |word: &str| creature.is_called(word));
    preceded(part(), repeat(0.., (opt(say("of|the|of the")), part()))).parse_next(input)
}

pub fn target(input: &mut Input) -> Parsed<()> {
    if skip(input, "target|each target|the attacker|that attacker|the attacking creature|the attacking enemy")
    {
        return Ok(());
    }
    need(input, "the|that")?;
    skip(input, "triggering|targeted|same|grabbed|primary|bloodied");
    need(input, "target|targets|enemy|creature|foe|ally")?;
    opt(alt(((opt(say("that")), it_or_user, say("hit")).void(), (say("that hit"), user).void())))
        .void()
        .parse_next(input)
}

/// "its", "the eel's"
pub fn owner(input: &mut Input) -> Parsed<Who> {
    alt((
        say("its|their|his or her").value(Who::It),
        say("your|his|her").value(USER),
        terminated(individual, say("'s|'")),
    ))
    .parse_next(input)
}

/// An owner that must be the creature itself.
pub fn own(input: &mut Input) -> Parsed<()> {
    alt((owner.verify(|&who| who != TARGET).void(), (bearer, say("'s|'")).void())).parse_next(input)
}
