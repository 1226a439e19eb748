use crate::{import::prose::Voice, model::*};

/// The effects in words, then after a bar each piece that was not understood.
fn read(text: &str) -> String {
    let reading = Voice { name: "Weir Eel", speed: 6, lasts: None }.read(text);
    [describe(&reading.effects)].into_iter().chain(reading.rest).collect::<Vec<_>>().join(" | ")
}

#[test]
fn the_usual_clauses_become_effects() {
    let lines = [
        ("2D6 + 3 fire and cold damage.", "2d6+3 cold and fire damage"),
        ("1d4 damage plus 1d8 fire damage", "1d4 damage; 1d8 fire damage"),
        ("4 damage, and the target is knocked prone", "4 damage; prone"),
        (
            "the target is dazed and takes ongoing 5 acid damage (save ends both)",
            "dazed (save ends); ongoing 5 acid (save ends)",
        ),
        ("10 ongoing poison damage (save ends)", "ongoing 10 poison (save ends)"),
        (
            "The target is slowed until the end of the eel's next turn.",
            "slowed (until end of user's next turn)",
        ),
        (
            "The target is weakened until the start of its next turn",
            "weakened (until start of target's next turn)",
        ),
        ("The eel marks the target until the end of its next turn", "marked (until end of user's next turn)"),
        (
            "Until the end of the eel's next turn, the target grants combat advantage",
            "exposed (until end of user's next turn)",
        ),
        (
            "the target takes a -2 penalty to AC and Reflex (save ends)",
            "-2 AC (save ends); -2 Reflex (save ends)",
        ),
        ("the eel pushes the target up to 3 squares, and it falls prone", "push 3; prone"),
        ("the target is pulled 2 squares and grabbed (until escape)", "pull 2; grabbed"),
        ("3 damage (5 against dazed targets)", "3 damage; if the target is dazed, 2 damage"),
        ("The weir eel regains 5 hit points", "user: regains 5 hit points"),
        ("The eel can shift half its speed", "user: may shift 3"),
        (
            "1d6 + 2 damage, or 2d6 + 3 against a prone target",
            "1d6+2 damage; if the target is prone, 1d6+1 damage",
        ),
        (
            "If the target is bloodied, it is stunned (save ends)",
            "if the target is bloodied, stunned (save ends)",
        ),
    ];
    lines.into_iter().for_each(|(text, effects)| assert_eq!(read(text), effects));
}

#[test]
fn what_is_not_understood_is_kept_word_for_word_and_never_played() {
    let lines = [
        (
            "5 damage, and the target is slowed and cannot sing (save ends both)",
            "5 damage; slowed (save ends) | cannot sing (save ends both)",
        ),
        ("1d8 damage (crit 1d8 + 8)", "1d8 damage | crit 1d8 + 8"),
        ("The target is blinded until dawn", " | The target is blinded until dawn"),
        ("3 damage, and the target is stunned", "3 damage | the target is stunned"),
        ("If it rains, the target takes 5 damage", " | If it rains, the target takes 5 damage"),
        ("At dusk, the target takes 5 damage", " | At dusk, the target takes 5 damage"),
        (
            "2 damage, and each ally nearby cheers and shifts 1 square",
            "2 damage | each ally nearby cheers and shifts 1 square",
        ),
        (
            "The eel grabs the target if it has no creature grabbed",
            "grabbed | the grab is only if it has no creature grabbed",
        ),
    ];
    lines.into_iter().for_each(|(text, effects)| assert_eq!(read(text), effects));
}
