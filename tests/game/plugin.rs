//! A plugin that is added to one fight is played, logged, saved and previewed like a built-in rule.

#[path = "../../examples/house_rule.rs"]
#[expect(dead_code, reason = "its `main` belongs to the example")]
mod example;

use example::stumbles;
use nearmiss::Fight;
use nearmiss::rule::*;
use serde::{Deserialize, Serialize};

use crate::table::{Game, Table, on};

const SWING: &str = "fighter: use sword on goblin";

fn start(table: Table) -> Game {
    table.start_with(|scenario| Fight::with_plugin(&scenario, 0, stumbles))
}

fn log(fight: &Fight) -> Vec<String> {
    fight.log().collect()
}

#[test]
fn its_step_is_resolved_and_its_fact_is_logged() {
    let mut game = start(on("Fg").d20(&[1]).dice(6, &[3]));
    game.then(SWING).is("fighter", "prone").noted("stumble.creature", "fighter");
    assert!(log(&game.fight).contains(&"Fighter stumbles and falls.".into()));
    start(on("Fg").d20(&[1]).dice(6, &[4])).then(SWING).is("fighter", "").noted("stumble.fell", "false");
}

#[test]
fn it_survives_a_save_in_the_middle_of_an_attack() {
    let mut game =
        start(on(".g. CFo").rules("sweep").first("fighter").d20(&[1, 2, 2, 1, 2, 2]).dice(6, &[1, 6]));
    game.then(SWING).asks("fighter: sweep");
    let before = log(&game.fight);
    game.fight = Fight::restore_with_plugin(&game.fight.save(), stumbles).unwrap();
    assert_eq!(log(&game.fight), before);
    game.then("clockwise").is("fighter", "prone");
    game.then("action-point; use sword on goblin; clockwise").noted("stumble.fell", "true, false");
}

#[test]
fn a_save_that_holds_its_facts_is_refused_without_it() {
    let saved = start(on("Fg").d20(&[1]).dice(6, &[3])).then(SWING).fight.save();
    let error = Fight::restore(&saved).unwrap_err().to_string();
    assert!(error.contains("stumble"), "{error}");
}

#[test]
fn the_odds_run_through_it() {
    let mut game = start(on("Fg"));
    let odds = game.odds(SWING);
    let (_, chance) = odds.omens().find(|omen| omen.0 == "Fighter stumbles and falls.").unwrap();
    assert!((chance - 0.25 * 0.5).abs() < 1e-9, "{chance}");
}

#[test]
fn the_odds_know_what_has_landed_by_the_time_that_its_handler_looks() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Backfire(Strike);
    fn backfires(app: &mut App) {
        app.add_handler(Stage::Follow, |mut hit: Step<Hit>| {
            let strike = hit.strike;
            hit.later(Phase::Backlash, Backfire(strike));
        });
        app.add_rule("backfire", |mut step: Step<Backfire>, board: Board| {
            let Strike { attacker, target, .. } = step.0;
            if board.hp(target) > 0 {
                step.then(Affect::parse(target, attacker, "10").unwrap());
            }
        });
    }
    for (hp, damage) in [(30, 5.5), (1, 0.0)] {
        let table = on("Fg").with("goblin", &format!("hp = {hp}"));
        let mut game = table.start_with(|scenario| Fight::with_plugin(&scenario, 0, backfires));
        let fighter = game.fight.cast().find("fighter").unwrap();
        assert!((game.odds(SWING).on(fighter).damage - damage).abs() < 1e-9, "with {hp} hit points");
    }
}
