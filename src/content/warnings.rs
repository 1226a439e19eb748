//! Warnings about things that are valid, but probably mistakes.

use std::cell::LazyCell;
use std::path::Path;

use super::bestiary::Bestiary;
use super::scenario_file::Scenario;
use super::search_path::SearchPath;
use super::{built_in, creature_file};
use crate::model::{Id, Sheet, suggest};

/// The keywords that rules look for. Any other is allowed, for a table's own aims and situations.
const KEYWORDS: [&str; 5] = ["spell", "weapon", "slashing", "piercing", "bludgeoning"];

pub fn missing_ground(scenario: &Scenario, file: &Path) -> Option<String> {
    let (wanted, pictures) = (scenario.picture.as_ref()?, SearchPath::of(file).picture_ids());
    let is_there = pictures.iter().any(|id| wanted.is(id));
    (!is_there).then(|| format!("the picture `{wanted}` was not found; put `{wanted}.png` beside this file"))
}

pub fn warnings(sheets: &[Sheet], file: &Path) -> Vec<String> {
    let pictures = LazyCell::new(|| SearchPath::of(file).picture_ids());
    let bases = LazyCell::new(|| Bestiary::ids_near(file));
    let mut warnings = Vec::new();
    for sheet in sheets {
        if let Some(figure) = &sheet.figure
            && !built_in::figure_ids().chain(creature_file::built_in_ids()).any(|id| figure.is(id))
            && !pictures.iter().any(|id| figure.is(id))
            // `is` makes the base's id the figure, whether or not there is a picture of that name.
            && !sheets.iter().any(|other| other.id.is(figure))
            && !bases.iter().any(|id| figure.is(id))
        {
            let hint = suggest(figure, built_in::figure_ids().map(Id::from).chain(pictures.iter().cloned()));
            warnings.push(format!("`{}` has the unknown figure `{figure}`; {hint}", sheet.id));
        }
        for power in &sheet.powers {
            let whose = format!("the power `{}` of `{}`", power.id, sheet.id);
            if power.is_attack()
                && power.hit.len() + power.miss.len() + power.effect.len() + power.notes.len() == 0
            {
                warnings.push(format!("{whose} does nothing when it hits; add `damage` or `hit`"));
            }
            for keyword in &power.keywords {
                let is_typo = |known: &&str| strsim::damerau_levenshtein(known, &keyword.to_lowercase()) == 1;
                if let Some(known) = KEYWORDS.into_iter().find(is_typo) {
                    warnings.push(format!("{whose} has the keyword `{keyword}`; did you mean `{known}`?"));
                }
            }
        }
    }
    warnings
}
