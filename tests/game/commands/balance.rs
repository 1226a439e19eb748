//! `nearmiss balance`.

use serde_json::Value;

use super::program::*;

/// Two heroes against a chief whose numbers are written out, and a wolf from the bestiary.
const DEN: &str = r#"# Our first night.
map = """
......
......
"""

[[creature]]
id = "ann"
is = "fighter"
at = "A1"

[[creature]]
id = "bob"
is = "ranger"
at = "A2"

[[creature]]
id = "chief"  # He must stay.
kind = "monster"
level = 3
at = "D1"
hp = 20
ac = 13

[[creature.power]]
id = "axe"
range = "melee 1"
attack = "+5 vs AC"
damage = "1d8+2"
basic = true

[[creature]]
id = "wolf"
is = "wolf"
level = 1
at = "D2"
"#;

fn wins(folder: &Folder, file: &str) -> f64 {
    let report = &folder.run(&format!("sim {file} --fights 600 --seed 77 --json")).json()[0];
    report["measures"]["wins"]["heroes"]["mean"].as_f64().unwrap()
}

fn balanced(folder: &Folder, flags: &str) -> Value {
    folder.run(&format!("balance fight.toml --out new.toml --json {flags}")).json().remove(0)
}

#[test]
fn an_easy_fight_gets_harder_under_the_rules_given_and_keeps_its_leader_and_comments() {
    let folder = Folder::of(DEN);
    let report = balanced(&folder, "--rules sweep,overkill --win 50");
    assert!(report["before"].as_f64() > Some(0.8) && report["target"] == 0.5, "{report}");
    assert!((wins(&folder, "new.toml") - 0.5).abs() < 0.08, "{report}");
    let text = folder.read("new.toml");
    assert_says(&text, &["# Our first night.", "# He must stay.", "sweep", "overkill"]);
    assert!(!text.contains("hp = 20") && !text.contains("+5 vs AC") && !text.contains("chief-"), "{text}");
    assert_eq!(folder.read("fight.toml"), DEN);
}

#[test]
fn a_hard_fight_gets_easier() {
    let pack =
        ["E1", "E2", "F1"].map(|at| format!("[[creature]]\nid = 'wolf-{at}'\nis = 'wolf'\nat = '{at}'\n"));
    let folder = Folder::of(format!("{DEN}{}", pack.concat()));
    let report = balanced(&folder, "--win 80%");
    assert!(
        report["before"].as_f64() < Some(0.3) && report["changes"].to_string().contains("removed"),
        "{report}"
    );
    assert!((wins(&folder, "new.toml") - 0.8).abs() < 0.08, "{report}");
}

#[test]
fn by_default_it_aims_for_the_win_rate_with_no_house_rules() {
    let report = balanced(&Folder::of(DEN), "");
    assert!(
        (report["before"].as_f64().unwrap() - report["target"].as_f64().unwrap()).abs() < 0.04,
        "{report}"
    );
    assert_eq!(report["changes"], Value::Array(Vec::new()));
}

#[test]
fn a_target_that_is_out_of_reach_is_said_to_be() {
    let harmless = "map = '..'\ncreature = [{ id = 'a', is = 'fighter', at = 'A1' }, \
                    { id = 'b', kind = 'monster', rank = 'minion', hp = 1, ac = 1, at = 'B1' }]";
    let folder = Folder::of(harmless);
    let output =
        folder.program().args("balance fight.toml --win 10 --out new.toml".split(' ')).output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stderr), &["10% is out of reach", "the nearest is 100%"]);
    assert!(output.status.success());
}

#[test]
fn it_replaces_nothing_of_the_users_and_writes_no_file_that_would_not_load() {
    let folder = Folder::of(DEN.replace("is = \"wolf\"", "is = \"warg\""))
        .with("beasts.toml", "creature = [{ id = 'warg', is = 'wolf' }]")
        .with("notes.toml", "# Mine.");
    let elsewhere = Folder::new();
    for (out, why) in [
        ("fight.toml".into(), "also uses that file"),
        ("notes.toml".into(), "already exists"),
        (elsewhere.path().join("new.toml").display().to_string(), "files beside it"),
    ] {
        assert_says(&folder.run(&format!("balance fight.toml --out {out}")).refused(), &[why]);
    }
    assert_says(&folder.run("balance fight.toml --out new.toml --win 0.7").refused(), &["such as 70"]);
}

#[test]
fn a_generated_difficulty_is_a_win_rate_under_the_rules_chosen() {
    for (rules, difficulty, stated) in
        [("classic", "standard", 0.75), ("as-written", "standard", 0.75), ("line,sweep", "deadly", 0.3)]
    {
        let command =
            format!("generate --party fighter,cleric --rules {rules} --difficulty {difficulty} --seed 3");
        let text = Folder::new().run(&command).ok();
        let won = wins(&Folder::of(&text), "fight.toml");
        assert!((won - stated).abs() < 0.12, "{rules}, {difficulty}: {won}");
        assert_eq!(text, Folder::new().run(&command).ok());
    }
}

#[test]
fn a_difficulty_is_the_same_for_a_list_of_rules_as_for_a_file_of_them() {
    let folder = Folder::new().with("ours.toml", "rules = ['overkill']");
    let [listed, filed] = ["overkill", "ours.toml"].map(|rules| {
        let text = folder.run(&format!("generate --party fighter --rules {rules} --seed 3")).ok();
        text.lines().filter(|line| !line.starts_with("rules")).collect::<Vec<_>>().join("\n")
    });
    assert_eq!(listed, filed);
}
