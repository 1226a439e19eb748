//! Saves and replays on the command line, and what becomes of a file that is not what it should be.

use serde_json::Value;

use super::program::*;

fn saved_duel() -> Folder {
    let folder = Folder::of(DUEL);
    folder.run("run fight.toml --save saved.json --replay seen.json").ok();
    folder
}

/// The duel's save, with a change to the ranger.
fn edited(edit: impl FnOnce(&mut Value)) -> Folder {
    let mut save: Value = saved_duel().read("saved.json").parse().unwrap();
    edit(&mut save);
    Folder::new().with("saved.json", format!("\u{feff}{save:#}").replace('\n', "\r\n"))
}

fn ranger(save: &mut Value) -> &mut Value {
    &mut save["state"]["entities"][0][1]
}

#[test]
fn a_save_needs_no_other_file_and_ends_the_same_way_each_time() {
    let folder = Folder::new().with("saved.json", saved_duel().read("saved.json"));
    let log = folder.run("run --load saved.json").ok();
    assert_says(&log, &["Ranger hits Goblin", "Victory goes to"]);
    assert_eq!(folder.run("run --load saved.json --seed 5").ok(), log);
}

#[test]
fn a_replay_prints_the_log_of_its_fight() {
    let folder = Folder::new();
    let log = folder.run("run crossroads --seed 3 --rules as-written --replay seen.json").ok();
    assert!(folder.run("replay seen.json --text").ok().lines().skip(1).eq(log.lines().skip(1)));
    assert_says(&folder.run("check seen.json").ok(), &["a replay of"]);
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_and_left_alone() {
    let whole = saved_duel().read("saved.json");
    for (text, why) in [
        (whole[..whole.len() / 2].to_owned(), "damaged"),
        (String::new(), "empty"),
        (whole.replacen("1d8+4", "9d8+4", 1), "changed since it was written"),
        (DUEL.into(), "not a Near Miss save"),
        (r#"{"format": 1}"#.into(), "not a Near Miss save"),
        (whole.replacen(r#""format":"#, r#""format":99"#, 1), "update the game"),
    ] {
        let folder = Folder::new().with("saved.json", &text);
        for command in ["run --load saved.json --save saved.json", "replay saved.json --text"] {
            assert_says(&folder.run(command).refused(), &["saved.json", why]);
        }
        assert_eq!(folder.read("saved.json"), text);
    }
    assert_says(&saved_duel().run("run --load seen.json").refused(), &["this is a replay"]);
    assert_says(&saved_duel().run("run saved.json").refused(), &["--load"]);
}

#[test]
fn a_save_edited_into_an_impossible_state_is_refused() {
    let edits: [(&str, Value, &str); 6] = [
        ("/health/hp", 31.into(), "has 31 hit points, out of 30"),
        ("/health/hp", 0.into(), "is not dying"),
        ("/health/presence", "dead".into(), "is dead with 30"),
        ("/position/at", "I1".into(), "in a wall"),
        ("/position/at", "E2".into(), "shares E2"),
        ("/position/side", 0.into(), "wrong size"),
    ];
    for (place, value, why) in edits {
        let folder = edited(|save| *ranger(save).pointer_mut(place).unwrap() = value);
        assert_says(&folder.run("run --load saved.json").refused(), &["this game state is impossible", why]);
    }
    let bodiless = edited(|save| drop(ranger(save).as_object_mut().unwrap().remove("health")));
    assert_says(&bodiless.run("check saved.json").refused(), &["Ranger is missing, repeated or incomplete"]);
}

#[test]
fn a_save_edited_into_a_possible_state_is_played() {
    let folder = edited(|save| ranger(save)["health"]["hp"] = 7.into());
    assert_says(&folder.run("play --text --load saved.json").ok(), &["7/30"]);
}

#[test]
fn nothing_is_saved_over_the_scenario_or_a_newer_save() {
    let newer = r#"{"nearmiss": "save", "format": 99}"#;
    let folder = Folder::of(DUEL).with("newer.json", newer);
    assert_says(&folder.run("run fight.toml --save ./fight.toml").refused(), &["choose another name"]);
    assert_says(&folder.run("run fight.toml --save newer.json").refused(), &["newer format"]);
    assert_says(&folder.run("run fight.toml --save no/where.json").refused(), &["make its folder"]);
    assert_eq!([folder.read("fight.toml"), folder.read("newer.json")], [DUEL, newer]);
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_keeps_the_previous_save() {
    let folder = saved_duel();
    let before = folder.read("saved.json");
    let limited = std::process::Command::new("sh")
        .args([
            "-c",
            r#"ulimit -f 4 && exec "$0" run crossroads --save saved.json"#,
            env!("CARGO_BIN_EXE_nearmiss"),
        ])
        .current_dir(folder.path())
        .output();
    assert!(!limited.unwrap().status.success());
    assert_eq!(folder.read("saved.json"), before);
}

#[test]
fn the_terminal_takes_typed_dice_undo_and_save() {
    let folder = Folder::of(DUEL);
    let typed = "move B1\nundo\naction-point\nbow goblin\n21\n19\nsave mid.json\n";
    let log = folder.run_with("play fight.toml --text --dice players", typed).ok();
    assert_says(&log, &["Ranger attacks Goblin: roll 1d20", "A d20 cannot show 21", "Saved in mid.json"]);
    let log = folder.run_with("play --text --load mid.json", "1\n").ok();
    assert_says(&log, &["Damage to Goblin", "takes 5 damage ([1]+4)"]);
    assert!(!log.contains("walks to B1"));
}
