//! What sets off an immediate action.

use winnow::combinator::{alt, opt, preceded, separated};
use winnow::prelude::*;

use super::Creature;
use super::conditions::it_or_user;
use super::subjects::user;
use super::words::*;
use crate::model::Trigger;

/// How the game's triggers compare with the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// The text asks for an adjacent enemy, and the game does not.
    IfAdjacent,
    /// The text asks for a kind of attack or a distance, and the game does not.
    Wider,
}

type Triggers = (Vec<Trigger>, Fit);

pub fn read(text: &str, creature: &Creature) -> Option<Triggers> {
    parse(text, creature, |input| {
        skip(input, "when|whenever|if");
        alt((by_enemy, upon_user)).parse_next(input)
    })
}

/// "the eel is missed by a melee attack"
fn upon_user(input: &mut Input) -> Parsed<Triggers> {
    opt(it_or_user).parse_next(input)?;
    skip(input, "is|are|become|becomes|would be");
    if skip(input, "bloodied|first bloodied") {
        return Ok((vec![Trigger::Bloodied], Fit::Exact));
    }
    let passives = [
        ("hit", Trigger::Hit),
        ("missed", Trigger::Missed),
        ("targeted|attacked|the target", Trigger::Targeted),
        ("damaged|takes damage|take damage", Trigger::Damaged),
    ];
    let triggers: Vec<Trigger> =
        separated(1..=2, |input: &mut Input| look_up(input, &passives), say("or")).parse_next(input)?;
    let source = alt((attack, enemy.map(|enemy| enemy.fit)));
    let fit = opt(preceded(say("by|with|of|from"), source)).parse_next(input)?;
    // The game's trigger counts damage from any source.
    let is_narrowed = fit.is_some() && triggers.contains(&Trigger::Damaged);
    Ok((triggers, if is_narrowed { Fit::Wider } else { fit.unwrap_or(Fit::Exact) }))
}

/// "an adjacent enemy hits the eel with a melee attack"
fn by_enemy(input: &mut Input) -> Parsed<Triggers> {
    let Enemy { fit, is_marked } =
        alt((attack.map(|fit| Enemy { fit, is_marked: false }), enemy)).parse_next(input)?;
    skip(input, "either");
    let action = |input: &mut Input| if is_marked { marked_action(input) } else { action(input) };
    let actions: Vec<Triggers> = separated(1..=3, action, say("or|, or|,")).parse_next(input)?;
    let fit = actions.iter().map(|action| action.1).fold(fit, Fit::max);
    let mut triggers: Vec<Trigger> = actions.into_iter().flat_map(|action| action.0).collect();
    triggers.dedup();
    Ok((triggers, fit))
}

fn action(input: &mut Input) -> Parsed<Triggers> {
    let verbs = [
        ("hits", Trigger::Hit),
        ("misses", Trigger::Missed),
        ("attacks|targets", Trigger::Targeted),
        ("damages|deals damage to", Trigger::Damaged),
    ];
    let verbs = separated(1..=2, move |input: &mut Input| look_up(input, &verbs), say("or"));
    let approach = (
        say("moves|enters|moves to|moves into"),
        alt((say("an adjacent square"), (say("adjacent to|a square adjacent to"), it_or_user).void())),
    );
    let triggers = alt((
        (verbs, it_or_user).map(|found: (Vec<Trigger>, ())| found.0),
        say("hits an ally").value(vec![Trigger::AllyHit]),
        approach.value(vec![Trigger::EnemyApproaches]),
        say("moves|moves or shifts|shifts or moves").value(vec![Trigger::EnemyMoves]),
    ))
    .parse_next(input)?;
    let fit = opt(preceded(say("with"), attack)).parse_next(input)?.unwrap_or(Fit::Exact);
    let is_narrowed = triggers.contains(&Trigger::Damaged);
    Ok((triggers, if is_narrowed { Fit::Wider } else { fit }))
}

fn marked_action(input: &mut Input) -> Parsed<Triggers> {
    if skip(input, "shifts") {
        return Ok((vec![Trigger::MarkShifts], Fit::Exact));
    }
    need(input, "makes an attack|uses an attack power")?;
    (say("that doesn't include|that does not include"), it_or_user).parse_next(input)?;
    skip(input, "as a target");
    Ok((vec![Trigger::MarkIgnored], Fit::Exact))
}

/// "an attack", "an enemy's melee or ranged attack"
fn attack(input: &mut Input) -> Parsed<Fit> {
    need(input, "a|an|an enemy|an enemy 's")?;
    let kinds: usize =
        separated(0..=4, say("melee|ranged|close|area"), say("or|or a|or an|,|, or")).parse_next(input)?;
    need(input, "attack")?;
    Ok(if kinds == 0 { Fit::Exact } else { Fit::Wider })
}

struct Enemy {
    fit: Fit,
    is_marked: bool,
}

/// "an adjacent enemy marked by the eel"
fn enemy(input: &mut Input) -> Parsed<Enemy> {
    need(input, "a|an")?;
    let mut fit = if skip(input, "adjacent") { Fit::IfAdjacent } else { Fit::Exact };
    need(input, "enemy|foe|opponent")?;
    let nearness = || {
        opt(alt((
            (say("adjacent to"), opt(it_or_user)).value(Fit::IfAdjacent),
            (say("within"), distance, opt((say("of"), user))).value(Fit::Wider),
        )))
    };
    fit = nearness().parse_next(input)?.unwrap_or(fit);
    let is_marked = opt((opt(say("and|that is")), say("marked by"), it_or_user)).parse_next(input)?.is_some();
    Ok(Enemy { fit, is_marked })
}
