//! What must be true for a clause to happen.

use winnow::combinator::{alt, opt, preceded, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::groups::group;
use super::manners::{an_attack, attack_kinds};
use super::states::{adjectives, crowd, not, state};
use super::subjects::{bearer, individual, it_or_user, target, user};
use super::syntax::{Group, Guard, Place, USER, Who};
use super::words::*;
use crate::model::{Criterion, Manner, Party, Standing, Test};

/// "if the target is prone", "on a critical hit"
pub fn guard(input: &mut Input) -> Parsed<Guard> {
    alt((
        say("on a hit").value(Guard::of(Criterion::Hits(1))),
        say("on a critical hit").value(Guard::of(Manner::Crit)),
        |input: &mut Input| need(input, "on a miss").and(not(Criterion::Hits(1))).map(Guard::of),
        preceded(say("if"), facts),
    ))
    .parse_next(input)
}

/// "while it is bloodied", "against prone targets", "with its melee attacks"
pub fn qualifier(input: &mut Input) -> Parsed<Guard> {
    let doing = alt((
        say("charging|it charges").value(Manner::Charge.into()),
        (say("flanking"), it_or_user).value(Criterion::from(Standing::Flanked).of(Party::User)),
        (alt((it_or_user, say("they"))), say("shifts|shift")).value(Manner::Shift.into()),
        preceded(say("making"), an_attack),
    ));
    let own_state =
        alt((|input: &mut Input| state(input, true), adjectives)).map(|test| Guard::about(Who::It, test));
    let kinds = preceded(opt(say("its|his|her|their|a|an|all|a successful|successful")), attack_kinds);
    alt((
        preceded(
            say("while|when|as long as|for as long as"),
            alt((facts, doing.map(|test: Test| Guard::of(test)), own_state)),
        ),
        (say("whenever"), it_or_user, say("shifts")).value(Guard::of(Manner::Shift)),
        say("during its turn|during his turn|during her turn")
            .value(Guard::about(Who::It, Standing::Active.into())),
        say("with combat advantage").value(Guard::of(Manner::Advantage)),
        preceded(say("against|vs|vs .|on|with|from"), kinds).map(Guard::of),
        against_target.map(Guard::of),
    ))
    .parse_next(input)
}

/// "against a prone target", "to any creature granting combat advantage to it"
pub fn against_target(input: &mut Input) -> Parsed<Test> {
    need(input, "against|to|vs|vs .")?;
    let aura = input.state.aura_size;
    let test = |group: Group| match &group.place {
        Place::InAura(moments) if moments.is_empty() => {
            Some(group.test.and(&Criterion::Within(aura?.into()).into()))
        }
        _ => group.whole_test(),
    };
    group.verify_map(test).verify(|test: &Test| !test.is_always()).parse_next(input)
}

pub fn facts(input: &mut Input) -> Parsed<Guard> {
    let all: Vec<Guard> = separated(1..=3, fact, say("and")).parse_next(input)?;
    Ok(all.into_iter().fold(Guard::default(), Guard::and))
}

fn fact(input: &mut Input) -> Parsed<Guard> {
    let hits_with =
        preceded((it_or_user, say("hits with")), an_attack).verify(|kind: &Test| !kind.is_always());
    let ends_beside =
        (target, say("ends the pull|ends that movement|ends the slide"), say("adjacent to"), user);
    alt((
        hits_with.map(|kind| Guard::about(USER, kind)),
        ends_beside.value(Guard::of(Criterion::Within(1))),
        grabbing.map(Guard::of),
        of_the_attack.map(Guard::of),
        of_the_user.map(Guard::of),
        of_a_crowd,
        has_a_crowd,
        of_a_creature,
    ))
    .parse_next(input)
}

/// "both attacks hit the same target", "it scores a critical hit"
fn of_the_attack(input: &mut Input) -> Parsed<Test> {
    let one = || alt((target, say("it|one target|a single target|one creature|a single creature")));
    let attacks = || say("attacks|claws|slams|claw attacks|slam attacks");
    let both = alt((
        (say("both"), opt(attacks()), say("hit"), opt(one())).void(),
        (it_or_user, say("hits"), one(), say("with both"), attacks()).void(),
    ));
    let attack = || say("the attack|this attack|that attack|the power|this power|either attack");
    let hits = alt((
        (attack(), say("hits")).void(),
        (it_or_user, say("hits"), not_before("a|an|with|the|one")).void(),
    ));
    let misses = (
        alt((attack(), it_or_user)),
        say("misses"),
        opt(say("every target|all targets|all targets with this attack")),
        not_before("a|an|with|the"),
    );
    alt((
        both.value(Criterion::Hits(2).into()),
        hits.value(Criterion::Hits(1).into()),
        misses.value(not(Criterion::Hits(1))?),
        (it_or_user, say("scores a critical hit")).value(Manner::Crit.into()),
        say("the attack was part of a charge|the attack is part of a charge").value(Manner::Charge.into()),
    ))
    .parse_next(input)
}

/// What can be so only of the creature whose rules these are.
fn of_the_user(input: &mut Input) -> Parsed<Test> {
    bearer(input)?;
    let unseen = (say("is|was"), say("invisible to"), target, opt(say("when it attacked")));
    alt((
        (say("has combat advantage|have combat advantage"), opt((say("against"), alt((target, say("it"))))))
            .value(Manner::Advantage.into()),
        say("uses this power while bloodied").value(Criterion::from(Standing::Bloodied).of(Party::User)),
        say("is charging").value(Manner::Charge.into()),
        (say("is flanking"), target).value(Standing::Flanked.into()),
        unseen.value(Criterion::from(Standing::Unseen).of(Party::User)),
        grabbing,
    ))
    .parse_next(input)
}

/// "has fewer than two creatures grabbed", "is not grabbing a creature"
pub fn grabbing(input: &mut Input) -> Parsed<Test> {
    let is_denied = skip(input, "does not|doesn't");
    let has = skip(input, "has|have");
    let is_denied = is_denied
        || (!has
            && look_up(
                input,
                &[("is not grabbing|not be grabbing", true), ("is grabbing|be grabbing|grabbing", false)],
            )?);
    let counts = alt((
        say("a|an").value((1, false)),
        preceded(say("no more than"), amount).map(|most| (most.saturating_add(1), true)),
        say("no").value((1, true)),
        preceded(say("fewer than"), amount).map(|least| (least, true)),
    ));
    let (least, is_fewer) =
        terminated(counts, say("creature|creatures|enemy|enemies|target|targets")).parse_next(input)?;
    ensure(!has || skip(input, "grabbed"))?;
    let test = Criterion::Grabbing(least.try_into().map_err(|_| EmptyError)?).of(Party::User);
    if is_fewer != is_denied { not(test) } else { Ok(test) }
}

/// "at least two other eels are within 5 squares of it"
fn of_a_crowd(input: &mut Input) -> Parsed<Guard> {
    let crowd = crowd(input, true)?;
    need(input, "is|are")?;
    let within = nearness(input)?;
    Ok(Guard::about(individual(input)?, crowd(within)?))
}

/// "it has one creature adjacent to it"
fn has_a_crowd(input: &mut Input) -> Parsed<Guard> {
    let who = terminated(individual, say("has")).parse_next(input)?;
    let crowd = crowd(input, who == USER)?;
    need(input, "adjacent to it|adjacent to him|adjacent to her")?;
    Ok(Guard::about(who, crowd(1)?))
}

fn of_a_creature(input: &mut Input) -> Parsed<Guard> {
    let who = alt((individual, (say("a|an"), user).value(USER))).parse_next(input)?;
    let is_granting = skip(&mut { *input }, "grants|has ongoing");
    let is_past = !is_granting && look_up(input, &[("is|are", false), ("was", true)])?;
    let (is_prior, is_denied) = (skip(input, "already") || is_past, skip(input, "not"));
    let beside = (say("adjacent to"), user).value(Criterion::Within(1).into());
    let test = alt((|input: &mut Input| state(input, who == USER), beside, adjectives)).parse_next(input)?;
    skip(input, "before or after this attack");
    ensure(who != USER || !test.asks(Manner::Advantage))?;
    Ok(Guard { is_prior, ..Guard::about(who, if is_denied { not(test)? } else { test }) })
}
