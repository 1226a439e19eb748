//! Scenario, creature and rules files: the built-in ones, those in the manual, and those that users write.

mod encodings;
mod extremes;
mod limits;
mod mistakes;
mod mutated;
mod names;
mod overwriting;
mod schema;
mod user_content;

use std::fs;
use std::path::Path;

use crate::commands::program::*;

/// The name and the text of each file in a folder of the project that has this extension.
pub fn project_files(folder: &str, extension: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|own| own == extension));
    let files: Vec<_> =
        paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect();
    assert!(!files.is_empty(), "no .{extension} file in `{folder}`");
    files
}

#[track_caller]
fn assert_valid(name: &str, text: &str) {
    let ran = Folder::of(text).run("check fight.toml");
    assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "in {name}");
}

#[test]
fn all_built_in_content_passes_check_without_a_warning() {
    for folder in ["assets/scenarios", "assets/creatures", "assets/rules"] {
        project_files(folder, "toml").iter().for_each(|(name, text)| assert_valid(name, text));
    }
}

#[test]
fn every_whole_file_in_the_manual_passes_check() {
    let mut examples = 0;
    for (name, page) in [project_files("docs", "md"), project_files("", "md")].concat() {
        for example in page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()) {
            if example
                .lines()
                .any(|line| ["map =", "rules =", "[[creature]]"].iter().any(|start| line.starts_with(start)))
            {
                assert_valid(&name, example);
                examples += 1;
            }
        }
    }
    assert!(examples >= 3);
}

#[test]
fn every_effect_that_the_manual_quotes_can_be_written() {
    let manual = include_str!("../../../docs/effects.md");
    let table =
        manual.split("| effect | the target |").nth(1).unwrap().split("| table | does |").next().unwrap();
    let cells = table.lines().filter_map(|row| row.split('|').nth(1));
    let effects: Vec<&str> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert!(effects.len() > 60);
    for some in effects.chunks(40) {
        let line = some.join(", ").replace("claw", "grab");
        assert_valid("the table", &duel_with("\"1d8+4\"", &format!("\"1d8+4\"\nmiss = [{line}]")));
    }
}

#[test]
fn every_built_in_creature_can_be_brought_to_a_fight_with_is() {
    for creature in Folder::new().run("list creatures --json").json() {
        let id = &creature["id"];
        let scenario = format!(
            r#"rules = "as-written"
            map = """
            ..........
            ..........
            ..........
            ..........
            """
            creature = [
              {{ id = "it", is = {id}, team = "left", at = "A1" }},
              {{ id = "rival", is = "fighter", team = "right", at = "H1" }},
            ]"#
        );
        let events = Folder::of(scenario).run("run fight.toml --json --seed 1").json();
        assert!(events.last().unwrap()["winner"].is_string(), "{id}");
        assert!(events.iter().any(|event| event["event"] == "turn" && event["creature"] == "it"), "{id}");
    }
}

#[test]
fn a_key_beside_is_overrides_the_bestiary() {
    let events =
        Folder::of(duel_with("at = \"E2\"", "at = \"E2\"\nhp = 50")).run("run fight.toml --json").json();
    assert_eq!(events.last().unwrap()["creatures"]["goblin"]["hp"], 44);
}

#[test]
fn a_scenario_finds_its_rules_file_beside_itself() {
    let scenario = duel_with(r#"["line", "scatter"]"#, "'ours.toml'").replace("[15]", "[2]");
    let folder = Folder::new().with("camp/fight.toml", scenario).with("camp/ours.toml", "rules = ['line']");
    assert_says(&folder.run("run camp/fight.toml").ok(), &["flies on"]);
}

#[test]
fn a_likely_mistake_is_a_warning() {
    for (old, new, warning) in [
        ("damage = \"1d8+4\"", "damage = \"1d8+4\"\nkeywords = ['spel']", "did you mean `spell`"),
        ("damage = \"1d8+4\"", "", "does nothing when it hits"),
        ("hp = 30", "hp = 30\nfigure = 'trol'", "did you mean `troll`"),
        ("goblin-archer", "wizard", "one team"),
        ("use bow", "use sling", "fight.toml:32:"),
    ] {
        let ran = Folder::of(duel_with(old, new)).run("check fight.toml");
        assert_says(&ran.err, &["warning: fight.toml", warning]);
        assert_says(&ran.ok(), &["with 1 warning"]);
    }
}
