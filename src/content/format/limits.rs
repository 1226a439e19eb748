//! Limits on effects, so that no file can make a fight or its odds run forever.

use crate::model::{Effect, Effects, Id, Party, Pick, Range, Sheet, Status, Trait, Use, UseWay, damage_in};

const MOST_EFFECTS: usize = 50;
pub const MOST_AIMS: usize = 100;
/// In one row of the miscast table.
pub const MOST_BLASTS: usize = 10;

/// What a line of effects belongs to, which decides what it may contain.
#[derive(Clone, Copy)]
pub enum LineOwner<'a> {
    /// A power's Hit or Effect line.
    Power,
    /// The Miss line that goes with this Hit line.
    Miss(&'a Effects),
    /// An aura, a miss reaction, a relentless effect, a wound or a miscast.
    Other,
    Zone,
}

/// An error is worded to follow the name of the line's owner.
pub fn check_line(line: &Effects, holder: LineOwner) -> Result<(), String> {
    if count(line) > MOST_EFFECTS {
        return Err(format!("has too many effects in one line; keep at most {MOST_EFFECTS}"));
    }
    check_nested(line, holder, false)
}

fn count(line: &Effects) -> usize {
    line.iter().map(|effect| 1 + effect.nested().into_iter().map(count).sum::<usize>()).sum()
}

fn check_nested(line: &Effects, holder: LineOwner, in_group: bool) -> Result<(), String> {
    let grouped = |pick: Pick| match pick {
        Pick::InArea(_) if in_group => Err(format!("has `{pick}` inside a group; move it out")),
        Pick::InArea(_) => Ok(true),
        Pick::Near { one: false, .. } if in_group => {
            Err(format!("has a group inside a group; write `one of {pick}`, or move it out"))
        }
        Pick::Near { one: false, .. } => Ok(true),
        _ => Ok(in_group),
    };
    line.iter().try_for_each(|effect| match (effect, holder) {
        (Effect::HalfDamage, LineOwner::Miss(hit)) if damage_in(hit).next().is_some() => Ok(()),
        (Effect::HalfDamage, LineOwner::Miss(_)) => {
            Err("has half damage on a miss, but no plain damage on its Hit line; add `damage`".into())
        }
        (Effect::HalfDamage, _) => {
            Err("has half damage outside a Miss line; move it to `miss`, or write the dice".into())
        }
        (Effect::Secondary(_), LineOwner::Other | LineOwner::Zone) => {
            Err("has an `attack` outside a power; move it to `hit`, `miss` or `effect`".into())
        }
        (Effect::Secondary(secondary), _) => {
            let in_group = grouped(secondary.on)?;
            check_nested(&secondary.hit, LineOwner::Power, in_group)?;
            check_nested(&secondary.miss, LineOwner::Miss(&secondary.hit), in_group)
        }
        (Effect::Zone(_), LineOwner::Zone) => {
            Err("has a zone that leaves a zone; remove the inner one".into())
        }
        (Effect::Zone(zone), _) => {
            check_standing(&zone.grants).and(check_nested(&zone.effects, LineOwner::Zone, in_group))
        }
        (Effect::Staged(stages), _) => {
            check_nested(&stages.effects, holder, in_group)?;
            let sequels = [&stages.fails, &stages.worsens, &stages.after, &stages.then];
            sequels.into_iter().try_for_each(|sequel| check_nested(sequel, LineOwner::Other, in_group))
        }
        (Effect::To(pick, inner), _) => check_nested(inner, holder, grouped(*pick)?),
        _ => effect.nested().into_iter().try_for_each(|inner| check_nested(inner, holder, in_group)),
    })
}

/// Checks the statuses that a trait, an aura or a power gives for as long as it applies.
pub fn check_standing(statuses: &[Status]) -> Result<(), String> {
    match statuses.iter().find(|status| !status.can_come_and_go()) {
        Some(status) => Err(format!("cannot always give `{status}`; make it an effect, with a duration")),
        None if statuses.len() > MOST_EFFECTS => {
            Err(format!("has too many statuses; keep at most {MOST_EFFECTS}"))
        }
        None => Ok(()),
    }
}

fn check_trait(own: &Trait) -> Result<(), String> {
    match (own.when.is_empty(), own.effects.is_empty()) {
        (true, true) if own.has.is_empty() => Err("does nothing; add `has`, or `when` and `do`".into()),
        (true, true) if !own.test.is_always() => {
            Err("has `if` with no `when`; put the test in the status, like \"+1 attack if user bloodied\""
                .into())
        }
        (true, false) => Err("has `do` with no `when`; add one, like `when = [\"damaged\"]`".into()),
        (false, true) => Err("has `when` with no `do`; add the effects that it sets off".into()),
        _ => check_standing(&own.has),
    }
}

/// A power that a line has its user use or recharge, and that the sheet lacks.
fn missing_power<'a>(sheet: &Sheet, line: &'a [Effect], is_to_user: bool) -> Option<&'a Id> {
    let missing = |id: &&Id| sheet.power_named(id).is_none();
    line.iter().find_map(|effect| match effect {
        Effect::Recharge(power) if is_to_user => Some(power).filter(missing),
        Effect::Use(Use { power, other, way }) if is_to_user || *way == UseWay::OnTarget => {
            [power].into_iter().chain(other).find(missing)
        }
        Effect::To(pick, inner) => missing_power(sheet, inner, *pick == Pick::The(Party::User)),
        _ => effect.nested().into_iter().find_map(|inner| missing_power(sheet, inner, is_to_user)),
    })
}

/// Checks every line of effects on a sheet except its powers', and that the powers which any line names exist.
pub fn check_traits(sheet: &Sheet) -> Result<(), String> {
    const MOST_TRAITS: usize = 20;
    let reactions = sheet.miss_reaction.iter().flatten().map(|band| &band.effects).collect::<Vec<_>>();
    let relentless = sheet.relentless.iter().map(|effect| &effect.effects).collect();
    let auras = sheet.auras.iter().map(|aura| &aura.effects).collect();
    let traits: Vec<_> = sheet.traits.iter().map(|own| &own.effects).collect();
    for own in &sheet.traits {
        check_trait(own).map_err(|error| format!("the trait `{}` {error}", own.id))?;
    }
    for aura in &sheet.auras {
        check_standing(&aura.grants).map_err(|error| format!("the aura `{}` {error}", aura.id))?;
    }
    let of_powers = sheet.powers.iter().flat_map(|power| {
        [&power.hit, &power.miss, &power.effect].map(|line| (line, power.range == Range::Personal))
    });
    let mut lines = of_powers.chain(traits.iter().map(|&line| (line, false)));
    if let Some(id) = lines.find_map(|(line, is_to_user)| missing_power(sheet, line, is_to_user)) {
        return Err(format!(
            "an effect names the power `{id}`, which it does not have; add it, or correct the id"
        ));
    }
    for (key, lines) in
        [("miss_reaction", reactions), ("relentless", relentless), ("aura", auras), ("trait", traits)]
    {
        if lines.len() > MOST_TRAITS {
            return Err(format!("`{key}` has too many entries; keep at most {MOST_TRAITS}"));
        }
        let checked = lines.into_iter().try_for_each(|line| check_line(line, LineOwner::Other));
        checked.map_err(|error| format!("`{key}` {error}"))?;
    }
    Ok(())
}
