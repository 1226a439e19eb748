//! What fights add up to. All of it is whole numbers, so the order of adding cannot change it.

use std::{collections::BTreeMap, ops::Add};

use crate::{fight::Fight, rules::prelude::*};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub fights: u64,
    pub rounds: u64,
    pub attack_rolls: u64,
    wins: BTreeMap<Team, u64>,
}

impl Totals {
    /// One finished fight.
    pub fn of(fight: &mut Fight) -> Self {
        let winner = if let Some(Outcome::Won(team)) = fight.outcome() { Some((team, 1)) } else { None };
        Self {
            fights: 1,
            rounds: fight.board().round().into(),
            attack_rolls: fight.journal().iter().filter_map(Entry::get::<AttackRolled>).count() as u64,
            wins: winner.into_iter().collect(),
        }
    }

    pub fn count(&self, outcome: Outcome) -> u64 {
        match outcome {
            Outcome::Won(team) => self.wins.get(&team).copied().unwrap_or(0),
            Outcome::Draw => self.fights - self.wins.values().sum::<u64>(),
        }
    }

    pub fn mean_rounds(&self) -> f64 {
        self.rounds as f64 / self.fights as f64
    }
}

impl Add for Totals {
    type Output = Self;

    fn add(mut self, more: Self) -> Self {
        self.fights += more.fights;
        self.rounds += more.rounds;
        self.attack_rolls += more.attack_rolls;
        more.wins.into_iter().for_each(|(team, wins)| *self.wins.entry(team).or_default() += wins);
        self
    }
}

/// Wilson's 95% interval for a chance that came up `count` times. It never calls "0 of n" impossible.
pub fn interval(count: u64, of: u64) -> (f64, f64) {
    const Z: f64 = 1.96;
    let (count, of) = (count as f64, of as f64);
    let (middle, spread) = (count + Z * Z / 2.0, Z * (count * (of - count) / of + Z * Z / 4.0).sqrt());
    let bound = |bound: f64| (bound / (of + Z * Z)).clamp(0.0, 1.0);
    (bound(middle - spread), bound(middle + spread))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_published_values() {
        let in_thousandths = |(low, high): (f64, f64)| ((low * 1e3).round(), (high * 1e3).round());
        assert_eq!(in_thousandths(interval(50, 100)), (404.0, 596.0));
        assert_eq!(in_thousandths(interval(0, 20)), (0.0, 161.0));
    }
}
