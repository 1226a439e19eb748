//! A gauntlet that the AI plays alone. It saves nothing.

use std::io::Write;

use serde_json::{Value, json};

use crate::ai::Level;
use crate::cli::Failure;
use crate::gauntlet::{Choice, Gauntlet, Stage, advice, play_fight};

pub fn play(
    mut gauntlet: Gauntlet,
    levels: [Level; 2],
    as_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    while !gauntlet.is_over() {
        let event = match advice(&gauntlet, levels[0]).map_err(Failure::of_ai)? {
            Some(choice) => {
                let event = choice_event(&gauntlet, choice);
                gauntlet.choose(choice).map_err(|why| Failure::Other(why.to_string()))?;
                event
            }
            None => {
                play_fight(&mut gauntlet, levels).map_err(Failure::of_ai)?;
                fight_event(&gauntlet)
            }
        };
        if as_json {
            writeln!(out, "{event}")?;
        }
    }
    if !as_json {
        return Ok(writeln!(out, "{}", gauntlet.story_text())?);
    }
    let rules: Vec<_> = gauntlet.cards.iter().map(|card| card.rule).collect();
    let (seed, won, fights_won, score) =
        (gauntlet.seed, gauntlet.is_won(), gauntlet.fights_won(), gauntlet.score());
    let run = json!({ "event": "run", "seed": seed, "won": won, "fights_won": fights_won, "rules": rules, "score": score });
    Ok(writeln!(out, "{run}")?)
}

fn choice_event(gauntlet: &Gauntlet, choice: Choice) -> Value {
    let taken = |event: &str, place: usize, offered: Vec<String>| json!({ "event": event, "took": offered[place], "offered": offered });
    match (choice, &gauntlet.stage) {
        (Choice::Surge(place), _) => json!({ "event": "surge", "hero": gauntlet.party[place].sheet.id }),
        (Choice::Take(place), Stage::Recruit(all)) => {
            taken("recruit", place, all.iter().map(|hero| hero.sheet.id.to_string()).collect())
        }
        (Choice::Take(place), Stage::Draft(all)) => {
            taken("draft", place, all.iter().map(|card| card.rule.to_string()).collect())
        }
        (Choice::Take(place), Stage::Pick(all)) => {
            taken("encounter", place, all.iter().map(|encounter| encounter.name().to_string()).collect())
        }
        (Choice::ExtendedRest, _) => json!({ "event": "extended_rest" }),
        (Choice::Take(_), Stage::Fight { .. } | Stage::Over) => unreachable!("nothing is on offer"),
    }
}

fn fight_event(gauntlet: &Gauntlet) -> Value {
    let (number, report) = (gauntlet.reports.len(), &gauntlet.reports[gauntlet.reports.len() - 1]);
    json!({
        "event": "fight",
        "number": number,
        "name": report.name,
        "harder": report.is_harder,
        "won": report.is_won,
        "rounds": report.rounds,
        "died": report.died,
        "points": report.points,
    })
}
