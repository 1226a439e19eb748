//! What becomes of a file that is in the way of a command's output.

use std::fs;

use crate::commands::program::*;

/// Each ends in the flag that names its output.
const WRITERS: [&str; 6] = [
    "run fight.toml --save",
    "run fight.toml --replay",
    "import eel.txt --out",
    "import cellar.tmx --out",
    "sim fight.toml --fights 2 --csv",
    "sim fight.toml --fights 2 --html",
];

fn folder() -> Folder {
    Folder::of(DUEL)
        .with("eel.txt", include_str!("../../imports/newer.txt"))
        .with("cellar.tmx", include_str!("../../imports/cellar.tmx"))
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path()).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn output_of(writer: &str) -> String {
    let folder = folder();
    folder.run(&format!("{writer} out")).ok();
    folder.read("out")
}

#[track_caller]
fn assert_not_replaced(writer: &str, text: &str, why: &str) {
    let folder = folder().with("out", text);
    assert_says(&folder.run(&format!("{writer} out")).refused(), &["out: ", why, "choose another name"]);
    assert_eq!(folder.read("out"), text, "{writer}");
}

#[test]
fn a_file_of_the_users_is_left_alone() {
    let creature = "format = 1\n\n[[creature]]\nid = \"mine\"\nis = \"wolf\"\n";
    for writer in WRITERS {
        for text in ["Buy dice.\n", DUEL, creature, "{}", "a,b\n1,2\n", "<!DOCTYPE html><p>Mine"] {
            assert_not_replaced(writer, text, "already exists");
        }
    }
    assert_not_replaced("demo line --record", "GIF89a, and mine", "not a recording");
    let folder = folder().with("notes.txt", "Buy dice.");
    assert_says(&folder.run_with("play fight.toml --text", "save notes.txt\n").ok(), &["notes.txt: "]);
    assert_eq!(folder.read("notes.txt"), "Buy dice.");
}

#[test]
fn one_kind_of_output_does_not_replace_another() {
    for (first, second) in [(0, 1), (1, 0), (4, 5), (5, 4), (2, 0), (0, 2)] {
        assert_not_replaced(WRITERS[second], &output_of(WRITERS[first]), "already exists");
    }
}

#[test]
fn a_command_replaces_its_own_earlier_output_or_an_empty_file_and_leaves_nothing_else() {
    for writer in WRITERS {
        let first = output_of(writer);
        for earlier in [String::new(), first.replace('\n', "\r\n"), first.clone()] {
            let eel = include_str!("../../imports/older.txt");
            let folder = folder().with("out", earlier).with("fight.toml", duel_with("A duel", "Again"));
            let folder = folder.with("eel.txt", eel).with("cellar.tmx", eel);
            folder.run(&format!("{writer} out")).ok();
            assert!(![&first, ""].contains(&folder.read("out").as_str()), "{writer}");
            assert_eq!(names(&folder), ["cellar.tmx", "eel.txt", "fight.toml", "out"]);
        }
    }
}

#[test]
fn output_that_has_been_edited_is_left_alone() {
    let words = ["A duel", "A duel", "Weir Eel", "zombie", "A duel", "A duel"];
    for (writer, word) in WRITERS.into_iter().zip(words) {
        let output = output_of(writer);
        assert_not_replaced(writer, &output.replace(word, "Mine"), "changed since the game wrote it");
        assert_not_replaced(writer, &(output + "# Mine\n"), "not replaced");
    }
}

#[test]
fn a_save_with_edited_health_is_copied_before_it_is_replaced() {
    let edited = output_of(WRITERS[0]).replace(r#""hp":30"#, r#""hp":7"#);
    let folder = folder().with("out", &edited).with("out.bak", "Mine");
    assert_says(&folder.run("run --load out --save out").err, &["kept as out.2.bak"]);
    assert_eq!([folder.read("out.2.bak"), folder.read("out.bak")], [edited.as_str(), "Mine"]);
    assert_says(&folder.run("replay out --text").ok(), &["Victory"]);
}

#[test]
fn a_fight_that_people_played_is_copied_before_another_takes_its_place() {
    let folder = folder();
    folder.run_with("play fight.toml --text", "save out\nmove B1\nsave out\n").ok();
    assert!(!folder.path().join("out.bak").exists());
    let played = folder.read("out");
    folder.run_with("play crossroads --text --seed 1", "save out\n").ok();
    let other = folder.read("out");
    folder.run("run crossroads --save out").ok();
    assert_eq!([folder.read("out.bak"), folder.read("out.2.bak")], [played, other]);
}

#[test]
fn output_with_no_checksum_is_copied_before_it_is_replaced() {
    let cut = |writer, at| output_of(writer).split(at).next().unwrap().to_owned();
    let sheet =
        output_of(WRITERS[4]).lines().map(|row| row.rsplit_once(',').unwrap().0.to_owned() + "\n").collect();
    for (writer, earlier) in [
        (WRITERS[0], include_str!("../../frozen/save-1.json").to_owned()),
        (WRITERS[2], cut(WRITERS[2], "\n# nearmiss").replace("hp = ", "hp = 1")),
        (WRITERS[4], sheet),
        (WRITERS[5], cut(WRITERS[5], "<!-- nearmiss")),
    ] {
        let folder = folder().with("out", &earlier);
        folder.run(&format!("{writer} out")).ok();
        assert_eq!([folder.read("out"), folder.read("out.bak")], [output_of(writer), earlier]);
    }
}

#[test]
fn a_refusal_comes_before_any_fight_is_played_or_any_other_file_is_written() {
    let folder = folder().with("notes.txt", "Buy dice.");
    for path in ["notes.txt", "no/where.html", ".", "new/"] {
        folder.run(&format!("sim crossroads --fights 4000000000 --csv new.csv --html {path}")).refused();
        assert_eq!(folder.run(&format!("run fight.toml --save new.json --replay {path}")).out, "");
    }
    assert_eq!(names(&folder), ["cellar.tmx", "eel.txt", "fight.toml", "notes.txt"]);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = folder().with("out", output_of(WRITERS[0]));
    let mut permissions = folder.path().join("out").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join("out"), permissions).unwrap();
    assert_says(&folder.run("run crossroads --save out").refused(), &["read-only"]);
}

#[test]
fn a_save_and_a_replay_larger_than_any_scenario_are_read_back() {
    let sage = format!("[[creature]]\nid = 'sage'\nis = 'wolf'\nnotes = ['{}']", "x".repeat(1 << 20));
    let crowd: String =
        (1..=17).map(|row| format!("{{ id = 's{row}', is = 'sage', at = 'A{row}' }},")).collect();
    let folder =
        Folder::of(format!("map = '''{}'''\ncreature = [{crowd}]", ".\n".repeat(17))).with("sage.toml", sage);
    folder.run("run fight.toml --save big.json --replay seen.json").ok();
    assert!(folder.read("seen.json").len() > 17 << 20);
    for command in
        ["check big.json seen.json", "run --load big.json --save big.json", "replay seen.json --text"]
    {
        folder.run(command).ok();
    }
}

#[cfg(unix)]
mod links_and_streams {
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;

    fn shell(folder: &Folder, script: &str) {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script, env!("CARGO_BIN_EXE_nearmiss")]).current_dir(folder.path());
        let ran = shell.env("NEARMISS_CONTENT", folder.path().join("own")).output().unwrap();
        assert!(ran.status.success(), "{ran:?}");
    }

    #[test]
    fn a_link_stays_a_link_and_its_file_is_treated_like_any_other() {
        let folder = folder().with("far/notes.txt", "Buy dice.");
        for (target, link) in [("saved.json", "far/new"), ("far/notes.txt", "notes"), ("round", "round")] {
            symlink(target, folder.path().join(link)).unwrap();
        }
        for _ in 0..2 {
            folder.run("run fight.toml --save far/new").ok();
            assert!(folder.path().join("far/new").is_symlink());
            assert_eq!(folder.read("far/saved.json"), output_of(WRITERS[0]));
        }
        assert_says(&folder.run("run fight.toml --save notes").refused(), &["not replaced"]);
        assert_says(&folder.run("run fight.toml --save round").refused(), &["circle"]);
    }

    #[test]
    fn standard_output_gets_the_file_and_nothing_else() {
        for writer in WRITERS {
            assert_eq!(folder().run(&format!("{writer} /dev/stdout")).ok(), output_of(writer));
        }
        folder().run("run fight.toml --save /dev/null --replay /dev/null").ok();
    }

    #[test]
    fn a_file_that_the_shell_has_opened_is_added_to() {
        for redirected in ["/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log"] {
            let folder = folder().with("log", "Earlier\n");
            shell(&folder, &format!("\"$0\" {} {redirected}", WRITERS[0]));
            assert_eq!(folder.read("log"), format!("Earlier\n{}", output_of(WRITERS[0])));
        }
    }

    #[test]
    fn a_named_pipe_is_opened_once() {
        let folder = folder();
        shell(&folder, &format!("mkfifo pipe; cat pipe >heard & \"$0\" {} pipe; wait", WRITERS[4]));
        assert_eq!(folder.read("heard"), output_of(WRITERS[4]));
    }
}
