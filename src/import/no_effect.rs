//! Rules that cannot matter in a fight on this board. The manual lists these kinds.

use super::pattern;

pub const DISEASE: &str = "disease";
pub const DISGUISE: &str = "disguise";
pub const GEAR: &str = "gear";
pub const MOVEMENT: &str = "climbing, swimming and travel";
pub const NAMED_TERRAIN: &str = "terrain of a named kind";

/// The kind of a sentence that is about nothing else.
pub fn kind_of(sentence: &str) -> Option<&'static str> {
    const NAME: &str = "[a-z' -]+";
    let kinds = [
        (
            pattern!(
                "^",
                NAME,
                " can (?:breathe underwater|hold its breath[a-z0-9 ]*)$|^(?:in aquatic combat|while (?:in water|underwater|swimming)),"
            ),
            "water",
        ),
        (
            pattern!("^", NAME, r" (?:gains?|has) a \+\d+ (?:racial )?bonus to [a-z ]+ against traps$"),
            "traps",
        ),
        (
            pattern!(
                r"^(?:(?:whenever|if) ",
                NAME,
                "|an? ",
                NAME,
                r" that) (?:starts|begins|ends) (?:its|his|her|the) turn in direct sunlight\b",
                r"|^",
                NAME,
                r" sheds (?:bright|dim) light\b|^bright light in the aura"
            ),
            "light",
        ),
        (
            pattern!(
                "^",
                NAME,
                " ignores (?:all )?difficult terrain (?:that is|that consists of|composed of|consisting of) [a-z, ]+$",
                r"|^while (?:it is )?in (?:icy|snowy|forest|swamp)[a-z ]* terrain,"
            ),
            NAMED_TERRAIN,
        ),
        (
            pattern!(
                "^",
                NAME,
                " does not provoke opportunity attacks by climbing$|^if ",
                NAME,
                " falls, reduce the distance"
            ),
            MOVEMENT,
        ),
        (
            pattern!(
                r"^at the end of the encounter, [a-z ]+ makes a saving throw$|^on a failure, the target contracts\b"
            ),
            DISEASE,
        ),
    ];
    kinds.into_iter().find(|kind| kind.0.is_match(sentence)).map(|kind| kind.1)
}

/// Whether a power or a trait only changes how its creature looks or sounds.
pub fn is_disguise(rules: &str) -> bool {
    let opening = pattern!(
        r"^(?:effect: )?(?:personal[;.] )?[a-z' -]+ (?:can )?(?:alters? (?:its|his|her) physical form|disguises? (?:it|him|her)self|mimics? sounds)\b"
    );
    let does_more = pattern!(
        r"\b(?:gains?|loses?|cannot|can't|speed|bonus|damage|attacks?|fly|tiny|large|insubstantial)\b"
    );
    opening.is_match(rules) && !does_more.is_match(&rules.replace("attacks or is hit by an attack", ""))
}
