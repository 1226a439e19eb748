//! The campaign in the terminal: its list of chapters, and the story and medals round a fight.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::warn;
use crate::campaign::{Chapter, Medal, Medals, chapters};
use crate::model::listed;
use crate::table::{DataFolder, Game};

pub fn list(as_json: bool, out: &mut impl Write) -> io::Result<()> {
    let medals =
        Medals::load(&DataFolder::in_default_place()).inspect_err(|error| warn(error)).unwrap_or_default();
    if as_json {
        let object = |chapter: &Chapter| {
            json!({
                "id": chapter.id,
                "chapter": chapter.number,
                "act": chapter.act.number,
                "name": chapter.scenario.name,
                "switches": chapter.scenario.rules.switches,
                "introduces": chapter.introduces,
                "as_written": chapter.is_as_written(),
                "medals": medals.of(chapter).collect::<Vec<_>>(),
            })
        };
        return writeln!(out, "{}", chapters().iter().map(object).collect::<Value>());
    }
    for chapter in chapters() {
        let rules = match &chapter.introduces[..] {
            [] if chapter.is_as_written() => "; as written".into(),
            [] => String::new(),
            rules => format!("; brings in {}", listed(rules)),
        };
        let earned = Some(listed(medals.of(chapter))).filter(|earned| !earned.is_empty());
        let earned = earned.map(|earned| format!("; medals: {earned}")).unwrap_or_default();
        writeln!(out, "{:20} {:2}. {}{rules}{earned}", chapter.id, chapter.number, chapter.scenario.name)?;
    }
    Ok(())
}

pub fn print_opening(chapter: &Chapter, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "Chapter {}. {}", chapter.number, chapter.story)?;
    for rule in &chapter.introduces {
        writeln!(out, "New rule, {rule}: {} To see it: nearmiss demo {rule} --text", rule.summary)?;
    }
    writeln!(out, "Feat: {}.", chapter.feat.text)
}

/// Keeps and prints the medals of a chapter that has been won.
pub fn award_medals(game: &Game, data: &DataFolder, out: &mut impl Write) -> io::Result<()> {
    let Some(chapter) = Chapter::played_in(game) else { return Ok(()) };
    let earned = chapter.medals_for(&game.fight);
    Medals::award(data, chapter, &earned)
        .unwrap_or_else(|error| warn(format_args!("the medals were not kept: {error}")));
    if !earned.contains(&Medal::Win) {
        return Ok(());
    }
    writeln!(out, "\n{}", chapter.ending)?;
    for medal in earned {
        writeln!(out, "Medal: {}.", chapter.task(medal))?;
    }
    match chapters().get(chapter.number) {
        Some(next) => writeln!(out, "Next chapter:\n  nearmiss play {} --text", next.id),
        None => Ok(()),
    }
}
