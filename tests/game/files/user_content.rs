//! The user's folder, and the files beside a scenario.

use crate::commands::program::*;

const WARG: &str = "creature = [{ id = 'warg', is = 'wolf', hp = 77 }]";

fn against(id: &str) -> String {
    duel_with("goblin-archer", id).replace("[15]", "[2]")
}

#[track_caller]
fn foes_hp(folder: &Folder, scenario: &str) -> serde_json::Value {
    folder.run(&format!("run {scenario} --json")).json().last().unwrap()["creatures"]["goblin"]["hp"].clone()
}

#[test]
fn user_content_is_listed_and_a_broken_file_is_only_a_warning() {
    let folder = (Folder::new().with("own/beasts/pack.toml", WARG).with("own/mill.toml", against("warg")))
        .with("own/ours.toml", "rules = ['flail']")
        .with("own/shown.toml", include_str!("../../../assets/demos/line.toml"))
        .with("own/broken.toml", "map = ");
    for (command, id) in [
        ("list scenarios", "mill"),
        ("list creatures", "warg"),
        ("list presets", "ours"),
        ("demo --list", "shown"),
    ] {
        let ran = folder.run(command);
        assert_says(&ran.err, &["warning: ", "broken.toml:1:"]);
        assert_eq!(ran.ok().lines().last().unwrap().split(' ').next(), Some(id));
    }
}

#[test]
fn user_content_is_found_by_id() {
    let folder =
        (Folder::new().with("own/beasts/pack.toml", WARG).with("own/a/Old Mill.toml", against("warg")))
            .with("own/b/quiet.toml", "rules = []")
            .with("own/shown.toml", include_str!("../../../assets/demos/line.toml"));
    assert_eq!(foes_hp(&folder, "old-mill"), 77);
    assert_says(&folder.run("run old-mill").ok(), &["flies on"]);
    assert!(!folder.run("run old-mill --rules quiet").ok().contains("flies on"));
    assert_eq!(folder.run("demo shown --text").ok(), folder.run("demo line --text").ok());
    for (slip, meant) in
        [("run old-mil", "Old-Mill"), ("run old-mill --rules quiett", "quiet"), ("demo shwon", "shown")]
    {
        assert_says(&folder.run(slip).refused(), &[&format!("did you mean `{meant}`")]);
    }
}

#[test]
fn an_include_wins_then_a_file_beside_and_then_the_users_folder() {
    let folder = Folder::of(against("warg"))
        .with("own/pack.toml", WARG)
        .with("deep/pack.toml", WARG.replace("77", "55"));
    assert_eq!(foes_hp(&folder, "fight.toml"), 77);
    let folder = folder.with("pack.toml", WARG.replace("77", "66"));
    assert_eq!(foes_hp(&folder, "fight.toml"), 66);
    let folder = folder.with("fight.toml", format!("include = ['deep/pack.toml']\n{}", against("warg")));
    assert_eq!(foes_hp(&folder, "fight.toml"), 55);
}

#[test]
fn a_built_in_id_wins_over_the_users() {
    let folder = Folder::of(against("wolf"));
    let usual = foes_hp(&folder, "fight.toml");
    assert_eq!(foes_hp(&folder.with("pack.toml", WARG.replace("warg", "wolf")), "fight.toml"), usual);
}

#[test]
fn rules_beside_a_scenario_are_found_by_id() {
    let folder = Folder::new().with("camp/fight.toml", against("wolf")).with("camp/quiet.toml", "rules = []");
    assert_says(&folder.run("run camp/fight.toml").ok(), &["flies on"]);
    assert!(!folder.run("run camp/fight.toml --rules quiet").ok().contains("flies on"));
}

#[test]
fn an_unknown_creature_points_to_the_broken_file_that_names_it() {
    let folder = Folder::of(against("warg")).with("own/pack.toml", WARG.replace("77", "'many'"));
    assert_says(&folder.run("check fight.toml").refused(), &["fight.toml:", "pack.toml:1:"]);
}

#[test]
fn a_picture_makes_a_figure_known() {
    let folder = Folder::of(duel_with("hp = 30", "hp = 30\nfigure = 'aldith'"));
    assert_says(&folder.run("check fight.toml").err, &["unknown figure"]);
    assert_eq!(folder.with("own/faces/Aldith.png", "").run("check fight.toml").err, "");
}

#[test]
fn a_creature_with_no_picture_can_be_started_from_without_a_warning() {
    let plain = "creature = [{ id = 'blob', kind = 'monster', hp = 9, ac = 9 }]";
    assert_eq!(Folder::of(against("blob")).with("own/blob.toml", plain).run("check fight.toml").err, "");
}

#[test]
fn a_creature_may_be_based_on_a_later_one() {
    let pack = "creature = [{ id = 'warg', is = 'dog' }, { id = 'dog', is = 'wolf', hp = 44 }]";
    assert_eq!(foes_hp(&Folder::of(against("warg")).with("pack.toml", pack), "fight.toml"), 44);
}

#[test]
fn creatures_based_on_each_other_are_refused_as_a_circle() {
    let one = |id: &str, is: &str| format!("[[creature]]\nid = '{id}'\nis = '{is}'\n");
    let placed = format!("map = '..'\n{}at = 'A1'\n{}at = 'B1'", one("hen", "egg"), one("egg", "hen"));
    for folder in [
        Folder::of(one("hen", "egg") + &one("egg", "hen")),
        Folder::of(placed),
        Folder::of(one("hen", "egg")).with("own/egg.toml", one("egg", "hen")),
        Folder::of(against("hen")).with("hen.toml", one("hen", "egg")).with("egg.toml", one("egg", "hen")),
    ] {
        assert_says(&folder.run("check fight.toml").refused(), &["circle", "`hen` is `egg` is `hen`"]);
    }
    assert_says(
        &Folder::of(one("hen", "hen")).run("check fight.toml").refused(),
        &["cannot be based on itself"],
    );
}
