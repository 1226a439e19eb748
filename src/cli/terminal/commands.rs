//! Runs a line typed at the prompt: an order, a roll or a command.

use std::io::{self, Write};
use std::path::Path;

use super::board::Tokens;
use super::{board, orders, question};
use crate::ai::Level;
use crate::cli::{Failure, print_odds};
use crate::content::Backup;
use crate::fight::{Envelope, Illegal, read_faces};
use crate::model::{Command, CreatureId, Label, Order, Refusal, describe};
use crate::rulebook::Rulebook;
use crate::table::{Game, PendingRoll, Seat, SeatAis, SeatView};
use crate::variants::overkill::OVERKILL;

const HELP: &str = "\
Orders
  move E5            walk there; list more squares to set the path. Also: shift, run
  use POWER on ID    a melee or ranged power; several targets take commas. Add `aiming AIM` to aim
  use POWER at E5    a burst's center, or a blast's top-left square
  use POWER          a power around yourself
  charge ID          also: stand, escape, action-point, second-wind, total-defense, delay, hide
  end                ends your turn; `pass` declines any other chance
An ID is a name from the list under the map, or its symbol on the map.
Commands
  map                the board           look ID      a creature's stat block and powers
  odds ORDER         exact chances       hint         what the AI would do
  rules              house rules, aims   quit         leave the fight, which is saved
  undo, redo         back to the last roll  save FILE  continue later with `play --text --load FILE`
  alone              have the screen to yourself, to see your side's hidden creatures";

pub fn run_line(
    game: &mut Game,
    view: &mut SeatView,
    ais: &mut SeatAis,
    line: &str,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let refused = |why: Refusal| Failure::bad_input(why.to_string());
    match (word.to_lowercase().as_str(), view.pending_roll.clone()) {
        ("undo", _) => game.undo().map_err(refused),
        ("redo", _) => game.redo().map_err(refused),
        ("save", _) if rest.is_empty() => Ok(writeln!(out, "Name a file, like `save friday.json`.")?),
        ("save", _) => {
            if let Some(Backup { of, at }) = Envelope::write(Path::new(rest), &game.save())? {
                writeln!(out, "The old {} is kept as {}.", of.display(), at.display())?;
            }
            Ok(writeln!(out, "Saved in {rest}.")?)
        }
        (_, Some(PendingRoll { dice, .. })) => {
            let faces = (!line.is_empty()).then(|| read_faces(&dice, line)).transpose();
            faces.and_then(|faces| game.enter_roll(faces)).map_err(refused)
        }
        ("alone", _) => {
            game.look_alone(view.asked.filter(|_| !game.is_looking_alone()));
            Ok(())
        }
        ("confirm", _) if view.move_plan.as_ref().is_some_and(|plan| plan.planned().next().is_some()) => {
            game.confirm_moves();
            Ok(())
        }
        _ => {
            let Some((asked, order)) = run_or_parse(view, ais, line, out)? else { return Ok(()) };
            let given = game.give(&order);
            given.map_err(|_| cannot(&view.cast().name(asked).clone(), &order, view.why_refused(&order)))
        }
    }
}

/// The question is already on the screen, so the error can be short.
fn cannot(name: &str, order: &Order, why: Refusal) -> Failure {
    Failure::bad_input(format!("{name} cannot `{order}`: {why}"))
}

/// Runs a command that only prints, or returns the creature asked and an order that looks legal to the player.
fn run_or_parse(
    view: &mut SeatView,
    ais: &mut SeatAis,
    line: &str,
    out: &mut impl Write,
) -> Result<Option<(CreatureId, Order)>, Failure> {
    let tokens = Tokens::of(view);
    let unreadable: Vec<CreatureId> = view.cast().ids().filter(|&it| !view.may_read(it)).collect();
    let SeatView { fight, scenario, .. } = view;
    let (board, Some(ask)) = fight.view() else { return Ok(None) };
    let (asked, team) = (ask.creature, board.controller(ask.creature));
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let refuse = |command: &Command, illegal: Illegal| {
        if command.creature == scenario.cast[asked].id {
            cannot(scenario.cast.name(asked), &command.order, illegal.why)
        } else {
            illegal.into()
        }
    };
    match word.to_lowercase().as_str() {
        "" => question::print_order_forms(out, &board, ask)?,
        "help" | "?" => writeln!(out, "{HELP}")?,
        "map" => board::draw(out, &board, &tokens)?,
        "rules" | "aims" => list_rules(out, &scenario.rules)?,
        "look" | "powers" => {
            let creature = if rest.is_empty() { asked } else { orders::find_known(&board, &tokens, rest)? };
            if unreadable.contains(&creature) {
                return Err(Failure::bad_input("that stat block is the game master's"));
            }
            board::describe(out, &board, &scenario.rules, creature)?;
        }
        "odds" if rest.is_empty() => writeln!(out, "Put an order after it, like `odds use POWER on ID`.")?,
        "odds" => {
            let command = orders::read(&board, &tokens, ask, rest)?;
            // An enemy's odds could reveal its hidden allies.
            if board.controller(scenario.cast.find(&command.creature)?) != team {
                return Err(Failure::bad_input("odds are given only for your own side's orders"));
            }
            let odds = fight.odds(&command).map_err(|illegal| refuse(&command, illegal))?;
            print_odds(out, &odds, &scenario.cast)?;
        }
        "hint" => {
            let order = ais.decide(Seat::Ai(Level::Smart), fight).unwrap_or(Order::Pass);
            writeln!(out, "The AI would type `{order}`.")?;
        }
        _ => {
            let command = orders::read(&board, &tokens, ask, line)?;
            let checked = if command.creature == scenario.cast[asked].id {
                fight.check(&command.order).map(drop)
            } else {
                fight.obey(&command)
            };
            checked.map_err(|illegal| refuse(&command, illegal))?;
            return Ok(Some((asked, command.order)));
        }
    }
    Ok(None)
}

fn list_rules(out: &mut impl Write, rules: &Rulebook) -> io::Result<()> {
    if rules.switches.is_empty() {
        return writeln!(out, "No house rules are on.");
    }
    for switch in &rules.switches {
        writeln!(out, "  {:16} {}", switch.to_string(), switch.summary)?;
    }
    for aim in rules.tables.aims.iter().filter(|_| rules.is_on(&OVERKILL)) {
        let keywords: Vec<&str> = aim.keywords.iter().map(|keyword| &**keyword).collect();
        let needs = format!("{} {} power", if aim.melee { "melee" } else { "" }, keywords.join(" or "));
        let (needs, result) = (Label::from(&*needs), describe(&aim.wound.effects));
        let part = aim.anatomy.as_ref().map(|part| format!(" at the {part}")).unwrap_or_default();
        writeln!(out, "  aiming {:9} A {needs}{part}: {result}.", aim.id)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Scenario;
    use crate::table::Table;

    #[test]
    fn moves_that_were_laid_out_in_the_window_are_listed_and_can_be_confirmed() {
        let scenario = "players = 2\nrules = ['movement']\nmap = '.....'\ncreature = [
            { id = 'ann', is = 'ranger', at = 'A1' }, { id = 'orc', is = 'zombie', at = 'E1' }]";
        let scenario = Scenario::from_toml("test", scenario).unwrap();
        let mut game = Game::start(&scenario, Table::default_for(&scenario), 0);
        game.plan_move(&"move C1".parse().unwrap()).unwrap();
        let (audience, mut out) = (game.audience(), Vec::new());
        let mut view = SeatView::new(&mut game, audience);
        question::print_question(&mut out, &mut view, "").unwrap();
        assert!(String::from_utf8_lossy(&out).contains("Planned: orc: move C1."));
        run_line(&mut game, &mut view, &mut SeatAis::new(0), "confirm", &mut out).unwrap();
        assert_eq!(game.automatic_order().unwrap().to_string(), "move C1");
    }
}
