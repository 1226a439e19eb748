//! What a clause says happens.

use winnow::combinator::{alt, delimited, opt, preceded, separated, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::attacks::{attacks, named, secondary_attack};
use super::conditions::{guard, qualifier};
use super::groups::group;
use super::manners::{attack_kinds, damage_kinds};
use super::states::{condition, not};
use super::statuses::{Limited, aid, exposure, forbidden, gained, knack};
use super::subjects::{individual, it_or_user, subject, target, user};
use super::syntax::*;
use super::words::*;
use crate::import::no_effect::DISEASE;
use crate::model::{
    Condition, Damage, DamageTypes, Effect, Feature, Force, Gait, Manner, Simple, Standing, Status, Test,
};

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
    alt((either_action, toward_target, passive_predicate, verbless, barred_power)).parse_next(input)
}

/// "cannot use its bite"
fn barred_power(input: &mut Input) -> Parsed<Predicate> {
    let NamedAttack::Named(at) = preceded(say("cannot use"), named).parse_next(input)? else {
        return Err(EmptyError);
    };
    Ok(with(Affects::OnSubject, Change::Statuses(vec![Status::Loses(input.state.powers[at].id.clone())])))
}

/// An action, or a choice of two.
fn either_action(input: &mut Input) -> Parsed<Predicate> {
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

fn with(affects: Affects, what: Change) -> Predicate {
    Predicate { affects, what, qualifier: Guard::default() }
}

fn limited(affects: Affects, (statuses, qualifier): Limited) -> Predicate {
    Predicate { affects, what: Change::Statuses(statuses), qualifier }
}

fn simple(simple: Simple) -> Change {
    Change::Plain(vec![Effect::Simple(simple)])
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
fn action_on_object(input: &mut Input) -> Parsed<Predicate> {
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

fn forced(input: &mut Input, force: Force) -> Parsed<Change> {
    skip(input, "up to");
    let effect = match (opt(distance), opt((say(BESIDE), it_or_user))).parse_next(input)? {
        (Some(squares), None) => Effect::Force(force, squares),
        (Some(squares), Some(_)) if force != Force::Push => Effect::ForceBeside(force, squares),
        (None, Some(_)) if force == Force::Pull => Effect::ForceBeside(force, ALL_THE_WAY),
        _ => return Err(EmptyError),
    };
    Ok(Change::Plain(vec![effect]))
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

/// "half damage from melee attacks", perhaps with an exception for a type of damage.
pub fn halving(input: &mut Input) -> Parsed<Limited> {
    need(input, "takes half damage from|half damage from|takes only half damage from")?;
    let attacks = preceded(opt(say("all|any")), attack_kinds)
        .map(|kinds| if kinds.is_always() { Manner::Attack.into() } else { kinds });
    let mut test = alt((say("any damage source|all damage sources").value(Test::default()), attacks))
        .parse_next(input)?;
    if skip(input, "except those that deal|, except those that deal") {
        test = test.and(&not(damage_kinds(input)?)?);
    }
    Ok((vec![Status::Feature(Feature::TakesHalfDamage)], Guard::of(test)))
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

/// "2d6 + 3 fire damage", "an extra 5 damage", and whether it is extra.
fn damage(input: &mut Input) -> Parsed<(Damage, bool)> {
    let is_extra = skip(input, "an extra|an additional|+");
    let dice = dice(input)?;
    let is_extra = skip(input, "extra|additional") || is_extra;
    let types = damage_types(input)?;
    ensure(skip(input, "damage") || dice.fixed().is_none())?;
    Ok((Damage { dice, types }, is_extra))
}

/// "5 extra damage", which goes with an attack.
fn dealt(input: &mut Input) -> Parsed<Change> {
    ensure(damage(&mut { *input })?.1)?;
    let Change::Damage(harm) = harm(input)? else { return Err(EmptyError) };
    Ok(Change::Damage(DamageClause { is_dealt: true, ..harm }))
}

fn harm(input: &mut Input) -> Parsed<Change> {
    if skip(input, "half damage") {
        return Ok(Change::Plain(vec![Effect::HalfDamage]));
    }
    let (damage, _) = damage(input)?;
    let crit = || delimited(say("( crit"), (dice, damage_types), say(")|damage )"));
    let own_crit = opt(crit()).parse_next(input)?;
    ensure(own_crit.as_ref().is_none_or(|crit| [damage.types, DamageTypes::default()].contains(&crit.1)))?;
    let other =
        || (dice, opt(say("extra")), damage_types, opt(say("damage")), opt(crit()), alt((guard, qualifier)));
    let instead = opt(alt((preceded(say("or|, or"), other()), delimited(say("(|( or"), other(), say(")")))))
        .parse_next(input)?
        .map(|(dice, _, types, _, _, guard)| {
            let types = if types == DamageTypes::default() { damage.types } else { types };
            (Damage { dice, types }, guard)
        });
    Ok(Change::Damage(DamageClause { damage, is_dealt: false, instead, crit: own_crit.map(|crit| crit.0) }))
}
