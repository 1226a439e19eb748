//! Every parser is fed valid text with seeded damage. It must accept or reject it, and never panic.

use std::panic::{self, AssertUnwindSafe};

use nearmiss::{Ai, Command, Fight, Level, Scenario};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::commands::program::*;

const SCRAPS: &[&str] = &[
    "",
    " ",
    "\n",
    "0",
    "1",
    "9",
    "-",
    "+",
    "−",
    "d",
    "/",
    ",",
    ":",
    ".",
    "#",
    "\"",
    "'",
    "\\",
    "[",
    "]",
    "{",
    "(",
    ")",
    "=",
    "é",
    "İ",
    "世",
    "\u{0}",
    "\u{feff}",
    "255",
    "256",
    "32767",
    "65536",
    "100000",
    "-100000",
    "2147483647",
    "-2147483648",
    "99999999999999999999",
    "1e9",
    "ZZZZ",
    " on ",
    " at ",
];

fn mutated(valid: &str, dice: &mut StdRng) -> String {
    let mut text = valid.to_owned();
    for _ in 0..dice.random_range(1..=2) {
        let from = text.floor_char_boundary(dice.random_range(0..=text.len()));
        let to = text.floor_char_boundary(from + dice.random_range(0..4));
        text.replace_range(from..to, SCRAPS.choose(dice).unwrap());
    }
    text
}

/// `read` tells whether it accepted the text. Both must happen, or the damage is too light or too heavy to show much.
#[track_caller]
fn assert_survives(
    tries: usize,
    mut make: impl FnMut(&mut StdRng) -> String,
    mut read: impl FnMut(&str) -> bool,
) {
    let mut dice = StdRng::seed_from_u64(4);
    let texts = (0..tries).map(|_| make(&mut dice));
    let is_read = |text: &String| {
        panic::catch_unwind(AssertUnwindSafe(|| read(text)))
            .unwrap_or_else(|_| panic!("the text was {text:?}"))
    };
    let accepted = texts.filter(is_read).count();
    assert!((1..tries).contains(&accepted), "{accepted} of {tries} were accepted");
}

/// A scenario that is accepted must also start, and its save must open.
fn is_played(text: &str) -> bool {
    match Scenario::from_toml("mutant.toml", text) {
        Ok(scenario) => {
            let mut fight = Fight::new(&scenario, 0);
            let _ = fight.give(&"use bow on goblin".parse().unwrap());
            Fight::restore(&fight.save()).unwrap();
            true
        }
        Err(error) => {
            assert!(error.to_string().starts_with("mutant.toml:"), "{error}");
            false
        }
    }
}

#[track_caller]
fn assert_duel_survives(old: &str, valid: &[&str]) {
    assert_survives(300, |dice| duel_with(old, &mutated(valid.choose(dice).unwrap(), dice)), is_played);
}

#[test]
fn dice_and_effects() {
    assert_duel_survives("1d8+4", &["1d8+4", "100d1000-100000", "2d6 + 1d4 + 3 fire and cold"]);
    let line = [
        "ongoing 5 fire (save ends)",
        "-2 power penalty to AC",
        "heal surge + 1d6",
        "push 3",
        "resist 5 cold",
    ];
    let with_effect = |effect| duel_with("damage = \"1d8+4\"", &format!("hit = [\"{effect}\"]"));
    assert_survives(300, |dice| with_effect(mutated(line.choose(dice).unwrap(), dice)), is_played);
}

#[test]
fn ranges_and_attacks() {
    assert_duel_survives(
        "ranged 10/20",
        &["ranged 10/20", "melee 5", "area burst 1 within 10", "close blast 3"],
    );
    assert_duel_survives("+7 vs AC", &["+7 vs AC", "strength + 2 vs. Ref"]);
}

#[test]
fn maps() {
    assert_duel_survives("........#\n..:.....#", &["........#\n..:.....#", "  ..~%^=..\n\n  ..:....."]);
}

#[test]
fn scenarios() {
    assert_survives(600, |dice| mutated(DUEL, dice), is_played);
}

#[test]
fn orders() {
    let scenario = Scenario::from_toml("duel", DUEL).unwrap();
    let valid = [
        "ranger: use bow on goblin aiming eye",
        "ranger: use bow at E2",
        "ranger: move B1 C2",
        "ranger: shift B2",
        "ranger: charge goblin to D2",
        "ranger: ready bow when enemy-moves",
    ];
    let mut fight = Fight::new(&scenario, 0);
    assert_survives(
        3_000,
        |dice| mutated(valid.choose(dice).unwrap(), dice),
        |text| {
            let Ok(command) = text.parse::<Command>() else { return false };
            let _ = fight.odds(&command);
            let is_obeyed = fight.give(&command.order).is_ok();
            if is_obeyed {
                fight = Fight::new(&scenario, 0);
            }
            is_obeyed
        },
    );
}

#[test]
fn saves() {
    let whole = Fight::new(&Scenario::from_toml("duel", DUEL).unwrap(), 0).save();
    let is_finished = |text: &str| {
        Fight::restore(text).map(|mut fight| Ai::new(Level::Random, 0).finish(&mut fight).unwrap()).is_ok()
    };
    // The checksum stops nearly all damage, so half of it goes to the parts that may be edited.
    let save: Value = whole.parse().unwrap();
    let ranger = &save["state"]["entities"][0][1];
    let editable = [ranger["health"].to_string(), ranger["position"].to_string()];
    let damage = |dice: &mut StdRng| match editable.choose(dice).filter(|_| dice.random()) {
        Some(part) => whole.replacen(part, &mutated(part, dice), 1),
        None => mutated(&whole, dice),
    };
    assert_survives(500, damage, is_finished);
}
