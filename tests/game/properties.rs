//! Properties of every fight, tested on generated ones. `examples/soak.rs` plays many more.

use std::collections::BTreeSet;
use std::ops::Range;

use nearmiss::{Ai, Fight, Level, Order, Outcome, Scenario};
use serde_json::Value;

use crate::generated::scenario;
use crate::referee::{level_for, play_out};

/// A save grows with the journal, so tests that save at every question stop after this many.
const QUESTIONS: usize = 60;

fn start(seed: u64) -> Fight {
    Fight::new(&scenario(seed), seed)
}

/// The seeds that do not give a built-in scenario, for tests that count what came up.
fn brawls(seeds: Range<u64>) -> impl Iterator<Item = u64> {
    seeds.filter(|seed| !seed.is_multiple_of(4))
}

fn events(fight: &Fight) -> Vec<Value> {
    fight.journal().iter().map(|entry| entry.to_json(fight.cast())).collect()
}

/// Plays the start of a fight at random, and shows `watch` each question with the order that will answer it.
fn open_at_random(fight: &mut Fight, seed: u64, mut watch: impl FnMut(&mut Fight, &Order)) {
    let mut ai = Ai::new(Level::Random, seed);
    for _ in 0..QUESTIONS {
        let Some(order) = ai.decide(fight) else { return };
        watch(fight, &order);
        fight.give(&order).unwrap_or_else(|illegal| panic!("seed {seed}: {illegal}"));
    }
}

#[test]
fn random_play_ends_with_one_turn_each_a_round_and_no_square_shared() {
    let mut asked = BTreeSet::new();
    for seed in brawls(0..160) {
        play_out(&mut start(seed), Level::Random, seed, |fight, _| {
            asked.extend(fight.question().map(|ask| ask.topic.to_string()));
        });
    }
    let every_question = "basic-attack choose delay interrupt move movement-phase opening opportunity-attack \
                          reaction sweep telegraph turn";
    let missing: Vec<&str> = every_question.split(' ').filter(|&topic| !asked.contains(topic)).collect();
    assert!(missing.is_empty(), "no fight asked {missing:?}");
}

#[test]
fn so_does_the_play_of_every_level_of_ai() {
    for seed in 1000..1090 {
        play_out(&mut start(seed), level_for(seed), seed, |_, _| {});
    }
}

#[test]
fn every_answer_that_a_question_offers_is_accepted() {
    let mut tried = BTreeSet::new();
    for seed in brawls(2000..2016) {
        let mut seen = BTreeSet::new();
        open_at_random(&mut start(seed), seed, |fight, _| {
            let topic = fight.question().unwrap().topic.to_string();
            let wrong = if topic == "turn" { Order::Pass } else { Order::End };
            let refusal = fight.give(&wrong).unwrap_err().to_string();
            if !seen.insert(refusal.clone()) {
                return;
            }
            let offered = refusal.split_once("which takes ").unwrap().1.split('`').skip(1).step_by(2);
            // Capitals stand for a word that the player must fill in, and `end` is given often enough in play.
            for answer in
                offered.filter(|&form| form != "end" && !form.contains("SQUARE") && !form.contains("POWER"))
            {
                let given = Fight::restore(&fight.save()).unwrap().give(&answer.parse().unwrap());
                given.unwrap_or_else(|illegal| panic!("seed {seed}: {illegal}"));
                tried.insert(topic.clone());
            }
        });
    }
    assert!(tried.len() >= 8, "only {tried:?} were asked");
}

#[test]
fn a_refused_order_changes_nothing() {
    let mut refused = 0;
    for seed in brawls(3000..3006) {
        // Orders that were legal a moment ago get far into the check before they fail.
        let mut stale: Vec<Order> = Vec::new();
        open_at_random(&mut start(seed), seed, |fight, order| {
            let before = fight.save();
            for old in stale.iter().rev().take(3) {
                if fight.give(old).is_ok() {
                    *fight = Fight::restore(&before).unwrap();
                } else {
                    assert!(fight.save() == before, "seed {seed}: `{old}` changed the fight");
                    refused += 1;
                }
            }
            if *order != Order::End {
                stale.push(order.clone());
            }
        });
    }
    assert!(refused > 200, "only {refused} orders were refused");
}

#[test]
fn a_twin_restored_at_every_question_has_the_same_events() {
    for seed in 4000..4008 {
        let (mut fight, mut twin) = (start(seed), start(seed));
        open_at_random(&mut fight, seed, |fight, order| {
            twin = Fight::restore(&twin.save()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            assert_eq!((twin.prompt(), twin.state()), (fight.prompt(), fight.state()), "seed {seed}");
            twin.give(order).unwrap_or_else(|illegal| panic!("seed {seed}: {illegal}"));
        });
        for fight in [&mut fight, &mut twin] {
            Ai::new(Level::Quick, seed).finish(fight).unwrap();
        }
        assert!(events(&twin) == events(&fight), "seed {seed}: the events differ");
        assert!(twin.log().eq(fight.log()), "seed {seed}: the logs differ");
    }
}

#[test]
fn one_seed_twice_gives_the_same_fight() {
    for seed in 5000..5012 {
        let [first, second] = [(); 2].map(|()| {
            let mut fight = start(seed);
            Ai::new(level_for(seed), seed).finish(&mut fight).unwrap();
            fight.save()
        });
        assert!(first == second, "seed {seed}");
    }
}

#[test]
fn asking_for_odds_changes_nothing() {
    let mut weighed = 0;
    for seed in brawls(6000..6012) {
        open_at_random(&mut start(seed), seed, |fight, order| {
            let asked = fight.question().unwrap().creature;
            let command = format!("{}: {order}", fight.cast()[asked].id).parse().unwrap();
            let before = fight.save();
            weighed += usize::from(fight.odds(&command).is_ok());
            assert!(fight.save() == before, "seed {seed}: the odds of `{command}` changed the fight");
        });
    }
    assert!(weighed > 50, "only {weighed} orders had odds");
}

#[test]
fn crossroads_plays_to_its_end_for_two_hundred_seeds_and_both_sides_win_some() {
    let crossroads = Scenario::load("crossroads").unwrap();
    let mut winners = BTreeSet::new();
    for seed in 0..200 {
        let mut fight = Fight::new(&crossroads, seed);
        play_out(&mut fight, Level::Quick, seed, |_, _| {});
        if let Some(Outcome::Won(team)) = fight.outcome() {
            winners.insert(team.index());
        }
    }
    assert_eq!(winners.len(), 2);
}

#[test]
fn a_fight_with_every_effect_ends_and_can_be_saved_at_any_question() {
    let scenario = Scenario::from_toml("every effect", include_str!("every_effect.toml")).unwrap();
    let scenario = scenario.with_rules("as-written").unwrap();
    for (seed, level) in (0..8).zip([Level::Random, Level::Quick].into_iter().cycle()) {
        let (mut fight, mut ai) = (Fight::new(&scenario, seed), Ai::new(level, seed));
        while let Some(order) = ai.decide(&mut fight) {
            fight.give(&order).unwrap();
            if seed < 2 {
                let saved = fight.save();
                assert!(Fight::restore(&saved).unwrap().save() == saved, "seed {seed}");
            }
        }
        assert!(fight.outcome().is_some());
    }
}
