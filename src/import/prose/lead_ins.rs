//! What a power says of how its user comes to make its own attack.

use winnow::combinator::{alt, delimited, opt, peek, preceded, terminated};
use winnow::prelude::*;

use super::Creature;
use super::actions::movement;
use super::attacks::named;
use super::subjects::{bearer, it_or_user, own, target};
use super::syntax::{Change, Distance};
use super::words::*;
use crate::model::{Condition, Criterion, Effect, Gait, LeadIn, Test};

#[derive(Clone, Debug, Default)]
pub struct Preamble {
    pub lead_in: Option<LeadIn>,
    /// A move of the user's that follows the attack.
    pub after: Option<Effect>,
    /// What a target must be.
    pub only: Test,
    pub targets: Option<u8>,
}

/// "The eel shifts 2 squares and makes the following attack."
pub fn preamble(text: &str, creature: &Creature) -> Option<Preamble> {
    parse(text, creature, |input| {
        let plain = (it_or_user, own_attack).value(Preamble::default());
        let only = |lead_in| Preamble { lead_in: Some(lead_in), ..Preamble::default() };
        alt((
            may_charge.map(|()| only(LeadIn::MayCharge)),
            charges.map(|()| only(LeadIn::Charge)),
            moves,
            on_grabbed,
            on_several,
            plain,
        ))
        .parse_next(input)
    })
}

/// An attack that is only for a creature which its user holds.
fn on_grabbed(input: &mut Input) -> Parsed<Preamble> {
    (
        say("if"),
        bearer,
        say("begins its turn with a target grabbed"),
        opt((say("in its"), word)),
        say(", it"),
        own_attack,
    )
        .parse_next(input)?;
    Ok(Preamble { only: Criterion::IsBecauseOfOther(Condition::Grabbed).into(), ..Preamble::default() })
}

fn on_several(input: &mut Input) -> Parsed<Preamble> {
    let count = amount.verify_map(|count| u8::try_from(count).ok().filter(|&count| count <= 20));
    let targets = delimited(
        (it_or_user, say("makes a separate attack against")),
        count,
        (say("different targets"), opt(say(":"))),
    );
    targets.map(|count| Preamble { targets: Some(count), ..Preamble::default() }).parse_next(input)
}

fn own_attack(input: &mut Input) -> Parsed<()> {
    skip(input, "can");
    let by_name = (
        say("makes a|makes an"),
        opt(terminated(word, peek(named))),
        alt((named.void(), word.void())),
        say("attack"),
    )
        .void();
    alt((say("make the following attack|makes the following attack|attacks|makes an attack"), by_name))
        .parse_next(input)?;
    opt((opt(say("against")), alt((target, say("an adjacent target"))))).parse_next(input)?;
    opt((say("with"), own, word.verify(|part: &str| part.starts_with(char::is_alphabetic))))
        .void()
        .parse_next(input)
}

fn in_place_of_a_basic(input: &mut Input) -> Parsed<()> {
    (say("in place of|instead of"), say("a melee basic attack|a basic melee attack")).void().parse_next(input)
}

fn charges(input: &mut Input) -> Parsed<()> {
    let with = (say("and"), own_attack, opt(in_place_of_a_basic));
    (it_or_user, say("charges|makes a charge attack"), opt(with)).void().parse_next(input)
}

fn may_charge(input: &mut Input) -> Parsed<()> {
    let instead = || (it_or_user, say("can use this power"), in_place_of_a_basic).void();
    alt((preceded(say("when charging ,"), instead()), terminated(instead(), say("when charging"))))
        .parse_next(input)
}

fn stride(input: &mut Input) -> Parsed<(Gait, u32)> {
    skip(input, "can");
    let creature = input.state;
    let squares = |change| match change {
        Change::Move(gait, Distance::Squares(squares)) => Some((gait, squares)),
        Change::Move(gait, Distance::Speed(divisor)) => Some((gait, creature.speed / divisor)),
        Change::Move(gait, Distance::Flight(squares)) => creature.fly_speed.map(|_| (gait, squares)),
        _ => None,
    };
    movement.verify_map(squares).verify(|stride| stride.1 > 0).parse_next(input)
}

fn moves(input: &mut Input) -> Parsed<Preamble> {
    const THE_ATTACK: &str = "the attack|making the attack|attacking|this attack";
    let is_said = opt((say("before"), say(THE_ATTACK), say(","))).parse_next(input)?.is_some();
    let (gait, squares) = preceded(it_or_user, stride).parse_next(input)?;
    let before =
        |after| Preamble { lead_in: Some(LeadIn::Before(gait, squares)), after, ..Preamble::default() };
    let both = (say("before and after|before the attack and after"), say(THE_ATTACK));
    let attack = || (say("and|,|then|and then|, then"), own_attack);
    let on_the_way = (
        opt(say("at any point|at any one point|once|once at any point")),
        say("during"),
        say("that|this|the|its"),
        say("movement|move|shift|flight"),
    );
    let again = (attack(), say(", and|and|, then"), stride, opt(say("again")));
    alt((
        both.value(before(Some(Effect::Move(gait, squares)))),
        (say("before"), say(THE_ATTACK)).value(before(None)),
        (attack(), on_the_way)
            .value(Preamble { lead_in: Some(LeadIn::During(gait, squares)), ..Preamble::default() }),
        again.map(|found| before(Some(Effect::Move(found.2.0, found.2.1)))),
        attack().value(before(None)),
        |_: &mut Input| ensure(is_said).map(|()| before(None)),
    ))
    .parse_next(input)
}
