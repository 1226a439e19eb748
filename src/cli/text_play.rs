//! A fight in the terminal.

use std::io::{BufRead, Read};

use super::{odds::print_odds, run::print_line, text_board, text_orders, text_question, *};
use crate::{
    fight::{Secrets, masked, read_faces},
    model::{Condition, CreatureId, Label, Order, Rulebook, Switch, capitalized, describe},
    rules::legal::Refusal,
    table::{Audience, Minds, Seat},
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
  rules              house rules, aims   quit         leave the fight
  undo, redo         back to the last die  save FILE  go on later with `play --text --load FILE`";

/// Plays until the fight or the input ends. With `echo`, each line that is read is also written.
pub fn play(
    mut game: Game,
    mut minds: Minds,
    input: &mut impl BufRead,
    echo: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let cast = game.fight.cast().clone();
    let goals = cast
        .goals
        .iter()
        .map(|goal| format!("{}: {}.\n", cast[goal.team].title(), goal.task.in_words(&cast)));
    let brief = format!(
        "{}\n{}Type `help` for the orders.",
        game.fight.scenario().briefing,
        goals.collect::<String>()
    );
    writeln!(out, "{}", brief.trim())?;
    let (mut teller, mut shown_at) = (Teller::new(&mut game), None);
    loop {
        let prompt = teller.catch_up(&mut game, out)?;
        match (game.asked(), game.fight.wanted_roll()) {
            (None, None) => return Ok(()),
            (None, Some((dice, purpose))) => {
                writeln!(out, "{purpose}: roll {dice}. Type each die, or nothing to have it rolled.")?;
            }
            (Some(seat @ Seat::Ai(_)), _) => {
                let order = minds.decide(seat, &mut game.fight).unwrap_or(Order::Pass);
                game.follow(&order).map_err(Failure::of_ai)?;
                continue;
            }
            (Some(Seat::Person(player)), _) => {
                let whose = (game.table.players.len() > 1).then(|| format!("[{}] ", game.table.name(player)));
                let prompt = whose.unwrap_or_default() + &prompt;
                if let (board, Some(ask)) = game.fight.view() {
                    // Declining leaves no fact behind, so a new question can come with nothing new told.
                    let moment = Some((teller.told, prompt.clone(), ask.creature));
                    if shown_at != moment {
                        text_question::pose(out, &board, ask, &prompt)?;
                    }
                    shown_at = moment;
                }
            }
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
        match take(&mut game, &mut minds, &line, out) {
            Err(failure @ Failure::Terminal(_)) => return Err(failure),
            Err(refused @ Failure::File(_)) => writeln!(out, "{refused}")?,
            Err(refused) => writeln!(out, "{}", capitalized(&refused.to_string()))?,
            Ok(()) => {}
        }
    }
}

/// Prints the journal as it grows, keeping from the keyboard what nobody at it may know.
struct Teller {
    audience: Audience,
    secrets: Secrets,
    told: usize,
    were_unseen: Vec<CreatureId>,
}

impl Teller {
    fn new(game: &mut Game) -> Self {
        let audience = game.table.pooled(game.fight.cast());
        let were_unseen = unseen(&mut game.fight, &audience);
        Self { audience, secrets: Secrets::at_start(&game.fight), told: 0, were_unseen }
    }

    /// Returns the question in words.
    fn catch_up(&mut self, Game { fight, .. }: &mut Game, out: &mut impl Write) -> io::Result<String> {
        // Whoever has just hidden, or just shown itself, may be named in telling of it.
        let now_unseen = unseen(fight, &self.audience);
        self.were_unseen.retain(|creature| now_unseen.contains(creature));
        let cast = &masked(fight.cast(), &std::mem::replace(&mut self.were_unseen, now_unseen));

        for entry in fight.journal().iter().skip(self.told) {
            if self.secrets.allow(entry, fight.cast(), |team| self.audience.sees(team)) {
                entry.line(cast).into_iter().try_for_each(|line| print_line(out, line))?;
            }
        }
        self.told = fight.journal().len();
        Ok(fight.engine.prompt(cast).unwrap_or_default())
    }
}

/// Those whose whereabouts are kept from the keyboard.
fn unseen(fight: &mut Fight, audience: &Audience) -> Vec<CreatureId> {
    let board = fight.board();
    let secret = |&creature: &CreatureId| {
        board.has(creature, Condition::Hidden) && !audience.sees(board.sheet(creature).team)
    };
    board.living().filter(secret).collect()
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
fn take(game: &mut Game, minds: &mut Minds, line: &str, out: &mut impl Write) -> Result<(), Failure> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let refused = |why: Refusal| Failure::from(BadText(why.to_string()));
    match (word.to_lowercase().as_str(), game.fight.wanted_roll()) {
        ("undo", _) => game.undo().map_err(refused),
        ("redo", _) => game.redo().map_err(refused),
        ("save", _) if rest.is_empty() => Ok(writeln!(out, "Name a file, like `save friday.json`.")?),
        ("save", _) => {
            let path = Path::new(rest);
            if path.exists() {
                Envelope::open(path)?;
            }
            Envelope::write(path, &game.save())?;
            Ok(writeln!(out, "Saved in {rest}.")?)
        }
        (_, Some((dice, _))) => {
            let faces = (!line.is_empty()).then(|| read_faces(&dice, line)).transpose();
            faces.and_then(|faces| game.enter_roll(faces)).map_err(refused)
        }
        _ => answer(game, minds, line, out),
    }
}

/// Carries out an order, or a look around.
fn answer(game: &mut Game, minds: &mut Minds, line: &str, out: &mut impl Write) -> Result<(), Failure> {
    let fight = &mut game.fight;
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
        "hint" => writeln!(
            out,
            "The AI would type `{}`.",
            minds.decide(Seat::Ai(Level::Smart), fight).unwrap_or(Order::Pass)
        )?,
        _ => {
            let command = text_orders::read(&board, ask, line)?;
            let given = if command.creature == scenario.cast[asked].id {
                game.give(&command.order)
            } else {
                fight.obey(&command)
            };
            given.map_err(|illegal| cannot(&command, illegal))?;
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
        let part = aim.anatomy.as_ref().map(|part| format!(" at the {part}")).unwrap_or_default();
        writeln!(out, "  aiming {:9} A {needs}{part}: {result}.", aim.id)?;
    }
    Ok(())
}
