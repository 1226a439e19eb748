//! The campaign and the gauntlet, from their first screens into a fight.

use crate::desktop::*;

#[test]
fn enter_leads_from_the_title_into_the_first_chapter() {
    let mut desktop = Desktop::new("", PLAIN);
    desktop.start("--json");
    desktop.keys("Return Return");
    assert_eq!(desktop.next_state()["creatures"]["pikeman"]["at"], "K4");
}

#[test]
fn a_gauntlet_is_drafted_by_keyboard_and_continued_after_a_kill() {
    let mut desktop = Desktop::new("", PLAIN);
    let drafted = |desktop: &Desktop| {
        desktop.picture();
        let file: serde_json::Value =
            std::fs::read_to_string(&desktop.kept("gauntlets")[0]).unwrap().parse().unwrap();
        file["gauntlet"]["cards"].as_array().unwrap().len()
    };
    desktop.start("gauntlet --seed 7 --party fighter,rogue,cleric,wizard");
    desktop.keys("2");
    assert_eq!(drafted(&desktop), 1);

    desktop.start("--json");
    desktop.keys("Return 1");
    let fight = desktop.next_state();
    assert!(fight["creatures"]["wizard"].is_object() && drafted(&desktop) == 1, "{fight}");
}
