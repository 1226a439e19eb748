//! A line of effects as a person types it into a form: in the words of the game's files, or of a stat block.

use super::plain;
use super::prose::{self, Creature, LineContext};
use crate::model::{BadText, Effect, Effects};

/// `owner` is the name by which the text may call the creature that causes the effects.
pub fn read_line(text: &str, owner: &str) -> Result<Effects, BadText> {
    let read_part = |part: &str| match read_phrase(part) {
        Ok(effect) => Ok(vec![effect]),
        Err(fault) => read_prose(part, owner).ok_or_else(|| as_sentence(part).unwrap_or(fault)),
    };
    let parts = text.split(';').map(|part| part.trim().trim_end_matches('.')).filter(|part| !part.is_empty());
    let by_part = parts.map(read_part).collect::<Result<Vec<_>, _>>().map(|parts| parts.concat());
    by_part.or_else(|fault| read_prose(text, owner).ok_or(fault)).map(Effects::from)
}

/// The fault in a text that begins as a sentence does, whose first word is not to blame.
fn as_sentence(text: &str) -> Option<BadText> {
    let first = text.split_whitespace().next()?.to_lowercase();
    let advice = "pick from the list of effects, or write it as a note to play by hand";
    ["the", "it", "if", "each"]
        .contains(&&*first)
        .then(|| BadText(format!("the game cannot play `{text}`; {advice}")))
}

fn read_phrase(phrase: &str) -> Result<Effect, BadText> {
    if !phrase.starts_with('{') {
        return phrase.parse();
    }
    let table = phrase.parse::<toml::Value>().and_then(toml::Value::try_into);
    table.map_err(|error| BadText(error.message().into()))
}

/// A stat block's sentence, from which "the target is" may be left out.
fn read_prose(text: &str, owner: &str) -> Option<Vec<Effect>> {
    let (text, creature) = (plain(text).to_lowercase(), Creature::of(&format!("{owner} user"), text));
    let context = LineContext { has_attack: true, follows_roll: true, ..LineContext::default() };
    let readings = ["", "the target is ", "the target takes ", "the target "]
        .map(|subject| prose::read(&format!("{subject}{text}"), &creature, &context));
    let whole =
        readings.into_iter().find(|it| it.rest.is_empty() && it.crit.is_none() && !it.effects.is_empty());
    whole.map(|reading| reading.effects)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stat_blocks_wording_means_what_the_files_wording_does() {
        for (prose, phrases) in [
            ("2d6 + 3 fire damage, and the target is dazed (save ends).", "2d6+3 fire; dazed (save ends)"),
            ("the hag pushes the target 2 squares; knocked prone", "push 2; prone"),
            ("slowed until the end of the hag's next turn", "slowed (until end of user's next turn)"),
            (
                "if the target is bloodied, it is weakened (save ends)",
                "{ if = 'bloodied', do = ['weakened (save ends)'] }",
            ),
        ] {
            assert_eq!(read_line(prose, "Bog hag").unwrap(), read_line(phrases, "").unwrap(), "{prose}");
        }
    }

    #[test]
    fn what_is_only_partly_understood_is_refused() {
        assert!(read_line("1d6 damage, and the target turns into a frog", "").is_err());
        assert!(read_line("the target is shoved", "").unwrap_err().0.contains("play `the target is shoved`"));
        assert!(read_line("push 1; dazzed", "").unwrap_err().0.contains("`dazed`"));
    }
}
