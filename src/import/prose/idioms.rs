//! Sentences that have no creature as their subject, or that speak of the sentences before them.

use winnow::combinator::{alt, opt, preceded, repeat, terminated};
use winnow::prelude::*;
use winnow::token::rest;

use super::actions::effects_on_it;
use super::attacks::named;
use super::conditions::guard;
use super::durations::until;
use super::groups::in_aura;
use super::manners::damage_kinds;
use super::sentences::clauses;
use super::states::{adjectives, condition};
use super::subjects::{bearer, it_or_user, own, target, user};
use super::syntax::*;
use super::words::*;
use crate::model::{
    Bonus, Condition, Criterion, Effect, Feature, Manner, Party, Simple, Standing, Stat, Status, Test,
    Trigger, Whom, ZoneTerrain,
};

fn predicate(what: Change) -> Predicate {
    Predicate { affects: Affects::OnSubject, what, qualifier: Guard::default() }
}

fn sentence_of(subject: Subject, what: Change) -> Sentence {
    let clause = Clause {
        throughout: None,
        subject: Some(subject),
        predicate: predicate(what),
        tail: Tail::default(),
    };
    Sentence { clauses: vec![clause], ..Sentence::default() }
}

fn feature(feature: Feature) -> Change {
    Change::Statuses(vec![Status::Feature(feature)])
}

pub fn sentence(input: &mut Input) -> Parsed<Sentence> {
    let unflanked =
        (say("enemies|creatures"), say("can't|cannot"), say("gain combat advantage by flanking"), bearer);
    let area = || alt(((opt(say("squares|the area|all squares")), in_aura).void(), say("the aura")));
    let slow_going = alt((
        (area(), say("is|are"), say("difficult terrain for enemies")).void(),
        (say("enemies treat"), area(), say("as difficult terrain")).void(),
    ));
    let enemies = Group { whom: Whom::Enemies, place: Place::InAura(Vec::new()), ..Group::default() };
    let brittle = (
        say("a|any"),
        say("critical hit"),
        opt((say("to|against|scored against"), bearer)),
        opt(say("automatically")),
        (say("reduces|drops"), bearer, say("to 0 hit points")),
        opt(say("instantly")),
    );
    let on_crit = Event { test: Test::from(Manner::Crit), ..Event::of(Trigger::Hit) };
    let falls = sentence_of(Subject::One(USER), Change::Plain(vec![Effect::Simple(Simple::Felled)]));
    let tight_grip = (
        say("attempts to escape|checks made to escape|checks to escape"),
        (own, say("grab take a -")),
        terminated(amount, say("penalty")),
    )
        .map(|found| {
            let penalty = Status::Bonus(Bonus { by: -i32::from(found.2), stat: Stat::Escapes, kind: None });
            let mut sentence = sentence_of(Subject::One(TARGET), Change::Statuses(vec![penalty]));
            sentence.clauses[0].tail.lasts = Some(Lasts::WhileGrabbed);
            sentence
        });
    let crushes =
        (say("a grabbed target takes"), amount, damage_types, say("damage at the start of its turn")).map(
            |found| {
                let mut sentence = sentence_of(
                    Subject::One(TARGET),
                    Change::Statuses(vec![Status::Ongoing(found.1.into(), found.2)]),
                );
                sentence.clauses[0].tail.lasts = Some(Lasts::WhileGrabbed);
                sentence
            },
        );
    alt((
        tight_grip,
        crushes,
        unflanked.value(sentence_of(Subject::One(USER), feature(Feature::CannotBeFlanked))),
        slow_going.value(sentence_of(Subject::Group(enemies), feature(Feature::IsInDifficultTerrain))),
        brittle.value(Sentence { event: Some(on_crit), ..falls }),
    ))
    .parse_next(input)
}

/// A clause whose subject is something of the creature's: "its regeneration does not function", "its grabs end".
pub fn of_the_user(input: &mut Input) -> Parsed<Predicate> {
    let stops = (opt(own), say("regeneration"), say("does not function|doesn't function"));
    let evasive =
        (say("attack rolls against|attacks against"), it_or_user, say("take a -"), amount, say("penalty"))
            .map(|found| Status::Bonus(Bonus { by: found.3.into(), stat: Stat::Defenses, kind: None }));
    let held = Group { test: Criterion::IsBecauseOfOther(Condition::Grabbed).into(), ..Group::default() };
    let lets_go = Predicate {
        affects: Affects::OnObject(Subject::Group(held)),
        ..predicate(Change::Plain(vec![Effect::Ends(Condition::Grabbed)]))
    };
    let on_itself = alt((
        stops.value(feature(Feature::CannotRegenerate)),
        terminated(effects_on_it, say("end|ends")).map(Change::Plain),
        evasive.map(|bonus| Change::Statuses(vec![bonus])),
    ));
    alt((on_itself.map(predicate), (own, say("grabs end")).value(lets_go))).parse_next(input)
}

pub fn amendment(input: &mut Input) -> Parsed<Amendment> {
    let is_safe = || {
        (
            say("does not|doesn't|do not|don't"),
            say("provoke opportunity attacks|provoke an opportunity attack"),
        )
    };
    let moving = || say("this movement|that movement|the movement|this move");
    let victim = || (target, opt(say("of the attack|of this attack|of its attack")));
    let leaving = say("from|when moving away from|when leaving a square adjacent to|for moving away from");
    let limit = (
        bearer,
        say("can grab|can have|can only grab"),
        opt(say("only|up to|no more than")),
        amount.verify_map(|most| u8::try_from(most).ok()),
        say("creature|creatures|target|targets"),
        opt(say("grabbed")),
        say("at a time|at one time|at the same time|at once"),
    );
    let twice = (
        (say("if"), it_or_user, say("targets only one creature ,")),
        (it_or_user, say("can make this attack twice against that creature")),
    );
    let second_roll = (
        it_or_user,
        say("must use the second roll"),
        opt(say(", even if it 's lower|, even if it is lower|even if it 's lower")),
    );
    let is_grabbing = || Criterion::Grabbing(1).of(Party::User);
    let while_grabbing =
        alt((say("while grabbing a creature"), (say("while"), bearer, say("has a creature grabbed")).void()));
    let victim_only =
        say("only against that creature|against the grabbed creature only|only against the grabbed creature");
    let keeps_to_it = (while_grabbing, say(","), bearer, say("can use"), named, victim_only)
        .verify_map(|_| is_grabbing().negated()?.or(&Criterion::IsBecauseOfOther(Condition::Grabbed).into()));
    let is_busy = (
        bearer,
        say("cannot make"),
        named,
        say("attacks while grabbing a creature"),
        opt((say(", but it can use"), rest)),
    )
        .verify_map(|_| is_grabbing().negated());
    let one_at_a_time =
        (bearer, say("can have only one target|can have only one creature"), condition, say("at a time"))
            .verify_map(|found| Criterion::Inflicting(found.2).of(Party::User).negated());
    let is_hampered = preceded((bearer, say("cannot use this power while")), adjectives)
        .verify_map(|test| test.swapped().negated());
    let worse = (preceded(say("the ongoing damage increases by"), amount), guard)
        .map(|(more, guard)| Amendment::MoreOngoing(more.into(), guard));
    let feeds = (
        say("when|whenever|each time"),
        say("a target|the target"),
        say("takes the ongoing damage ,|takes ongoing damage from this attack ,"),
    );
    let feeds = preceded(feeds, clauses).map(Amendment::WithOngoing);
    let if_hurt = || {
        (
            say("if|whenever"),
            say("the target|the unconscious target"),
            say("takes damage ,|takes any damage ,"),
        )
    };
    let wakes = (if_hurt(), say("it is no longer unconscious|the effect ends"))
        .value(Amendment::DamageEnds { needs_a_save: false });
    let may_wake = (if_hurt(), say("it can make a saving throw against the effect"))
        .value(Amendment::DamageEnds { needs_a_save: true });
    // A creature that is to rise has 1 hit point meanwhile, so such an attack kills it.
    let stays_down = (
        (say("if an attack hits"), bearer, say("and deals any"), damage_kinds),
        (say("while"), bearer, say("is unconscious , it does not return to life in this way")),
    );
    let must_hear = say("deafened creatures are immune|deafened creatures are immune to this effect")
        .verify_map(|()| Test::from(Condition::Deafened).negated());
    alt((
        alt((keeps_to_it, is_busy, must_hear, one_at_a_time, is_hampered)).map(Amendment::Limit),
        (opt(say("after the attack ,")), alt((moving(), bearer)), is_safe(), leaving, victim())
            .value(Amendment::MoveEvades),
        (moving(), is_safe()).value(Amendment::MoveDoesNotProvoke),
        (say("this attack|the attack|these attacks|this power"), is_safe())
            .value(Amendment::AttackDoesNotProvoke),
        limit.map(|found| Amendment::GrabLimit(found.3)),
        twice.value(Amendment::TwiceOnOne),
        alt((
            second_roll.void(),
            (it_or_user, say("can release a grabbed creature as a free action")).void(),
            stays_down.void(),
        ))
        .value(Amendment::Reminder),
        alt((worse, wakes, may_wake, feeds)),
        (say("see also"), rest).value(Amendment::Reminder),
    ))
    .parse_next(input)
}

/// A sentence that makes a zone, or gives its terrain or its duration.
pub fn zone(input: &mut Input) -> Parsed<Statement> {
    let terrains = [
        ("difficult terrain", ZoneTerrain::Difficult),
        ("lightly obscured", ZoneTerrain::LightlyObscured),
        ("heavily obscured", ZoneTerrain::HeavilyObscured),
    ];
    let terrain = || terminated(|input: &mut Input| look_up(input, &terrains), opt(say("squares|terrain")));
    let area = || {
        say("the burst|the blast|the area|this power|the attack|the area of the burst|the area of the blast")
    };
    let squares =
        alt((say("squares in the burst|squares in the blast|the zone|squares in the zone"), area()));
    let looks = word.verify(|word: &str| {
        word.starts_with(char::is_alphabetic) && !["that", "until", "and", "which"].contains(&word)
    });
    let stuff = alt((terrain().map(Some), repeat(1..=3, looks).map(|()| None)));
    let made = (
        area(),
        say("creates|becomes"),
        say("a|an"),
        opt(terrain()),
        say("zone|cloud"),
        opt(preceded(say("of"), stuff)),
    )
        .map(|found| found.3.or(found.5.flatten()));
    let by_user = (it_or_user, say("creates a zone in the burst|creates a zone in the blast")).value(None);
    let terrain =
        alt((made, by_user, preceded((squares, say("is|are|become|becomes")), terrain()).map(Some)))
            .parse_next(input)?;
    let lasts =
        opt(preceded(opt(say("that lasts|that remains in place|that persists")), until)).parse_next(input)?;
    Ok(Statement::Zone { terrain, lasts })
}

/// What a zone gives those in it. Darkness hides those in it, and blinds them, unless it is of their own making.
pub fn in_zone(input: &mut Input) -> Parsed<Statement> {
    let cloud = || say("the zone|the cloud|this cloud|this zone");
    let inside = || (say("entirely within|entirely in|within"), cloud());
    let others = || {
        alt((
            (say("any creature other than"), user).void(),
            (say("any creature ( except"), user, say(")")).void(),
        ))
    };
    let blinds = alt((
        (say("while"), inside(), say(","), others(), say("is blinded")).void(),
        (others(), say("is blinded while it is"), inside()).void(),
    ));
    let hides = (cloud(), say("blocks line of sight for all creatures except"), user);
    let unless_maker = |condition, party| {
        let test = Criterion::from(Standing::Source).of(party).negated()?;
        Status::Condition(condition)
            .only_while(&test)
            .map(|status| Statement::InZone(status, Whom::Creatures))
    };
    let slows = alt((
        (cloud(), say("is difficult terrain for enemies")).void(),
        (say("enemies treat squares within|enemies treat squares in"), cloud(), say("as difficult terrain"))
            .void(),
    ));

    alt((
        slows.value(Statement::InZone(Status::Feature(Feature::IsInDifficultTerrain), Whom::Enemies)),
        blinds.verify_map(|()| unless_maker(Condition::Blinded, Party::User)),
        hides.verify_map(|_| unless_maker(Condition::Invisible, Party::Target)),
    ))
    .parse_next(input)
}
