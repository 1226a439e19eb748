mod files;
mod foundry;
mod heroes;
mod maps;
mod powers;
mod prose;
mod stat_blocks;
mod traits;
mod universal_vtt;
mod vocabulary;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

fn sample(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/imports").join(name)).unwrap()
}

fn converted(text: &str) -> Result<Imported, FileError> {
    convert("sample", text, None, &Options::default())
}

#[track_caller]
fn refusal(text: &str) -> String {
    converted(text).unwrap_err().to_string()
}

/// The first creature, and the report.
#[track_caller]
fn creature(text: &str) -> (Sheet, String) {
    let imported = converted(text).unwrap();
    let Ok(Checked::Creatures(sheets)) = content::check(&Source::new("", &imported.toml)) else {
        panic!("{}", imported.toml)
    };
    (sheets[0].clone(), imported.remarks.iter().map(|remark| format!("{remark}\n")).collect())
}

/// A power's card on one line, without its keywords.
#[track_caller]
fn card(sheet: &Sheet, id: &str) -> String {
    let power = sheet.power_named(id).unwrap_or_else(|| panic!("no `{id}` in {sheet:#?}")).1;
    let lines = power
        .card()
        .into_iter()
        .filter(|line| line.0 != "Keywords")
        .map(|(heading, text)| format!("{heading}: {text}"));
    [power.price(), power.headline()].into_iter().chain(lines).collect::<Vec<_>>().join(" | ")
}

fn figures(sheet: &Sheet) -> (i32, i32, [i32; 4], u32, i32) {
    (sheet.level, sheet.max_hp, sheet.defenses, sheet.speed, sheet.initiative)
}

#[test]
fn damaged_files_are_read_or_refused_and_never_panic() {
    let scraps = [
        "",
        " ",
        "\n",
        "0",
        "-",
        "+",
        "(",
        ")",
        ";",
        ".",
        ":",
        "\"",
        "<",
        "é",
        "İ",
        "世",
        "⚅",
        "99999999999",
        "-2147483648",
        "1e999",
        " vs ",
        "Hit:",
    ];
    let mut dice = StdRng::seed_from_u64(9);
    for name in
        ["newer.txt", "older.txt", "eel.monster", "eel.json", "hero.dnd4e", "cellar.tmx", "dungeon.json"]
    {
        let (valid, tries) = (sample(name), 150);
        let is_read = |_: &usize| {
            let mut text = valid.clone();
            for _ in 0..dice.random_range(1..=6) {
                let from = text.floor_char_boundary(dice.random_range(0..=text.len()));
                let to = text.floor_char_boundary(from + dice.random_range(0..12));
                text.replace_range(from..to, scraps.choose(&mut dice).unwrap());
            }
            converted(&text).is_ok()
        };
        let accepted = (0..tries).filter(is_read).count();
        assert!((1..tries).contains(&accepted), "{accepted} of {tries} of {name} were accepted");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let deep = "<a>".repeat(5_000);
    let causes = [
        (" \n", "nothing in it"),
        ("Imp\nArmor Class 13\nSpeed 20 ft.", "another edition"),
        ("Dear diary", "format is not known"),
        ("Imp\nLevel 1 Lurker\nAC 14", "Imp has no hit points"),
        ("Imp\nLevel 1 Lurker\nHP 99999999999\nAC 14", "out of range"),
        ("<Monster>\n<Name>Imp</Nome>", "not well-formed: expected 'Name' tag, not 'Nome' at 2:10"),
        (&deep, "nested over 100 deep"),
        ("<html/>", "`<html>` is not known"),
        ("{\"name\": }", "line 1 column 10"),
        ("{\"name\": 1}", "JSON is not known"),
        (r#"{"type": "Player Character", "system": {"defences": {}}}"#, "player character's totals"),
        ("[[creature]]\nid = 'imp'", "already one of the game's files"),
    ];
    for (text, cause) in causes {
        assert!(refusal(text).starts_with("sample: ") && refusal(text).contains(cause), "{}", refusal(text));
    }
}
