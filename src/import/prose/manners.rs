//! Kinds of attack and of damage: "a melee or ranged attack", "fire damage".

use winnow::combinator::{alt, opt, preceded, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::attacks::named;
use super::states::either;
use super::syntax::NamedAttack;
use super::words::*;
use crate::model::{Criterion, DamageType, Id, Manner, Test};

const OR: &str = ",|or|, or|and|, and|or a|or an|, a|, or a|, or an|or with a";

/// "melee and ranged attacks", "attack". The test is empty for any attack.
pub fn attack_kinds(input: &mut Input) -> Parsed<Test> {
    let kinds = opt(kinds).parse_next(input)?;
    if kinds.is_some() && skip(input, "power it uses|powers") {
        return Ok(kinds.unwrap_or_default());
    }
    need(input, "attack|attacks|attack power|attack powers")?;
    Ok(kinds.unwrap_or_default())
}

/// "melee or ranged"
pub fn kinds(input: &mut Input) -> Parsed<Test> {
    let joint = (opt(say("attack|attacks")), say(OR));
    either(separated(1..=4, kind, joint).parse_next(input)?)
}

fn kind(input: &mut Input) -> Parsed<Test> {
    if skip(input, "melee basic") {
        return Ok(Test::from(Manner::Melee).and(&Manner::Basic.into()));
    }
    let manners = [
        Manner::Melee,
        Manner::Ranged,
        Manner::Close,
        Manner::Area,
        Manner::Basic,
        Manner::Charge,
        Manner::Opportunity,
    ];
    alt((term::<Manner>.verify(|manner| manners.contains(manner)).map(Test::from), keyword)).parse_next(input)
}

/// "fear", "poison"
pub fn keyword(input: &mut Input) -> Parsed<Test> {
    let is_keyword = |word: &str| {
        ["weapon", "arcane", "divine", "charm", "fear"].contains(&word) || word.parse::<DamageType>().is_ok()
    };
    word.verify(is_keyword)
        .verify_map(|word: &str| {
            let with = Test::from(Criterion::With(word.parse::<Id>().ok()?));
            // The game's own powers have `spell` for it.
            if word == "arcane" { with.or(&Criterion::With("spell".into()).into()) } else { Some(with) }
        })
        .parse_next(input)
}

/// "an attack", "an enemy's melee attack", "its bite or claw"
pub fn an_attack(input: &mut Input) -> Parsed<Test> {
    let by_name = |input: &mut Input| -> Parsed<Test> {
        let NamedAttack::Named(at) = named(input)? else { return Err(EmptyError) };
        skip(input, "attack");
        Ok(Criterion::With(input.state.powers[at].id.clone()).into())
    };
    let names = |input: &mut Input| either(separated(1..=3, by_name, say("or")).parse_next(input)?);
    let article = say("a|an|any|an enemy|an enemy 's|its|his|her");
    preceded(opt(article), alt((attack_kinds, names))).parse_next(input)
}

/// "acid or fire damage"
pub fn damage_kinds(input: &mut Input) -> Parsed<Test> {
    any_damage_of(input, ",|or|, or")
}

/// "force damage and psychic damage", in a list of exceptions.
pub fn excepted_damage(input: &mut Input) -> Parsed<Test> {
    any_damage_of(input, ",|or|, or|and|, and")
}

fn any_damage_of(input: &mut Input, joints: &'static str) -> Parsed<Test> {
    let kind = term::<DamageType>.map(|kind| Test::from(Criterion::Damage(kind)));
    either(
        terminated(separated(1..=10, kind, (opt(say("damage")), say(joints))), say("damage"))
            .parse_next(input)?,
    )
}
