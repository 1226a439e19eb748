//! The sentences that make a trait: an aura, regeneration, extra damage or threatening reach.

use winnow::combinator::{alt, opt, preceded, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::conditions::{against_target, it_or_user, states};
use super::predicates::damage;
use super::sentences::clauses;
use super::subjects::{name, owner, side};
use super::syntax::{Lasts, Sentence, Subject};
use super::words::*;
use super::{Creature, LineContext, Reading, only_if};
use crate::model::{Bonus, Damage, Effect, Party, Range, Status, Test, Whom};

const ITS_TURN: &str = "its turn|his turn|her turn|their turn|their turns";

/// What an aura does.
pub struct AuraRule {
    pub whom: Whom,
    pub grants: Vec<Bonus>,
    pub effects: Vec<Effect>,
    /// How the game's aura departs from the text.
    pub assumed: Vec<String>,
}

/// Damage that the creature's attacks add against some targets.
#[derive(Clone, Debug)]
pub struct ExtraDamage {
    pub damage: Damage,
    pub tests: Vec<Test>,
    pub on: AttackKinds,
    pub is_once_a_round: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AttackKinds {
    All,
    Melee,
    Ranged,
    MeleeAndRanged,
}

impl AttackKinds {
    pub fn include(self, range: Range) -> bool {
        match self {
            Self::All => true,
            Self::Melee => range.is_melee(),
            Self::Ranged => range.is_ranged(),
            Self::MeleeAndRanged => range.names_targets(),
        }
    }
}

/// When an aura acts.
#[derive(Clone, Copy, PartialEq)]
enum AuraTiming {
    Always,
    TurnStart,
    EntryOrTurnStart,
}

/// "Any enemy that starts its turn in the aura takes 5 damage."
pub fn aura(text: &str, creature: &Creature) -> Option<AuraRule> {
    parse(text, creature, |input| {
        let is_placed = opt((say("while"), in_aura, say(","))).parse_next(input)?.is_some();
        skip(input, "any|each|all|a|an");
        let is_living = skip(input, "living");
        let tests = opt(states).parse_next(input)?.unwrap_or_default();
        let whom = side(input)?;
        let moment = opt(moment).parse_next(input)?;
        let mut clauses = clauses(input)?;
        let is_placed = opt((say("while"), in_aura)).parse_next(input)?.is_some() || is_placed;
        let moment = moment.filter(|&moment| moment == AuraTiming::Always || !is_placed);
        let moment = moment.or(is_placed.then_some(AuraTiming::Always)).ok_or(EmptyError)?;
        ensure(clauses[0].subject.is_none())?;
        clauses[0].subject = Some(Subject::The(Party::Target));
        if moment == AuraTiming::Always {
            ensure(tests.is_empty() && clauses.iter().all(|clause| clause.lasts.is_none()))?;
            clauses[0].throughout = Some(Lasts::Fight);
        }
        let sentence = Sentence { clauses, ..Sentence::default() };
        let reading = Reading::default().with(sentence, input.state, &LineContext::default());
        let reading = reading.filter(|it| it.rest.is_empty() && it.attacks.is_empty()).ok_or(EmptyError)?;
        let mut rule = AuraRule { whom, grants: Vec::new(), effects: Vec::new(), assumed: reading.assumed };
        rule.assumed.extend(is_living.then(|| "every creature counts as living".into()));
        rule.assumed.extend(
            (moment == AuraTiming::EntryOrTurnStart)
                .then(|| "it acts as a turn starts there, and not on entering".into()),
        );
        let bonus = |effect| {
            if let Effect::Status(Status::Bonus(bonus), _) = effect { Ok(bonus) } else { Err(EmptyError) }
        };
        match moment {
            AuraTiming::Always => {
                rule.grants = reading.effects.into_iter().map(bonus).collect::<Parsed<_>>()?
            }
            _ => rule.effects = only_if(&tests, &reading.effects, &[]),
        }
        Ok(rule)
    })
}

fn in_aura(input: &mut Input) -> Parsed<()> {
    need(input, "in|within|inside")?;
    alt((say("the aura|the area|aura|this aura"), (owner, say("aura")).void())).parse_next(input)
}

fn moment(input: &mut Input) -> Parsed<AuraTiming> {
    let starts = || (say("start|starts|begin|begins"), say(ITS_TURN), alt((in_aura, say("there"))));
    let enters = || (say("enter|enters"), opt(say("the aura|the area")));
    alt((
        (say("that|who"), enters(), say("or"), starts()).value(AuraTiming::EntryOrTurnStart),
        (say("that|who"), starts(), say("or"), enters()).value(AuraTiming::EntryOrTurnStart),
        (say("that|who"), starts()).value(AuraTiming::TurnStart),
        (in_aura, say("at the start of"), say(ITS_TURN)).value(AuraTiming::TurnStart),
        in_aura.value(AuraTiming::Always),
    ))
    .parse_next(input)
}

/// A trait may speak of "a troll" as well as "the troll".
fn bearer(input: &mut Input) -> Parsed<()> {
    alt((it_or_user, preceded(say("a|an"), name))).parse_next(input)
}

/// "The troll regains 5 hit points whenever it starts its turn and has at least 1 hit point."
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

/// "The rogue's melee attacks deal 1d6 extra damage against a prone target."
pub fn extra_damage(text: &str, creature: &Creature) -> Option<ExtraDamage> {
    const ONCE: &str = "once per round|once per round ,|, once per round";
    fn attacks(input: &mut Input) -> Parsed<AttackKinds> {
        let kinds = [
            ("melee and ranged|melee or ranged", AttackKinds::MeleeAndRanged),
            ("melee", AttackKinds::Melee),
            ("ranged", AttackKinds::Ranged),
        ];
        let kinds = look_up(input, &kinds).unwrap_or(AttackKinds::All);
        need(input, "attack|attacks").map(|()| kinds)
    }
    parse(text, creature, |input| {
        let is_once = skip(input, ONCE);
        let whose = preceded(bearer, opt(preceded(say("'s|'"), attacks))).parse_next(input)?;
        let damage = preceded(say("deal|deals"), damage).parse_next(input)?;
        let with = opt(preceded(say("on|with|on its|with its"), attacks)).parse_next(input)?;
        let tests = against_target(input)?;
        let on = whose.or(with).unwrap_or(AttackKinds::All);
        Ok(ExtraDamage { damage, tests, on, is_once_a_round: skip(input, ONCE) || is_once })
    })
}

/// "The ogre can make opportunity attacks against all enemies within 2 squares of it", given the reach that it has.
pub fn is_threatening_reach(text: &str, creature: &Creature, reach: u32) -> bool {
    let sentence = |input: &mut Input| {
        (bearer, say("can make opportunity attacks against"), opt(say("all|any")), side).parse_next(input)?;
        let squares = || distance.verify(|&squares| squares == reach);
        need(input, "within")?;
        alt((
            (squares(), opt((say("of"), it_or_user))).void(),
            (say("reach|its reach"), opt((say("("), squares(), say(")")))).void(),
        ))
        .parse_next(input)
    };
    parse(text, creature, sentence).is_some()
}
