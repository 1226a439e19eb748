use crate::import::prose::{self, Creature, LineContext};
use crate::model::*;

/// A Hit line's effects in words, then after a bar each piece that is not played.
fn read(text: &str) -> String {
    let mut creature = Creature::of("Weir Eel", text);
    creature.speed = 6;
    let context = LineContext {
        range: Some(Range::Melee(1)),
        has_attack: true,
        follows_roll: true,
        ..LineContext::default()
    };
    let reading = prose::read(text, &creature, &context);
    [describe(&reading.effects)].into_iter().chain(reading.rest).collect::<Vec<_>>().join(" | ")
}

#[track_caller]
fn assert_reads(lines: &[(&str, &str)]) {
    lines.iter().for_each(|(text, effects)| assert_eq!(read(text), *effects, "from {text:?}"));
}

#[test]
fn the_usual_clauses_become_effects() {
    assert_reads(&[
        ("2D6 + 3 fire and cold damage.", "2d6+3 cold and fire damage"),
        ("1d4 damage plus 1d8 fire damage", "1d4 damage; 1d8 fire damage"),
        ("4 damage, and the target is knocked prone", "4 damage; prone"),
        ("10 ongoing poison damage (save ends)", "ongoing 10 poison damage (save ends)"),
        ("the eel pushes the target up to 3 squares, and it falls prone", "push 3; prone"),
        ("the target is pulled 2 squares and grabbed (until escape)", "pull 2; grabbed"),
        ("The weir eel regains 5 hit points", "the user regains 5 hit points"),
        ("The eel can shift half its speed", "the user may shift 3"),
        ("1d6 damage. Then the eel slides the target 2 squares.", "1d6 damage; slide 2"),
        (
            "Each enemy adjacent to the target takes 3 acid damage",
            "each enemy next to the target takes 3 acid damage",
        ),
        ("The lamprey pulls the target 1 square", "pull 1"),
    ]);
}

#[test]
fn a_duration_goes_to_the_statuses_that_it_is_about() {
    assert_reads(&[
        (
            "The target is slowed until the end of the eel's next turn.",
            "slowed (until the end of the user's next turn)",
        ),
        (
            "The target is weakened until the start of its next turn",
            "weakened (until the start of its next turn)",
        ),
        (
            "The eel marks the target until the end of its next turn",
            "marked (until the end of the user's next turn)",
        ),
        (
            "Until the end of the eel's next turn, the target grants combat advantage",
            "exposed (until the end of the user's next turn)",
        ),
        (
            "The target is grabbed until the end of the eel's next turn",
            "grabbed (until the end of the user's next turn)",
        ),
        (
            "ongoing 5 fire damage, and the target is slowed until the end of the eel's next turn",
            "ongoing 5 fire damage (save ends); slowed (until the end of the user's next turn)",
        ),
        (
            "the target falls prone and takes a -2 penalty to AC and Will until the end of the encounter",
            "prone; -2 to AC; -2 to Will",
        ),
    ]);
}

#[test]
fn one_save_never_becomes_two() {
    assert_reads(&[
        (
            "the target is dazed and takes ongoing 5 acid damage (save ends both)",
            "dazed (save ends both); ongoing 5 acid damage (save ends both)",
        ),
        (
            "the target takes a -2 penalty to AC and Reflex (save ends)",
            "-2 to AC (save ends both); -2 to Reflex (save ends both)",
        ),
        ("the target is dazed (save ends) and slowed (save ends)", "dazed (save ends); slowed (save ends)"),
    ]);
}

#[test]
fn a_condition_guards_what_it_is_about() {
    assert_reads(&[
        ("3 damage (5 against dazed targets)", "3 damage; if the target is dazed, 2 damage"),
        (
            "1d6 + 2 damage, or 2d6 + 3 against a prone target",
            "1d6+2 damage; if the target is prone, 1d6+1 damage",
        ),
        (
            "If the target is bloodied, it is stunned (save ends)",
            "if the target is bloodied, stunned (save ends)",
        ),
        ("2 damage, and the target falls prone if it is slowed", "2 damage; if the target is slowed, prone"),
        (
            "If the target is dazed, it falls prone. Otherwise, the target takes 2d6 damage.",
            "if the target is dazed, prone; otherwise 2d6 damage",
        ),
    ]);
}

#[test]
fn a_hit_does_not_meet_its_own_condition() {
    assert_reads(&[
        (
            "1d6 damage, or 2d6 damage against a bloodied target",
            "if the target is bloodied, 2d6 damage; otherwise 1d6 damage",
        ),
        (
            "1d6 damage plus 3 damage if the target is bloodied",
            "if the target is bloodied, 1d6 damage; 3 damage; otherwise 1d6 damage",
        ),
        (
            "The target falls prone. If the target is prone, it takes 4 damage",
            "prone | If the target is prone, it takes 4 damage",
        ),
    ]);
}

#[test]
fn a_sentence_with_one_word_that_is_not_understood_is_not_played() {
    let sentences = [
        "The target is blinded until dawn",
        "The target is stunned",
        "If it rains, the target takes 5 damage",
        "At dusk, the target takes 5 damage",
        "The target takes 2d6 damage if it sings on its turn (save ends)",
        "2d6 damage at the start of the target's turn",
        "2d6 fire and cold damage for each candle lit",
        "2d6 the target takes 2d6 damage when it next jumps",
        "The target is slowed and cannot sing (save ends both)",
        "The target is dazed (save ends) or falls prone",
        "The target is dazed (save ends, at -2)",
        "The target is knocked prone (save ends)",
        "The target is grabbed and takes ongoing 5 damage",
        "The target is pushed 1 square and dazed if it is bloodied",
        "The target takes a -2 penalty to attack rolls against the eel (save ends)",
        "The miller takes 5 damage",
        "The eel gains a +2 bonus to AC until the end of the target's next turn",
        "The target shifts its speed",
        "The eel hums a tune. The target falls prone",
    ];
    sentences.into_iter().for_each(|text| assert_eq!(read(text), format!(" | {text}")));
}

#[test]
fn opening_damage_is_dealt_without_a_rider_that_is_not_understood() {
    assert_reads(&[
        (
            "5 damage, and the target is slowed and hiccups (save ends both)",
            "5 damage | the target is slowed and hiccups (save ends both)",
        ),
        (
            "1d6 damage plus 2 cold damage, and the pond freezes.",
            "1d6 damage; 2 cold damage | the pond freezes",
        ),
        ("1d6 damage, or 2d6 damage under water", "1d6 damage | or 2d6 damage under water"),
        (
            "2 damage, and each ally nearby cheers and shifts 1 square",
            "2 damage | each ally nearby cheers and shifts 1 square",
        ),
    ]);
}
