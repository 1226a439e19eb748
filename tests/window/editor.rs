//! The editor, from an empty map to a fight.

use crate::desktop::*;

const FIGHTER: (usize, usize) = (100, 143);
const ZOMBIE: (usize, usize) = (100, 540);
const GROUND: (usize, usize) = (178, 75);
const SAVE: (usize, usize) = (360, 25);
const PLAY: (usize, usize) = (1222, 25);

/// The middle of a square of the blank map, counted from 0.
fn square(column: usize, row: usize) -> (usize, usize) {
    (300 + 44 * column, 162 + 44 * row)
}

#[test]
fn an_encounter_is_built_saved_and_played() {
    let mut desktop = Desktop::new("", PLAIN);
    desktop.start("edit --json");
    for at in [FIGHTER, square(1, 3), ZOMBIE, square(15, 9), GROUND, square(2, 0), square(3, 0)] {
        desktop.click(at);
    }
    desktop.keys("ctrl+z");
    desktop.click(SAVE);
    desktop.picture();
    let saved = std::fs::read_to_string(&desktop.kept("content/scenarios")[0]).unwrap();
    assert!(
        saved.contains("\n..#.............\n") && saved.contains("is = \"zombie\"\nat = \"P10\""),
        "{saved}"
    );

    desktop.click(PLAY);
    let state = desktop.next_state();
    assert_eq!(
        (&state["waiting"]["creature"], &state["creatures"]["fighter"]["at"]),
        (&"fighter".into(), &"B4".into())
    );
}
