//! What a clause says happens.

use winnow::combinator::{alt, delimited, opt, preceded, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::actions::{action_on_object, either_action, forced};
use super::attacks::named;
use super::harm::{dealt, dealt_ongoing, halving, harm};
use super::states::condition;
use super::statuses::{Limited, aid, exposure, forbidden, gained, knack};
use super::subjects::{it_or_user, target, user};
use super::syntax::*;
use super::words::*;
use crate::import::no_effect::DISEASE;
use crate::model::{Condition, Effect, Feature, Force, Simple, Standing, Status};

const ADVERBS: &str = "also|then|immediately|automatically|must then|then must";
const FOR_FREE: &str = "take a free action to|use a free action to|uses a free action to|choose to|either";

pub fn predicate(input: &mut Input) -> Parsed<Predicate> {
    skip(input, ADVERBS);
    if let Some(statuses) = opt(alt((knack, forbidden))).parse_next(input)? {
        return Ok(limited(Affects::OnSubject, statuses));
    }
    // "Can" is accepted only before an action, since the game lets a creature decline nothing else.
    if skip(input, "can|may") {
        skip(input, ADVERBS);
        skip(input, FOR_FREE);
        return either_action(input);
    } else if skip(input, FOR_FREE) {
        return either_action(input);
    }
    alt((either_action, toward_target, dealt_ongoing, passive_predicate, verbless, barred_power))
        .parse_next(input)
}

/// "cannot use its bite"
fn barred_power(input: &mut Input) -> Parsed<Predicate> {
    let NamedAttack::Named(at) = preceded(say("cannot use"), named).parse_next(input)? else {
        return Err(EmptyError);
    };
    Ok(with(Affects::OnSubject, Change::Statuses(vec![Status::Loses(input.state.powers[at].id.clone())])))
}

pub fn with(affects: Affects, what: Change) -> Predicate {
    Predicate { affects, what, qualifier: Guard::default() }
}

fn limited(affects: Affects, (statuses, qualifier): Limited) -> Predicate {
    Predicate { affects, what: Change::Statuses(statuses), qualifier }
}

pub fn simple(simple: Simple) -> Change {
    Change::Plain(vec![Effect::Simple(simple)])
}

/// What the user is to the target, which the game holds as a status of the target.
fn toward_target(input: &mut Input) -> Parsed<Predicate> {
    let ways = [
        ("gains combat advantage against|has combat advantage against", Condition::Exposed),
        ("is invisible to|becomes invisible to", Condition::Blinded),
    ];
    let condition = terminated(|input: &mut Input| look_up(input, &ways), target).parse_next(input)?;
    let statuses = (vec![Status::Condition(condition)], Guard::of(Standing::Source));
    Ok(limited(Affects::OnObject(Subject::One(TARGET)), statuses))
}

/// What happens to a creature.
fn passive_predicate(input: &mut Input) -> Parsed<Predicate> {
    let felled = say("drop to 0 hit points|drops to 0 hit points|is reduced to 0 hit points");
    let healing = delimited(say("regain|regains"), dice, say("hit point|hit points"));
    let disease = (say("contracts|is exposed to"), disease);
    let advantage = (vec![Status::Feature(Feature::HasAdvantage)], Guard::default());
    let plain = alt((
        delimited(say("is no longer"), condition, opt((say("by"), user)))
            .map(|condition| Change::Plain(vec![Effect::Ends(condition)])),
        alt((felled.value(simple(Simple::Felled)), disease.value(Change::Nothing(DISEASE)))),
        preceded((say("is|are|become|becomes|fall|falls"), opt(say("also|then"))), state),
        alt((preceded(say("take|takes|suffer|suffers"), harm), preceded(say("deal|deals"), dealt))),
        preceded(say("gain|gains"), temporary),
        preceded(say("slide|slides"), |input: &mut Input| forced(input, Force::Slide)),
        healing.map(|amount| Change::Plain(vec![Effect::Heal { surge: false, amount }])),
        say("loses a healing surge|loses 1 healing surge|loses one healing surge")
            .value(simple(Simple::LosesSurge)),
        alt((say("loses this trait|loses the insubstantial trait").value(Change::LosesTrait), adapts)),
    ));
    let statuses = alt((
        halving,
        preceded(say("take|takes|suffer|suffers|gain|gains|has|have|get|gets"), gained),
        exposure,
        say("has combat advantage|have combat advantage|gains combat advantage|gain combat advantage")
            .value(advantage),
    ));
    alt((
        aid.map(|bonus| with(Affects::OnSubject, Change::Aid(bonus))),
        statuses.map(|it| limited(Affects::OnSubject, it)),
        plain.map(|what| with(Affects::OnSubject, what)),
    ))
    .parse_next(input)
}

/// A resistance to whatever has just hurt it.
fn adapts(input: &mut Input) -> Parsed<Change> {
    let resist = delimited(
        say("gains resist"),
        amount,
        say("to the triggering damage type until the end of the encounter"),
    );
    let again = (
        say("or until"),
        it_or_user,
        say("uses"),
        alt((say("this power"), (word, word).void())),
        say("again"),
    );
    terminated(resist, opt(again))
        .map(|amount| Change::Plain(vec![Effect::Adapt(amount.into())]))
        .parse_next(input)
}

/// "filth fever (stage 1)"
fn disease(input: &mut Input) -> Parsed<()> {
    let is_ending = |word: &str| {
        ["fever", "frenzy", "plague", "rot", "sickness", "pox", "disease", "ache"]
            .iter()
            .any(|it| word.ends_with(it))
    };
    let mut words = (0..5).map_while(|_| word(input).ok());
    ensure(words.any(is_ending))?;
    opt((say("("), say("stage|see"), winnow::token::take_until(0.., ") "), say(")"))).void().parse_next(input)
}

fn temporary(input: &mut Input) -> Parsed<Change> {
    terminated(amount, say("temporary hit points"))
        .map(|hp| Change::Plain(vec![Effect::TemporaryHp(hp.into())]))
        .parse_next(input)
}

fn verbless(input: &mut Input) -> Parsed<Predicate> {
    let by_attack = (say("the attack|this attack|the triggering attack"), opt(say("also")));
    let of_attack = preceded(
        by_attack,
        alt((preceded(say("deals"), harm).map(|it| with(Affects::AsBefore, it)), action_on_object)),
    );
    // A Miss line may say what it leaves out, which the game does not give anyway.
    let spared = alt((
        say(
            "no ongoing damage|no push|not knocked prone|is not knocked prone|does not take ongoing damage|is not pushed",
        ),
        (say("is not|not"), condition).void(),
    ));
    alt((
        gained.map(|it| limited(Affects::AsBefore, it)),
        of_attack,
        say("the grab ends").value(with(
            Affects::OnObject(Subject::One(TARGET)),
            Change::Plain(vec![Effect::Ends(Condition::Grabbed)]),
        )),
        alt((harm, temporary, state, spared.value(Change::Plain(Vec::new()))))
            .map(|it| with(Affects::AsBefore, it)),
    ))
    .parse_next(input)
}

/// "dazed", "pushed 2 squares"
fn state(input: &mut Input) -> Parsed<Change> {
    if let Ok(force) =
        look_up(input, &[("pushed", Force::Push), ("pulled", Force::Pull), ("slid", Force::Slide)])
    {
        return forced(input, force);
    }
    skip(input, "knocked|rendered");
    let condition = condition(input)?;
    if matches!(condition, Condition::Marked | Condition::Grabbed) {
        opt((say("by"), user)).parse_next(input)?;
    }
    Ok(Change::Statuses(vec![Status::Condition(condition)]))
}
