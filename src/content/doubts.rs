//! Things that a file may say, but that are more likely slips.

use super::built_in;
use crate::model::*;

/// The keywords that rules look for. Any other is allowed, for a table's own aims and situations.
const KEYWORDS: [&str; 5] = ["spell", "weapon", "slashing", "piercing", "bludgeoning"];

/// A sentence for each doubt about these creatures.
pub fn doubts(sheets: &[Sheet]) -> Vec<String> {
    let mut doubts = Vec::new();
    for sheet in sheets {
        if let Some(figure) = &sheet.figure
            && !built_in::figure_ids().chain(built_in::creature_ids()).any(|id| figure.is(id))
        {
            let hint = suggest(figure, built_in::figure_ids());
            doubts.push(format!("`{}` has the unknown figure `{figure}`; {hint}", sheet.id));
        }
        for power in &sheet.powers {
            let whose = format!("the power `{}` of `{}`", power.id, sheet.id);
            if power.is_attack() && power.hit.len() + power.miss.len() + power.effect.len() == 0 {
                doubts.push(format!("{whose} does nothing when it hits; add `damage` or `hit`"));
            }
            for keyword in &power.keywords {
                let slips = |known: &&str| strsim::damerau_levenshtein(known, &keyword.to_lowercase()) == 1;
                if let Some(known) = KEYWORDS.into_iter().find(slips) {
                    doubts.push(format!("{whose} has the keyword `{keyword}`; did you mean `{known}`?"));
                }
            }
        }
    }
    doubts
}
