//! Several people at one window: reactions out of turn, rulings, undo, real dice, saves and replays.

use crate::desktop::*;
use crate::{DUEL, END_TURN, open};

const UNDO: (usize, usize) = (1149, 680);
const CUSTOM_AIM: (usize, usize) = (1228, 657);
const SLAIN: (usize, usize) = (386, 338);
const ALLOW: (usize, usize) = (450, 491);
const SAVE: (usize, usize) = (760, 352);

const ASKING: Setup =
    Setup { settings: "settings.pace = 'instant'\nquestions.opportunity-attack = 'ask'", ..PLAIN };

/// The two start side by side.
fn close_duel(rules: &str, d20: &str) -> String {
    format!("rules = '{rules}'{}", DUEL.replace("B1", "G1").replace("[12, 2, 12]", d20))
}

#[test]
fn the_other_player_takes_a_reaction_out_of_turn() {
    let (mut desktop, mat) = open(&close_duel("classic", "[15]"), "--seat monsters=human", ASKING);
    desktop.click(mat.at("D1"));
    let asked = desktop.next_state()["waiting"].clone();
    assert_eq!((&asked["creature"], &asked["question"]), (&"goblin".into(), &"opportunity-attack".into()));
    desktop.keys("1");
    let state = desktop.next_state();
    assert_eq!(
        (&state["creatures"]["fighter"]["hp"], &state["waiting"]["creature"]),
        (&26.into(), &"fighter".into())
    );
}

#[test]
fn a_game_master_rules_on_a_typed_aim_and_the_fight_leaves_a_replay() {
    let (mut desktop, mat) = open(&close_duel("overkill", "[17]"), "--seat monsters=gm", ASKING);
    desktop.click(CUSTOM_AIM);
    desktop.type_words("off-the-bridge");
    desktop.click_at_once(SLAIN);
    desktop.click_at_once(ALLOW);
    desktop.next_state();
    assert!(desktop.has_seen(|event| event["event"] == "ruling" && event["words"] == "off-the-bridge"));
    desktop.click(mat.at("H1"));
    assert_eq!(desktop.next_state()["winner"], "heroes", "6 damage alone would not have done it");
    desktop.picture();
    assert_eq!((desktop.kept("replays").len(), desktop.kept("autosaves").len()), (1, 0));
}

#[test]
fn undo_takes_back_a_move_but_not_an_attack() {
    let (mut desktop, mat) = open(DUEL, "", ASKING);
    let mut after = |act: &dyn Fn(&Desktop)| {
        act(&desktop);
        let state = desktop.next_state();
        format!(
            "{} {} {}",
            state["round"], state["creatures"]["fighter"]["at"], state["creatures"]["goblin"]["hp"]
        )
    };
    assert_eq!(after(&|desktop| desktop.click(mat.at("G2"))), r#"1 "G2" 10"#);
    assert_eq!(after(&|desktop| desktop.click(UNDO)), r#"1 "B1" 10"#);
    assert_eq!(after(&|desktop| desktop.keys("y")), r#"1 "G2" 10"#);
    assert_eq!(after(&|desktop| desktop.click(mat.at("H1"))), r#"1 "G2" 4"#);
    let undo_and_end = |desktop: &Desktop| {
        desktop.keys("z");
        desktop.click(END_TURN);
    };
    assert_eq!(after(&undo_and_end), r#"2 "G2" 4"#);
}

#[test]
fn a_fight_is_saved_in_the_middle_of_an_attack_and_continued_after_a_kill() {
    let (mut desktop, mat) = open(&close_duel("player-rolls", "[2]"), "--seat monsters=human", ASKING);
    desktop.keys("e");
    desktop.next_state();
    desktop.click(mat.at("G1"));
    let stopped = desktop.next_state();
    assert_eq!(stopped["waiting"]["question"], "telegraph");
    desktop.keys("m");
    desktop.click(SAVE);
    desktop.type_words("Friday");
    desktop.key_at_once("Return");
    desktop.picture();
    assert!(desktop.kept("saves")[0].to_string_lossy().ends_with("Friday.json"));
    assert_eq!(desktop.kept("autosaves").len(), 1);

    desktop.start("--json");
    desktop.keys("Return");
    assert_eq!(desktop.next_state(), stopped);
    desktop.keys("1");
    assert_eq!(desktop.next_state()["creatures"]["fighter"]["hp"], 26);
}

#[test]
fn the_table_types_in_its_own_die() {
    let (mut desktop, mat) = open(&close_duel("classic", "[1]"), "--dice players", ASKING);
    desktop.click(mat.at("H1"));
    desktop.next_state();
    desktop.type_words("13");
    desktop.key_at_once("Return");
    assert_eq!(desktop.next_state()["creatures"]["goblin"]["hp"], 4);
    assert!(desktop.has_seen(|event| event["natural"] == 13));
}

#[test]
fn in_the_movement_phase_a_monster_is_dragged_to_its_square() {
    let free = format!("rules = 'movement'{}", DUEL.replace("conditions = [\"immobilized\"]", ""));
    let (mut desktop, mat) = open(&free, "--seat monsters=human", ASKING);
    desktop.drag(mat.at("H1"), mat.at("F4"));
    desktop.keys("e");
    let moved = std::iter::repeat_with(|| desktop.next_state())
        .find(|state| state["waiting"]["creature"] == "fighter");
    assert_eq!(moved.unwrap()["creatures"]["goblin"]["at"], "F4");
}
