//! Predicates about damage: taking it, dealing it, and living through it.

use winnow::combinator::{alt, delimited, opt, peek, preceded};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::conditions::{guard, qualifier};
use super::durations::until;
use super::manners::{attack_kinds, excepted_damage};
use super::states::not;
use super::statuses::{Limited, gained};
use super::syntax::*;
use super::words::*;
use crate::model::{Criterion, Damage, DamageTypes, Edge, Effect, Feature, Manner, Status, Test};

/// "half damage from melee attacks", perhaps with an exception for a type of damage.
pub fn halving(input: &mut Input) -> Parsed<Limited> {
    need(input, "takes half damage from|half damage from|takes only half damage from")?;
    let attacks = preceded(opt(say("all|any")), attack_kinds)
        .map(|kinds| if kinds.is_always() { Manner::Attack.into() } else { kinds });
    let mut test = alt((say("any damage source|all damage sources").value(Test::default()), attacks))
        .parse_next(input)?;
    if skip(input, "except|, except|except those that deal|, except those that deal") {
        test = test.and(&not(excepted_damage(input)?)?);
    }
    Ok((vec![Status::Feature(Feature::TakesHalfDamage)], Guard::of(test)))
}

/// "2d6 + 3 fire damage", "an extra 5 damage", and whether it is extra.
fn damage(input: &mut Input) -> Parsed<(Damage, bool)> {
    let is_extra = skip(input, "an extra|an additional|+");
    let dice = dice(input)?;
    let is_extra = skip(input, "extra|additional") || is_extra;
    let types = damage_types(input)?;
    ensure(skip(input, "damage") || dice.fixed().is_none())?;
    Ok((Damage { dice, types }, is_extra))
}

/// "5 extra damage", which goes with an attack.
pub fn dealt(input: &mut Input) -> Parsed<Change> {
    ensure(damage(&mut { *input })?.1)?;
    let Change::Damage(harm) = harm(input)? else { return Err(EmptyError) };
    Ok(Change::Damage(DamageClause { is_dealt: true, ..harm }))
}

pub fn harm(input: &mut Input) -> Parsed<Change> {
    if skip(input, "half damage") {
        return Ok(Change::Plain(vec![Effect::HalfDamage]));
    }
    let (damage, _) = damage(input)?;
    let crit = || delimited(say("( crit"), (dice, damage_types), say(")|damage )"));
    let own_crit = opt(crit()).parse_next(input)?;
    ensure(own_crit.as_ref().is_none_or(|crit| [damage.types, DamageTypes::default()].contains(&crit.1)))?;
    let other =
        || (dice, opt(say("extra")), damage_types, opt(say("damage")), opt(crit()), alt((guard, qualifier)));
    let instead = opt(alt((preceded(say("or|, or"), other()), delimited(say("(|( or"), other(), say(")")))))
        .parse_next(input)?
        .map(|(dice, _, types, _, _, guard)| {
            let types = if types == DamageTypes::default() { damage.types } else { types };
            (Damage { dice, types }, guard)
        });
    Ok(Change::Damage(DamageClause { damage, is_dealt: false, instead, crit: own_crit.map(|crit| crit.0) }))
}

/// "deals ongoing 5 damage", which goes with each hit.
pub fn dealt_ongoing(input: &mut Input) -> Parsed<Predicate> {
    let (statuses, _) = preceded((say("deals"), peek(say("ongoing"))), gained).parse_next(input)?;
    let (affects, qualifier) = (Affects::OnObject(Subject::One(TARGET)), Guard::of(Criterion::Hits(1)));
    Ok(Predicate { affects, what: Change::Statuses(statuses), qualifier })
}

/// What a creature at 0 hit points does in place of dying: "rises on its next turn with 10 hit points".
pub fn survival(input: &mut Input) -> Parsed<Change> {
    let lies_still = (
        opt(say("does not die and instead")),
        say("falls unconscious"),
        until.verify(|&lasts| lasts == Lasts::NextTurn(Edge::TurnStart, Who::It)),
        (say(", when it"), say("becomes conscious|returns to life")),
    );
    let rises =
        alt((lies_still.void(), (say("rises on its next turn"), opt(say("( as a move action )"))).void()));
    let stays_up = Change::Plain(vec![Effect::Heal { surge: false, amount: 1.into() }]);
    alt((
        delimited((rises, say("with")), amount, say("hit points")).map(|hp| Change::Rises(hp.into())),
        say("is instead reduced to 1 hit point|is reduced to 1 hit point instead").value(stays_up),
    ))
    .parse_next(input)
}
