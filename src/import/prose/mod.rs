//! From rules prose to effects. A sentence is played only if the grammar takes every word of it, and the game's
//! effects can say what it means.
//!
//! [`words`], [`subjects`], [`predicates`], [`attacks`], [`conditions`] and [`sentences`] are the grammar, from the
//! smallest part up. They give the tree in [`syntax`], and [`meaning`] makes effects of that. To read a new
//! wording, add it to the part that it is a wording of.

mod attacks;
mod conditions;
mod creature;
mod durations;
mod meaning;
mod predicates;
mod sentences;
mod subjects;
mod syntax;
pub mod targets;
pub mod traits;
pub mod triggers;
mod words;

pub use creature::Creature;
pub use meaning::{LineContext, Reading, add_extra_damage, as_secondary, difference, only_if};
pub use syntax::Spread;

use super::pattern;
use crate::model::Effect;

pub const DICE: &str = r"(?:\d*d\d+|\d+)(?: ?[+-] ?(?:\d*d\d+|\d+))*";
pub const TYPE: &str = "(?:acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder)";

/// Reads a Hit, Miss or Effect line as far as it is understood. What follows an unread sentence may depend on it, and
/// so is kept as text too.
pub fn read(text: &str, creature: &Creature, context: &LineContext) -> Reading {
    let (mut reading, mut left) = (Reading::default(), text);
    let with = |reading: &Reading, sentence: &str| {
        reading.with(words::parse(sentence, creature, sentences::sentence)?, creature, context)
    };
    while let Some((sentence, after)) = first_sentence(left) {
        let Some(longer) = with(&reading, sentence) else {
            let is_damage = |effect: &Effect| effect.may_damage() || *effect == Effect::HalfDamage;
            let opening = damage_ends(sentence).filter(|_| left.len() == text.len()).find_map(|end| {
                let damage = with(&reading, &sentence[..end])?;
                damage.effects.iter().all(is_damage).then_some((damage, end))
            });
            let from = opening.as_ref().map_or(0, |opening| opening.1);
            reading = opening.map_or(reading, |opening| opening.0);
            let unread = &left.trim_start_matches(GAPS)[from..];
            reading.rest.push(pattern!("^[, ]*(and )?").replace(unread, "").trim_end_matches(GAPS).into());
            break;
        };
        (reading, left) = (longer, after);
    }
    reading
}

const GAPS: [char; 5] = [' ', '.', ';', ',', '\n'];

/// The first sentence and what follows it. A semicolon ends one, unless it stands under an "if".
pub fn first_sentence(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(GAPS);
    let mut depth = 0_u32;
    let is_end = |&(at, sign): &(usize, char)| {
        depth = (depth + u32::from(sign == '(')).saturating_sub(u32::from(sign == ')'));
        match sign {
            '.' if depth == 0 => !text[..at].ends_with(" vs"),
            ';' if depth == 0 => {
                !pattern!(r"^(if|when|otherwise)\b").is_match(text)
                    || pattern!(r"^; ?otherwise\b").is_match(&text[at..])
            }
            _ => false,
        }
    };
    let (sentence, after) = text.split_at(text.char_indices().find(is_end).map_or(text.len(), |end| end.0));
    (!sentence.is_empty()).then_some((sentence.trim_end_matches(GAPS), after))
}

/// Where the damage that opens a line may end, last first. That damage is due whatever rider is joined to it.
fn damage_ends(sentence: &str) -> impl Iterator<Item = usize> {
    const MOST_TRIED: usize = 8;
    let rider = pattern!(
        r"^(?:,? (?:and|plus) |, (?:the|ongoing|but) |,? or ",
        DICE,
        r"| the target | ?\((?:or |plus |crit|see |\d))"
    );
    let is_end = move |&at: &usize| {
        let (damage, after) = sentence.split_at(at);
        rider.is_match(after)
            && !pattern!("^,? and ", TYPE).is_match(after)
            && (after.starts_with(',') || pattern!("damage").is_match(damage))
    };
    let ends: Vec<usize> = sentence.match_indices([',', ' ', '(']).map(|gap| gap.0).filter(is_end).collect();
    ends.into_iter().take(MOST_TRIED).rev()
}

/// Whether an unread text narrows when or on whom its rule works, so that playing the rest would play too much.
pub fn is_restriction(text: &str) -> bool {
    let text = pattern!(r"\bonly (once|twice|half|one attack)\b").replace_all(text, "");
    pattern!(
        r"\b(can|may) only\b|\bonly (works|affects|functions|applies|against|if|while|when)\b|\busable\b",
        r"|\b(works|affects|functions|applies|used|targets|this power|this attack) only\b|\bnot active\b"
    )
    .is_match(&text)
}

/// Whether a trait's text makes it conditional.
pub fn is_conditional(text: &str) -> bool {
    pattern!(r"\b(only|while|unless|must|as long as)\b").is_match(&text.replace("only half", "half"))
}
