//! From rules prose to effects. A sentence is played only if the grammar takes every word of it, and the game's
//! effects can say what it means.
//!
//! The grammar builds up from [`words`], through [`states`], [`groups`], [`subjects`], [`predicates`], [`conditions`]
//! and [`triggers`], to [`sentences`]. It gives the tree in [`syntax`], and [`meaning`] makes effects of that. To read a
//! new wording, add it to the part that it is a wording of.

mod actions;
mod attacks;
mod conditions;
mod creature;
mod durations;
mod groups;
mod harm;
mod idioms;
pub mod lead_ins;
mod manners;
mod meaning;
mod predicates;
mod sentences;
mod shape_change;
mod states;
mod statuses;
mod subjects;
mod syntax;
pub mod targets;
pub mod traits;
pub mod triggers;
mod words;

pub use creature::Creature;
pub use meaning::{LONGEST_REACH, LineContext, Mode, Reading, as_secondary, difference, only_if};
pub use shape_change::ShapeChange;
pub use syntax::{Event, Place, Spread};

use super::no_effect;
use super::pattern;
use crate::model::{Condition, Effect, Status};

pub const DICE: &str = r"(?:\d*d\d+|\d+)(?: ?[+-] ?(?:\d*d\d+|\d+))*";
pub const TYPE: &str = "(?:acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder)";

/// Reads a Hit, Miss or Effect line as far as it is understood. What follows an unread sentence may depend on it, and
/// so is kept as text too.
pub fn read(text: &str, creature: &Creature, context: &LineContext) -> Reading {
    let text = &*unfolded(text);
    let (mut reading, mut left) = (Reading::default(), text);
    let with = |reading: &Reading, sentence: &str| {
        reading.with(words::parse(sentence, creature, sentences::statement)?, creature, context)
    };
    while let Some((sentence, after)) = first_sentence(left) {
        let Some(longer) = with(&reading, sentence) else {
            if let Some(kind) = no_effect::kind_of(sentence) {
                reading.no_effect.push((kind, sentence.into()));
                left = after;
                continue;
            }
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
    reading.finished()
}

/// Joins sentences that only make sense together.
fn unfolded(text: &str) -> String {
    let named = pattern!(r"the target is ([a-z-]+) \(save ends\)\. while ([a-z-]+), (the target [^.]+)");
    let spelled_out =
        |found: &regex::Captures| match found[1] == found[2] && found[1].parse::<Condition>().is_err() {
            true => format!("{} (save ends all)", &found[3]),
            false => found[0].to_owned(),
        };
    let text = named.replace(text, spelled_out);
    // A dash that has been saved as a hyphen would join two words.
    let text = pattern!(r"\b(push|pull|slide)-(the|he|she|it)\b").replace(&text, "$1, $2");
    let text = pattern!(r"\broll a d20\. on a (\d+ or higher,)").replace(&text, "on a roll of $1");
    pattern!(r"\. (?:it|he|she) (can shift [a-z0-9 ]+ after each attack)").replace(&text, " and $1").into()
}

/// "(+11 while bloodied)" after an attack roll, as a bonus on top of the usual `bonus`.
pub fn better_roll(text: &str, bonus: i32, creature: &Creature) -> Option<Status> {
    let found = pattern!(r"^[(,; ]*(?:or )?\+ ?(\d+)(?: (?:vs\.? )?(?:ac|fortitude|reflex|will))? ([^;)]*)(?:; see also [^)]*)?[). ]*$").captures(text)?;
    let more = found[1].parse::<i32>().ok()?.checked_sub(bonus).filter(|&more| more > 0)?;
    let context = LineContext { mode: Mode::Standing, ..LineContext::default() };
    let reading = read(
        &format!("this creature gains a +{more} bonus to attack rolls {}", &found[2]),
        creature,
        &context,
    );
    reading.has.first().filter(|_| reading.rest.is_empty()).cloned()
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
    let text = pattern!(r"\bonly (once|twice|half|one attack|one creature)\b").replace_all(text, "");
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
