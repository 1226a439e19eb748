//! A marked creature pays for attacking anyone else.

use crate::table::{Table, on};

const MARK: &str = "fighter: use challenge on goblin";

fn marking(picture: &str) -> Table {
    let challenge = "range = 'melee 3', action = 'minor', effect = ['marked']";
    on(picture).power("fighter", "challenge", challenge).power("ranger", "challenge", challenge)
}

#[test]
fn an_attack_that_leaves_out_the_marker_is_at_minus_two() {
    for (targets, modifiers) in [("ranger", &[-2][..]), ("fighter", &[0]), ("ranger, fighter", &[0, 0])] {
        marking("Fg R.")
            .power("goblin", "claw", "targets = 2")
            .d20(&vec![2; modifiers.len()])
            .play(MARK)
            .until("goblin")
            .then(&format!("use claw on {targets}"))
            .modifiers(modifiers);
    }
}

#[test]
fn the_newest_mark_replaces_the_last() {
    marking("Fg R.")
        .power("goblin", "claw", "action = 'minor'")
        .d20(&[2, 2])
        .play(MARK)
        .then("end; ranger: use challenge on goblin; end; goblin: use claw on fighter; use claw on ranger")
        .modifiers(&[-2, 0]);
}

#[test]
fn a_mark_ends_when_its_marker_dies_or_falls_unconscious() {
    for (effect, left) in [("slain", ""), ("felled", ""), ("stunned", "marked")] {
        marking("Fg R.")
            .power("goblin", "claw", &format!("hit = ['{effect}']"))
            .d20(&[10])
            .play(MARK)
            .until("goblin")
            .then("use claw on fighter")
            .is("goblin", left);
    }
}

#[test]
fn a_defender_may_punish_its_mark_for_attacking_another_or_for_shifting() {
    let table = marking("Fg. R..").attack(
        "fighter",
        "punish",
        "action = 'interrupt', triggers = ['mark-ignored', 'mark-shifts'], damage = 1",
    );
    for order in ["use claw on ranger", "shift C1"] {
        table.clone().play(MARK).until("goblin").then(order).asks("fighter: interrupt").at("goblin", "B1");
    }
    table.clone().d20(&[2]).play(MARK).until("goblin").then("use claw on fighter").asks("goblin: turn");
    table.start().until("goblin").then("shift C1").asks("goblin: turn");
}
