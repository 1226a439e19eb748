//! Noun phrases for several creatures, or for any one that fits: "each living enemy adjacent to the eel".

use winnow::combinator::{alt, opt, preceded, repeat, separated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::creature::singular;
use super::states::{adjectives, either, relation, state, tagged};
use super::subjects::{individual, it_or_user, own, user};
use super::syntax::{Group, Place, Who};
use super::triggers::deed_of_another;
use super::words::*;
use crate::model::{Criterion, Id, Moment, Party, Test, Whom};

/// The kinds of creature that a text may name, besides the creature's own.
const KINDS: &str = "aberrant elemental fey immortal natural shadow animate beast humanoid undead construct demon devil \
                     dragon drake giant plant reptile spider ooze swarm angel goblin hobgoblin bugbear kobold orc gnoll \
                     troll dwarf elf drow human troglodyte minion";
const SIDES: [(&str, Whom); 3] = [
    ("enemy|enemies|foe|foes|opponent|opponents|attacker", Whom::Enemies),
    ("ally|allies", Whom::Allies),
    ("creature|creatures|target|targets", Whom::Creatures),
];
const ITS_TURN: &str = "its turn|his turn|her turn|their turn|their turns|his or her turn";

pub fn group(input: &mut Input) -> Parsed<Group> {
    let most = count(input)?;
    let is_of_target = skip(input, "of the target 's|the target 's");
    let is_own = is_of_target || opt((opt(say("of")), own)).parse_next(input)?.is_some();
    let is_adjacent = skip(input, "adjacent");
    let before = opt(adjectives).parse_next(input)?.unwrap_or_default();
    let of_one_kind =
        noun.map(|(whom, tag)| (whom, tag.map(Criterion::Tagged).map(Test::from).unwrap_or_default()));
    let (whom, of_kind) = alt((of_several_kinds, of_one_kind)).parse_next(input)?;
    ensure(!is_own || whom == Whom::Allies)?;
    let whom = if is_of_target { Whom::Enemies } else { whom };
    let test = before.and(&of_kind);
    let mut group = Group {
        most,
        whom,
        test,
        place: if is_adjacent { Place::Near(1, Party::User) } else { Place::Unstated },
    };
    loop {
        let start = *input;
        let is_joined = skip(input, "and");
        let further_state =
            preceded(|_: &mut Input| ensure(is_joined), |input: &mut Input| state(input, false));
        let aura = input.state.aura_size;
        match alt((place.map(Ok), alt((relation, further_state)).map(Err))).parse_next(input) {
            Ok(Ok(place)) if matches!(group.place, Place::Unstated | Place::InSight) => group.place = place,
            Ok(Ok(place)) if let Some(both) = deed_in_aura(&group.place, &place, aura) => group.place = both,
            Ok(Ok(Place::InSight)) => {}
            Ok(Err(test)) => group.test = group.test.and(&test),
            _ => {
                *input = start;
                return Ok(group);
            }
        }
    }
}

/// "that stands up within the aura", "in the aura that stands up"
fn deed_in_aura(one: &Place, other: &Place, size: Option<u8>) -> Option<Place> {
    match (one, other) {
        (Place::Doing(event), Place::InAura(moments)) | (Place::InAura(moments), Place::Doing(event))
            if moments.is_empty() =>
        {
            Some(Place::Doing(event.clone().only_if(Criterion::Within(size?.into()))))
        }
        _ => None,
    }
}

/// "goblin or kobold allies", "allied beasts and spiders"
fn of_several_kinds(input: &mut Input) -> Parsed<(Whom, Test)> {
    let is_allied = skip(input, "allied");
    let kinds = separated(2..=4, kind.verify_map(|kind| tagged(kind).ok()), say(",|or|, or|and|, and"))
        .parse_next(input)?;
    let whom = if is_allied { Whom::Allies } else { look_up(input, &SIDES)? };
    Ok((whom, either(kinds)?))
}

impl Group {
    /// What a member must be, with its nearness to the user. `None` if it has any other place.
    pub fn whole_test(&self) -> Option<Test> {
        match self.place {
            Place::Unstated | Place::InSight => Some(self.test.clone()),
            Place::Near(within, Party::User) => Some(self.test.and(&Criterion::Within(within).into())),
            _ => None,
        }
    }
}

fn count(input: &mut Input) -> Parsed<Option<u8>> {
    if skip(input, "each|all|any|every|all other|each other") {
        return Ok(None);
    }
    skip(input, "up to|one or|one , two , or|one , two or");
    let count =
        alt((say("a|an|a single").value(1), amount.verify(|&count| count <= 20).map(|count| count as u8)));
    opt(count).parse_next(input)
}

/// A word for a kind of creature, such as "undead" or a part of the creature's own name.
pub fn kind<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let creature = input.state;
    let known = |word: &'a str| {
        let forms = [word, singular(word)].into_iter();
        forms
            .clone()
            .find(|form| KINDS.split(' ').any(|kind| kind == *form))
            .or(forms.rev().find(|it| creature.is_named(it)))
    };
    word.verify_map(known).parse_next(input)
}

/// "enemies", "goblin allies", "other footpads". A kind alone is taken for allies, if it is the creature's own.
pub fn noun(input: &mut Input) -> Parsed<(Whom, Option<Id>)> {
    let is_allied = skip(input, "other|allied|another|additional");
    if skip(input, "ally minions") {
        return Ok((Whom::Allies, Some("minion".into())));
    }
    let kinds: Vec<&str> = repeat(0..=4, kind).parse_next(input)?;
    let is_own = !kinds.is_empty() && kinds.iter().all(|kind| input.state.is_named(kind));
    let whom = match look_up(input, &SIDES) {
        Ok(Whom::Creatures) if is_allied && !kinds.is_empty() => Whom::Allies,
        Ok(whom) => whom,
        Err(_) if is_own || (is_allied && !kinds.is_empty()) => Whom::Allies,
        Err(_) if kinds.len() == 1 => Whom::Creatures,
        Err(fault) => return Err(fault),
    };
    Ok((whom, kinds.join("-").parse().ok()))
}

pub fn in_area(input: &mut Input) -> Parsed<()> {
    need(input, "in|within")?;
    skip(input, "the");
    need(input, "burst|blast|area")
}

fn aura(input: &mut Input) -> Parsed<()> {
    skip(input, "the area of");
    alt((say("the aura|aura|this aura"), (own, say("aura")).void())).parse_next(input)
}

pub fn in_aura(input: &mut Input) -> Parsed<()> {
    preceded(say("in|within|inside"), aura).parse_next(input)
}

fn place(input: &mut Input) -> Parsed<Place> {
    let near = |input: &mut Input| {
        // In "adjacent to two of its allies", the place is not the user's or the target's.
        let beside = preceded(say("adjacent to"), individual).map(|who| (1, Some(who)));
        let center = alt((preceded(opt(say("of")), individual).map(Some), not_before("of").value(None)));
        let (within, of) = alt((beside, (preceded(say("within"), distance), center))).parse_next(input)?;
        let party = |who| if let Who::The(party) = who { party } else { Party::User };
        Ok(Place::Near(within, of.map_or(Party::User, party)))
    };
    let in_sight = alt((
        (opt(say("that")), it_or_user, say("can see")).void(),
        (say("in|within"), opt(own), say("line of sight|sight")).void(),
    ));
    let at_turn_start =
        opt((say("at the start of"), alt((say(ITS_TURN), say("the enemy 's turn|that enemy 's turn")))));
    alt((
        preceded(opt(say("that|who")), moments),
        (preceded(opt(say("that is|that are|while")), in_aura), at_turn_start)
            .map(|((), start)| Place::InAura(Vec::from_iter(start.map(|_| Moment::TurnStart)))),
        preceded(opt(say("that is|that are")), near),
        in_area.value(Place::InArea),
        in_sight.value(Place::InSight),
        preceded(say("that|who"), deed_of_another).map(Place::Doing),
    ))
    .parse_next(input)
}

/// "enters the zone or starts its turn there"
fn moments(input: &mut Input) -> Parsed<Place> {
    let all: Vec<(Moment, Option<Site>)> = separated(1..=2, moment, say("or")).parse_next(input)?;
    let site = all.iter().find_map(|one| one.1.clone()).ok_or(EmptyError)?;
    let mut moments: Vec<Moment> = all.into_iter().map(|one| one.0).collect();
    moments.sort();
    let is_aura = site == Site::Aura || (site == Site::Either && input.state.aura_size.is_some());
    Ok(if is_aura { Place::InAura(moments) } else { Place::InZone(moments) })
}

#[derive(Clone, PartialEq)]
enum Site {
    Aura,
    Zone,
    /// "The area" is a power's zone, or a trait's aura.
    Either,
}

fn site(input: &mut Input) -> Parsed<Site> {
    alt((
        aura.value(Site::Aura),
        say("the zone|the cloud").value(Site::Zone),
        say("the area").value(Site::Either),
    ))
    .parse_next(input)
}

fn moment(input: &mut Input) -> Parsed<(Moment, Option<Site>)> {
    if skip(input, "enter|enters|entering") {
        return Ok((Moment::Enters, opt(site).parse_next(input)?));
    }
    let edges = [
        ("start|starts|begin|begins|starting|beginning", Moment::TurnStart),
        ("end|ends|ending", Moment::TurnEnd),
    ];
    let moment = look_up(input, &edges)?;
    need(input, ITS_TURN)?;
    let is_small_aura = input.state.aura_size == Some(1);
    let beside = (say("adjacent to"), opt(say("a|an")), user).verify(|_| is_small_aura);
    let site = alt((preceded(say("in|within|inside"), site), beside.value(Site::Aura)));
    Ok((moment, alt((site.map(Some), opt(say("there")).value(None))).parse_next(input)?))
}
