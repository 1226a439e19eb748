//! Each mistake is reported with its file, its line and its fix.

use crate::commands::program::*;

#[track_caller]
fn assert_each_names_its_fix(mistakes: &[(&str, &str, usize, &str)]) {
    for &(old, new, line, fix) in mistakes {
        let error = Folder::of(duel_with(old, new)).run("check fight.toml").refused();
        assert_says(&error, &[&format!("fight.toml:{line}:"), fix]);
    }
}

#[test]
fn an_error_quotes_its_whole_line_and_underlines_the_mistake() {
    let error = Folder::of(duel_with("hp = 30", "hpp = 30")).run("check fight.toml").refused();
    assert_eq!(
        error,
        "error: fight.toml:15:1: unknown key `hpp`; did you mean `hp`?\n 15 | hpp = 30\n    : ^^^\n"
    );
}

#[test]
fn an_unknown_key_or_id_suggests_the_nearest() {
    assert_each_names_its_fix(&[
        ("map =", "mapp =", 3, "did you mean `map`"),
        ("hp =", "hp = 9\nHP =", 16, "did you mean `hp`"),
        ("sweep_stops_on_hit", "sweep-stops-on-hit", 9, "did you mean `sweep_stops_on_hit`"),
        ("\"scatter\"", "\"scater\"", 2, "did you mean `scatter`"),
        ("goblin-archer", "goblin-archr", 26, "did you mean `goblin-archer`"),
        ("1d8+4", "1d8 fier", 22, "did you mean `fire`"),
        ("ranger = 18", "rangr = 18", 30, "did you mean `ranger`"),
    ]);
}

#[test]
fn a_key_in_the_wrong_table_is_told_where_it_belongs() {
    assert_each_names_its_fix(&[
        ("range =", "speed = 5\nrange =", 20, "under `[[creature]]`"),
        ("hp =", "damage = 5\nhp =", 15, "under a `[[creature.power]]`"),
        ("sweep_stops_on_hit = true", "hazard = 3", 9, "at the top of a scenario"),
        ("name =", "aim_penalty = 2\nname =", 1, "under `[options]`"),
        ("[[creature.power]]", "[[power]]", 18, "write `[[creature.power]]`"),
    ]);
}

#[test]
fn broken_toml_is_explained_in_plain_words() {
    assert_each_names_its_fix(&[
        ("\"hero\"", "hero", 13, "write `\"hero\"`"),
        ("\"1d8+4\"", "1d8+4", 22, "write `\"1d8+4\"`"),
        ("\"hero\"", "\"hero", 13, "never closed"),
        ("hp = 30", "hp: 30", 15, "write `key = value`"),
        ("hp = 30", "hp =", 15, "`hp` has no value"),
        ("name =", "// mine\nname =", 1, "start a comment with `#`"),
        ("= true", "= trueish", 9, "lower case"),
        ("map = \"\"\"", "map = \"", 4, "put `map = \"\"\"`"),
        ("\"A duel\"", r#""C:\Users\me""#, 1, "backslash"),
        ("[[creature.power]]\n", "", 18, "`id` is given twice"),
        ("[[creature]]", "[creature]", 24, "write each as `[[creature]]`"),
    ]);
}

#[test]
fn a_value_of_the_wrong_shape_is_shown_the_right_one() {
    assert_each_names_its_fix(&[
        ("hp = 30", "hp = 30.5", 15, "a whole number from 1"),
        ("hp = 30", "hp = 0", 15, "use 1 to"),
        ("hp = 30", "hp = 30\nconditions = \"prone\"", 16, "`[\"prone\"]`"),
        ("hp = 30", "hp = 30\nresist = \"fire 5\"", 16, "in braces"),
        ("[[creature.power]]", "[creature.power]", 18, "two brackets"),
        ("[\"line\", \"scatter\"]", "[\"skirmish\"]", 2, "`rules = \"skirmish\"`"),
        ("\"1d8+4\"", "\"1d8+4\"\ncondition = \"dazed for a while\"", 23, "\"dazed (save ends)\""),
        ("+7 vs AC", "+7", 21, "like `+7 vs AC`"),
        ("range = \"ranged 10/20\"\n", "", 18, "`range` is missing"),
        ("name =", "format = 2\nnovelty = 1\nname =", 1, "update the game"),
    ]);
}

#[test]
fn a_creature_or_a_map_that_does_not_fit_is_pointed_at() {
    assert_each_names_its_fix(&[
        ("\"A2\"", "\"A9\"", 14, "within A1 to I2"),
        ("\"A2\"", "\"I2\"", 14, "in a wall"),
        ("\"E2\"", "\"A2\"", 27, "shares a square with `ranger`"),
        ("id = \"goblin\"", "id = \"Ranger\"", 25, "its own id"),
        ("..:.....#", "..:....#", 5, "same width"),
        ("..:.....#", "..X.....#", 5, "not a map symbol"),
        ("[15]", "[21]", 31, "use 1 to 20"),
        ("[\"line\", \"scatter\"]", "\"lost.toml\"", 2, "lost.toml: there is no such file"),
    ]);
}

#[test]
fn a_file_of_the_wrong_kind_is_called_what_it_is() {
    let creatures = Folder::of("[[creature]]\nid = 'boss'\nis = 'troll'");
    assert_says(&creatures.run("check fight.toml").ok(), &["1 creature"]);
    assert_says(&creatures.run("run fight.toml").refused(), &["this is a creature file"]);
    let misspelt = Folder::of("[[creatures]]\nid = 'boss'\nis = 'troll'");
    assert_says(&misspelt.run("check fight.toml").refused(), &["did you mean `creature`"]);
}

#[test]
fn a_miscast_table_must_cover_every_total() {
    let table = "[[miscast]]\nroll = '2-11'\nname = 'Pop'\nspell = 'fizzles'";
    assert_says(&Folder::of(table).run("check fight.toml").refused(), &["0 rows for 12"]);
}
