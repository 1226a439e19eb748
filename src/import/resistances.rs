//! The items of a stat block's Resist, Vulnerable and Immune lines.

use std::collections::BTreeMap;

use super::block::{Block, Entry};
use super::prose::traits;
use super::{no_effect, pattern};
use crate::model::{Against, Condition, DamageType, Feature, Status, number, tidy};

#[derive(Default)]
pub struct Resistances {
    pub resist: BTreeMap<Against, i32>,
    pub vulnerable: BTreeMap<Against, i32>,
    pub immune: Vec<DamageType>,
    pub is_insubstantial: bool,
    /// What only a trait can hold.
    pub statuses: Vec<Status>,
    /// The power that "10 variable (1/encounter)" stands for.
    pub variable: Option<Entry>,
    pub no_effect: Vec<String>,
    pub unplayed: Vec<String>,
}

impl Resistances {
    pub fn of(block: &Block) -> Self {
        let items = |list: &[String]| {
            list.iter().map(|item| tidy(item)).filter(|item| !item.is_empty()).collect::<Vec<_>>()
        };
        let mut all = Self::default();
        for item in items(&block.resist) {
            match (amount(&item), traits::resistance(&item)) {
                (Some((against, amount)), _) => drop(all.resist.insert(against, amount)),
                (_, Some(status)) => all.statuses.push(status),
                _ if item == "insubstantial" => all.is_insubstantial = true,
                _ if variable(&item).is_some() => all.variable = variable(&item),
                _ => all.unplayed.push(format!("Resist {item}")),
            }
        }
        for item in items(&block.vulnerable) {
            match (amount(&item), traits::vulnerability(&item)) {
                (Some((against, amount)), _) => drop(all.vulnerable.insert(against, amount)),
                (_, Some(status)) => all.statuses.push(status),
                _ => all.unplayed.push(format!("Vulnerable {item}")),
            }
        }
        for item in items(&block.immune) {
            match (item.parse(), immunity(&item)) {
                (Ok(kind), _) => all.immune.push(kind),
                (_, Some(status)) => all.statuses.push(status),
                _ if pattern!(r"^(disease|[a-z ]+ (fever|frenzy))$").is_match(&item) => {
                    all.no_effect.push(format!("{}: immune to {item}", no_effect::DISEASE))
                }
                _ => all.unplayed.push(format!("Immune to {item}")),
            }
        }
        all
    }
}

/// "10 fire", "fire 10"
fn amount(item: &str) -> Option<(Against, i32)> {
    let found = pattern!(r"^(?:(\d+) (?:to )?([a-z]+)|([a-z]+) (\d+))(?: damage)?$").captures(item)?;
    let part = |a, b| found.get(a).or(found.get(b)).map(|part| part.as_str());
    part(2, 3)?.parse().ok().zip(number(part(1, 4)?))
}

fn variable(item: &str) -> Option<Entry> {
    let found = pattern!(r"^(\d+) variable \(([1-9])/encounter\)$").captures(item)?;
    let body = format!(
        "Trigger: It takes acid, cold, fire, lightning or thunder damage.\n\
         Effect: It gains resist {} to the triggering damage type until the end of the encounter.",
        &found[1]
    );
    Some(Entry {
        name: "Variable Resistance".into(),
        terms: format!("free; {}/encounter", &found[2]),
        body,
        ..Entry::default()
    })
}

fn immunity(item: &str) -> Option<Status> {
    let word = match item.trim_end_matches(" effects") {
        "forced movement" | "pull/push/slide" | "push/pull/slide" => {
            return Some(Status::Feature(Feature::CannotBeForced));
        }
        "petrification" => "petrified",
        "stun" => "stunned",
        "daze" => "dazed",
        keyword @ ("charm" | "fear" | "gaze" | "illusion" | "sleep") => keyword,
        other => other.parse::<Condition>().map(|_| other).ok()?,
    };
    word.parse().ok().map(Status::Immune)
}
