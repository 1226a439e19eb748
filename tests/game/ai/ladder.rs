//! Each level beats the one below it, in fights between two equal teams.

use nearmiss::{Ai, Fight, Level, Outcome, Scenario};

/// How many fights `stronger` wins. It takes the first team for even seeds and the second for odd ones.
fn wins(stronger: Level, weaker: Level, fights: u64) -> usize {
    let mirror =
        Scenario::from_toml("mirror", include_str!("../../../benches/scenarios/mirror.toml")).unwrap();
    let is_won = |&seed: &u64| {
        let seat = (seed % 2) as usize;
        let mut ais = [0, 1].map(|team| Ai::new(if team == seat { stronger } else { weaker }, seed));
        let mut fight = Fight::new(&mirror, seed);
        while let Some(ask) = fight.question() {
            let team = fight.cast()[ask.creature].team;
            let order = ais[team.index()].decide(&mut fight).unwrap();
            fight.give(&order).unwrap();
        }
        matches!(fight.outcome(), Some(Outcome::Won(team)) if team.index() == seat)
    };
    (0..fights).filter(is_won).count()
}

#[test]
fn quick_beats_random_nearly_always() {
    let wins = wins(Level::Quick, Level::Random, 20);
    assert!(wins >= 19, "quick won {wins} of 20");
}

#[test]
fn smart_beats_quick_more_often_than_not() {
    let wins = wins(Level::Smart, Level::Quick, 60);
    assert!(wins > 30, "smart won {wins} of 60");
}
