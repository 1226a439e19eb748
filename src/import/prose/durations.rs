//! How long a status lasts.

use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::prelude::*;

use super::subjects::{individual, owner, target, user};
use super::syntax::{Lasts, Who};
use super::words::*;
use crate::model::Edge;

pub fn duration(input: &mut Input) -> Parsed<Lasts> {
    let dc = preceded(say("escape dc|until escape , dc|until escape ; dc"), amount)
        .verify_map(|dc| u8::try_from(dc).ok());
    let bracketed = alt((dc.map(|dc| Lasts::Escape(Some(dc))), until, save_ends));
    alt((until, delimited(say("("), bracketed, say(")")))).parse_next(input)
}

pub fn until(input: &mut Input) -> Parsed<Lasts> {
    if skip(input, "for the rest of the encounter") {
        // Nothing that an unconscious creature has is of use to it.
        skip(input, "or until rendered unconscious");
        return Ok(Lasts::Fight);
    } else if skip(input, "on its next turn|on his next turn|on her next turn|during its next turn") {
        return Ok(Lasts::NextTurn(Edge::TurnEnd, Who::It));
    } else if skip(input, "during that turn") {
        return Ok(Lasts::ThisTurn);
    }
    if let Some(lasts) = opt(preceded(say("before the"), edge_of_turn)).parse_next(input)? {
        return Ok(lasts);
    }
    let first = preceded(say("until"), ending).parse_next(input)?;
    let second = opt(preceded(say("or until|or"), ending)).parse_next(input)?;
    let sooner = |attack, other| match (attack, other) {
        (Lasts::UntilAttack(None), Lasts::NextTurn(edge, who)) => Some(Lasts::UntilAttack(Some((edge, who)))),
        (Lasts::UntilAttack(None), Lasts::Fight) => Some(attack),
        _ => None,
    };
    second
        .map_or(Some(first), |second| sooner(first, second).or(sooner(second, first)))
        .ok_or(winnow::error::EmptyError)
}

fn ending(input: &mut Input) -> Parsed<Lasts> {
    let attacks = (
        opt(say("after|immediately after")),
        individual,
        say("attacks|makes an attack|makes an attack roll|hits or misses with an attack"),
        not_before("the|a|an"),
    );
    let grab_ends = alt((
        say("the grab ends|this grab ends"),
        (alt((target, say("it"))), say("escapes the grab|escapes from the grab")).void(),
        (alt((target, say("it"))), say("is no longer grabbed"), opt((say("by"), user))).void(),
    ));
    alt((
        grab_ends.value(Lasts::WhileGrabbed),
        say("escape|it escapes").value(Lasts::Escape(None)),
        attacks.value(Lasts::UntilAttack(None)),
        preceded(opt(say("the")), edge_of_turn),
    ))
    .parse_next(input)
}

fn edge_of_turn(input: &mut Input) -> Parsed<Lasts> {
    if skip(input, "end of the encounter|end of encounter") {
        return Ok(Lasts::Fight);
    } else if skip(input, "end of this turn|end of the current turn|end of the turn") {
        return Ok(Lasts::ThisTurn);
    }
    let edge = look_up(input, &[("end of", Edge::TurnEnd), ("start of|beginning of", Edge::TurnStart)])?;
    let whose: Who = owner(input)?;
    if skip(input, "next turn|next turns") {
        return Ok(Lasts::NextTurn(edge, whose));
    }
    need(input, "turn|current turn").and(ensure(edge == Edge::TurnEnd)).map(|()| Lasts::OwnTurn(whose))
}

fn save_ends(input: &mut Input) -> Parsed<Lasts> {
    look_up(input, &[("save ends both|save ends all", Lasts::SaveEndsAll), ("save ends", Lasts::SaveEnds)])
}
