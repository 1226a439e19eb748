//! Orders as people type them at the prompt. They may be looser than a script's, and can name only the creatures
//! that the player knows of.

use super::board::Tokens;
use crate::engine::Ask;
use crate::grid::Square;
use crate::model::{BadText, Command, CreatureId, Grant, Id, Order, Pointed, suggest, tidy};
use crate::rules::Board;

/// Words that are prompt commands, not orders.
const COMMANDS: [&str; 10] = ["help", "map", "look", "odds", "hint", "rules", "quit", "undo", "redo", "save"];

/// The creature that an id or a token of the map names. One that is hidden is refused just like one that does not
/// exist, so that guessing tells nothing.
pub fn find_known(board: &Board, tokens: &Tokens, word: &str) -> Result<CreatureId, BadText> {
    let (cast, id) = (board.cast(), word.trim().replace(' ', "-"));
    let found = (tokens.iter().find(|&(creature, _)| cast[creature].id.is(&id)))
        .or_else(|| tokens.iter().find(|(_, token)| token.eq_ignore_ascii_case(&id)));
    found.map(|found| found.0).ok_or_else(|| {
        let present = tokens.iter().filter(|&(creature, _)| board.is_present(creature));
        let ids: Vec<&Id> = present.map(|(creature, _)| &cast[creature].id).collect();
        BadText(format!("you can see no creature named `{}`; {}", word.trim(), suggest(word, ids)))
    })
}

/// Reads `ORDER` or `CREATURE: ORDER`.
pub fn read(board: &Board, tokens: &Tokens, ask: &Ask, line: &str) -> Result<Command, BadText> {
    let (creature, text) = match line.split_once(':') {
        Some((id, text)) => (find_known(board, tokens, id)?, text),
        None => (ask.creature, line),
    };
    let id_of = |word: &Id| match ask.offer.grant {
        Some(Grant::Power { on: Some(only), .. }) if board.sheet(only).id == *word => Ok(word.clone()),
        _ => find_known(board, tokens, word).map(|found| board.sheet(found).id.clone()),
    };
    let mut order = normalize(board, ask, creature, text).parse()?;
    match &mut order {
        Order::Power { pointed: Pointed::On(ids), .. } => {
            *ids = ids.iter().map(id_of).collect::<Result<_, _>>()?
        }
        Order::Charge { target, .. } => *target = id_of(target)?,
        Order::Say(words) if matches!(ask.offer.grant, Some(Grant::Turn { .. } | Grant::Action { .. })) => {
            check_word(board, creature, words)?;
        }
        _ => {}
    }
    Ok(Command { creature: board.sheet(creature).id.clone(), order })
}

/// Inserts a missing `use`, and the `on` or `at` that the power takes.
fn normalize(board: &Board, ask: &Ask, creature: CreatureId, text: &str) -> String {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let is =
        |word: &str, keywords: &[&str]| keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword));
    let power = |word: &&str| board.sheet(creature).power_named(word).map(|power| power.1);
    let is_choice = ask.offer.choices.iter().any(|choice| tidy(&choice.words) == tidy(text));
    if words.first().is_some_and(|word| power(word).is_some() && !is(word, &Order::VERBS) && !is_choice) {
        words.insert(0, "use");
    }
    if let [verb, name, next, ..] = words[..]
        && is(verb, &["use", "coup-de-grace"])
        && !is(next, &["aiming"])
        && let Some(power) = power(&name)
    {
        match (power.range.names_targets(), is(next, &["on", "at"])) {
            (true, true) => words[2] = "on",
            (true, false) => words.insert(2, "on"),
            (false, false) => words.insert(2, "at"),
            (false, true) => {}
        }
    }
    words.join(" ")
}

/// Rejects words that are not an order, with a suggestion.
fn check_word(board: &Board, creature: CreatureId, words: &str) -> Result<(), BadText> {
    let named = || board.extra_actions().actions.iter().map(|action| action.word);
    let joined = tidy(words).replace(' ', "-");
    let sheet = board.sheet(creature);
    if named().any(|word| word == joined) || sheet.power_named(&joined).is_some() {
        return Ok(());
    }
    let first = tidy(words.split(' ').next().unwrap_or(words));
    let attack = sheet.powers.iter().find(|power| power.is_attack() && power.range.names_targets());
    let hint = match attack {
        Some(power) if ["attack", "hit", "shoot", "cast"].contains(&&*first) => {
            format!("name the power, like `use {} on ID`", power.id)
        }
        _ if first.parse::<Square>().is_ok() => format!("to go there, type `move {}`", first.to_uppercase()),
        _ if named().any(|word| word == first) => format!("type `{first}` alone"),
        _ => {
            let known = named()
                .chain(Order::VERBS)
                .chain(COMMANDS)
                .chain(sheet.powers.iter().map(|power| &*power.id));
            Some(suggest(&first, known.collect::<Vec<_>>()))
                .filter(|hint| hint.ends_with('?'))
                .unwrap_or("type `help` for the list".into())
        }
    };
    Err(BadText(format!("`{words}` is not an order; {hint}")))
}
