//! Orders and commands reach the game, and the rest of the window follows.

use bevy::prelude::*;

use super::options::OrderOptions;
use super::preview::OrderPreview;
use super::selection::Intent;
use super::table_commands::TableCommand;
use crate::ai::Level;
use crate::app::session::{ActiveGame, Notice};
use crate::app::testing::{self, send};
use crate::app::view::{Playback, Pointer, Tile};
use crate::content::Settings;
use crate::grid::Terrain;
use crate::model::{CreatureId, Order};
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

const MELEE: &str = r#"
rules = ["overkill"]
options = { overkill_needs_bloodied = true, aim_penalty = 2 }
map = """
.......
.......
.......
"""
creature = [
  { id = "ann", is = "fighter", at = "C2" },
  { id = "bob", is = "rogue", at = "F1" },
  { id = "orc", is = "brawler", at = "E2" },
]
script = { initiative = { ann = 3, bob = 2, orc = 1 }, dice = { d20 = [15] } }
"#;

fn point_at(app: &mut App, square: &str) {
    let tile = Tile { square: square.parse().unwrap(), terrain: Terrain::Floor };
    app.world_mut().resource_mut::<Pointer>().tile = Some(tile);
    testing::settle(app);
}

fn has_logged(app: &App, words: &str) -> bool {
    app.world().resource::<Playback>().log.iter().any(|line| line.text.contains(words))
}

#[test]
fn one_click_on_an_enemy_out_of_reach_walks_to_the_flank_and_strikes() {
    let app = &mut testing::fight(MELEE);
    point_at(app, "E2");
    let preview = app.world().resource::<OrderPreview>();
    assert_eq!(preview.title, "Walk to D3, then Longsword on Orc");
    let (roll, _) = preview.odds.as_ref().unwrap().first_roll.as_ref().unwrap();
    assert_eq!(roll.total(), 8 + 2, "the odds are those of the flanking square");
    send(app, Intent::ClickBoard);
    testing::settle(app);
    assert!(has_logged(app, "Ann walks to D3") && has_logged(app, "Ann hits Orc"));
}

#[test]
fn a_plain_click_does_not_attack_someone_who_is_to_be_protected() {
    let captive = "{ id = 'kid', is = 'pilgrim', team = 'captives', at = 'B2' },\n  { id = \"orc\"";
    let fight = MELEE.replace("{ id = \"orc\"", captive).replace("orc = 1", "orc = 1, kid = 0");
    for (goal, attacks) in [("", true), ("goal = [{ protect = ['kid'] }]", false)] {
        let app = &mut testing::fight(&format!("{fight}{goal}"));
        point_at(app, "B2");
        assert_eq!(app.world().resource::<OrderPreview>().order.is_some(), attacks);
    }
}

#[test]
fn an_aim_that_cannot_happen_says_why_and_is_not_declared() {
    let app = &mut testing::fight(&MELEE.replace("C2", "D2"));
    let declared = |app: &mut App, aim: &'static str| {
        send(app, Intent::Aim(Some(aim.into())));
        point_at(app, "E2");
        matches!(app.world().resource::<OrderPreview>().order, Some(Order::Power { aim: Some(_), .. }))
    };
    assert!(declared(app, "lame") && !declared(app, "behead"));
    let aims = &app.world().resource::<OrderPreview>().aims;
    assert_eq!((&*aims[0].name, &*aims[0].text), ("Behead", "only once it is bloodied"));
    assert!(!aims.iter().any(|aim| aim.id.is("eye")), "a sword does not pierce");
}

#[test]
fn by_default_an_unused_turn_takes_two_presses_and_a_spent_one_none() {
    let app = &mut testing::fight(MELEE);
    let defaults = Settings::default().general;
    let general = &mut app.world_mut().resource_mut::<Settings>().into_inner().general;
    (general.confirm_unused_turn, general.end_spent_turn) =
        (defaults.confirm_unused_turn, defaults.end_spent_turn);
    for order in ["move A1", "total-defense", "action-point", "move B1"] {
        assert_eq!(asked(app), Some(0));
        send(app, Intent::Give(order.parse().unwrap()));
    }
    testing::settle(app);
    assert_eq!(asked(app), Some(1));
    send(app, Intent::Finish);
    assert!(asked(app) == Some(1) && app.world().resource::<Notice>().0.is_some());
    send(app, Intent::Finish);
    assert_eq!(asked(app), Some(2));
}

#[test]
fn a_choice_of_creatures_is_answered_on_the_board() {
    let app = &mut testing::fight(
        r#"
map = "........"
script.initiative = { ann = 3, imp = 2, elf = 1 }
creature = [
  { id = "ann", kind = "hero", at = "A1", hp = 9, ac = 15, power = [{ id = "hex", range = "personal", effect = [
    { to = "one of enemies within 9 of user", do = ["2"] }] }] },
  { id = "imp", kind = "monster", at = "G1", hp = 9, ac = 15 },
  { id = "elf", kind = "monster", at = "H1", hp = 9, ac = 15 },
]
"#,
    );
    send(app, Intent::Give("use hex".parse().unwrap()));
    testing::settle(app);
    point_at(app, "H1");
    let options = app.world().resource::<OrderOptions>();
    assert_eq!(
        (options.targets.len(), &*options.cards[1].title, &*options.cards[1].text),
        (2, "Elf", "At H1")
    );
    assert_eq!(app.world().resource::<OrderPreview>().order, Some(Order::Say("elf".into())));
}

#[test]
fn an_order_takes_away_the_cursor_of_a_tap_and_leaves_the_keyboards() {
    for is_finger in [true, false] {
        let app = &mut testing::fight(DUEL);
        let cursor = Some("B1".parse().unwrap());
        app.insert_resource(Pointer { cursor, is_finger, ..default() });
        send(app, Intent::Give("move B1".parse().unwrap()));
        testing::settle(app);
        assert_eq!(app.world().resource::<Pointer>().cursor.is_none(), is_finger);
    }
}
