//! Limits on effects, so that no file can make a fight or its odds run forever.

use crate::model::{Effect, Effects, Pick, Sheet, damage_in};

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
        (Effect::Zone(zone), _) => check_nested(&zone.effects, LineOwner::Zone, in_group),
        (Effect::To(pick, inner), _) => check_nested(inner, holder, grouped(*pick)?),
        _ => effect.nested().into_iter().try_for_each(|inner| check_nested(inner, holder, in_group)),
    })
}

/// Checks every line of effects on a sheet, except its powers'.
pub fn check_traits(sheet: &Sheet) -> Result<(), String> {
    const MOST_TRAITS: usize = 20;
    let reactions = sheet.miss_reaction.iter().flatten().map(|band| &band.effects).collect::<Vec<_>>();
    let relentless = sheet.relentless.iter().map(|effect| &effect.effects).collect();
    let auras = sheet.auras.iter().map(|aura| &aura.effects).collect();
    for (key, lines) in [("miss_reaction", reactions), ("relentless", relentless), ("aura", auras)] {
        if lines.len() > MOST_TRAITS {
            return Err(format!("`{key}` has too many entries; keep at most {MOST_TRAITS}"));
        }
        let checked = lines.into_iter().try_for_each(|line| check_line(line, LineOwner::Other));
        checked.map_err(|error| format!("`{key}` {error}"))?;
    }
    Ok(())
}
