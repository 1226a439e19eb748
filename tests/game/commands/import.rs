//! `nearmiss import`, from another tool's file to a fight.

use super::program::*;
use crate::files::project_files;

#[test]
fn every_imported_creature_passes_check_and_fights_to_the_end() {
    let samples = ["txt", "monster", "dnd4e"].map(|ending| project_files("tests/imports", ending)).concat();
    assert_eq!(samples.len(), 4);
    for (name, text) in samples {
        let folder = Folder::new().with("sample", text);
        folder.run("import sample --out found.toml").ok();
        assert_eq!(folder.run("check found.toml").err, "", "in {name}");
        let id = folder.read("found.toml").split('"').nth(1).unwrap().to_owned();
        let fight = format!(
            "map = '......'\nrules = 'as-written'\ncreature = [{{ id = 'new', is = '{id}', team = 'a', at = 'A1', size = 'medium' }},\n\
             {{ id = 'fighter', is = 'fighter', team = 'b', at = 'F1', hp = 200 }}]"
        );
        let events = folder.with("fight.toml", fight).run("run fight.toml --seed 1 --json").json();
        assert!(
            events.iter().any(|event| event["event"] == "damage" && event["creature"] == "fighter"),
            "in {name}"
        );
        assert!(["a", "b"].contains(&events.last().unwrap()["winner"].as_str().unwrap()), "in {name}");
    }
}

#[test]
fn the_report_lists_what_was_not_modeled_and_the_source_is_never_written_over() {
    let utf16: Vec<u8> = concat!("\u{feff}", include_str!("../../imports/newer.txt"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let folder = Folder::new().with("eel.txt", utf16);
    let report = folder.run("import eel.txt --out eel.toml").ok();
    assert_says(&report, &["eel.toml: Weir Eel (level 4 elite controller)", "kept as text: Old as the Mill"]);
    assert_eq!(folder.run("import eel.txt").ok(), folder.read("eel.toml"));
    assert_eq!(folder.run("import eel.txt --out eel.toml --json").json()[0]["remarks"][0]["fate"], "kept");
    assert_says(&folder.run("import eel.txt --out eel.txt").refused(), &["eel.txt", "choose another name"]);
}
