//! What a creature can take, gain or be kept from, other than damage.

use winnow::combinator::{alt, delimited, opt, preceded, separated, terminated};
use winnow::prelude::*;

use super::groups::group;
use super::manners::{keyword, kinds};
use super::subjects::{bearer, individual, it_or_user, target, user};
use super::syntax::Guard;
use super::words::*;
use crate::model::{Bonus, Condition, Damage, Feature, Id, Manner, Standing, Stat, Status, Test};

/// Statuses, and what they are limited to.
pub type Limited = (Vec<Status>, Guard);

/// "ongoing 5 fire damage", "a -2 penalty to AC", "concealment"
pub fn gained(input: &mut Input) -> Parsed<Limited> {
    let size = || amount.map(i32::from);
    let exposure = || {
        alt((
            (size(), opt(say("to")), against).map(|it| (it.0, it.2)),
            (against, size()).map(|it| (it.1, it.0)),
        ))
    };
    let ongoing = alt((preceded(say("ongoing"), size()), terminated(size(), say("ongoing"))));
    let named = [
        ("concealment|partial concealment", Status::Condition(Condition::Concealed)),
        ("insubstantial|the insubstantial quality", Status::Condition(Condition::Insubstantial)),
    ];
    let status = alt((
        (ongoing, damage_types, opt(say("damage"))).map(|(size, types, _)| Status::Ongoing(size, types)),
        preceded(say("resist"), exposure()).map(|(size, against)| Status::Resist(size, against)),
        preceded(say("vulnerable|vulnerability"), exposure())
            .map(|(size, against)| Status::Vulnerable(size, against)),
        preceded(say("regeneration"), size()).map(Status::Regeneration),
        |input: &mut Input| look_up(input, &named),
    ));
    alt((status.map(|status| (vec![status], Guard::default())), bonuses)).parse_next(input)
}

/// "a -2 penalty to AC and Reflex", "+2 to melee attack rolls", "+2 speed"
fn bonuses(input: &mut Input) -> Parsed<Limited> {
    skip(input, "a|an");
    let by = look_up(input, &[("+", 1), ("-", -1)])? * i32::from(amount(input)?);
    let types = ["power", "racial", "item", "feat", "shield", "enhancement"];
    let kind = types.into_iter().find(|kind| take(input, kind)).map(Id::from);
    skip(input, if by > 0 { "bonus" } else { "penalty" });
    skip(input, "to|on");
    let stats: Vec<(Stat, Test)> =
        separated(1..=6, stat, say(",|and|, and|and to|, and to")).parse_next(input)?;
    let bonus =
        |(stat, test): (Stat, Test)| Status::Bonus(Bonus { by, stat, kind: kind.clone() }).only_while(&test);
    let statuses: Vec<Status> = stats.into_iter().filter_map(bonus).collect();
    Ok((statuses, Guard::default()))
}

/// "gains a +2 bonus to its next attack roll against the target"
pub fn aid(input: &mut Input) -> Parsed<Bonus> {
    let by = preceded(say("gains a +"), amount).parse_next(input)?.into();
    let kind = take(input, "power").then(|| Id::from("power"));
    (say("bonus to"), say("its|his or her|their"), say("next attack roll against"), target)
        .parse_next(input)?;
    Ok(Bonus { by, stat: Stat::Attack, kind })
}

/// What is added to an attack that has just been named: "with a +2 bonus to the attack roll", "and deals 3 extra damage".
pub fn edge(input: &mut Input) -> Parsed<Status> {
    let extra = (dice, say("extra"), damage_types, say("damage"), opt(say("on a hit|on hit")));
    let extra =
        preceded(say("and deals|that deals|, and the charge attack deals|, and the attack deals"), extra);
    let is_of_the_roll =
        |status: &Status| matches!(status, Status::Bonus(Bonus { stat: Stat::Attack | Stat::Damage, .. }));
    let of_the_roll = bonuses.with_taken().verify_map(|((statuses, _), words): (Limited, &str)| {
        Some(statuses.first()?.clone())
            .filter(|it| statuses.len() == 1 && is_of_the_roll(it) && words.ends_with(" roll "))
    });
    alt((
        extra.map(|found| Status::Extra(Damage { dice: found.0, types: found.2 })),
        preceded(say("with|, and gains|and gains|, but takes"), of_the_roll),
    ))
    .parse_next(input)
}

fn stat(input: &mut Input) -> Parsed<(Stat, Test)> {
    if skip(input, "hit") {
        let whom = opt(group.verify_map(|group| group.whole_test())).parse_next(input)?;
        return Ok((Stat::Attack, whom.unwrap_or_default()));
    }
    skip(input, "all|its|his|her|their|the");
    let manner =
        opt(terminated(kinds, not_before("defense|defenses"))).parse_next(input)?.unwrap_or_default();
    let stats = [
        ("attack rolls|attacks|attack roll|attack", Stat::Attack),
        ("damage rolls|damage roll|damage", Stat::Damage),
        ("defenses", Stat::Defenses),
        ("speed", Stat::Speed),
        (
            "attempts to escape the grab|checks to escape the grab|escape attempts|attempts to escape a grab|\
             rolls to escape a grab",
            Stat::Escapes,
        ),
    ];
    if skip(input, "saving throws|saves") {
        let against = delimited(say("against"), keyword, opt(say("effects")));
        return Ok((Stat::Saves, opt(against).parse_next(input)?.unwrap_or(manner)));
    }
    let defense = terminated(term, opt(say("defense|defenses"))).map(Stat::Defense);
    alt((|input: &mut Input| look_up(input, &stats), defense))
        .map(|stat| (stat, manner.clone()))
        .parse_next(input)
}

/// "cannot shift or stand up"
pub fn forbidden(input: &mut Input) -> Parsed<Limited> {
    let only_if = |manner: Manner| {
        let unless = Test::from(manner).negated().unwrap_or_default();
        (vec![Status::Feature(Feature::CannotAttack)], Guard::of(unless))
    };
    if skip(input, "can only make basic attacks|can make only basic attacks") {
        return Ok(only_if(Manner::Basic));
    }
    need(input, "cannot|can't|can not")?;
    if skip(input, "use encounter or daily attack powers|use daily or encounter attack powers") {
        return Ok(only_if(Manner::AtWill));
    }
    let deeds = [
        ("shift", Feature::CannotShift),
        ("stand|stand up", Feature::CannotStand),
        ("teleport", Feature::CannotTeleport),
        ("regain hit points", Feature::CannotHeal),
        ("spend healing surges|spend a healing surge|use healing surges", Feature::CannotSpendSurges),
        ("make opportunity attacks|take opportunity actions", Feature::CannotMakeOpportunityAttacks),
        ("attack|make attacks", Feature::CannotAttack),
        ("be flanked", Feature::CannotBeFlanked),
        ("be pulled , pushed , or slid|be pushed , pulled , or slid", Feature::CannotBeForced),
    ];
    let features: Vec<Feature> =
        separated(1..=3, |input: &mut Input| look_up(input, &deeds), say("or|,|, or")).parse_next(input)?;
    let of_user = features == [Feature::CannotAttack] && opt(user).parse_next(input)?.is_some();
    let limit = if of_user { Guard::of(Standing::Source) } else { Guard::default() };
    Ok((features.into_iter().map(Status::Feature).collect(), limit))
}

/// "grants combat advantage to the eel"
pub fn exposure(input: &mut Input) -> Parsed<Limited> {
    need(input, "grant|grants")?;
    let before = opt(user).parse_next(input)?;
    need(input, "combat advantage")?;
    skip(input, "to all attackers|to any enemy|to all enemies");
    let after = opt(terminated(preceded(say("to"), it_or_user), not_before("'s|'"))).parse_next(input)?;
    let limit = before.or(after).map_or(Guard::default(), |()| Guard::of(Standing::Source));
    Ok((vec![Status::Condition(Condition::Exposed)], limit))
}

/// What a creature is free from, or better at: "ignores difficult terrain", "moves 1 square less".
pub fn knack(input: &mut Input) -> Parsed<Limited> {
    let features = [
        ("ignores difficult terrain|ignore difficult terrain", Feature::IgnoresDifficultTerrain),
        ("ignores concealment|ignore concealment|ignores partial concealment", Feature::IgnoresConcealment),
        (
            "doesn't provoke opportunity attacks|does not provoke opportunity attacks|don't provoke opportunity attacks|\
             do not provoke opportunity attacks",
            Feature::DoesNotProvoke,
        ),
    ];
    let screens = |degrees| {
        let screen = move |word| (opt(say(degrees)), say(word));
        (screen("cover"), say("or"), screen("concealment"))
    };
    let stealth = || (say("make|attempt"), say("a stealth check to become hidden"));
    let usual = opt((say("instead of needing"), screens("superior|total")));
    let hides = alt((
        (say("can"), stealth(), say("when"), it_or_user, say("has"), screens("partial"), usual).void(),
        (say("needs only"), screens("partial"), say("to"), stealth()).void(),
    ));
    let footing = (
        opt(say("can|can immediately")),
        say("make|roll|makes|rolls"),
        say("a saving throw to avoid"),
        say("falling prone|being knocked prone"),
        opt(would_fall),
    );
    let steady = alt((
        (
            opt(say("can")),
            say("move|moves"),
            distance,
            say("less|fewer"),
            opt(say("than the effect specifies")),
            opt(is_forced),
        )
            .map(|found| found.2),
        (
            say("reduces any forced movement"),
            opt((individual, opt(say("'s|is")), say("subjected to"))),
            say("by"),
            distance,
        )
            .map(|found| found.3),
    ));
    let crits = (
        say("score|scores|can score"),
        say("a critical hit|critical hits"),
        say("on a roll of|on rolls of|on attack rolls of|on a natural"),
        opt(say("natural")),
        amount.verify(|face| (2..20).contains(face)),
        say("- 20|and 20|or 20"),
    );
    let status = alt((
        (|input: &mut Input| look_up(input, &features)).map(Status::Feature),
        footing.value(Status::Feature(Feature::SavesAgainstProne)),
        hides.value(Status::Feature(Feature::HidesInPartialCover)),
        say("does not regenerate|doesn't regenerate").value(Status::Feature(Feature::CannotRegenerate)),
        steady.map(Status::Steady),
        crits.map(|found| Status::CritsOn(found.4 as u8)),
    ));
    status.map(|status| (vec![status], Guard::default())).parse_next(input)
}

/// "when an attack would knock it prone"
pub fn would_fall(input: &mut Input) -> Parsed<()> {
    let active = (say("an attack would knock"), bearer, say("prone")).void();
    let passive = (bearer, say("would be knocked prone")).void();
    preceded(say("when|if|whenever"), alt((active, passive))).parse_next(input)
}

/// "when an effect pushes, pulls or slides it", in any of its wordings.
pub fn is_forced(input: &mut Input) -> Parsed<()> {
    need(input, "when|whenever|if")?;
    if opt((bearer, say("is subject to forced movement|is subjected to forced movement")))
        .parse_next(input)?
        .is_some()
    {
        return Ok(());
    }
    let filler = "a|an|effect|is|forces|to|to move|move-through|through|subjected to|,|or|-|—";
    let mut named = [false; 3];
    let mut end = *input;
    loop {
        let forces = [("push|pushes|pushed", 0), ("pull|pulls|pulled", 1), ("slide|slides|slid", 2)];
        if let Ok(force) = look_up(input, &forces) {
            named[force] = true;
            end = *input;
            if named == [true; 3] {
                break;
            }
        } else if opt(bearer).parse_next(input)?.is_none() && !skip(input, filler) {
            break;
        }
    }
    *input = end;
    ensure(named == [true; 3])?;
    opt(bearer).void().parse_next(input)
}
