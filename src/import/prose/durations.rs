//! How long a status lasts.

use winnow::combinator::{alt, delimited};
use winnow::prelude::*;

use super::subjects::owner;
use super::syntax::Lasts;
use super::words::*;
use crate::model::Edge;

pub fn duration(input: &mut Input) -> Parsed<Lasts> {
    alt((until, delimited(say("("), alt((until, save_ends)), say(")")))).parse_next(input)
}

pub fn until(input: &mut Input) -> Parsed<Lasts> {
    need(input, "until")?;
    if skip(input, "escape|it escapes") {
        return Ok(Lasts::Escape);
    }
    skip(input, "the");
    if skip(input, "end of the encounter|end of encounter") {
        return Ok(Lasts::Fight);
    }
    let edge = look_up(input, &[("end of", Edge::TurnEnd), ("start of|beginning of", Edge::TurnStart)])?;
    let whose = owner(input)?;
    need(input, "next turn")?;
    Ok(Lasts::NextTurn(edge, whose))
}

fn save_ends(input: &mut Input) -> Parsed<Lasts> {
    look_up(input, &[("save ends both|save ends all", Lasts::SaveEndsAll), ("save ends", Lasts::SaveEnds)])
}
