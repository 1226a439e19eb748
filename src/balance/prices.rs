//! What each house rule is worth in XP. Rules interact, so this gives only the first guess for a search.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{BalanceError, Difficulty};
use crate::ai::{Ai, Level};
use crate::content::no_rules;
use crate::fight::Fight;
use crate::model::Outcome;
use crate::rulebook::{Rulebook, Switch};
use crate::skirmish::{Budget, Foes, HIGHEST_LEVEL, Skirmish, default_party, least_xp, usual_budget};

/// The multiples of the usual budget between which a price is looked for, and how often that range is halved.
const SEARCHED: (f64, f64) = (0.6, 6.0);
const HALVINGS: usize = 7;

#[derive(Serialize, Deserialize)]
struct Prices {
    /// The multiple of 4th edition's budget that gives each difficulty with no house rules.
    difficulty: BTreeMap<Difficulty, f64>,
    /// The factor by which a rule, alone, makes the budget of a standard fight grow.
    rule: BTreeMap<String, f64>,
}

static PRICES: LazyLock<Prices> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/prices.toml")).expect("the benchmark wrote it")
});

/// A rule that has not been measured, such as one from another crate, costs nothing.
pub fn price(rule: Switch) -> f64 {
    PRICES.rule.get(rule.name).copied().unwrap_or(1.0)
}

/// About how much XP gives this difficulty.
pub fn first_guess(skirmish: &Skirmish, rules: &Rulebook, difficulty: Difficulty) -> u32 {
    let factor = PRICES.difficulty[&difficulty] * rules.switches.iter().copied().map(price).product::<f64>();
    budget_times(skirmish.party.len(), skirmish.level, factor)
}

fn budget_times(heroes: usize, level: i32, factor: f64) -> u32 {
    ((f64::from(usual_budget(heroes, level)) * factor) as u32).next_multiple_of(5).max(least_xp())
}

/// The text of `assets/prices.toml`, from one fight of each of so many random encounters at each step.
pub fn measure_prices(encounters: u64) -> Result<String, BalanceError> {
    let factor = |rule: Option<Switch>, difficulty: Difficulty| {
        let rules = Rulebook { switches: rule.into_iter().collect(), ..no_rules() };
        let (mut low, mut high) = SEARCHED;
        for _ in 0..HALVINGS {
            let middle = (low * high).sqrt();
            let fights =
                (0..encounters).into_par_iter().map(|seed| is_won(&rules, middle, seed).map(u32::from));
            let win_rate = f64::from(fights.sum::<Result<u32, _>>()?) / encounters as f64;
            *(if win_rate > difficulty.win_rate() { &mut low } else { &mut high }) = middle;
        }
        Ok::<_, BalanceError>((low * high).sqrt())
    };
    let rounded = |factor: f64| (factor * 100.0).round() / 100.0;
    let mut prices = Prices { difficulty: BTreeMap::new(), rule: BTreeMap::new() };
    for &difficulty in Difficulty::ALL {
        prices.difficulty.insert(difficulty, rounded(factor(None, difficulty)?));
    }
    for rule in Switch::all() {
        let price = factor(Some(rule), Difficulty::Standard)? / prices.difficulty[&Difficulty::Standard];
        prices.rule.insert(rule.to_string(), rounded(price));
    }
    Ok(toml::to_string(&prices).expect("it has only names and numbers"))
}

fn is_won(rules: &Rulebook, factor: f64, seed: u64) -> Result<bool, BalanceError> {
    let (party, level) = (default_party(), 1 + (seed % HIGHEST_LEVEL as u64) as i32);
    // Monsters come whole, so the win rate falls in steps. Varying the budget from one encounter to the next smooths them.
    let varied = factor * (0.9 + (seed % 21) as f64 / 100.0);
    let foes = Foes::Budget(Budget::new(budget_times(party.len(), level, varied), seed));
    let skirmish = Skirmish { party, level, map: None, map_seed: seed, foes, placed: Vec::new() };
    let mut fight = Fight::new(&skirmish.scenario(rules)?, seed);
    Ai::new(Level::Quick, seed).finish(&mut fight)?;
    Ok(fight.outcome() == Some(Outcome::Won(fight.cast().home_team())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_rule_and_difficulty_has_a_price() {
        let as_written = crate::content::preset("as-written").unwrap();
        assert!(as_written.switches.iter().all(|rule| PRICES.rule.contains_key(rule.name)));
        assert!(Difficulty::ALL.iter().map(|difficulty| PRICES.difficulty[difficulty]).is_sorted());
    }
}
