//! Predicates that name attacks: "makes two claw attacks and a bite attack".

use winnow::combinator::{alt, opt, preceded, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::conditions::it_or_user;
use super::creature::{singular, spaced};
use super::subjects::{owner, side, target};
use super::syntax::{Attacks, NamedAttack, Spread};
use super::words::*;

const MOST_ATTACKS: usize = 8;
const USES: &str = "make|makes|use|uses";

pub fn attacks(input: &mut Input) -> Parsed<Attacks> {
    need(input, USES)?;
    let joint = (say(",|and|, and|then|, then|and then|, and then"), opt(say(USES)));
    let groups: Vec<Vec<NamedAttack>> =
        separated(1..=MOST_ATTACKS, counted_attack, joint).parse_next(input)?;
    let (list, spread) = (groups.concat(), opt(spread).parse_next(input)?.unwrap_or_default());
    ensure(list.len() <= MOST_ATTACKS)?;
    Ok(Attacks { list, spread, is_recharged: false })
}

/// "The dragon's breath recharges, and the dragon uses it."
pub fn recharge_and_use(input: &mut Input) -> Parsed<Attacks> {
    let passive = (opt(owner), named, say("recharges")).map(|found| found.1);
    let active = (it_or_user, say("recharges"), opt(owner), named).map(|found| found.3);
    let attack = alt((passive, active)).parse_next(input)?;
    (say("and|, and"), opt(it_or_user)).parse_next(input)?;
    skip(input, "immediately");
    need(input, "uses it|uses it immediately")?;
    Ok(Attacks { list: vec![attack], spread: Spread::Unstated, is_recharged: true })
}

pub fn secondary_attack(input: &mut Input) -> Parsed<()> {
    need(input, "make|makes")?;
    need(input, "a secondary attack|the secondary attack|the following secondary attack")?;
    opt((say("against|on"), alt((target, say("it"))))).void().parse_next(input)
}

/// "two claw attacks", "claw twice"
fn counted_attack(input: &mut Input) -> Parsed<Vec<NamedAttack>> {
    let count = opt(alt((say("a|an|its|his|her").value(1), amount))).parse_next(input)?.unwrap_or(1);
    let attack = alt((basic, named)).parse_next(input)?;
    skip(input, "attack|attacks");
    let times = alt((say("once").value(1), say("twice").value(2), terminated(amount, say("times"))));
    let total = usize::from(count) * usize::from(opt(times).parse_next(input)?.unwrap_or(1));
    ensure(total <= MOST_ATTACKS).map(|()| vec![attack; total])
}

fn basic(input: &mut Input) -> Parsed<NamedAttack> {
    let kinds = [
        ("melee basic|basic melee", NamedAttack::MeleeBasic),
        ("ranged basic|basic ranged", NamedAttack::RangedBasic),
        ("basic", NamedAttack::Basic),
    ];
    look_up(input, &kinds)
}

/// One of the creature's attacks, by its whole name, or else by a last word that no other has.
fn named(input: &mut Input) -> Parsed<NamedAttack> {
    let names: Vec<String> = input.state.attacks.iter().map(|power| spaced(&power.name)).collect();
    let after = |name: &str| {
        let mut rest = *input;
        let mut words = name.strip_suffix(" attack ").unwrap_or(name).split_whitespace();
        let is_mentioned =
            words.all(|own| word(&mut rest).is_ok_and(|stated| singular(stated) == singular(own)));
        (is_mentioned && !name.is_empty()).then_some(rest)
    };
    let whole = names.iter().enumerate().filter_map(|(at, name)| Some((at, after(name)?)));
    let by_last_word: Vec<_> = (names.iter().enumerate())
        .filter_map(|(at, name)| {
            Some((at, after(name.split_whitespace().last().filter(|&it| it != "attack")?)?))
        })
        .collect();
    let sole = by_last_word.first().copied().filter(|_| by_last_word.len() == 1);
    let (at, rest) = whole.min_by_key(|found| found.1.input.len()).or(sole).ok_or(EmptyError)?;
    *input = rest;
    Ok(NamedAttack::Named(at))
}

fn spread(input: &mut Input) -> Parsed<Spread> {
    skip(input, ", each|each|, making each attack|, both|both");
    need(input, "against")?;
    let noun = || say("target|targets|creature|creatures|enemy|enemies");
    alt((
        (opt(say("a|two|three")), say("different|separate"), noun()).value(Spread::DifferentTargets),
        alt((target, (say("one|a single"), noun()).void())).value(Spread::OneTarget),
        preceded(say("each adjacent"), side).map(Spread::EachAdjacent),
        (say("each"), side, say("adjacent to"), it_or_user).map(|found| Spread::EachAdjacent(found.1)),
        (say("each"), side, say("in|within"), say("reach|its reach"))
            .map(|found| Spread::EachInReach(found.1)),
    ))
    .parse_next(input)
}
