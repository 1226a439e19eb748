//! A gauntlet in the terminal.

use std::io::{self, Write};
use std::path::Path;

use crate::ai::Level;
use crate::cli::terminal::{self, Autosaver, prompt, quoted};
use crate::cli::{Failure, print_title};
use crate::gauntlet::{Choice, FIGHTS, Gauntlet, GauntletFile, Hero, ODDS_FIGHTS, Outlook, Stage, advice};
use crate::model::{BadText, Id, Power, as_word, capitalized, counted, listed};
use crate::odds::percent;
use crate::skirmish::{self, default_party};
use crate::table::{DataFolder, Game, SeatAis};

const HELP: &str = "\
  1, 2, 3      take that one; a rule's or a recruit's name works too
  map N        the map of a fight that is on offer
  surge HERO   spend a healing surge        rest   take the one extended rest
  hint         what the AI would choose     quit   leave the gauntlet, which is saved";

/// `None` if the player leaves.
pub fn ask_for_party(out: &mut impl Write) -> Result<Option<Vec<Id>>, Failure> {
    for hero in skirmish::heroes() {
        writeln!(out, "  {:11} {}", hero.id, hero.about)?;
    }
    loop {
        writeln!(out, "Name four heroes, or press Enter for {}.", listed(default_party()))?;
        let Ok(line) = prompt(out)? else { return Ok(None) };
        let words = line.split([' ', ',']).filter(|word| !word.is_empty() && *word != "and");
        let party = if line.is_empty() { Ok(default_party()) } else { words.map(str::parse).collect() };
        match party.and_then(|party: Vec<Id>| Gauntlet::new(0, &party).map(|_| party)) {
            Ok(party) => return Ok(Some(party)),
            Err(why) => writeln!(out, "{}.", capitalized(&why.to_string()))?,
        }
    }
}

pub fn play(mut file: GauntletFile, data: DataFolder, out: &mut impl Write) -> Result<(), Failure> {
    let mut autosaver = Autosaver::new(data, String::new());
    autosaver.handle_ctrl_c();
    writeln!(out, "The gauntlet (seed {})", file.gauntlet.seed)?;
    loop {
        save(&mut file, &mut autosaver);
        if file.gauntlet.is_over() {
            writeln!(out, "\n{}", file.gauntlet.story_text())?;
            break;
        } else if let Some(game) = file.gauntlet.game() {
            let (mut game, exit) = (game?, autosaver.exit.clone());
            writeln!(out)?;
            print_title(out, &game.fight, Some(file.gauntlet.seed))?;
            let mut keep = |game: &mut Game| {
                file.gauntlet.follow(game);
                save(&mut file, &mut autosaver);
            };
            terminal::play(&mut game, SeatAis::new(0), exit, &mut keep, out)?;
            if game.fight.outcome().is_none() {
                break;
            }
        } else {
            print_party(&file.gauntlet, out)?;
            print_offer(&file.gauntlet, out)?;
            if !make_choice(&mut file.gauntlet, out)? {
                break;
            }
        }
    }
    Ok(autosaver.finish(out)?)
}

fn save(file: &mut GauntletFile, autosaver: &mut Autosaver) {
    let how_to_resume = |path: &Path| {
        format!(
            "\nThe gauntlet is saved. To continue it:\n  nearmiss gauntlet --text --load {}\n",
            quoted(path)
        )
    };
    let how_to_reread =
        |path: &Path| format!("To read this again:\n  nearmiss gauntlet --text --load {}\n", quoted(path));
    let advice = if file.gauntlet.is_over() { how_to_reread } else { how_to_resume };
    autosaver.save(|data| file.keep(data).map(Some), advice);
}

fn print_party(gauntlet: &Gauntlet, out: &mut impl Write) -> io::Result<()> {
    let (number, level, score) = (gauntlet.fight_index() + 1, gauntlet.level(), gauntlet.score());
    writeln!(out, "\nBefore fight {number} of {FIGHTS}. Level {level}, score {score}.")?;
    gauntlet.news().iter().try_for_each(|news| writeln!(out, "{news}"))?;
    for hero in &gauntlet.party {
        let daily = |(power, is_ready): (&Power, bool)| {
            format!(", {}{}", power.name, if is_ready { "" } else { " (spent)" })
        };
        let (surges, points) =
            (counted(hero.surges().into(), "surge"), counted(hero.action_points.into(), "action point"));
        let (sheet, dailies) = (&hero.sheet, hero.dailies().map(daily).collect::<String>());
        writeln!(out, "  {:11} {}/{} hp, {surges}, {points}{dailies}", sheet.id, hero.hp(), sheet.max_hp)?;
    }
    if !gauntlet.cards.is_empty() {
        writeln!(out, "  Rules: {}.", listed(gauntlet.cards.iter().map(|card| card.rule)))?;
    }
    if !gauntlet.boons.is_empty() {
        writeln!(out, "  Boons: {}.", listed(gauntlet.boons.iter().map(|boon| boon.meaning())))?;
    }
    Ok(())
}

fn print_offer(gauntlet: &Gauntlet, out: &mut impl Write) -> Result<(), Failure> {
    match &gauntlet.stage {
        Stage::Recruit(recruits) => {
            writeln!(out, "Take a recruit.")?;
            for (number, Hero { sheet, .. }) in (1..).zip(recruits) {
                writeln!(out, "  {number}. {}: {}", sheet.id, sheet.about)?;
            }
        }
        Stage::Draft(cards) => {
            writeln!(out, "Draft a rule, for the rest of the run.")?;
            for (number, card) in (1..).zip(cards) {
                writeln!(out, "  {number}. {}: {} {}", card.rule, card.rule.summary, card.advice())?;
                writeln!(out, "     {}: {}.", card.leaning(), card.terms().join("; "))?;
            }
        }
        Stage::Pick(encounters) => {
            writeln!(out, "Choose a fight. The odds are those of the easy AI, playing both sides.")?;
            for (number, encounter) in (1..).zip(encounters) {
                let outlook =
                    Outlook::of(&gauntlet.scenario(encounter), ODDS_FIGHTS).map_err(Failure::of_ai)?;
                writeln!(
                    out,
                    "  {number}. {}: {} to win. {}",
                    encounter.name(),
                    percent(outlook.win_rate),
                    encounter.briefing()
                )?;
                writeln!(out, "     {}. {}", encounter.monsters_in_words(), outlook.cost_in_words())?;
                if let Some(boon) = encounter.reward {
                    writeln!(out, "     A win scores more, and brings {}: {}.", boon.name(), boon.meaning())?;
                }
            }
        }
        Stage::Fight { .. } | Stage::Over => {}
    }
    let rest =
        if gauntlet.check(Choice::ExtendedRest).is_ok() { ", `rest` for the extended rest" } else { "" };
    Ok(writeln!(out, "Type a number{rest}, or `help`.")?)
}

/// Returns whether one was made, and not that the player left.
fn make_choice(gauntlet: &mut Gauntlet, out: &mut impl Write) -> Result<bool, Failure> {
    while let Ok(line) = prompt(out)? {
        let line = line.to_lowercase();
        let choice = match line.split_once(' ').unwrap_or((&line, "")) {
            ("" | "help" | "?", _) => {
                writeln!(out, "{HELP}")?;
                continue;
            }
            ("hint", _) => {
                let words = match advice(gauntlet, Level::Smart).map_err(Failure::of_ai)? {
                    Some(Choice::Take(place)) => (place + 1).to_string(),
                    Some(Choice::Surge(place)) => format!("surge {}", gauntlet.party[place].sheet.id),
                    Some(Choice::ExtendedRest) => "rest".into(),
                    None => "quit".into(),
                };
                writeln!(out, "The AI would type `{words}`.")?;
                continue;
            }
            ("map", number) => {
                print_map(gauntlet, number, out)?;
                continue;
            }
            ("rest", _) => Ok(Choice::ExtendedRest),
            ("surge", name) => {
                let ids = || gauntlet.party.iter().map(|hero| &hero.sheet.id);
                ids()
                    .position(|id| id.is(name))
                    .map(Choice::Surge)
                    .ok_or_else(|| BadText::unknown("hero", name, ids()))
            }
            _ => place_of(gauntlet, &line).map(Choice::Take),
        };
        match choice.map_err(Into::into).and_then(|choice| gauntlet.choose(choice)) {
            Ok(()) => return Ok(true),
            Err(why) => writeln!(out, "{}", capitalized(&why.to_string()))?,
        }
    }
    Ok(false)
}

/// By its number or its name.
fn place_of(gauntlet: &Gauntlet, words: &str) -> Result<usize, BadText> {
    let names: Vec<String> = match &gauntlet.stage {
        Stage::Recruit(recruits) => recruits.iter().map(|hero| hero.sheet.id.to_string()).collect(),
        Stage::Draft(cards) => cards.iter().map(|card| card.rule.to_string()).collect(),
        Stage::Pick(encounters) => encounters.iter().map(|encounter| encounter.name().to_string()).collect(),
        Stage::Fight { .. } | Stage::Over => Vec::new(),
    };
    let is_it = |place: &usize| {
        words.trim_end_matches('.') == (place + 1).to_string() || as_word(&names[*place]) == as_word(words)
    };
    (0..names.len())
        .find(is_it)
        .ok_or_else(|| BadText(format!("type a number from 1 to {}, or `help`", names.len())))
}

fn print_map(gauntlet: &Gauntlet, number: &str, out: &mut impl Write) -> io::Result<()> {
    match (&gauntlet.stage, place_of(gauntlet, number)) {
        (Stage::Pick(encounters), Ok(place)) => {
            terminal::draw_start(&gauntlet.scenario(&encounters[place]), out)
        }
        _ => writeln!(out, "When fights are on offer, type `map 1` or `map 2`."),
    }
}
