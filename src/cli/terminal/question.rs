//! Prints a question: the map, the possible actions, and what each choice risks.

use std::io::{self, Write};

use super::board;
use super::board::Tokens;
use crate::engine::Ask;
use crate::model::{Action, Choice, CreatureId, Grant, Stake, describe, listed};
use crate::odds::percent;
use crate::rules::{Board, legal};
use crate::table::SeatView;

/// `whose` is printed before the question.
pub fn print_question(out: &mut impl Write, view: &mut SeatView, whose: &str) -> io::Result<()> {
    let tokens = Tokens::of(view);
    let (board, Some(ask)) = view.fight.view() else { return Ok(()) };
    match ask.offer.grant {
        Some(grant @ (Grant::Turn { .. } | Grant::Action { .. })) => {
            board::draw(out, &board, &tokens)?;
            list_actions(out, &board, ask.creature, grant)?;
        }
        Some(Grant::Move { .. } | Grant::Force { .. }) => board::draw(out, &board, &tokens)?,
        _ => {}
    }
    writeln!(out, "\n{whose}{}", view.prompt)?;
    let planned: Vec<String> = (view.move_plan.iter().flat_map(|plan| plan.planned()))
        .map(|one| format!("{}: {}", board.sheet(one.creature).id, one.order))
        .collect();
    if !planned.is_empty() {
        writeln!(out, "  Planned: {}. Type `confirm` to make these moves.", planned.join("; "))?;
    }
    for Choice { words, stake } in &ask.offer.choices {
        match stake {
            Stake::Endangers(creatures) if creatures.len() > 1 => {
                let names: Vec<&str> = creatures.iter().map(|&other| &**board.cast().name(other)).collect();
                writeln!(out, "  {words}: {}", names.join(", then "))?;
            }
            Stake::Avoids { how, needs, harm } => {
                let chance = percent(f64::from(21 - needs) / 20.0);
                writeln!(out, "  {words}: {how} on {needs} or more ({chance}), or take {harm}")?;
            }
            _ => {}
        }
    }
    print_order_forms(out, &board, ask)
}

pub fn print_order_forms(out: &mut impl Write, board: &Board, ask: &Ask) -> io::Result<()> {
    writeln!(out, "  Type {}", legal::forms(board, ask).join(", "))
}

fn list_actions(out: &mut impl Write, board: &Board, creature: CreatureId, grant: Grant) -> io::Result<()> {
    writeln!(out)?;
    if matches!(grant, Grant::Turn { .. }) {
        let usable = |&action: &Action| {
            board.actions(creature).count(action) > 0 && legal::pay(board, creature, grant, action).is_ok()
        };
        let left = listed([Action::Standard, Action::Move, Action::Minor].into_iter().filter(usable));
        let left = if left.is_empty() { "none" } else { &left };
        writeln!(out, "  Actions left: {left}. Speed {}.", board.speed(creature))?;
    }
    let powers = board.sheet(creature).powers();
    for (_, power) in
        powers.filter(|&(id, power)| !power.common && legal::may_use(board, creature, id, grant).is_ok())
    {
        let gist = describe(if power.is_attack() { &power.hit } else { &power.effect });
        writeln!(out, "  {:15} {}: {gist} [{}]", power.id, power.headline(), power.usage)?;
        let in_range = board.known_to(board.controller(creature)).filter(|&other| {
            power.range.names_targets()
                && (!power.is_attack() || board.are_enemies(creature, other))
                && legal::may_name(board, creature, board.space(creature), power, other, 0).is_ok()
        });
        let in_range: Vec<&str> = in_range.map(|other| &*board.sheet(other).id).collect();
        if !in_range.is_empty() {
            writeln!(out, "  {:15} reaches {}", "", in_range.join(", "))?;
        }
    }
    let words = board.extra_actions().actions.iter().map(|action| action.word);
    let open = words.chain(["second-wind", "total-defense"]);
    let open: Vec<&str> =
        open.filter(|word| legal::named_action(board, creature, grant, word).is_ok()).collect();
    if open.is_empty() { Ok(()) } else { writeln!(out, "  Also: {}", open.join(", ")) }
}
