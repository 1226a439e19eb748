//! The command line, through the real program.

mod balance;
mod campaign;
mod frozen;
mod gauntlet;
mod import;
mod manual;
pub mod program;
mod sim;
mod stored;
mod terminal;
#[cfg(unix)]
mod terminal_saves;
mod terminal_secrets;

use program::*;

#[test]
fn a_script_ends_in_a_state_that_names_the_question() {
    let events = Folder::of(DUEL).run("run fight.toml --json").json();
    let state = events.last().unwrap();
    assert_eq!(state["event"], "state");
    assert_eq!(state["waiting"], serde_json::json!({ "creature": "ranger", "question": "turn" }));
    assert_eq!(state["creatures"]["goblin"]["hp"], 20);
    assert_eq!(state["unused_dice"], 0);
}

#[test]
fn the_same_seed_prints_the_same_fight() {
    let run = |seed| Folder::new().run(&format!("run crossroads --json --seed {seed}")).json();
    assert_eq!(run(7), run(7));
    assert_ne!(run(7)[0..11], run(8)[0..11]);
    assert!(run(7).last().unwrap()["winner"].is_string());
}

#[test]
fn the_manual_lists_every_event_and_key_that_fights_print() {
    let manual = include_str!("../../../docs/commands.md");
    for (scenario, seed) in [("crossroads", 1), ("crossroads", 2), ("sunken-road", 1), ("sunken-road", 2)] {
        let mut events = Folder::new().run(&format!("run {scenario} --json --seed {seed}")).json();
        events.pop();
        let rows = manual.split("| event | keys |").nth(1).unwrap().lines();
        for event in events {
            let name = format!("`{}`", event["event"].as_str().unwrap());
            let row = rows.clone().find(|row| row.split('|').nth(1).is_some_and(|cell| cell.contains(&name)));
            let row = row.unwrap_or_else(|| panic!("the manual has no {name}"));
            for key in event.as_object().unwrap().keys().filter(|key| *key != "event") {
                assert_says(row, &[&format!("`{key}`")]);
            }
        }
    }
}

#[test]
fn an_illegal_step_names_its_line_the_power_and_the_one_who_is_asked() {
    let out_of_turn = duel_with("ranger: use bow on goblin", "goblin: use shortbow on ranger");
    let error = Folder::of(out_of_turn).run("run fight.toml").refused();
    assert_says(&error, &["fight.toml:32:", "goblin", "shortbow", "ranger is asked"]);

    let error = Folder::of(duel_with("ranged 10/20", "melee 1")).run("run fight.toml").refused();
    assert_says(&error, &["ranger", "bow", "goblin", "out of reach"]);
}

#[test]
fn odds_are_exact_and_the_order_needs_no_quotes() {
    let odds = Folder::of(DUEL).run("odds fight.toml ranger: use bow on goblin --json").json();
    assert_eq!(odds[0]["hit"], serde_json::json!({ "goblin": 0.7 }));
    assert_eq!(odds[0]["miscast"], 0.0);
}

#[test]
fn odds_of_a_misspelt_creature_suggest_the_nearest() {
    let error = Folder::of(DUEL).run("odds fight.toml ranger: use bow on gobiln").refused();
    assert_says(&error, &["did you mean `goblin`"]);
}

#[test]
fn the_rules_flag_takes_a_preset_a_list_or_a_file() {
    let folder = Folder::of(duel_with("[15]", "[2]")).with("ours.toml", "rules = ['line']");
    let flies = |rules| folder.run(&format!("run fight.toml --rules {rules}")).ok().contains("flies on");
    assert_eq!(
        ["classic", "skirmish", "sweep,flail", "LINE", "ours.toml"].map(flies),
        [false, true, false, true, true]
    );
}

#[test]
fn a_bad_argument_says_what_would_do() {
    let folder = Folder::of(DUEL).with("ours.toml", "rules = []");
    for (arguments, advice) in [
        ("run crossroad", "did you mean `crossroads`"),
        ("check crossroad", "did you mean `crossroads`"),
        ("run fight", "did you mean `fight.toml`"),
        ("run figth.toml", "did you mean `fight.toml`"),
        ("run elsewhere/none.toml", "there is no such file"),
        ("check .", "folder"),
        ("run ours.toml", "give it to `--rules`"),
        ("run crossroads --rules fight.toml", "not a rules file"),
        ("run crossroads --rules line,scater", "did you mean `scatter`"),
        ("run crossroads --rules skirmish,unseen", "name it alone"),
        ("run crossroads --seed -1", "a whole number from 0"),
        ("run crossroads --ai heroes", "heroes=smart"),
        ("run crossroads --ai hero=smart", "did you mean `heroes`"),
        ("play --text --seat monsters=humna", "did you mean `human`"),
    ] {
        assert_says(&folder.run(arguments).refused(), &[advice]);
    }
}

#[test]
fn check_reports_every_file_and_fails_if_any_is_bad() {
    let folder = Folder::of(DUEL).with("one.toml", "rules = 3").with("two.toml", "");
    let ran = folder.run("check one.toml fight.toml two.toml");
    assert_says(&ran.out, &["fight.toml: ok, a scenario of 2 creatures"]);
    assert_says(&ran.refused(), &["one.toml:1:", "two.toml: there is nothing in it"]);

    let out = folder.run("check one.toml fight.toml --json").out;
    let verdicts: Vec<serde_json::Value> = out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!([&verdicts[0]["ok"], &verdicts[1]["ok"]], [false, true]);
}

#[test]
fn each_listed_line_starts_with_an_id() {
    let folder = Folder::new();
    for category in ["", "scenarios", "creatures", "rules", "presets"] {
        let (text, items) = (
            folder.run(&format!("list {category}")).ok(),
            folder.run(&format!("list {category} --json")).json(),
        );
        let firsts: Vec<&str> = text.lines().map(|line| line.split(' ').next().unwrap()).collect();
        assert!(!firsts.is_empty());
        assert_eq!(firsts, items.iter().map(|item| item["id"].as_str().unwrap()).collect::<Vec<_>>());
    }
    assert_eq!(folder.run("list rules").ok().lines().count(), 13);
}

#[test]
fn with_no_display_the_game_points_to_the_terminal() {
    for arguments in ["", "play crossroads"] {
        let ran = Folder::new().run(arguments);
        assert_eq!(ran.code, Some(1), "{ran:?}");
        assert_says(&ran.err, &["play --text"]);
    }
}
