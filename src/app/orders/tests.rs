//! Orders and commands reach the game, and the rest of the window follows.

use bevy::prelude::*;

use super::options::OrderOptions;
use super::selection::Intent;
use super::table_commands::TableCommand;
use crate::ai::Level;
use crate::app::session::{ActiveGame, Notice};
use crate::app::testing::{self, send};
use crate::app::view::Playback;
use crate::model::CreatureId;
use crate::table::Seat;

const DUEL: &str = r#"
map = "........"
creature = [
  { id = "ann", kind = "hero", at = "A1", hp = 9, ac = 15 },
  { id = "imp", kind = "monster", at = "H1", hp = 9, ac = 15 },
]
script.initiative = { ann = 2, imp = 1 }
"#;

fn asked(app: &App) -> Option<usize> {
    app.world().resource::<OrderOptions>().creature.map(CreatureId::index)
}

#[test]
fn two_intents_in_one_frame_answer_only_one_question() {
    let app = &mut testing::fight(DUEL);
    app.world_mut().write_message(Intent::Finish);
    send(app, Intent::Finish);
    assert_eq!(asked(app), Some(1));
}

#[test]
fn a_refusal_is_shown_until_the_game_changes() {
    let app = &mut testing::fight(DUEL);
    send(app, TableCommand::Undo);
    assert!(app.world().resource::<Notice>().0.is_some());
    send(app, Intent::Finish);
    assert!(app.world().resource::<Notice>().0.is_none());
}

#[test]
fn the_ai_takes_its_turn_and_then_the_player_is_asked_again() {
    let app = &mut testing::fight(DUEL);
    let mut table = app.world().resource::<ActiveGame>().table.clone();
    table.seats[1] = Seat::Ai(Level::Quick);
    send(app, TableCommand::Reseat(table));
    send(app, Intent::Finish);
    let is_asked = (0..100_000).any(|_| {
        app.update();
        asked(app).is_some()
    });
    assert!(is_asked && asked(app) == Some(0) && app.world().resource::<Playback>().round == 2);
}
