//! What sets off a triggered power, a trait or a recharge.

use winnow::combinator::{alt, opt, preceded, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::Creature;
use super::conditions::qualifier;
use super::groups::group;
use super::manners::{an_attack, damage_kinds};
use super::states::not;
use super::subjects::{bearer, own, user};
use super::syntax::{Event, Group};
use super::words::*;
use crate::model::{Condition, Criterion, Manner, Party, Standing, Test, Trigger, Whom};

const TO_ZERO: &str =
    "to 0 hit points|to 0 hit points or fewer|to 0 or fewer hit points|to 0 hp|below 1 hit point";

pub fn read(text: &str, creature: &Creature) -> Option<Event> {
    parse(text, creature, |input| preceded(opt(say("when|whenever|if|after")), event).parse_next(input))
}

/// "whenever it takes fire damage", "at the end of its turn"
pub fn occasion(input: &mut Input) -> Parsed<Event> {
    let at_edge = |input: &mut Input| {
        let trigger =
            look_up(input, &[("at the start of", Trigger::TurnStart), ("at the end of", Trigger::TurnEnd)])?;
        (opt(say("each of")), own, say("turn|turns")).map(|_| Event::of(trigger)).parse_next(input)
    };
    let first =
        preceded(say("the first time"), terminated(event, opt(say("during an encounter|in an encounter"))));
    alt((
        at_edge,
        first.map(|event| Event { is_first_only: true, ..event }),
        preceded((say("when|whenever|if|each time"), opt(say(", on its turn ,"))), event),
    ))
    .parse_next(input)
}

/// What the bearer of a status may do to its cost: "if it moves during its turn", "whenever it attacks the eel".
pub fn own_deed(input: &mut Input) -> Parsed<Event> {
    need(input, "if it|whenever it|each time it")?;
    let on_user = || Event::of(Trigger::Attacks).only_if(Standing::Source);
    let event = alt((
        (say("attacks|makes an attack against"), user).value(on_user()),
        say("attacks|makes an attack").value(Event::of(Trigger::Attacks)),
        say("moves").value(Event::of(Trigger::EndsMove)),
    ))
    .parse_next(input)?;
    Ok(if skip(input, "during its turn|on its turn") { event.only_if(in_its_turn()) } else { event })
}

fn in_its_turn() -> Test {
    Criterion::from(Standing::Active).of(Party::User)
}

impl Event {
    pub fn of(trigger: Trigger) -> Self {
        Self { triggers: vec![trigger], ..Self::default() }
    }

    pub fn only_if(self, test: impl Into<Test>) -> Self {
        Self { test: self.test.and(&test.into()), ..self }
    }

    /// One event for either of two. Their tests must be alike, or be told apart by whether there is an attack.
    fn or(self, other: Self) -> Option<Self> {
        let is_attack = |event: &Self| event.triggers.iter().all(|trigger| trigger.comes_with_a_roll());
        let marked = |event: &Self| match is_attack(event) {
            true => Some(event.test.and(&Manner::Attack.into())),
            false => Some(event.test.and(&not(Manner::Attack).ok()?)),
        };
        let test = match () {
            _ if self.test == other.test => self.test.clone(),
            // An enemy that has just stepped next to a creature is adjacent to it.
            _ if other == Self::of(Trigger::EnemyApproaches) && self.test == Criterion::Within(1).into() => {
                self.test.clone()
            }
            _ if self.triggers == other.triggers => self.test.or(&other.test)?,
            _ if is_attack(&self) != is_attack(&other) && !self.has_damage() && !other.has_damage() => {
                marked(&self)?.or(&marked(&other)?)?
            }
            _ => return None,
        };
        let mut triggers = [self.triggers, other.triggers].concat();
        triggers.dedup();
        Some(Self { triggers, test, is_first_only: false })
    }

    /// Whether damage sets it off, which may come from an attack or not.
    fn has_damage(&self) -> bool {
        let of_damage =
            [Trigger::Damaged, Trigger::Bloodied, Trigger::Bloodies, Trigger::Fells, Trigger::Drops];
        self.triggers.iter().any(|trigger| of_damage.contains(trigger))
    }
}

fn any_of(events: Vec<Event>) -> Parsed<Event> {
    events.into_iter().map(Some).reduce(|all, next| all?.or(next?)).flatten().ok_or(EmptyError)
}

fn event(input: &mut Input) -> Parsed<Event> {
    let felling = terminated(attack_without, (say("reduces|drops"), bearer, say(TO_ZERO)))
        .map(|cause| Event::of(Trigger::Drops).only_if(cause));
    let one = alt((felling, by_an_attack, by_another, of_the_user));
    let event = any_of(separated(1..=2, one, say("or|and again when|or when")).parse_next(input)?)?;
    let event = if skip(input, "during its turn|on its turn") { event.only_if(in_its_turn()) } else { event };
    let Some(guard) = opt(preceded(not_before("against|to|on|with"), qualifier)).parse_next(input)? else {
        return Ok(event);
    };
    Ok(guard.tests().fold(event, Event::only_if))
}

/// "a melee attack hits or misses the eel"
fn by_an_attack(input: &mut Input) -> Parsed<Event> {
    let (kind, event) = (an_attack, verbs_on_user).parse_next(input)?;
    Ok(event.only_if(Manner::Attack).only_if(kind).without_repeats())
}

impl Event {
    /// A trigger that only an attack sets off need not ask for one.
    fn without_repeats(self) -> Self {
        let is_implied = self.triggers.iter().all(|trigger| trigger.comes_with_a_roll());
        let test = if is_implied || self.test.parts().count() > 1 {
            self.test.without(Manner::Attack)
        } else {
            self.test
        };
        Self { test, ..self }
    }
}

fn verbs_on_user(input: &mut Input) -> Parsed<Event> {
    let verbs = [
        ("hits", Trigger::Hit),
        ("misses", Trigger::Missed),
        ("attacks|targets", Trigger::Targeted),
        ("damages|deals damage to", Trigger::Damaged),
    ];
    let triggers = separated(1..=2, |input: &mut Input| look_up(input, &verbs), say("or"));
    terminated(triggers, bearer).map(|triggers| Event { triggers, ..Event::default() }).parse_next(input)
}

/// "an adjacent enemy shifts, or hits the eel with a melee attack"
fn by_another(input: &mut Input) -> Parsed<Event> {
    let doer: Group = group.verify(|group: &Group| group.most == Some(1)).parse_next(input)?;
    let test = doer.whole_test().ok_or(EmptyError)?;
    if doer.whom != Whom::Enemies && skip(input, "is first bloodied|becomes bloodied|is bloodied") {
        let enemy = (doer.whom == Whom::Creatures).then_some(Trigger::EnemyBloodied);
        return Ok(Event {
            triggers: enemy.into_iter().chain([Trigger::AllyBloodied]).collect(),
            test,
            is_first_only: false,
        });
    } else if doer.whom == Whom::Allies {
        (say("drops|is reduced"), say(TO_ZERO)).parse_next(input)?;
        return Ok(Event::of(Trigger::AllyDrops).only_if(test));
    }
    skip(input, "either");
    let mut event = any_of(separated(1..=3, deed_of_another, say("or|, or|,")).parse_next(input)?)?;
    // The game's triggers are set off by enemies, so "a creature" will do only for what no ally does.
    let is_hostile = |trigger: &Trigger| {
        trigger.comes_with_a_roll() || matches!(trigger, Trigger::Damaged | Trigger::LosesGrip)
    };
    ensure(doer.whom == Whom::Enemies || event.triggers.iter().all(is_hostile))?;
    let is_grabbed = Criterion::IsBecauseOfOther(Condition::Grabbed);
    let test = if event.triggers == [Trigger::LosesGrip] {
        test.without(is_grabbed).without(Condition::Grabbed)
    } else {
        test
    };
    if event.triggers.contains(&Trigger::Damaged) && doer.whom == Whom::Enemies {
        event = event.only_if(Standing::Enemy);
    }
    Ok(event.only_if(test))
}

/// What another creature does: "hits the eel with a melee attack".
pub fn deed_of_another(input: &mut Input) -> Parsed<Event> {
    let sets_off = || Event::of(Trigger::EnemySetsOff);
    let beside = || {
        alt((
            say("an adjacent square"),
            (say("adjacent to|a square adjacent to|a space adjacent to"), bearer).void(),
        ))
    };
    let leaves_out = (
        say("makes an attack|uses an attack power"),
        say("that doesn't include|that does not include"),
        bearer,
        opt(say("as a target")),
    );
    let elsewhere = (say("attacks a target other than|attacks a creature other than"), bearer).void();
    let of_user = alt(((say("one of"), own, say("allies")).void(), (say("an ally of"), bearer).void()));
    let leaves_out =
        alt((leaves_out.void(), elsewhere, preceded(say("attacks|makes an attack against"), of_user)));
    let flanks = (
        say("moves to|enters|moves into"),
        say("a position|a square|a space"),
        say("where it flanks"),
        bearer,
    );
    let passes = Event { triggers: vec![Trigger::EnemyApproaches, Trigger::EnemyLeaves], ..Event::default() };
    let edges = [
        ("starts its turn|begins its turn", Trigger::EnemyStartsTurn),
        ("ends its turn", Trigger::EnemyEndsTurn),
    ];
    let stays = (|input: &mut Input| look_up(input, &edges), nearness, bearer)
        .map(|(trigger, within, ())| Event::of(trigger).only_if(Criterion::Within(within)));
    let an_ally = alt((say("an ally"), (say("one of"), own, say("allies")).void()));
    let hurts = (say("deals"), damage_kinds, say("to"), bearer)
        .map(|found| Event::of(Trigger::Damaged).only_if(found.1));
    let attack_on = (say("makes"), an_attack, say("against"), bearer)
        .map(|found| Event::of(Trigger::Targeted).only_if(found.1));
    let movement = alt((
        flanks.value(
            Event::of(Trigger::EnemyMoves).only_if(Criterion::from(Standing::Flanked).of(Party::User)),
        ),
        (say("enters or leaves"), beside()).value(passes.only_if(Criterion::Within(1))),
        alt((stays, hurts)),
        (say("moves|enters|moves to|moves into"), beside()).value(Event::of(Trigger::EnemyApproaches)),
        (say("leaves"), beside()).value(Event::of(Trigger::EnemyLeaves).only_if(Criterion::Within(1))),
        say("moves or shifts|shifts or moves|moves , shifts|moves").value(sets_off()),
        say("shifts").value(Event::of(Trigger::EnemyShifts)),
    ));
    let event = alt((
        verbs_on_user,
        leaves_out.value(Event::of(Trigger::EnemyAttacksOthers)),
        attack_on,
        (say("hits"), an_ally).value(Event::of(Trigger::AllyHit)),
        (say("misses"), not_before("a|an|the")).value(Event::of(Trigger::Missed)),
        (say("scores a critical hit against"), bearer).value(Event::of(Trigger::Hit).only_if(Manner::Crit)),
        alt((
            movement,
            say("stands up").value(Event::of(Trigger::EnemyStands)),
            say("spends a healing surge").value(Event::of(Trigger::EnemySpendsSurge)),
        )),
        say("is first bloodied|is bloodied|becomes bloodied").value(Event::of(Trigger::EnemyBloodied)),
        (say("escapes"), opt(alt((say("from the grab|the grab"), (say("from"), bearer).void()))))
            .value(Event::of(Trigger::LosesGrip)),
    ))
    .parse_next(input)?;
    with_attack(input, event, "with")
}

fn with_attack(input: &mut Input, event: Event, words: &'static str) -> Parsed<Event> {
    Ok(match opt(preceded(say(words), an_attack)).parse_next(input)? {
        Some(kind) => event.only_if(Manner::Attack).only_if(kind).without_repeats(),
        None => event,
    })
}

/// "the eel is missed by a melee attack", "it hits a bloodied enemy"
fn of_the_user(input: &mut Input) -> Parsed<Event> {
    opt(bearer).parse_next(input)?;
    // No light falls on the board.
    skip(input, "is exposed to direct sunlight or");
    any_of(separated(1..=2, alt((undergone, done)), say("or")).parse_next(input)?)
}

/// "an attack that does not deal fire damage"
fn attack_without(input: &mut Input) -> Parsed<Test> {
    need(input, "an attack|an enemy 's attack")?;
    let kinds = preceded(say("that does not deal|that doesn't deal"), damage_kinds).parse_next(input)?;
    Ok(Test::from(Manner::Attack).and(&not(kinds)?))
}

fn cause_of_fall(input: &mut Input) -> Parsed<Test> {
    let no_crit = Test::from(Manner::Damage).and(&not(Manner::Crit)?);
    let other_than_a_crit = say(", but not by a critical hit|but not by a critical hit").value(no_crit);
    alt((preceded(say("by|from"), attack_without), other_than_a_crit)).parse_next(input)
}

fn undergone(input: &mut Input) -> Parsed<Event> {
    let hurt = |test| Event::of(Trigger::Damaged).only_if(test);
    if let Ok(kinds) =
        opt(preceded(say("takes|is subjected to"), damage_kinds)).parse_next(input)?.ok_or(EmptyError)
    {
        return Ok(hurt(kinds));
    } else if skip(input, "takes damage from a silvered weapon|takes damage from a silver weapon") {
        return Ok(hurt(Criterion::With("silver".into()).into()));
    }
    let saveable = (
        say("is subjected to|is subject to|suffers|becomes subject to"),
        say("an effect that a save can end|an effect"),
    );
    let fixed = alt((
        (opt(say("is|are|become|becomes")), say("first bloodied"))
            .value(Event { is_first_only: true, ..Event::of(Trigger::Bloodied) }),
        (opt(say("is|are|become|becomes")), say("bloodied")).value(Event::of(Trigger::Bloodied)),
        preceded((say("drops|is reduced|reduced"), say(TO_ZERO)), opt(cause_of_fall))
            .map(|cause| Event::of(Trigger::Drops).only_if(cause.unwrap_or_default())),
        say("dies|slain|is slain|is killed").value(Event::of(Trigger::Drops)),
        saveable.value(Event::of(Trigger::Afflicted)),
    ));
    if let Some(event) = opt(fixed).parse_next(input)? {
        return Ok(event);
    }
    skip(input, "is|are|would be");
    let passives = [
        ("hit", Trigger::Hit),
        ("missed", Trigger::Missed),
        ("targeted|attacked|the target", Trigger::Targeted),
        ("damaged|takes damage|take damage", Trigger::Damaged),
    ];
    let triggers =
        separated(1..=2, |input: &mut Input| look_up(input, &passives), say("or")).parse_next(input)?;
    let event = with_attack(input, Event { triggers, ..Event::default() }, "by|with|of|from")?;
    let enemy = group.verify_map(|group| group.whole_test().filter(|_| group.whom == Whom::Enemies));
    Ok(match opt(preceded(say("by|from"), enemy)).parse_next(input)? {
        Some(test) if event.triggers.contains(&Trigger::Damaged) => {
            event.only_if(Standing::Enemy).only_if(test)
        }
        test => event.only_if(test.unwrap_or_default()),
    })
}

fn done(input: &mut Input) -> Parsed<Event> {
    let victim = || group.verify_map(|group| group.whole_test().filter(|_| group.whom != Whom::Allies));
    let edges = [("starts|begins", Trigger::TurnStart), ("ends", Trigger::TurnEnd)];
    let edge = terminated(|input: &mut Input| look_up(input, &edges), say("its turn|his turn|her turn"));
    let hits = |test: Option<Test>| Event::of(Trigger::Hits).only_if(test.unwrap_or_default());
    let moved = (
        say("moves|ends its move|ends a move"),
        opt(say("at least")),
        distance,
        opt(alt((
            (
                opt(say("away")),
                say("from"),
                own,
                say("starting point|starting square|starting position|original position"),
            )
                .void(),
            say(
                "from the square where it started the move|from where it started|from where she started her turn",
            ),
        ))),
        opt(say("on its turn|during its turn")),
    );
    let of_its_attack = alt((
        say("makes an attack roll|makes an attack roll and dislikes the result")
            .value(Event::of(Trigger::WouldMiss)),
        preceded(say("makes a successful"), an_attack).map(|kind| hits(Some(kind))),
        say("misses with an attack roll").value(Event::of(Trigger::WouldMiss)),
        (say("'s attack drops|'s attack reduces"), victim(), say(TO_ZERO))
            .map(|found| Event::of(Trigger::Fells).only_if(found.1)),
        say("'s attack deals damage").value(hits(None)),
        say("charges and hits").value(hits(Some(Manner::Charge.into()))),
        say("scores a critical hit").value(hits(Some(Manner::Crit.into()))),
    ));
    let event = alt((
        edge.map(Event::of),
        of_its_attack,
        preceded(say("hits"), opt(victim())).map(hits),
        preceded(say("misses"), opt(victim()))
            .map(|test| Event::of(Trigger::Misses).only_if(test.unwrap_or_default())),
        preceded(say("bloodies"), victim()).map(|test| Event::of(Trigger::Bloodies).only_if(test)),
        (say("reduces|drops"), victim(), say(TO_ZERO))
            .map(|found| Event::of(Trigger::Fells).only_if(found.1)),
        moved.map(|found| Event::of(Trigger::EndsMove).only_if(Criterion::Moved(found.2))),
    ))
    .parse_next(input)?;
    with_attack(input, event, "with")
}
