//! The real window. These need a virtual display and a renderer, so plain `cargo test` leaves them out:
//! `cargo test --test window -- --test-threads 1`, with the packages that `.ci/run` installs.

mod desktop;
mod editor;
mod modes;
mod picture;
mod sound;
mod table;

use desktop::{Desktop, PLAIN, Setup};
use picture::Mat;

/// The fighter hits for 6, the goblin misses, and the fighter hits again.
const DUEL: &str = r#"
map = """
.........
.........
.........
.........
.........
"""

[[creature]]
id = "fighter"
kind = "hero"
at = "B1"
hp = 30
ac = 15
power = [{ id = "sword", range = "melee 1", basic = true, attack = "+5 vs AC", damage = 6 }]

[[creature]]
id = "goblin"
kind = "monster"
at = "H1"
hp = 10
conditions = ["immobilized"]
ac = 15
power = [{ id = "claw", range = "melee 1", basic = true, attack = "+5 vs AC", damage = 4 }]

[script]
initiative = { fighter = 20, goblin = 10 }
dice = { d20 = [12, 2, 12] }
"#;

const END_TURN: (usize, usize) = (1223, 693);

fn duel(setup: Setup) -> (Desktop, Mat) {
    open(DUEL, "", setup)
}

/// A fight on the duel's map.
fn open(scenario: &str, flags: &str, setup: Setup) -> (Desktop, Mat) {
    let (width, height) = setup.size;
    let desktop = Desktop::play(scenario, flags, setup);
    desktop.point((5, 5));
    let picture = desktop.picture();
    assert!(picture.colors() > 1000, "the frame is blank");
    let mat = picture.find_mat((width * 47 / 100, height / 2), (9, 5));
    (desktop, mat)
}

#[test]
fn a_fight_is_won_by_mouse_against_the_ai() {
    let (mut desktop, mat) = duel(PLAIN);
    desktop.click(mat.at("G2"));
    assert_eq!(desktop.next_state()["creatures"]["fighter"]["at"], "G2");
    desktop.click(mat.at("H1"));
    assert_eq!(desktop.next_state()["creatures"]["goblin"]["hp"], 4);

    desktop.click(END_TURN);
    desktop.next_state();
    assert!(desktop.events.iter().any(|event| event["attacker"] == "goblin" && event["outcome"] == "miss"));
    desktop.click(mat.at("H1"));
    assert_eq!(desktop.next_state()["winner"], "heroes");
}

#[test]
fn a_fight_is_won_by_keyboard_with_a_key_rebound() {
    let (mut desktop, _) =
        duel(Setup { settings: "settings.pace = 'instant'\nkeys.end-turn = ['V']", ..PLAIN });
    desktop.keys("Tab Left Down Return");
    assert_eq!(desktop.next_state()["creatures"]["fighter"]["at"], "G2");
    desktop.keys("e 1 Tab Return");
    assert_eq!(desktop.next_state()["creatures"]["goblin"]["hp"], 4);
    desktop.keys("v");
    assert_eq!(desktop.next_state()["round"], 2);
    desktop.keys("Tab Return");
    assert_eq!(desktop.next_state()["winner"], "heroes");
}

#[test]
fn one_click_walks_and_strikes_and_an_unused_turn_is_not_ended_by_one_press() {
    let (mut desktop, mat) = duel(Setup { helps_with_turns: true, ..PLAIN });
    desktop.keys("e");
    desktop.click(mat.at("H1"));
    let state =
        std::iter::repeat_with(|| desktop.next_state()).find(|state| state["creatures"]["goblin"]["hp"] == 4);
    let state = state.unwrap();
    assert_eq!((&state["round"], &state["creatures"]["fighter"]["at"]), (&1.into(), &"G1".into()));
}

#[test]
fn picking_is_right_at_every_scale() {
    let scales =
        [("", "1"), ("settings.scale = 150", "1"), ("settings.scale = 200", "1"), ("", "1.5"), ("", "2")];
    for (settings, system_scale) in scales {
        let (mut desktop, mat) = duel(Setup { size: (1920, 1080), settings, system_scale, ..PLAIN });
        for square in ["A5", "G3"] {
            desktop.click(mat.at(square));
            let state = desktop.next_state();
            assert_eq!(
                state["creatures"]["fighter"]["at"], square,
                "{settings}, system scale {system_scale}"
            );
        }
    }
}

#[test]
fn a_click_on_a_panel_never_reaches_the_board_under_it() {
    let (mut desktop, _) = duel(PLAIN);
    // Zoomed right in, the board runs on under the panels.
    desktop.keys("equal equal equal equal");
    for panel in [(1040, 330), (600, 656), (600, 10)] {
        desktop.click(panel);
    }
    desktop.keys("e");
    let state = desktop.next_state();
    assert_eq!((&state["round"], &state["creatures"]["fighter"]["at"]), (&2.into(), &"B1".into()));
}

#[test]
fn a_key_under_a_modifier_is_another_key() {
    let (mut desktop, mat) = duel(PLAIN);
    let mut after = |act: &dyn Fn(&Desktop)| {
        act(&desktop);
        let state = desktop.next_state();
        format!("{} {}", state["round"], state["creatures"]["fighter"]["at"])
    };
    let stray_keys_and_move = |desktop: &Desktop| {
        desktop.keys("ctrl+e alt+e shift+e super+e");
        desktop.click(mat.at("C2"));
    };
    assert_eq!(after(&stray_keys_and_move), r#"1 "C2""#);
    assert_eq!(after(&|desktop| desktop.keys("ctrl+z")), r#"1 "B1""#);
    assert_eq!(after(&|desktop| desktop.keys("ctrl+shift+z")), r#"1 "C2""#);
}

#[test]
fn a_double_click_works_only_what_it_began_on() {
    const RESUME: (usize, usize) = (520, 352);
    let instant = Setup { settings: "settings.pace = 'instant'", ..PLAIN };
    let (mut desktop, mat) = open(DUEL, "--seat monsters=human", instant);
    for gap in [30, 120, 300] {
        desktop.keys("m");
        desktop.double_click(RESUME, gap);
    }
    desktop.double_click(END_TURN, 150);
    let state = desktop.next_state();
    assert_eq!(
        (&state["waiting"]["creature"], &state["creatures"]["fighter"]["at"]),
        (&"goblin".into(), &"B1".into())
    );
    desktop.keys("e");
    assert_eq!(desktop.next_state()["waiting"]["creature"], "fighter");
    desktop.click(mat.at("C2"));
    assert_eq!(desktop.next_state()["creatures"]["fighter"]["at"], "C2");
}

#[test]
fn a_click_that_wakes_the_window_counts() {
    let (mut desktop, mat) = duel(PLAIN);
    desktop.click_after_a_rest(mat.at("C2"));
    assert_eq!(desktop.next_state()["creatures"]["fighter"]["at"], "C2");
}

#[test]
fn a_tiny_window_over_an_open_dialog_costs_nothing() {
    const PLAYERS_AND_DICE: (usize, usize) = (480, 395);
    let (mut desktop, _) = duel(PLAIN);
    desktop.keys("m");
    desktop.click(PLAYERS_AND_DICE);
    for size in [(640, 60), (1, 1), (40, 700), PLAIN.size] {
        desktop.picture();
        desktop.resize(size);
    }
    desktop.keys("Escape e");
    assert_eq!(desktop.next_state()["round"], 2);
}

#[test]
fn with_a_display_that_cannot_be_opened_the_game_says_so() {
    let ran = desktop::game("not a display").output().unwrap();
    let error = String::from_utf8_lossy(&ran.stderr);
    assert!(error.contains("there is no display"), "{error}");
}

#[test]
fn with_no_graphics_adapter_the_game_says_so_and_points_to_the_terminal() {
    let (_server, display) = desktop::display(PLAIN.size);
    let no_driver = [("WGPU_BACKEND", "vulkan"), ("VK_DRIVER_FILES", "none"), ("VK_ICD_FILENAMES", "none")];
    let ran = desktop::game(&display).envs(no_driver).output().unwrap();
    let error = String::from_utf8_lossy(&ran.stderr);
    assert_eq!(ran.status.code(), Some(1), "{error}");
    assert!(error.contains("no graphics adapter") && error.contains("play --text"), "{error}");
}
