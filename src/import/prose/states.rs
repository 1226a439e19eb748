//! What can be said of a creature: "bloodied or prone", "grabbed by the eel". Each test has it as the target.

use winnow::combinator::{alt, delimited, opt, preceded, repeat, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::groups::{kind, noun};
use super::subjects::{it_or_user, own, user};
use super::words::*;
use crate::model::{Condition, Criterion, Id, Manner, Party, Size, Standing, Test};

/// The conditions that stat blocks name.
pub fn condition(input: &mut Input) -> Parsed<Condition> {
    use Condition::*;
    let unnamed = [
        Surprised,
        Dying,
        Hidden,
        Untrained,
        Drunk,
        Running,
        Squeezing,
        Exposed,
        Disarmed,
        Uncontrolled,
        Concealed,
    ];
    alt((say("blind").value(Blinded), term.verify(|condition| !unnamed.contains(condition))))
        .parse_next(input)
}

pub fn either(tests: Vec<Test>) -> Parsed<Test> {
    tests.into_iter().map(Some).reduce(|all, next| all?.or(&next?)).flatten().ok_or(EmptyError)
}

pub fn all_of(tests: Vec<Test>) -> Test {
    tests.iter().fold(Test::default(), |all, next| all.and(next))
}

pub fn not(test: impl Into<Test>) -> Parsed<Test> {
    test.into().negated().ok_or(EmptyError)
}

pub fn tagged(word: &str) -> Parsed<Test> {
    Ok(Criterion::Tagged(word.parse::<Id>().map_err(|_| EmptyError)?).into())
}

/// "bloodied or prone", "medium or smaller living"
pub fn adjectives(input: &mut Input) -> Parsed<Test> {
    let alternatives =
        |input: &mut Input| either(separated(1..=6, adjective, say(",|or|, or")).parse_next(input)?);
    repeat(1..=3, alternatives).map(all_of).parse_next(input)
}

fn adjective(input: &mut Input) -> Parsed<Test> {
    if skip(input, "living") {
        let is_no_machine = either(vec![not(tagged("construct")?)?, tagged("living")?])?;
        return Ok(not(tagged("undead")?)?.and(&is_no_machine));
    }
    let size = terminated(term::<Size>, say("or smaller|size or smaller|- sized or smaller"));
    alt((
        say("bloodied").value(Standing::Bloodied.into()),
        size.map(|size| Criterion::AtMost(size).into()),
        condition.map(Test::from),
        opposite,
    ))
    .parse_next(input)
}

/// "nondeafened", "non-elf", "unmarked"
pub fn opposite(input: &mut Input) -> Parsed<Test> {
    let whole = word(input)?;
    let rest = ["non-", "non", "un"].iter().find_map(|start| whole.strip_prefix(start)).ok_or(EmptyError)?;
    let of_kind = |input: &mut Input| tagged(kind(input)?);
    let state = |input: &mut Input| {
        alt((say("bloodied").value(Standing::Bloodied.into()), condition.map(Test::from), of_kind))
            .parse_next(input)
    };
    not(parse(rest, input.state, state).ok_or(EmptyError)?)
}

/// What follows a noun, or "is": "grabbed by the eel", "that cannot see it".
pub fn relation(input: &mut Input) -> Parsed<Test> {
    let by_user = alt((
        say("has combat advantage against|have combat advantage against").value(Manner::Advantage.into()),
        say("is flanking|flanks").value(Standing::Flanked.into()),
        say("is grabbing|has grabbed").value(Criterion::IsBecauseOfOther(Condition::Grabbed).into()),
        say("has marked").value(Criterion::IsBecauseOfOther(Condition::Marked).into()),
    ));
    let unseen = alt((
        (say("that|who"), say("cannot see|can't see"), it_or_user).void(),
        (say("from which"), it_or_user, say("is hidden or invisible")).void(),
    ));
    let lacks = |input: &mut Input| {
        need(input, "without the")?;
        not(tagged(terminated(kind, say("keyword")).parse_next(input)?)?)
    };
    let own_level = input.state.level;
    let level = alt((
        say("of its level or lower").value(own_level),
        delimited(say("of level|of"), amount, say("or lower|th level or lower|rd level or lower")),
    ))
    .verify_map(|level| u8::try_from(level).ok().filter(|&level| level > 0))
    .map(|level| Test::from(Criterion::LevelAtMost(level)));
    let has_near = |input: &mut Input| {
        need(input, "that has|that have|with")?;
        let crowd = crowd(input, false)?;
        need(input, "adjacent to it|adjacent to them")?;
        crowd(1)
    };
    let other_than = preceded(say("other than a|other than an"), noun)
        .verify_map(|found| not(Criterion::Tagged(found.1?)).ok());
    alt((
        preceded((opt(say("that")), it_or_user), by_user),
        unseen.value(Criterion::from(Standing::Unseen).of(Party::User)),
        (
            say("that|who"),
            say("has not yet acted|have not yet acted|has not acted"),
            opt(say("during the encounter")),
        )
            .value(Standing::Unready.into()),
        (say("that|who"), say("can see"), it_or_user)
            .verify_map(|_| not(Criterion::from(Standing::Unseen).of(Party::User)).ok()),
        (say("flanking"), it_or_user).value(Criterion::from(Standing::Flanked).of(Party::User)),
        alt((lacks, level, say("that can see").verify_map(|()| not(Condition::Blinded).ok()))),
        alt((has_near, other_than)),
        preceded(say("that is|that are|who is"), adjectives_or_state),
        // In "enemies in the aura grant combat advantage", that is the sentence's own verb.
        preceded(alt((say("that"), not_before("grant|grants"))), |input: &mut Input| state(input, false)),
    ))
    .parse_next(input)
}

fn adjectives_or_state(input: &mut Input) -> Parsed<Test> {
    alt((|input: &mut Input| state(input, false), adjectives)).parse_next(input)
}

/// A state of several words. `may_say_its` is whether "its allies" would be the user's.
pub fn state(input: &mut Input, may_say_its: bool) -> Parsed<Test> {
    let granting = (
        say("granting|grants|grant"),
        alt((
            (say("combat advantage"), opt((say("to"), it_or_user))).void(),
            (it_or_user, say("combat advantage")).void(),
        )),
    );
    let caused = (condition, say("by"), it_or_user).map(|found| Criterion::IsBecauseOfOther(found.0).into());
    let ongoing = (say("taking ongoing|has ongoing"), damage_types, say("damage"))
        .map(|found| Criterion::Ongoing(found.1).into());
    let near = |input: &mut Input| {
        let within = nearness(input)?;
        crowd(input, may_say_its)?(within)
    };
    let is_free_of = (say("not"), condition, say("by"), it_or_user)
        .verify_map(|found| not(Criterion::IsBecauseOfOther(found.1)).ok());
    alt((
        is_free_of,
        granting.value(Manner::Advantage.into()),
        caused,
        (say("flanked by"), it_or_user).value(Standing::Flanked.into()),
        ongoing,
        say("at full hit points|at full normal hit points").value(Standing::Unhurt.into()),
        near,
    ))
    .parse_next(input)
}

/// "two or more of the eel's allies". The result makes the test for a distance.
pub fn crowd(input: &mut Input, may_say_its: bool) -> Parsed<impl Fn(u32) -> Parsed<Test> + use<>> {
    let is_exact = skip(input, "only|exactly");
    skip(input, "at least");
    let is_another = skip(&mut { *input }, "another");
    let least = alt((say("a|an|any").value(1), terminated(amount, opt(say("or more")))));
    let count = opt(least).parse_next(input)?.or(is_another.then_some(1)).ok_or(EmptyError)?;
    let count = u8::try_from(count).ok().filter(|&count| count < 100).ok_or(EmptyError)?;
    let named = (user, say("'s|'")).void();
    let whose = alt((named, say("his|her|your"), own.verify(|()| may_say_its)));
    opt((say("of"), whose)).parse_next(input)?;
    let (whom, tag) = noun(input)?;
    Ok(move |within| {
        let at_least = |count| Test::from(Criterion::Crowd { count, tag: tag.clone(), whom, within });
        Ok(if is_exact { at_least(count).and(&not(at_least(count + 1))?) } else { at_least(count) })
    })
}
