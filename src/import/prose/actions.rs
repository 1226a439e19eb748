//! Predicates that say what a creature does: moves, saves, and what it does to another.

use winnow::combinator::{alt, delimited, opt, preceded, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::attacks::{attacks, secondary_attack};
use super::groups::group;
use super::predicates::{simple, with};
use super::subjects::{individual, it_or_user, subject, target};
use super::syntax::*;
use super::words::*;
use crate::model::{Condition, Effect, Force, Gait, Simple, Status};

/// An action, or a choice of two.
pub fn either_action(input: &mut Input) -> Parsed<Predicate> {
    let first = action(input)?;
    let is_alike = |second: &Predicate| {
        let is_target = |it: &Affects| matches!(it, Affects::OnObject(Subject::One(TARGET | Who::It)));
        second.affects == first.affects || (is_target(&second.affects) && is_target(&first.affects))
    };
    let second = opt(preceded(say("or|, or|, or it"), action.verify(is_alike))).parse_next(input)?;
    Ok(match second {
        Some(second) => with(first.affects, Change::Either(Box::new([first.what, second.what]))),
        None => first,
    })
}

/// What a creature does.
fn action(input: &mut Input) -> Parsed<Predicate> {
    let acts = [
        ("take a move action|takes a move action", Simple::MoveAction),
        ("take a standard action|takes a standard action", Simple::StandardAction),
        (
            "reroll an attack roll|rerolls an attack roll|rerolls the attack roll|rerolls the triggering attack roll",
            Simple::Reroll,
        ),
        ("forces the attacker to reroll the attack|forces the attacker to reroll", Simple::Reroll),
    ];
    let act = |input: &mut Input| {
        let act = look_up(input, &acts)?;
        skip(
            input,
            "and take the new result|and uses the second result|and use the new result|and uses the new result|, taking the second result",
        );
        Ok(simple(act))
    };
    let own = alt((
        follows.value(simple(Simple::Follow)),
        preceded(say("teleports"), beside_target)
            .value(Change::MoveBeside(Gait::Teleport, Distance::Squares(ALL_THE_WAY))),
        (movement, opt(beside_target)).verify_map(|found| match found {
            (Change::Move(gait, stride), Some(())) => Some(Change::MoveBeside(gait, stride)),
            (what, _) => Some(what),
        }),
        terminated(
            say("charge|charges|make a charge attack|makes a charge attack"),
            not_before("the|that|a|an"),
        )
        .value(simple(Simple::Charge)),
        surge,
        saving_throw.map(simple),
        act,
        alt((
            say("stand up|stands up").value(vec![Effect::Ends(Condition::Prone)]),
            preceded(say("end|ends"), effects_on_it),
        ))
        .map(Change::Plain),
        secondary_attack.value(Change::SecondaryAttack),
    ));
    alt((own.map(|what| with(Affects::OnSubject, what)), attacks_on, action_on_object)).parse_next(input)
}

/// Attacks, which may be made on each member of a group.
fn attacks_on(input: &mut Input) -> Parsed<Predicate> {
    let mut attacks = attacks(input)?;
    let in_aura = group.verify(|group: &Group| matches!(group.place, Place::InAura(_)));
    let victims = opt(preceded(say("against"), in_aura)).parse_next(input)?;
    if victims.is_some() {
        attacks.spread = Spread::TheTarget;
    }
    Ok(with(
        victims.map_or(Affects::OnSubject, |it| Affects::OnObject(Subject::Group(it))),
        Change::Attacks(attacks),
    ))
}

/// "shifts 1 square into the square that the target vacated"
fn follows(input: &mut Input) -> Parsed<()> {
    (
        say("shift|shifts"),
        opt(say("1 square|one square")),
        say("into|to"),
        say("the square|the space"),
        opt(say("that")),
    )
        .parse_next(input)?;
    (target, say("vacated|left|occupied")).void().parse_next(input)
}

fn beside_target(input: &mut Input) -> Parsed<()> {
    (say(BESIDE), target).void().parse_next(input)
}

/// No move that has no stated length needs to be longer.
const ALL_THE_WAY: u32 = 20;
const BESIDE: &str = "to a square adjacent to|to a space adjacent to|into an unoccupied space adjacent to|\
                      to an unoccupied square adjacent to|to the nearest unoccupied square adjacent to";

/// "shifts up to half its speed"
pub fn movement(input: &mut Input) -> Parsed<Change> {
    if skip(input, "fly|flies") {
        skip(input, "up to");
        let whole = say("its speed|its fly speed|his fly speed|her fly speed|his speed|her speed")
            .value(input.state.fly_speed);
        let squares = alt((distance.map(Some), whole)).parse_next(input)?.ok_or(EmptyError)?;
        return Ok(Change::Move(Gait::Walk, Distance::Flight(squares)));
    }
    let gaits = [
        ("shift|shifts|shifting", Gait::Shift),
        ("teleport|teleports", Gait::Teleport),
        ("move|moves|jump|jumps", Gait::Walk),
    ];
    let gait = look_up(input, &gaits)?;
    skip(input, "or climbs");
    skip(input, "up to|a number of squares equal to");
    let speed = terminated(opt(say("half")), say("its speed|his speed|her speed|your speed"));
    let stride = speed.map(|half| Distance::Speed(if half.is_some() { 2 } else { 1 }));
    let bare = say("and|,|then").take().verify(|_: &str| gait == Gait::Shift);
    let bare = winnow::combinator::peek(bare).value(Distance::Squares(1));
    alt((distance.map(Distance::Squares), stride, bare))
        .map(|stride| Change::Move(gait, stride))
        .parse_next(input)
}

/// "spends a healing surge and regains 1d6 additional hit points"
fn surge(input: &mut Input) -> Parsed<Change> {
    need(input, "spend a healing surge|spends a healing surge")?;
    // A plain number after it is what the surge is worth.
    if let Some(worth) = opt(delimited(say("and regains|, and regains|to regain"), amount, say("hit points")))
        .parse_next(input)?
    {
        return Ok(Change::SurgeOf(worth.into()));
    }
    let more =
        alt((preceded(say("an additional|an extra"), dice), terminated(dice, say("additional|extra|more"))));
    let amount = opt(delimited(say("and regain|and regains"), more, say("hit points"))).parse_next(input)?;
    Ok(Change::Plain(vec![Effect::Heal { surge: true, amount: amount.unwrap_or_default() }]))
}

fn saving_throw(input: &mut Input) -> Parsed<Simple> {
    need(input, "make|makes|roll|rolls")?;
    need(input, "a saving throw|saving throws")?;
    let saveable = || (opt((say("on"), individual)), say("that a save can end"));
    let against = alt((
        say("against the triggering effect|against the effect|against that effect").value(Simple::SaveNewest),
        say("against an ongoing damage effect|against one ongoing damage effect").value(Simple::SaveOngoing),
        (say("against each effect|against all effects"), saveable()).value(Simple::SaveAll),
        (say("against one effect|against an effect"), saveable()).value(Simple::Save),
    ));
    opt(against).map(|against| against.unwrap_or(Simple::Save)).parse_next(input)
}

/// "any dazing or stunning effect on it", "all marks on it"
pub fn effects_on_it(input: &mut Input) -> Parsed<Vec<Effect>> {
    let causes = [
        ("dazing", Condition::Dazed),
        ("stunning", Condition::Stunned),
        ("dominating", Condition::Dominated),
        ("slowing", Condition::Slowed),
        ("immobilizing", Condition::Immobilized),
        ("restraining", Condition::Restrained),
        ("weakening", Condition::Weakened),
        ("marking", Condition::Marked),
    ];
    need(input, "any|all")?;
    let listed = separated(1..=6, |input: &mut Input| look_up(input, &causes), say(",|or|, or|and|, and"));
    let conditions: Vec<Condition> =
        alt((terminated(listed, say("effect|effects")), say("mark|marks").value(vec![Condition::Marked])))
            .parse_next(input)?;
    opt((say("on|affecting|that apply to"), it_or_user)).parse_next(input)?;
    Ok(conditions.into_iter().map(Effect::Ends).collect())
}

/// "pushes the target 2 squares", "knocks it prone"
pub fn action_on_object(input: &mut Input) -> Parsed<Predicate> {
    let forces = [("push|pushes", Force::Push), ("pull|pulls", Force::Pull), ("slide|slides", Force::Slide)];
    let holds = [("grab|grabs", Condition::Grabbed), ("mark|marks", Condition::Marked)];
    let given = |condition| Change::Statuses(vec![Status::Condition(condition)]);
    let (object, what) = if let Ok(force) = look_up(input, &forces) {
        (subject(input)?, forced(input, force)?)
    } else if skip(input, "change the attack 's target to|change the triggering attack 's target to") {
        (subject(input)?, simple(Simple::DrawsAttack))
    } else if skip(input, "teleport|teleports") {
        (subject(input)?, forced(input, Force::Displace)?)
    } else if skip(input, "charge|charges") {
        (subject(input)?, simple(Simple::Charged))
    } else if let Ok(condition) = look_up(input, &holds) {
        (subject(input)?, given(condition))
    } else {
        (delimited(say("knock|knocks"), subject, say("prone")).parse_next(input)?, given(Condition::Prone))
    };
    Ok(with(Affects::OnObject(object), what))
}

pub fn forced(input: &mut Input, force: Force) -> Parsed<Change> {
    skip(input, "up to");
    let effect = match (opt(distance), opt((say(BESIDE), it_or_user))).parse_next(input)? {
        (Some(squares), None) => Effect::Force(force, squares),
        (Some(squares), Some(_)) if force != Force::Push => Effect::ForceBeside(force, squares),
        (None, Some(_)) if force == Force::Pull => Effect::ForceBeside(force, ALL_THE_WAY),
        _ => return Err(EmptyError),
    };
    Ok(Change::Plain(vec![effect]))
}
