//! The creature whose rules text is being read.

use std::collections::BTreeSet;

use super::ShapeChange;
use crate::import::pattern;
use crate::model::{Power, Size, Status, tidy};

/// Words that never name the creature itself, even if they are in its name.
const OTHERS: &str = "a an the of and or to in its it target targets enemy enemies creature creatures ally allies \
                      attack attacker triggering primary secondary each that cannot";
/// Words that name it only if they are in its name.
const AMBIGUOUS: &str = "foe victim rider mount master zone undead minion beast character duplicate adjacent willing \
                         wielder recipient weapon aura wall conjuration";

#[derive(Clone, Debug, Default)]
pub struct Creature {
    /// The words that it is called by, in the singular.
    names: BTreeSet<String>,
    /// Those of them that are in its name.
    name: BTreeSet<String>,
    pub size: Size,
    pub level: u16,
    pub speed: u32,
    pub fly_speed: Option<u32>,
    /// Its powers that need no trigger, which another may name.
    pub powers: Vec<Power>,
    /// The statuses that its traits give it.
    pub has: Vec<Status>,
    /// The size of the aura that is being read, if one is.
    pub aura_size: Option<u8>,
    /// The form that it starts in, if it has several.
    pub form: Option<String>,
    /// The power that lets it leave that form, if that is played.
    pub shape_change: Option<ShapeChange>,
}

impl Creature {
    /// A renamed monster often keeps its old name in its `rules`, where what it does gives that name away.
    pub fn of(name: &str, rules: &str) -> Self {
        let doer = pattern!(
            r"\bthe ((?:[a-z-]+ )?[a-z-]+?)(?:'s next turn| (?:can )?(?:push|pull|slide|grab|mark|knock)e?s? the target)"
        );
        let actor = pattern!(
            r"(?:^|[.;:] |\n)(?:the|an?) ((?:[a-z-]+ ){0,2}?[a-z-]+?) (?:can )?(?:shifts?|teleports?|fl(?:y|ies)|makes? (?:two|three)|uses|reroll|drops to 0|must be bloodied)\b"
        );
        let able = pattern!(
            r"(?:^|[.;:,] |-)the ((?:[a-z-]+ )?[a-z-]+?) ",
            r"(?:takes only half|gains a \+|(?:can move|moves) \d squares? (?:less|fewer)|does(?:n't| not) provoke)"
        );
        let leader = pattern!(r"\bof the ((?:[a-z-]+ )?[a-z-]+)'s allies adjacent");
        let by_name = pattern!(r"\bof ((?-i:[A-Z])[a-z-]+)'s next turn");
        let is_in = |list: &str, word: &str| list.split(' ').any(|other| other == word);
        let is_other = |word: &str| is_in(OTHERS, word);
        let aliases = [doer, actor, able, leader, by_name]
            .into_iter()
            .flat_map(|pattern| pattern.captures_iter(rules))
            .map(|found| spaced(&found[1]));
        let aliases = aliases
            .filter(|alias| !alias.split_whitespace().any(|word| is_other(word) || is_in(AMBIGUOUS, word)));
        let set_of = |words: &str| {
            let names =
                words.split(' ').filter(|word| word.starts_with(char::is_alphabetic) && !is_other(word));
            names.map(|word| singular(word).to_owned()).collect()
        };
        let words: String = aliases.chain([spaced(name)]).collect();
        Self { names: set_of(&words), name: set_of(&spaced(name)), ..Self::default() }
    }

    pub(super) fn is_named(&self, word: &str) -> bool {
        self.name.contains(word)
    }

    pub(super) fn is_called(&self, word: &str) -> bool {
        self.names.contains(singular(word))
    }
}

pub(super) fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

/// Lower case, with one space after each word, number, die and sign.
pub fn spaced(text: &str) -> String {
    let text = tidy(text);
    let tokens = pattern!(r"\d*d\d+|\d+|\p{L}+(?:'?-\p{L}+)*(?:'t)?|'s\b|\S").find_iter(&text);
    tokens.flat_map(|token| [token.as_str(), " "]).collect()
}
