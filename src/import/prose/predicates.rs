//! What a clause says happens.

use winnow::combinator::{alt, delimited, opt, preceded, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::attacks::{attacks, secondary_attack};
use super::conditions::{condition, damage_guard};
use super::subjects::{subject, user};
use super::syntax::*;
use super::words::*;
use crate::model::{Bonus, Condition, Damage, DamageTypes, Effect, Force, Gait, Id, Simple, Stat, Status};

pub fn predicate(input: &mut Input) -> Parsed<Predicate> {
    skip(input, "also|then|immediately");
    // "Can" is accepted only before an action, since the game lets a creature decline nothing else.
    if skip(input, "can|may") {
        skip(input, "also|then|immediately");
        return action(input);
    }
    alt((action, passive_predicate, verbless)).parse_next(input)
}

fn on_subject(what: Change) -> Predicate {
    Predicate { affects: Affects::OnSubject, what }
}

/// What a creature does.
fn action(input: &mut Input) -> Parsed<Predicate> {
    let save = say("make a saving throw|makes a saving throw|roll a saving throw|rolls a saving throw");
    let own = alt((
        movement,
        surge.map(Change::Plain),
        save.value(Change::Plain(Effect::Simple(Simple::Save))),
        secondary_attack.value(Change::SecondaryAttack),
        attacks.map(Change::Attacks),
    ));
    terminated(alt((own.map(on_subject), action_on_object)), opt(say("as a free action"))).parse_next(input)
}

/// "shifts up to half its speed"
fn movement(input: &mut Input) -> Parsed<Change> {
    if skip(input, "fly|flies") {
        skip(input, "up to");
        let whole = say("its speed|its fly speed|his fly speed|her fly speed").value(input.state.fly_speed);
        let squares = alt((distance.map(Some), whole)).parse_next(input)?.ok_or(EmptyError)?;
        return Ok(Change::Move(Gait::Walk, Distance::Flight(squares)));
    }
    let gaits =
        [("shift|shifts", Gait::Shift), ("teleport|teleports", Gait::Teleport), ("move|moves", Gait::Walk)];
    let gait = look_up(input, &gaits)?;
    skip(input, "up to");
    let speed = terminated(opt(say("half")), say("its speed|his speed|her speed|your speed"));
    let stride = speed.map(|half| Distance::Speed(if half.is_some() { 2 } else { 1 }));
    alt((distance.map(Distance::Squares), stride)).map(|stride| Change::Move(gait, stride)).parse_next(input)
}

/// "spends a healing surge and regains 1d6 additional hit points"
fn surge(input: &mut Input) -> Parsed<Effect> {
    need(input, "spend a healing surge|spends a healing surge")?;
    let more =
        alt((preceded(say("an additional|an extra"), dice), terminated(dice, say("additional|extra|more"))));
    let amount = opt(delimited(say("and regain|and regains"), more, say("hit points"))).parse_next(input)?;
    Ok(Effect::Heal { surge: true, amount: amount.unwrap_or_default() })
}

/// "pushes the target 2 squares", "knocks it prone"
fn action_on_object(input: &mut Input) -> Parsed<Predicate> {
    let forces = [("push|pushes", Force::Push), ("pull|pulls", Force::Pull), ("slide|slides", Force::Slide)];
    let holds = [("grab|grabs", Condition::Grabbed), ("mark|marks", Condition::Marked)];
    let given = |condition| Change::Statuses(vec![Status::Condition(condition)]);
    let (object, what) = if let Ok(force) = look_up(input, &forces) {
        (subject(input)?, forced(input, force)?)
    } else if let Ok(condition) = look_up(input, &holds) {
        (subject(input)?, given(condition))
    } else {
        (delimited(say("knock|knocks"), subject, say("prone")).parse_next(input)?, given(Condition::Prone))
    };
    Ok(Predicate { affects: Affects::OnObject(object), what })
}

fn forced(input: &mut Input, force: Force) -> Parsed<Change> {
    skip(input, "up to");
    Ok(Change::Plain(Effect::Force(force, distance(input)?)))
}

/// What happens to a creature.
fn passive_predicate(input: &mut Input) -> Parsed<Predicate> {
    let felled = say("drop to 0 hit points|drops to 0 hit points|is reduced to 0 hit points");
    let exposed = Change::Statuses(vec![Status::Condition(Condition::Exposed)]);
    let healing = delimited(say("regain|regains"), dice, say("hit point|hit points"));
    alt((
        preceded((say("is|are|become|becomes|fall|falls"), opt(say("also|then"))), state),
        preceded(say("take|takes|suffer|suffers"), alt((status_or_bonus, harm))),
        preceded(say("gain|gains|has|have|get|gets"), status_or_bonus),
        preceded(say("slide|slides"), |input: &mut Input| forced(input, Force::Slide)),
        healing.map(|amount| Change::Plain(Effect::Heal { surge: false, amount })),
        say("grant combat advantage|grants combat advantage").value(exposed),
        felled.value(Change::Plain(Effect::Simple(Simple::Felled))),
    ))
    .map(on_subject)
    .parse_next(input)
}

fn verbless(input: &mut Input) -> Parsed<Predicate> {
    let what = alt((status_or_bonus, preceded(opt(say("the attack deals|this attack deals")), harm), state))
        .parse_next(input)?;
    Ok(Predicate { affects: Affects::AsBefore, what })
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

/// "2d6 + 3 fire damage", "an extra 5 damage"
pub fn damage(input: &mut Input) -> Parsed<Damage> {
    skip(input, "an extra|an additional");
    let dice = dice(input)?;
    skip(input, "extra|additional");
    let types = damage_types(input)?;
    ensure(skip(input, "damage") || dice.fixed().is_none())?;
    Ok(Damage { dice, types })
}

fn harm(input: &mut Input) -> Parsed<Change> {
    if skip(input, "half damage") {
        return Ok(Change::Plain(Effect::HalfDamage));
    }
    let damage = damage(input)?;
    let crit = opt(delimited(say("( crit"), (dice, damage_types), say(")|damage )"))).parse_next(input)?;
    ensure(crit.as_ref().is_none_or(|crit| [damage.types, DamageTypes::default()].contains(&crit.1)))?;
    let other = || (dice, damage_types, opt(say("damage")), damage_guard);
    let instead = opt(alt((preceded(say("or|, or"), other()), delimited(say("(|( or"), other(), say(")")))))
        .parse_next(input)?
        .map(|(dice, types, _, guard)| {
            let types = if types == DamageTypes::default() { damage.types } else { types };
            (Damage { dice, types }, guard)
        });
    Ok(Change::Damage(DamageClause { damage, instead, crit: crit.map(|crit| crit.0) }))
}

/// What a creature can take or gain, other than damage.
fn status_or_bonus(input: &mut Input) -> Parsed<Change> {
    let size = || amount.map(i32::from);
    let exposure = || (size(), opt(say("to")), against);
    let ongoing = alt((preceded(say("ongoing"), size()), terminated(size(), say("ongoing"))));
    let status = alt((
        (ongoing, damage_types, opt(say("damage"))).map(|(size, types, _)| Status::Ongoing(size, types)),
        preceded(say("resist"), exposure()).map(|(size, _, against)| Status::Resist(size, against)),
        preceded(say("vulnerable|vulnerability"), exposure())
            .map(|(size, _, against)| Status::Vulnerable(size, against)),
        preceded(say("regeneration"), size()).map(Status::Regeneration),
    ));
    alt((
        status.map(|status| Change::Statuses(vec![status])),
        bonuses.map(Change::Statuses),
        terminated(size(), say("temporary hit points")).map(|hp| Change::Plain(Effect::TemporaryHp(hp))),
    ))
    .parse_next(input)
}

/// "a -2 penalty to AC and Reflex"
fn bonuses(input: &mut Input) -> Parsed<Vec<Status>> {
    skip(input, "a|an");
    let by = look_up(input, &[("+", 1), ("-", -1)])? * i32::from(amount(input)?);
    let kinds = ["power", "racial", "item", "feat", "shield", "enhancement"];
    let kind = kinds.into_iter().find(|kind| take(input, kind)).map(Id::from);
    skip(input, if by > 0 { "bonus" } else { "penalty" });
    need(input, "to|on")?;
    let stats: Vec<Stat> = separated(1..=6, stat, say(",|and|, and|and to|, and to")).parse_next(input)?;
    Ok(stats.into_iter().map(|stat| Status::Bonus(Bonus { by, stat, kind: kind.clone() })).collect())
}

fn stat(input: &mut Input) -> Parsed<Stat> {
    skip(input, "all|its");
    let stats = [
        ("attack rolls|attacks", Stat::Attack),
        ("damage rolls", Stat::Damage),
        ("defenses", Stat::Defenses),
        ("speed", Stat::Speed),
        ("saving throws|saves", Stat::Saves),
    ];
    look_up(input, &stats)
        .or_else(|_| terminated(term, opt(say("defense|defenses"))).map(Stat::Defense).parse_next(input))
}
