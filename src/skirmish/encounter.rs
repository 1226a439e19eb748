//! Picks random monsters within an XP budget.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::{MOST_MONSTERS, least_xp, monsters};
use crate::model::{BadText, Rank, Sheet};

/// How many minions come together, and the most that there are of any other one monster.
const PACK: usize = 4;

/// Prefers monsters of a family already picked, and of a level near the party's.
pub fn pick(budget: u32, level: i32, rng: &mut impl Rng) -> Result<Vec<&'static Sheet>, BadText> {
    let (mut picked, mut left) = (Vec::<&Sheet>::new(), budget);
    while picked.len() < MOST_MONSTERS {
        let allowed = |sheet: &&Sheet| {
            let most = match sheet.rank {
                Rank::Minion => 2 * PACK,
                Rank::Standard => PACK - 1,
                Rank::Elite | Rank::Solo => 1,
            };
            sheet.xp() <= left && picked.iter().filter(|other| other.id == sheet.id).count() < most
        };
        let fitting =
            monsters().filter(allowed).filter(|sheet| (level - 3..=level + 3).contains(&sheet.level));
        let same_family =
            fitting.clone().filter(|sheet| picked.iter().any(|other| other.family == sheet.family));
        let any = || monsters().filter(allowed).max_by_key(|sheet| sheet.xp()).filter(|_| left > budget / 4);
        let Some(sheet) = same_family.choose_stable(rng).or_else(|| fitting.choose_stable(rng)).or_else(any)
        else {
            break;
        };
        let wanted = if sheet.rank == Rank::Minion { PACK } else { 1 };
        let count = wanted.min((left / sheet.xp()) as usize).min(MOST_MONSTERS - picked.len());
        picked.extend(std::iter::repeat_n(sheet, count));
        left -= count as u32 * sheet.xp();
    }
    if picked.is_empty() {
        let least = least_xp();
        return Err(BadText(format!("{budget} XP is too little for any monster; allow at least {least}")));
    }
    Ok(picked)
}
