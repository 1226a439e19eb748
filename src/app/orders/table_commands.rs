//! Commands other than orders: undo, typed dice, rulings and changes of seat.

use bevy::prelude::*;

use super::intents;
use super::selection::Selection;
use crate::app::input::{Control, Controls};
use crate::app::session::{FightSystems, GameMut, Notice, TriedDemo};
use crate::app::view::GameView;
use crate::dice::{DiceExpr, Faces};
use crate::grid::Square;
use crate::model::CreatureId;
use crate::rulebook::Rulebook;
use crate::rules::Ruling;
use crate::table::{Game, Player, SeatView, Table};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TableCommand>()
        .add_systems(Update, read_keys.in_set(FightSystems::Input))
        .add_systems(Update, run_commands.after(intents::apply_intents).in_set(FightSystems::Decide));
}

#[derive(Message, Clone, Debug, PartialEq)]
pub enum TableCommand {
    Undo,
    Redo,
    /// What the table's dice show, or `None` to have the game roll them.
    Roll(Option<Faces>),
    Rule(Ruling),
    /// The game master rolls dice for the log.
    RollOpenly(DiceExpr),
    /// Gives a player the screen alone, or gives it back to everyone.
    LookAlone(Option<Player>),
    Amend(Box<Rulebook>),
    Reseat(Table),
    /// A figure is being dragged. Once it has left its own square, each placement undoes the one before.
    Drag {
        creature: CreatureId,
        at: Square,
        has_left: bool,
    },
    /// A demo that is being tried becomes an ordinary fight.
    TakeOver,
}

/// What turns a private view on or off for the player who is asked, if they could have secrets.
pub fn look_alone(view: &SeatView) -> Option<TableCommand> {
    let player = view.asked.filter(|&player| view.table.could_have_secrets(view.cast(), player))?;
    Some(TableCommand::LookAlone((!view.is_private()).then_some(player)))
}

fn read_keys(controls: Controls, game: GameView, mut table_commands: MessageWriter<TableCommand>) {
    for (control, command) in [(Control::Undo, TableCommand::Undo), (Control::Redo, TableCommand::Redo)] {
        table_commands.write_batch((controls.just_pressed(&control) && !game.is_replay()).then_some(command));
    }
    table_commands.write_batch(look_alone(&game).filter(|_| controls.just_pressed(&Control::LookAlone)));
}

fn run_commands(
    mut table_commands: MessageReader<TableCommand>,
    (mut game, mut commands): (GameMut, Commands),
    (mut selection, mut notice): (ResMut<Selection>, ResMut<Notice>),
) {
    for command in table_commands.read() {
        let done = match command.clone() {
            TableCommand::Undo => game.jump(Game::undo),
            TableCommand::Redo => game.jump(Game::redo),
            TableCommand::Roll(faces) => game.try_change(|game| game.enter_roll(faces)),
            TableCommand::Rule(ruling) => game.try_change(|game| game.apply_ruling(ruling)),
            TableCommand::RollOpenly(dice) => game.try_change(|game| game.roll_openly(dice)),
            TableCommand::LookAlone(player) => {
                game.change(|game| game.look_alone(player));
                Ok(())
            }
            TableCommand::Amend(rules) => game.try_change(|game| game.change_rules(*rules)),
            TableCommand::Drag { creature, at, has_left } => game.jump(|game| {
                let is_undone = has_left && game.undo().is_ok();
                game.apply_ruling(Ruling::Place { creature, at })
                    .or_else(|why| if is_undone { game.redo() } else { Err(why) })
            }),
            TableCommand::TakeOver => {
                commands.remove_resource::<TriedDemo>();
                game.change(|game| game.reseat(Table::default_for(game.fight.scenario())));
                Ok(())
            }
            TableCommand::Reseat(table) => {
                game.change(|game| game.reseat(table));
                Ok(())
            }
        };
        match (done, command) {
            (Err(why), _) => notice.0 = Some(format!("Not now: {why}.")),
            (_, TableCommand::Rule(Ruling::Aim { words, wound: Some(_), .. })) => {
                selection.aim = Some(Ruling::aim_id(words))
            }
            _ => *selection = Selection { aim: selection.aim.take(), ..default() },
        }
    }
}
