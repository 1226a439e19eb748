//! A sample of each version of each stored format. The samples never change: a new version gets a new one.

use serde_json::json;

use super::program::*;

macro_rules! samples {
    ($($name:literal),*) => { Folder::new()$(.with($name, include_str!(concat!("../../frozen/", $name))))* };
}

fn version_1() -> Folder {
    samples!(
        "creatures-1.toml",
        "demo-1.toml",
        "replay-1.json",
        "replay-1.txt",
        "rules-1.toml",
        "save-1.json",
        "scenario-1.toml",
        "settings-1.toml"
    )
}

#[test]
fn every_written_file_of_format_1_passes_its_check_with_no_warning() {
    let files = "creatures-1.toml demo-1.toml rules-1.toml scenario-1.toml settings-1.toml";
    let reports = version_1().run(&format!("check {files} --json")).json();
    assert_eq!(reports.len(), 5);
    for report in reports {
        assert_eq!((&report["ok"], &report["warnings"]), (&json!(true), &json!([])), "{report}");
    }
}

#[test]
fn a_scenario_of_format_1_plays_its_script_with_its_own_creatures() {
    let events = version_1().run("run scenario-1.toml --json").json();
    let creatures = &events.last().unwrap()["creatures"];
    // A level more than her file gives her, less her wounds.
    assert_eq!(creatures["warden"]["hp"], 40 + 6 - 4);
    assert_eq!(creatures["hag"]["hp"], 90 - (7 + 4));
    assert_eq!(creatures["hag"]["conditions"], json!(["slowed"]));
    assert_eq!(creatures["elver"]["present"], false);
}

#[test]
fn a_rules_file_of_format_1_brings_its_switches_and_its_aim() {
    let shown = version_1().run_with("play scenario-1.toml --text", "rules\n").ok();
    assert_says(&shown, &["sweep", "miscasts", "clip"]);
}

#[test]
fn a_demo_of_format_1_tells_both_its_stories() {
    let told = version_1().run("demo demo-1.toml --text").ok();
    assert_says(&told, &["It flies on", "It hits Far eel with 22.", "It is gone", "Her 9 is not enough."]);
}

#[test]
fn a_save_of_format_1_opens_whole_in_the_middle_of_its_attack() {
    let folder = version_1();
    let asked = folder.run("play --text --load save-1.json").ok();
    assert_says(&asked, &["Ann", "How does", "The game master", "defend"]);
    assert_says(&folder.run("run --load save-1.json").ok(), &["Victory goes to"]);
}

#[test]
fn a_replay_of_format_1_tells_the_same_story() {
    let folder = version_1();
    assert_eq!(folder.run("replay replay-1.json --text").ok(), folder.read("replay-1.txt"));
}
