//! `nearmiss play --text`.

use super::program::*;

/// The ranger is to act. A stalker hides between her and a zombie, and acts next.
const AMBUSH: &str = r#"
rules = ["line", "overkill"]
map = """
.........
.........
"""
creature = [
  { id = "ranger", is = "ranger", at = "A1" },
  { id = "zombie-1", is = "zombie", at = "E1" },
  { id = "stalker", is = "bog-stalker", at = "G1", conditions = ["hidden"] },
]

[script]
initiative = { ranger = 20, stalker = 10, zombie-1 = 5 }
dice = { d20 = [2, 2] }
"#;

fn play(orders: &str) -> String {
    Folder::of(AMBUSH).run_with("play fight.toml --text", orders).ok()
}

/// What the game says to one line.
fn reply(order: &str) -> String {
    let out = play(&format!("{order}\n"));
    out.split("\n> ").nth(1).unwrap().split_once('\n').unwrap().1.to_owned()
}

#[test]
fn a_turn_shows_the_map_and_whom_each_power_reaches() {
    assert_says(
        &play(""),
        &["R  .  .  . z1  .  .", "longbow", "reaches zombie-1", "action-point", "input has ended"],
    );
}

#[test]
fn an_order_may_be_typed_loosely() {
    for order in
        ["use longbow on zombie-1", "LONGBOW z1", "use longbow at zombie-1", "`ranger: longbow on Z1`\r"]
    {
        assert_says(&reply(order), &["Ranger uses Longbow on Zombie 1"]);
    }
}

#[test]
fn a_newcomers_mistake_is_answered_with_what_to_type() {
    for (order, advice) in [
        ("attack zombie-1", "`use longbow on ID`"),
        ("c2", "`move C2`"),
        ("mvoe C2", "did you mean `move`"),
        ("xyzzy", "type `help`"),
        ("use longbow on zombi", "did you mean `zombie-1`"),
        ("use hunting-knife on z1", "Ranger cannot `use hunting-knife on zombie-1`: it is out of reach"),
        ("odds", "odds use POWER on ID"),
        ("rules", "aiming eye"),
    ] {
        assert_says(&reply(order), &[advice]);
    }
}

#[test]
fn nothing_that_can_be_typed_gives_a_hidden_creature_away() {
    let out = play(
        "map\nhint\nlook nobody\nlook s\nuse longbow on nobody\nodds longbow z1\nodds z1: clutch ranger\n",
    );
    assert!(!out.to_lowercase().contains("stalker"), "{out}");
    for order in [
        "look X",
        "odds use longbow on X",
        "use longbow on X",
        "charge X",
        "odds X: javelin ranger",
        "X: end",
    ] {
        let [hidden, absent] =
            ["stalker", "stalked"].map(|id| reply(&order.replace('X', id)).replace(id, "X"));
        assert_eq!(hidden, absent);
        assert_says(&hidden, &["no creature named"]);
    }
}

#[test]
fn a_stray_that_passes_a_hidden_creature_does_not_name_it() {
    let told = reply("longbow z1");
    assert_says(&told, &["The stray misses Something unseen"]);
    assert!(!told.to_lowercase().contains("stalker"), "{told}");
}

#[test]
fn a_hidden_creature_is_shown_to_whoever_plays_it() {
    let out = Folder::of(AMBUSH)
        .run_with("play fight.toml --text --seat monsters=human", "end\nlook stalker\n")
        .ok();
    assert_says(&out, &["Stalker's turn", "Now: hidden"]);
}

#[test]
fn a_defense_shows_its_chance() {
    let duel =
        duel_with(r#""ranger: use bow on goblin""#, r#""ranger: end", "goblin: use shortbow on ranger""#);
    let out = Folder::of(duel).run("play fight.toml --text --rules player-rolls").ok();
    assert_says(&out, &["defend ac: block on 11 or more (50%), or take 8", "`counter bow`"]);
}

#[test]
fn garbage_at_the_prompt_is_refused_and_stays_text() {
    let input = [b"\x1b[2J\xff\x00\n".as_slice(), &[b'a'; 100_000], b"\nlongbow z1\nquit\n"].concat();
    let out = Folder::of(AMBUSH).run_with("play fight.toml --text", input).ok();
    assert!(!out.contains(['\x1b', '\0']) && out.len() < 20_000);
    assert_says(&out, &["Ranger uses Longbow"]);
}

#[test]
fn a_fight_with_no_human_seat_plays_to_its_end() {
    let out = Folder::of(DUEL).run("play fight.toml --text --seat heroes=ai").ok();
    assert_says(&out, &["Victory goes to"]);
}
