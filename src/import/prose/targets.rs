//! Whom a power may be used on, and when.

use winnow::combinator::{alt, opt, preceded, terminated};
use winnow::prelude::*;

use super::Creature;
use super::conditions::{facts, grabbing, qualifier};
use super::groups::{group, in_area};
use super::states::{adjectives, not, opposite, state};
use super::subjects::{it_or_user, target, user};
use super::syntax::{Group, Guard, Place, TARGET, USER};
use super::words::*;
use crate::model::{Condition, Criterion, Manner, Size, Test, Whom};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Targets {
    pub whom: Whom,
    /// How many are chosen. With `None`, it is everyone in the area.
    pub most: Option<u8>,
    pub test: Test,
    pub is_size_limited: bool,
}

/// "one or two creatures", "enemies in the burst", "one prone creature"
pub fn targets(text: &str, creature: &Creature) -> Option<Targets> {
    parse(text, creature, phrase)
}

/// "The eel must be bloodied." The result may ask about the target too.
pub fn requirement(text: &str, creature: &Creature) -> Option<Test> {
    let must = |input: &mut Input| {
        let who =
            terminated(alt((target.value(TARGET), it_or_user.value(USER))), say("must")).parse_next(input)?;
        let has_advantage = (say("have combat advantage"), opt((say("against"), target)));
        let be = |input: &mut Input| {
            let is_denied = look_up(input, &[("be", false), ("not be", true)])?;
            let test = alt((|input: &mut Input| state(input, who == USER), adjectives)).parse_next(input)?;
            Ok(Guard::about(who, if is_denied { not(test)? } else { test }))
        };
        let lacks = |input: &mut Input| not(preceded(say("not"), grabbing).parse_next(input)?);
        alt((alt((grabbing, lacks)).map(Guard::of), has_advantage.value(Guard::of(Manner::Advantage)), be))
            .parse_next(input)
    };
    let guard = parse(text, creature, |input| {
        skip(input, "usable|usable only|only");
        let advantage = (say("requires combat advantage"), opt((say("against"), target)))
            .value(Guard::of(Manner::Advantage));
        let guard = alt((must, advantage, qualifier, preceded(opt(say("if")), facts))).parse_next(input)?;
        skip(input, "only");
        Ok(guard)
    })?;
    Some(guard.tests().fold(Test::default(), |all, next| all.and(&next)))
}

fn phrase(input: &mut Input) -> Parsed<Targets> {
    if skip(input, "deafened creatures are immune") {
        return Ok(Targets { test: not(Condition::Deafened)?, ..Targets::default() });
    }
    opt((say("target|targets|affects"), |input: &mut Input| ensure(!input.input.is_empty())))
        .parse_next(input)?;
    skip(input, "only");
    let with_user = opt((user, say("or|and"))).parse_next(input)?.is_some();
    let is_triggering = skip(input, "the triggering|triggering");
    let kind_alone = terminated(opposite, opt(in_area)).map(|test| Group { test, ..Group::default() });
    let group = alt((group, kind_alone)).parse_next(input)?;
    skip(input, "only");
    let must_hear = if skip(input, ", deafened creatures are immune") {
        not(Condition::Deafened)?
    } else {
        Test::default()
    };
    let group = Group { test: group.test.and(&must_hear), ..group };
    let whom = match group.whom {
        Whom::Allies if with_user => Whom::Party,
        whom => ensure(!with_user).map(|()| whom)?,
    };
    let group =
        Group { place: if group.place == Place::InArea { Place::Unstated } else { group.place }, ..group };
    let mut test = group.whole_test().ok_or(winnow::error::EmptyError)?;
    if let Some(other) = opt(preceded(say("or"), super::groups::group.verify(|it: &Group| it.whom == whom)))
        .parse_next(input)?
    {
        test = other.whole_test().and_then(|other| test.or(&other)).ok_or(winnow::error::EmptyError)?;
    } else if test.sole_condition() == Some(Condition::Grabbed) {
        test = Criterion::IsBecauseOfOther(Condition::Grabbed).into();
    }
    let larger = Size::ALL.get(input.state.size as usize + 1).map(|&size| Criterion::AtMost(size));
    let unsized_test =
        larger.filter(|_| group.most.is_some()).map_or(test.clone(), |larger| test.without(larger));
    Ok(Targets {
        whom,
        most: group.most.or(is_triggering.then_some(1)),
        is_size_limited: unsized_test != test,
        test: unsized_test,
    })
}
