//! The sentences that set a number or a flag of a stat block, and those of its Resist and Vulnerable lines.

use winnow::combinator::{alt, opt, preceded, terminated};
use winnow::prelude::*;

use super::Creature;
use super::groups::noun;
use super::harm::halving;
use super::manners::attack_kinds;
use super::subjects::{bearer, it_or_user};
use super::words::*;
use crate::model::{Against, Status};

const ITS_TURN: &str = "its turn|his turn|her turn|their turn|their turns";

/// "At the start of its turn, the eel regains 2 hit points."
pub fn regeneration(text: &str, creature: &Creature) -> Option<i32> {
    fn gain(input: &mut Input) -> Parsed<u16> {
        (bearer, say("regains"), amount, say("hit points")).map(|found| found.2).parse_next(input)
    }
    fn each_turn(input: &mut Input) -> Parsed<()> {
        let starts = (say("whenever|when"), bearer, say("starts")).void();
        (alt((starts, say("at the start of"))), say(ITS_TURN)).parse_next(input)?;
        opt((say("and has|with|if it has"), say("at least 1 hit point"))).void().parse_next(input)
    }
    parse(text, creature, |input| {
        alt((terminated(gain, each_turn), preceded((each_turn, say(",")), gain)))
            .map(i32::from)
            .parse_next(input)
    })
}

/// "The ogre can make opportunity attacks against all enemies within 2 squares of it", given the reach that it has.
pub fn is_threatening_reach(text: &str, creature: &Creature, reach: u32) -> bool {
    let sentence = |input: &mut Input| {
        (bearer, say("can make opportunity attacks against"), opt(say("all|any")), noun).parse_next(input)?;
        let squares = || distance.verify(|&squares| squares == reach);
        need(input, "within")?;
        alt((
            (squares(), opt((say("of"), it_or_user))).void(),
            (say("reach|its reach|his reach|her reach"), opt((say("("), squares(), say(")")))).void(),
        ))
        .parse_next(input)
    };
    parse(text, creature, sentence).is_some()
}

/// "half damage from melee and ranged attacks"
pub fn resistance(text: &str) -> Option<Status> {
    let (statuses, limit) = parse(text, &Creature::default(), halving)?;
    statuses[0].only_while(&limit.facts.first()?.1)
}

/// "10 against close and area attacks"
pub fn vulnerability(text: &str) -> Option<Status> {
    let phrase = |input: &mut Input| {
        (amount, opt(say("damage")), say("against|to|from"), attack_kinds).parse_next(input)
    };
    let (amount, .., kinds) = parse(text, &Creature::default(), phrase)?;
    Status::Vulnerable(amount.into(), Against::All).only_while(&kinds).filter(|_| !kinds.is_always())
}
