//! Wordings of traits and auras.

use super::powers::otter;
use super::*;

/// Each case is a trait's text, and the lines of the stat block that it gives.
#[track_caller]
fn assert_traits(heading: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let (sheet, report) = otter(&format!("Speed 6\nTraits\n{heading}\n{text}"), "");
        let lines: Vec<String> =
            sheet.trait_lines().into_iter().map(|line| line.1.replacen("Knack: ", "", 1)).collect();
        assert_eq!((&*lines.join(" | "), sheet.unplayed()), (*expected, 0), "{text}\n{report}");
    }
}

#[test]
fn a_status_may_hold_all_the_while() {
    assert_traits(
        "Knack",
        &[
            ("The otter cannot shift.", "it cannot shift"),
            (
                "The otter ignores concealment whenever it shifts.",
                "it ignores concealment if the move is a shift",
            ),
            (
                "Only while bloodied. The otter gains a +2 bonus to speed.",
                "it has +2 to speed if it is bloodied",
            ),
            ("The otter has a +1 bonus to AC during its turn.", "it has +1 to AC if it is taking its turn"),
            (
                "If an effect forces it to move-through a push, a pull, or a slide-it moves 2 squares less.",
                "it moves 2 squares less when forced",
            ),
            ("Attacks against the otter take a -1 penalty.", "it has +1 to defenses"),
            (
                "The otter has a +5 bonus to saves against poison.",
                "it has +5 to saves if the power is poison",
            ),
            (
                "The otter deals 2 extra damage to a foe adjacent to three of the otter's allies.",
                "it deals 2 extra damage if the other creature is next to 3 or more allies of it",
            ),
            (
                "The otter has a +1 bonus to Will if it is prone, or a +3 bonus if it is dazed.",
                "it has +1 to Will if it is prone and has +3 to Will if it is dazed",
            ),
        ],
    );
}

#[test]
fn an_event_may_come_first_last_or_in_the_middle() {
    assert_traits(
        "Knack",
        &[
            (
                "If the target is prone, the target is dazed on a hit (save ends).",
                "when it hits, if that creature is prone: dazed (save ends)",
            ),
            (
                "The otter deals ongoing 2 acid damage against a slowed enemy.",
                "when it hits, if that creature is slowed: ongoing 2 acid damage (save ends)",
            ),
            (
                "Each enemy adjacent to the otter at the end of the otter's turn takes 2 damage.",
                "when its turn ends: each enemy next to Marsh Otter takes 2 damage",
            ),
        ],
    );
}

#[test]
fn an_aura_may_give_a_status_or_watch_for_a_deed() {
    assert_traits(
        "Knack ✦ Aura 2",
        &[
            ("Foes in the aura grant combat advantage.", "each enemy within 2 is exposed"),
            (
                "Goblin or kobold allies in the aura gain a +1 bonus to speed.",
                "each ally within 2 has +1 to speed, if it is goblin or kobold",
            ),
            (
                "Any enemy in the aura that stands up takes 3 damage.",
                "when an enemy stands up, if that creature is within 2 of Marsh Otter: 3 damage",
            ),
            (
                "When a foe ends its turn in the aura, the otter pushes it 1 square.",
                "each enemy within 2 is pushed 1 as its turn ends",
            ),
        ],
    );
}

#[test]
fn a_group_is_not_asked_about_combat_advantage_outside_an_attack() {
    let text =
        "Knack ✦ Aura 1\nAny foe in the aura granting it combat advantage takes a -1 penalty to speed.";
    let (sheet, _) = otter(&format!("Speed 6\nTraits\n{text}"), "");
    assert_eq!((sheet.auras.len(), sheet.unplayed()), (0, 1));
}

#[test]
fn a_creature_may_live_through_its_fall() {
    let rises = "When the otter drops to 0 hit points from an attack that does not deal cold damage, it rises on its \
                 next turn with 8 hit points.";
    let toml = converted(&format!("{}Speed 6\nTraits\nKnack\n{rises}", powers::HEAD)).unwrap().toml;
    assert!(toml.contains("attack and not cold damage") && toml.contains(r#"after = ["heal 7"]"#), "{toml}");
    let power = "Triggered Actions\nCling ✦ Encounter\nTrigger: The otter drops to 0 hit points.\n\
                 Effect (No Action): Roll a d20. On a 12 or higher, it is reduced to 1 hit point instead.";
    assert_eq!(
        card(&otter("Speed 6", power).0, "cling"),
        "Encounter, no action | Personal | When: it drops to 0 hit points | Effect: on a d20 of 12 or more, regains 1 hit point"
    );
}

#[test]
fn a_teleport_speed_is_a_move_action() {
    let (sheet, _) = otter("Speed 6, teleport 4", "");
    assert_eq!(card(&sheet, "teleport"), "At-will, move action | Personal | Effect: may teleport 4");
    assert_eq!(sheet.unplayed(), 0);
}
