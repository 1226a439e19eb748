//! What the view shows, however it got there.

use super::*;
use crate::{
    ai::{Ai, Level},
    app::{
        board::Shown,
        calls::Call,
        plan::{Hand, Intent},
        testing::{self, settle},
    },
    content,
    fight::Replay,
};

fn figures(app: &mut App) -> Vec<Shown> {
    let mut all: Vec<Shown> = app.world_mut().query::<&Shown>().iter(app.world()).cloned().collect();
    all.sort_by_key(|shown| shown.creature);
    all
}

fn view(app: &mut App) -> impl PartialEq + std::fmt::Debug + use<> {
    let (figures, world) = (figures(app), app.world());
    let playback = world.resource::<Playback>();
    let log: Vec<String> = playback.log.iter().map(|line| line.text.clone()).collect();
    (
        figures,
        world.resource::<ShownZones>().0.clone(),
        log,
        playback.round,
        playback.order.clone(),
        playback.active,
    )
}

fn send(app: &mut App, message: impl Message) {
    app.world_mut().write_message(message);
    settle(app);
}

#[test]
fn a_replay_sought_to_any_point_shows_what_playing_up_to_it_shows() {
    for (seed, (id, scenario)) in (0..).zip(content::scenarios()).step_by(4) {
        let mut fight = Fight::new(&scenario.clone().with_rules("as-written").unwrap(), seed);
        Ai::new(Level::Quick, 0).finish(&mut fight).unwrap();
        let [mut played, mut sought] = [(); 2].map(|()| testing::showing(Session::watch(Replay::of(&fight))));
        send(&mut played, Cue::Seek(0));
        let last = played.world().resource::<Playback>().progress().1;
        for beat in 1..=last {
            played.world_mut().write_message(Cue::Forward);
            while played.world().resource::<Playback>().progress().0 < beat {
                played.update();
            }
            if beat % 7 == 0 || beat == last {
                send(&mut sought, Cue::Seek(last));
                send(&mut sought, Cue::Seek(beat));
                assert_eq!(view(&mut played), view(&mut sought), "{id}, beat {beat}");
            }
        }
        // The facts alone have led to where the rules did.
        let board = fight.board();
        for shown in figures(&mut played) {
            let health = board.health(shown.creature);
            let statuses: Vec<_> =
                board.statuses(shown.creature).map(|status| status.2.status.clone()).collect();
            assert_eq!(
                (shown.space, shown.hp, shown.presence),
                (board.space(shown.creature), health.hp, health.presence)
            );
            assert!(
                shown.statuses.len() == statuses.len()
                    && statuses.iter().all(|one| shown.statuses.contains(one))
            );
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

#[test]
fn a_hidden_creature_is_shown_only_between_two_curtains() {
    let app = &mut testing::fight(AMBUSH);
    let curtain =
        |app: &App| app.world().resource::<Playback>().curtain.as_ref().map(|curtain| curtain.is_private);
    let is_imp_shown = |app: &mut App| {
        let in_log = app.world().resource::<Playback>().log.iter().any(|line| line.text.contains("Imp"));
        assert_eq!(in_log, figures(app)[1].is_on_view());
        in_log
    };
    send(app, Intent::Finish);
    assert!(
        curtain(app) == Some(true) && !is_imp_shown(app) && app.world().resource::<Hand>().creature.is_none()
    );
    send(app, LiftCurtain);
    assert!(curtain(app).is_none() && is_imp_shown(app));
    send(app, Intent::Give("move E1".parse().unwrap()));
    send(app, Intent::Finish);
    assert_eq!(curtain(app), Some(false));
    send(app, LiftCurtain);
    assert!(curtain(app).is_none() && !is_imp_shown(app));
    assert_eq!(app.world().resource::<Hand>().player.as_deref(), Some("Player 1"));
}

#[test]
fn a_hidden_creatures_miniature_keeps_up_unseen() {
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
    let table =
        Table { roller: crate::table::Roller::Table, ..app.world().resource::<Session>().table.clone() };
    send(app, Call::Reseat(table));
    send(app, LiftCurtain);
    send(app, Intent::Finish);
    assert!(app.world().resource::<Session>().fight.wanted_roll().is_some());
    assert!(app.world().resource::<Playback>().curtain.as_ref().is_some_and(|curtain| !curtain.is_private));
}

#[test]
fn undo_puts_the_view_back() {
    let app = &mut testing::fight(AMBUSH);
    let before = view(app);
    send(app, Intent::Give("move C1".parse().unwrap()));
    assert_ne!(view(app), before);
    send(app, Call::Undo);
    assert_eq!(view(app), before);
}
