//! The campaign: its shape, and medals through the terminal.

use std::collections::BTreeSet;

use nearmiss::{Ai, Fight, Level, Outcome, Scenario};
use serde_json::{Value, json};

use super::program::*;

const MEDALS: &str = "home/nearmiss/medals.json";

fn chapters(folder: &Folder) -> Vec<Value> {
    folder.run("list campaign --json").json().remove(0).as_array().unwrap().clone()
}

fn names(list: &Value) -> BTreeSet<String> {
    list.as_array().unwrap().iter().map(|name| name.as_str().unwrap().into()).collect()
}

#[test]
fn every_rule_is_brought_in_once_at_most_two_at_a_time_and_the_end_is_as_written() {
    let (folder, mut met) = (Folder::new(), BTreeSet::new());
    let (chapters, scenarios) = (chapters(&folder), folder.run("list scenarios --json").json());
    for (place, chapter) in chapters.iter().enumerate() {
        assert_eq!((&chapter["chapter"], &chapter["id"]), (&json!(place + 1), &scenarios[place]["id"]));
        let new: BTreeSet<String> = names(&chapter["switches"]).difference(&met).cloned().collect();
        assert!(new.len() <= 2 && new == names(&chapter["introduces"]), "{chapter}");
        met.extend(new);
    }
    assert_eq!((chapters.len(), met.len()), (18, 13));
    assert!(chapters.iter().all(|chapter| chapter["as_written"] == (chapter["chapter"].as_u64() > Some(14))));
}

#[test]
fn a_rule_fires_twice_a_fight_in_the_chapter_that_brings_it_in() {
    let folder = Folder::new();
    for chapter in chapters(&folder) {
        for rule in names(&chapter["introduces"]) {
            let report =
                folder.run(&format!("sim {} --fights 20 --json", chapter["id"].as_str().unwrap())).json();
            let fired = report[0]["measures"]["fired"][&rule]["mean"].as_f64().unwrap();
            assert!(fired >= 2.0, "{rule} fires {fired} times");
        }
    }
}

#[test]
fn nobody_aims_at_the_hostage() {
    let scenario = Scenario::load("the-hostage").unwrap();
    for seed in 0..10 {
        let mut fight = Fight::new(&scenario, seed);
        Ai::new(Level::Quick, 0).finish(&mut fight).unwrap();
        let mut powers = fight.log().filter(|line| line.contains(" uses "));
        assert_eq!(powers.find(|line| line.contains("Pilgrim")), None);
    }
}

/// A save of the first chapter that one typed order will win, and that order.
fn one_order_from_winning(rules: &str) -> (String, String) {
    let scenario = Scenario::load("goat-track").unwrap().with_rules(rules).unwrap();
    let finish = |seed| {
        let (mut fight, mut ai, mut last) = (Fight::new(&scenario, seed), Ai::new(Level::Quick, 0), None);
        let home = fight.cast()[fight.cast().find("fighter").unwrap()].team;
        while let Some(order) = ai.decide(&mut fight) {
            let is_hero = fight.cast()[fight.question().unwrap().creature].team == home;
            last = is_hero.then(|| (fight.save(), format!("{order}\n")));
            fight.give(&order).unwrap();
        }
        let is_clean = !fight.log().any(|line| line.contains("is dying"));
        last.filter(|_| is_clean && fight.outcome() == Some(Outcome::Won(home)))
    };
    (0..20).find_map(finish).unwrap()
}

#[test]
fn a_win_earns_medals_that_are_kept_beside_those_of_a_file_of_format_3() {
    let (save, order) = one_order_from_winning("line");
    let folder =
        Folder::new().with("save.json", save).with(MEDALS, include_str!("../../frozen/medals-3.json"));
    let told = folder.run_with("play --text --load save.json", order).ok();
    assert_says(
        &told,
        &["Chapter 1.", "New rule, line", "Medal: Win the fight.", "nearmiss play the-hostage"],
    );
    let chapters = chapters(&folder);
    assert!(names(&chapters[0]["medals"]).is_superset(&names(&json!(["win", "clean"]))));
    assert_eq!((&chapters[1]["medals"], &chapters[2]["medals"]), (&json!(["win", "feat"]), &json!([])));
    assert_says(&folder.read(MEDALS), &["a-chapter-to-come"]);
    assert_says(&folder.run(&format!("check {MEDALS}")).ok(), &["medals"]);
}

#[test]
fn a_win_under_other_rules_earns_nothing() {
    let (save, order) = one_order_from_winning("line,overkill");
    let folder = Folder::new().with("save.json", save);
    assert_says(
        &folder.run_with("play --text --load save.json", order).ok(),
        &["Victory goes to the heroes"],
    );
    assert_eq!(chapters(&folder)[0]["medals"], json!([]));
}

#[test]
fn a_damaged_file_of_medals_is_reported_and_left_alone() {
    let (save, order) = one_order_from_winning("line");
    let folder = Folder::new().with("save.json", save).with(MEDALS, "{\"nearmiss\":");
    assert_says(&folder.run_with("play --text --load save.json", order).err, &["medals.json", "damaged"]);
    assert_eq!(folder.read(MEDALS), "{\"nearmiss\":");
}

#[test]
fn a_scenario_can_ask_for_a_game_master() {
    let folder = Folder::new();
    folder.run_with("play the-barrow --text --seed 1", "\nsave barrow.json\n").ok();
    assert_eq!(folder.read("barrow.json").parse::<Value>().unwrap()["table"]["game_master"], 1);
}
