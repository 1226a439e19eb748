//! What the view shows, however it got there.

use bevy::prelude::*;

use super::hand_over::ConfirmHandOver;
use super::marks::Mark;
use super::seek::ReplayCommand;
use super::state::Playback;
use crate::ai::{Ai, Level};
use crate::app::orders::{Intent, OrderOptions, TableCommand};
use crate::app::session::ActiveGame;
use crate::app::testing::{self, send};
use crate::app::view::board::{Shown, ShownZones};
use crate::content;
use crate::fight::{Fight, Replay};
use crate::model::Condition;
use crate::table::{Roller, Table};

fn figures(app: &mut App) -> Vec<Shown> {
    let mut all: Vec<Shown> = app.world_mut().query::<&Shown>().iter(app.world()).cloned().collect();
    all.sort_by_key(|shown| shown.creature);
    all
}

fn view(app: &mut App) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut marks = app.world_mut().query_filtered::<&Transform, With<Mark>>();
    let mut marks: Vec<String> = marks.iter(app.world()).map(|mark| mark.translation.to_string()).collect();
    marks.sort();
    let (figures, world) = (figures(app), app.world());
    let playback = world.resource::<Playback>();
    let log: Vec<String> = playback.log.iter().map(|line| line.text.clone()).collect();
    let zones = world.resource::<ShownZones>().0.clone();
    (figures, marks, zones, log, playback.round, playback.order.clone(), playback.active)
}

#[test]
fn a_replay_sought_to_any_point_shows_what_playing_up_to_it_shows() {
    for (seed, (id, scenario)) in (0..).zip(content::scenarios()).step_by(4) {
        let mut fight = Fight::new(&scenario.clone().with_rules("as-written").unwrap(), seed);
        Ai::new(Level::Quick, 0).finish(&mut fight).unwrap();
        let [mut played, mut sought] =
            [(); 2].map(|()| testing::showing(ActiveGame::watch(Replay::of(&fight))));
        send(&mut played, ReplayCommand::Seek(0));
        let last = played.world().resource::<Playback>().progress().1;
        for beat in 1..=last {
            played.world_mut().write_message(ReplayCommand::Forward);
            while played.world().resource::<Playback>().progress().0 < beat {
                played.update();
            }
            if beat % 7 == 0 || beat == last {
                send(&mut sought, ReplayCommand::Seek(last));
                send(&mut sought, ReplayCommand::Seek(beat));
                assert_eq!(view(&mut played), view(&mut sought), "{id}, beat {beat}");
            }
        }
        // The facts alone have led to where the rules did.
        let board = fight.board();
        for shown in figures(&mut played) {
            let health = board.health(shown.creature);
            let statuses: Vec<_> =
                board.statuses(shown.creature).map(|status| status.2.status.clone()).collect();
            assert_eq!(shown.space, board.space(shown.creature));
            assert_eq!((shown.hp, shown.presence), (health.hp, health.presence));
            assert_eq!(shown.statuses.len(), statuses.len());
            assert!(statuses.iter().all(|one| shown.statuses.contains(one)));
        }
    }
}

const AMBUSH: &str = r#"
map = ".....^.."
creature = [
  { id = "ann", kind = "hero", at = "A1", hp = 9, ac = 15 },
  { id = "imp", kind = "monster", at = "H1", hp = 9, ac = 15, conditions = ["hidden"] },
]
script.initiative = { ann = 2, imp = 1 }
"#;

fn is_covered(app: &App) -> bool {
    app.world().resource::<Playback>().hand_over.is_some()
}

fn is_imp_shown(app: &mut App) -> bool {
    let in_log = app.world().resource::<Playback>().log.iter().any(|line| line.text.contains("Imp"));
    assert!(!in_log || figures(app)[1].is_on_view());
    figures(app)[1].is_on_view()
}

#[test]
fn a_hidden_creature_is_shown_only_after_a_hand_over_and_until_its_turn_ends() {
    let app = &mut testing::fight(AMBUSH);
    send(app, Intent::Finish);
    assert!(is_covered(app) && !is_imp_shown(app));
    assert!(app.world().resource::<OrderOptions>().creature.is_none());
    send(app, ConfirmHandOver);
    assert!(!is_covered(app) && is_imp_shown(app));
    send(app, Intent::Give("move E1".parse().unwrap()));
    send(app, Intent::Finish);
    assert!(!is_covered(app) && !is_imp_shown(app));
    assert_eq!(app.world().resource::<OrderOptions>().player.as_deref(), Some("Player 1"));
}

#[test]
fn a_round_with_one_hidden_monster_among_four_draws_one_curtain() {
    let orcs: String =
        ["C", "D", "E"].map(|at| format!("{{ id = 'orc-{at}', is = 'zombie', at = '{at}1' }},")).concat();
    let pack = AMBUSH.replace("\n]", &format!("{orcs}]"));
    let app = &mut testing::fight(
        &pack.replace("ann = 2, imp = 1", "ann = 5, orc-C = 4, imp = 3, orc-D = 2, orc-E = 1"),
    );
    let turns = [(); 6].map(|()| {
        let was_covered = is_covered(app);
        send(app, ConfirmHandOver);
        assert_eq!(is_imp_shown(app), was_covered);
        send(app, Intent::Finish);
        was_covered
    });
    assert_eq!(turns, [false, false, true, false, false, false]);
}

#[test]
fn a_hidden_creatures_figure_keeps_up_unseen() {
    let app = &mut testing::fight(&format!("{AMBUSH}script.steps = ['ann: end', 'imp: run B1', 'imp: end']"));
    assert!(!app.world().resource::<Playback>().log.iter().any(|line| line.text.contains("running")));
    send(app, Intent::Give("move C1".parse().unwrap()));
    let imp = &figures(app)[1];
    assert!(imp.is_on_view() && imp.has(Condition::Running) && imp.space.at.to_string() == "B1");
}

#[test]
fn the_screen_is_handed_back_before_another_player_rolls() {
    let dying = AMBUSH.replace(
        "at = \"A1\",",
        "at = 'A1', hp = 9, ac = 15, wounds = 9 },\n{ id = 'bob', kind = 'hero', at = 'B1',",
    );
    let app = &mut testing::fight(&dying.replace("{ ann = 2, imp = 1 }", "{ imp = 3, ann = 2, bob = 1 }"));
    let table = Table { roller: Roller::Table, ..app.world().resource::<ActiveGame>().table.clone() };
    send(app, TableCommand::Reseat(table));
    send(app, ConfirmHandOver);
    send(app, Intent::Finish);
    assert!(app.world().resource::<ActiveGame>().fight.pending_roll().is_some());
    assert!(!is_covered(app) && !figures(app)[2].is_on_view());
}

#[test]
fn undo_puts_the_view_back() {
    let app = &mut testing::fight(AMBUSH);
    let before = view(app);
    send(app, Intent::Give("move C1".parse().unwrap()));
    assert_ne!(view(app), before);
    send(app, TableCommand::Undo);
    assert_eq!(view(app), before);
}

#[test]
fn a_bursts_dice_land_together_and_so_do_its_numbers_and_its_dead_leave_marks() {
    let burst = r#"
map = "....."
creature = [
  { id = "ann", is = "wizard", at = "A1" },
  { id = "imp", kind = "monster", at = "D1", hp = 1, ac = 9 },
  { id = "elf", kind = "monster", at = "E1", hp = 1, ac = 9 },
]
script = { initiative = { ann = 3, imp = 2, elf = 1 }, dice = { d20 = [15, 15] } }
"#;
    let app = &mut testing::fight(burst);
    app.world_mut().resource_mut::<content::Settings>().general.pace = content::Pace::Normal;
    app.world_mut().write_message(Intent::Give("use cinder-burst at E1".parse().unwrap()));
    for _ in 0..80 {
        app.update();
        let log = &app.world().resource::<Playback>().log;
        for words in ["Ann hits", "dies"] {
            assert_ne!(log.iter().filter(|line| line.text.contains(words)).count(), 1, "{words}");
        }
    }
    let mut marks = app.world_mut().query_filtered::<&Sprite, With<Mark>>();
    assert_eq!(marks.iter(app.world()).filter(|mark| mark.color.alpha() == 1.0).count(), 2);
}
