//! A fight in the terminal.

use std::io::{BufRead, Read};

use super::{odds::print_odds, run::print_line, text_board, text_orders, text_question, *};
use crate::{
    ai::Ai,
    fight::{Seat, Seats, Secrets},
    model::{Cast, Condition, CreatureId, Label, Order, Rulebook, Switch, capitalized, describe},
};

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 2_000;

const HELP: &str = "\
Orders
  move E5            walk there; name more squares to go by way of them. Also: shift, run
  use POWER on ID    a melee or ranged power; several targets take commas. Add `aiming AIM` to aim
  use POWER at E5    a burst's center, or a blast's top-left square
  use POWER          a power around yourself
  charge ID          also: stand, escape, action-point, second-wind, total-defense, delay, hide
  end                ends your turn; `pass` declines any other chance
An ID is a name from the list under the map, or what stands for it on the map.
To look around
  map                the board           look ID      a creature's stat block and powers
  odds ORDER         exact chances       hint         what the AI would do
  rules              house rules, aims   quit         leave the fight";

/// Plays until the fight or the input ends. With `echo`, each line that is read is also written.
pub fn play(
    mut fight: Fight,
    seats: &Seats,
    mut lineup: Lineup,
    input: &mut impl BufRead,
    echo: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (mut ai, mut secrets) = (Ai::new(Level::Smart, 0), Secrets::at_start(&fight));
    let (mut told, mut shown_at, mut were_unseen) = (0, None, unseen(&mut fight, seats));
    let goals =
        fight.cast().goals.iter().map(|goal| {
            format!("{}: {}.\n", fight.cast()[goal.team].title(), goal.task.in_words(fight.cast()))
        });
    let brief =
        format!("{}\n{}Type `help` for the orders.", fight.scenario().briefing, goals.collect::<String>());
    writeln!(out, "{}", brief.trim())?;
    loop {
        // Whoever has just hidden, or just shown itself, may be named in telling of it.
        let now_unseen = unseen(&mut fight, seats);
        were_unseen.retain(|creature| now_unseen.contains(creature));
        let masked = masked(fight.cast(), &std::mem::replace(&mut were_unseen, now_unseen));
        let fresh = fight.journal()[told..]
            .iter()
            .filter(|entry| secrets.allow(entry, fight.cast(), |team| seats.is_watched(team)));
        let cast = masked.as_ref().unwrap_or(fight.cast());
        fresh.filter_map(|entry| entry.line(cast)).try_for_each(|line| print_line(out, line))?;
        let prompt = fight.engine.prompt(cast).unwrap_or_default();
        told = fight.journal().len();
        match seats.to_answer(&mut fight) {
            None => return Ok(()),
            Some(Seat::Ai) => {
                let order = lineup.decide(&mut fight).unwrap_or(Order::Pass);
                fight.give(&order).map_err(Failure::of_ai)?;
            }
            Some(Seat::Human) => {
                if let (board, Some(ask)) = fight.view() {
                    // Declining leaves no fact behind, so a new question can come with nothing new told.
                    let moment = Some((told, prompt.clone(), ask.creature));
                    if shown_at != moment {
                        text_question::pose(out, &board, ask, &prompt)?;
                    }
                    shown_at = moment;
                }
                write!(out, "> ")?;
                out.flush()?;
                let Some(line) = read_line(input)? else {
                    return Ok(writeln!(out, "\nThe input has ended, so the fight stops here.")?);
                };
                if echo {
                    writeln!(out, "{line}")?;
                }
                if ["quit", "exit", "q"].contains(&&*line.to_lowercase()) {
                    return Ok(());
                }
                match take(&mut fight, &mut ai, &line, out) {
                    Err(failure @ Failure::Terminal(_)) => return Err(failure),
                    Err(refused) => writeln!(out, "{}", capitalized(&refused.to_string()))?,
                    Ok(()) => {}
                }
            }
        }
    }
}

/// Those who are hidden from everyone at the keyboard.
fn unseen(fight: &mut Fight, seats: &Seats) -> Vec<CreatureId> {
    let board = fight.board();
    let secret = |&creature: &CreatureId| {
        board.has(creature, Condition::Hidden) && !seats.is_watched(board.sheet(creature).team)
    };
    board.living().filter(secret).collect()
}

/// The cast with these creatures' names taken away, if there are any.
fn masked(cast: &Cast, unseen: &[CreatureId]) -> Option<Cast> {
    let mut cast = (!unseen.is_empty()).then(|| cast.clone())?;
    unseen.iter().for_each(|creature| cast.sheets[creature.index()].name = "Something unseen".into());
    Some(cast)
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Label>> {
    let mut line = Vec::new();
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE
        && !line.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    // The prompt shows orders in backticks, and people copy them.
    Ok((!line.is_empty())
        .then(|| String::from_utf8_lossy(&line).replace(['\u{feff}', '`'], "").as_str().into()))
}

/// Carries out one typed line.
fn take(fight: &mut Fight, ai: &mut Ai, line: &str, out: &mut impl Write) -> Result<(), Failure> {
    let scenario = fight.scenario().clone();
    let (board, Some(ask)) = fight.view() else { return Ok(()) };
    let (asked, team) = (ask.creature, board.controller(ask.creature));
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    // Whose order it is and what is asked are on the screen already, so a refusal can be short.
    let cannot = |command: &crate::model::Command, illegal: Illegal| -> Failure {
        if command.creature != scenario.cast[asked].id {
            return illegal.into();
        }
        BadText(format!("{} cannot `{}`: {}", scenario.cast.name(asked), command.order, illegal.why)).into()
    };
    match word.to_lowercase().as_str() {
        "" => text_question::remind(out, &board, ask)?,
        "help" | "?" => writeln!(out, "{HELP}")?,
        "map" => text_board::draw(out, &board, team)?,
        "rules" | "aims" => list_rules(out, &scenario.rules)?,
        "look" | "powers" => {
            let creature = if rest.is_empty() { asked } else { text_orders::find_known(&board, team, rest)? };
            text_board::describe(out, &board, &scenario.rules, creature)?;
        }
        "odds" if rest.is_empty() => writeln!(out, "Put an order after it, like `odds use POWER on ID`.")?,
        "odds" => {
            let command = text_orders::read(&board, ask, rest)?;
            // An enemy's odds would count the friends that it has in hiding.
            if board.controller(scenario.cast.find(&command.creature)?) != team {
                return Err(BadText("odds are given only for your own side's orders".into()).into());
            }
            let odds = fight.odds(&command).map_err(|illegal| cannot(&command, illegal))?;
            print_odds(out, &odds, &scenario.cast)?;
        }
        "hint" => writeln!(out, "The AI would type `{}`.", ai.decide(fight).unwrap_or(Order::Pass))?,
        _ => {
            let command = text_orders::read(&board, ask, line)?;
            fight.obey(&command).map_err(|illegal| cannot(&command, illegal))?;
        }
    }
    Ok(())
}

fn list_rules(out: &mut impl Write, rules: &Rulebook) -> io::Result<()> {
    if rules.switches.is_empty() {
        return writeln!(out, "No house rules are on.");
    }
    rules
        .switches
        .iter()
        .try_for_each(|switch| writeln!(out, "  {:16} {}", switch.to_string(), switch.summary()))?;
    for aim in rules.aims.iter().filter(|_| rules.switches.contains(&Switch::Overkill)) {
        let keywords: Vec<&str> = aim.keywords.iter().map(|keyword| &**keyword).collect();
        let needs = format!("{} {} power", if aim.melee { "melee" } else { "" }, keywords.join(" or "));
        let (needs, result) = (Label::from(&*needs), describe(&aim.wound.effects));
        writeln!(out, "  aiming {:9} A {needs} at the {}: {result}.", aim.id, aim.anatomy)?;
    }
    Ok(())
}
