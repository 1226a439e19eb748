//! Predicates that name attacks: "makes two claw attacks and a bite attack".

use winnow::combinator::{alt, opt, preceded, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::actions::movement;
use super::creature::{singular, spaced};
use super::groups::noun;
use super::subjects::{bearer, it_or_user, own, target, user};
use super::syntax::{Attacks, NamedAttack, Spread};
use super::words::*;

const MOST_ATTACKS: usize = 8;
const USES: &str = "make|makes|use|uses|using|making";

pub fn attacks(input: &mut Input) -> Parsed<Attacks> {
    skip(input, "either");
    need(input, USES)?;
    let joint = (say(",|and|, and|then|, then|and then|, and then"), opt(say(USES)));
    let groups: Vec<Vec<NamedAttack>> =
        separated(1..=MOST_ATTACKS, counted_attack, joint).parse_next(input)?;
    let mut list = groups.concat();
    let other = if list.len() == 1 {
        opt(preceded((say("or"), opt(say(USES))), counted_attack)).parse_next(input)?
    } else {
        None
    };
    // In "uses claw or bite twice", the count is of both.
    list = other.as_ref().map_or(list.clone(), |others| vec![list[0]; others.len()]);
    let other = other.map(|others| others[0]);
    skip(input, "as a free action|as an immediate reaction");
    let several = (
        say("against"),
        opt(say("up to")),
        amount.verify(|&count| count > 1),
        opt(say("different|separate")),
        noun,
    );
    let is_single = list.len() == 1;
    let spread = match opt(several.verify(|found| is_single && found.2 <= 4)).parse_next(input)? {
        Some(found) => {
            list = vec![list[0]; found.2.into()];
            Spread::DifferentTargets
        }
        None => opt(spread).parse_next(input)?.unwrap_or_default(),
    };
    ensure(list.len() <= MOST_ATTACKS)?;
    let each = terminated(preceded(say(",|and can|, and can"), movement), say("after each attack"));
    Ok(Attacks {
        list,
        other,
        spread,
        is_recharged: false,
        after_each: opt(each).parse_next(input)?.map(Box::new),
    })
}

/// "The dragon's breath recharges, and the dragon uses it."
pub fn recharge_and_use(input: &mut Input) -> Parsed<Attacks> {
    let attack = recharge(input)?;
    (say("and|, and"), opt(bearer)).parse_next(input)?;
    skip(input, "immediately|can|can immediately");
    need(input, "uses it|use it")?;
    skip(input, "immediately");
    skip(input, "as a free action|as an immediate reaction");
    Ok(Attacks {
        list: vec![attack],
        other: None,
        spread: Spread::Unstated,
        is_recharged: true,
        after_each: None,
    })
}

/// "its breath recharges", "the dragon recharges its breath"
pub fn recharge(input: &mut Input) -> Parsed<NamedAttack> {
    let power = || (opt(own), named, opt(say("power|attack"))).map(|found| found.1);
    alt((terminated(power(), say("recharges")), preceded((it_or_user, say("recharges")), power())))
        .parse_next(input)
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
    skip(input, "attack|attacks|power");
    let times = opt(times).parse_next(input)?.unwrap_or(1);
    let total = usize::from(count) * usize::from(times);
    ensure(total <= MOST_ATTACKS).map(|()| vec![attack; total])
}

pub fn times(input: &mut Input) -> Parsed<u16> {
    alt((say("once").value(1), say("twice").value(2), terminated(amount, say("times")))).parse_next(input)
}

fn basic(input: &mut Input) -> Parsed<NamedAttack> {
    let kinds = [
        ("melee basic|basic melee", NamedAttack::MeleeBasic),
        ("ranged basic|basic ranged", NamedAttack::RangedBasic),
        ("basic", NamedAttack::Basic),
    ];
    look_up(input, &kinds)
}

/// One of the creature's powers, by its whole name, or else an attack by a last word that no other has.
pub fn named(input: &mut Input) -> Parsed<NamedAttack> {
    let powers = &input.state.powers;
    let names: Vec<String> = powers.iter().map(|power| spaced(&power.name)).collect();
    let after = |name: &str| {
        let mut rest = *input;
        let mut words = name.strip_suffix(" attack ").unwrap_or(name).split_whitespace();
        let is_mentioned =
            words.all(|own| word(&mut rest).is_ok_and(|stated| singular(stated) == singular(own)));
        (is_mentioned && !name.is_empty()).then_some(rest)
    };
    let whole = names.iter().enumerate().filter_map(|(at, name)| Some((at, after(name)?)));
    let by_last_word: Vec<_> = (names.iter().enumerate().filter(|(at, _)| powers[*at].is_attack()))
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
    if skip(input, "but cannot make both attacks against the same target") {
        return Ok(Spread::DifferentTargets);
    }
    skip(
        input,
        ", each|each|, making each attack|making each attack|, both|both|, each one|, making each one",
    );
    need(input, "against|on")?;
    let side = || noun.verify_map(|(whom, tag)| tag.is_none().then_some(whom));
    let any_adjacent = (say("an adjacent"), side());
    let of_choice = alt((
        (say("of"), user, say("'s choice|'s choosing")).void(),
        (opt(say("that")), user, say("chooses")).void(),
    ));
    let chosen = (say("a creature|one creature|a target|one of its allies|an ally"), of_choice).void();
    alt((
        say("its nearest ally").value(Spread::OwnAlly { is_nearest: true }),
        alt((chosen, say("one of its allies"))).value(Spread::OwnAlly { is_nearest: false }),
        (opt(say("a|two|three")), say("different|separate"), side()).value(Spread::DifferentTargets),
        alt((target, say("it"))).value(Spread::TheTarget),
        (say("one|a single"), side()).value(Spread::OneTarget),
        any_adjacent.value(Spread::OneTarget),
        preceded(say("each adjacent"), side()).map(Spread::EachAdjacent),
        (say("each"), side(), say("adjacent to"), it_or_user).map(|found| Spread::EachAdjacent(found.1)),
        (say("each"), side(), say("in|within"), say("reach|its reach"))
            .map(|found| Spread::EachInReach(found.1)),
    ))
    .parse_next(input)
}
