//! Tests of each panel, clicked as a player would, over the real systems.

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::context::{HudOutput, HudView, ScreenRequest};
use super::{actor_panel, aim_list, card_bar, goals, log, odds_panel, overlay, result, stat_block, top_bar};
use crate::app::orders::{Intent, OrderOptions, Selection, Tool};
use crate::app::session::ActiveGame;
use crate::app::testing::{self, settle};
use crate::app::view::{Pointer, Tile, Viewpoint};
use crate::grid::Terrain;
use crate::model::{CreatureId, Gait, Order, PowerId};

const FIGHT: &str = r#"
rules = ["line", "miss-reactions", "overkill", "player-rolls"]
map = "......."

[[creature]]
id = "ann"
kind = "hero"
at = "A1"
hp = 20
ac = 15
power = [
  { id = "bow", range = "ranged 9", keywords = ["piercing"], attack = "+5 vs AC", damage = 6 },
  { id = "volley", range = "ranged 9", usage = "daily", attack = "+5 vs AC", damage = 9 },
]

[[creature]]
id = "orc"
kind = "monster"
at = "D1"
hp = 12
ac = 15
conditions = ["slowed"]
power = [{ id = "sling", range = "ranged 9", attack = "+5 vs AC", damage = 3, tell = "whirls a sling" }]

[[creature]]
id = "bob"
kind = "hero"
at = "F1"
hp = 20
ac = 15

[script]
initiative = { ann = 3, orc = 2, bob = 1 }
"#;

type ShowPanel = fn(&mut Ui, &HudView, &Selection, &mut HudOutput);

/// A panel after these dice and steps. What is done to it reaches the fight.
fn panel(dice: &str, steps: &[&str], panel: ShowPanel) -> Harness<'static, App> {
    panel_in(&format!("{FIGHT}dice = {{ d20 = [{dice}] }}\nsteps = {steps:?}"), panel)
}

fn panel_in(scenario: &str, panel: ShowPanel) -> Harness<'static, App> {
    testing::harness(testing::fight(scenario), move |ui, app| {
        let (world, mut out) = (app.world_mut(), HudOutput::default());
        let selection = world.resource::<Selection>().clone();
        panel(ui, &SystemState::<HudView>::new(world).get_mut(world).unwrap(), &selection, &mut out);
        world.write_message_batch(out.intents);
        world.write_message_batch(out.table_commands);
        settle(app);
    })
}

fn click(screen: &mut Harness<App>, label: &str) {
    screen.get_by_label_contains(label).click();
    screen.run_steps(4);
}

fn point_at(screen: &mut Harness<App>, square: &str) {
    let tile = Tile { square: square.parse().unwrap(), terrain: Terrain::Floor };
    screen.state_mut().world_mut().resource_mut::<Pointer>().tile = Some(tile);
    screen.run_steps(2);
}

fn asked(screen: &Harness<App>) -> String {
    screen.state().world().resource::<ActiveGame>().fight.prompt().unwrap()
}

#[test]
fn an_aim_can_be_clicked_after_the_pointer_has_left_its_target() {
    let mut screen =
        panel("", &[], |ui, view, selection, out| aim_list::show(ui, view, selection, &view.aims.aims, out));
    point_at(&mut screen, "D1");
    point_at(&mut screen, "E1");
    assert!(screen.query_by_label_contains("Behead").is_none(), "a bow cannot behead");
    click(&mut screen, "Eye 30%");
    assert_eq!(screen.state().world().resource::<Selection>().aim.as_deref(), Some("eye"));
}

#[test]
fn a_card_is_picked_and_the_turn_is_ended() {
    let mut screen = panel("", &[], card_bar::show);
    click(&mut screen, "Volley");
    assert_eq!(screen.state().world().resource::<Selection>().tool, Tool::Power(PowerId(1)));
    click(&mut screen, "End turn");
    assert_eq!(asked(&screen), "Orc's turn.");
}

#[test]
fn a_spent_card_cannot_be_picked() {
    let mut screen = panel("12", &["ann: use volley on orc", "ann: action-point"], card_bar::show);
    click(&mut screen, "Volley");
    assert_eq!(screen.state().world().resource::<Selection>().tool, Tool::Auto);
}

#[test]
fn a_telegraph_gives_its_tell_and_the_odds_of_each_answer() {
    let mut screen = panel("15", &["ann: end", "orc: use sling on ann"], card_bar::show);
    let cards = &screen.state().world().resource::<OrderOptions>().cards;
    assert_eq!(cards.iter().map(|card| &*card.title).collect::<Vec<_>>(), ["Block", "Bow", "Volley"]);
    screen.get_by_label_contains("Orc whirls a sling");
    screen.get_by_label_contains("Bow, Counter: 55% to hit, 30% to stop it");
    click(&mut screen, "Block, 55% to evade");
    assert_eq!(asked(&screen), "Orc is off balance: Ann may take a standard action.");
}

#[test]
fn the_other_actions_have_a_page_of_cards() {
    let mut screen = panel("", &[], card_bar::show);
    for label in ["Other actions", "Total defense", "Other actions"] {
        click(&mut screen, label);
    }
    screen.get_by_label_contains("Run");
    assert!(screen.query_by_label_contains("Total defense").is_none(), "the standard action is spent");
}

#[test]
fn the_forecast_gives_the_odds_on_the_target_and_on_the_friend_behind() {
    let mut screen = panel("", &[], |ui, view, _, _| odds_panel::show(ui, view));
    point_at(&mut screen, "D1");
    screen.get_by_label_contains("d20+5 against AC 15");
    screen.get_by_label_contains("Orc: 55%, 5%");
    screen.get_by_label_contains("Bob: 25%");
}

#[test]
fn the_forecast_of_an_unseen_blow_names_the_wound_that_takes_the_place_of_its_damage() {
    let ambush = FIGHT
        .replace("player-rolls", "unseen")
        .replace("at = \"A1\"", "at = 'A1'\nconditions = ['surprised']")
        .replace("tell = \"whirls a sling\"", "wound = { name = 'lamed', do = ['slowed'] }")
        .replace("orc = 2", "orc = 4");
    let mut screen = panel_in(&ambush, |ui, view, _, _| odds_panel::show(ui, view));
    point_at(&mut screen, "A1");
    screen.get_by_label_contains("leaves Ann lamed");
}

#[test]
fn a_condition_explains_itself_on_hover() {
    let mut screen = panel("", &[], |ui, view, _, _| stat_block::whole(ui, view, CreatureId::new(1)));
    assert!(screen.query_by_label_contains("Speed 2.").is_none());
    screen.get_by_label_contains("slowed").hover();
    screen.run_steps(8);
    screen.get_by_label_contains("Speed 2.");
}

#[test]
fn a_log_line_opens_into_its_dice() {
    let mut screen = panel("12", &["ann: use bow on orc"], |ui, view, _, _| {
        log::whole(ui, &view.playback.log, view.cast())
    });
    assert!(screen.query_by_label_contains("on the d20").is_none());
    click(&mut screen, "Ann hits Orc");
    screen.get_by_label_contains("on the d20");
    screen.get_by_label_contains("a margin of 2");
}

#[test]
fn the_recap_tells_what_the_enemy_did_since_the_last_turn() {
    let steps = ["ann: end", "orc: use sling on ann", "ann: defend ac", "orc: end"];
    panel("2", &steps, |ui, view, _, _| odds_panel::recap(ui, view)).get_by_label_contains("took 3 from Orc");
}

#[test]
fn the_top_bar_opens_the_menu() {
    let mut screen = panel("", &[], |ui, view, _, out| {
        top_bar::show(ui, view, out);
        if out.opened == Some(ScreenRequest::Menu) {
            out.intents.push(Intent::Give(Order::End));
        }
    });
    click(&mut screen, "Menu");
    assert_eq!(asked(&screen), "Orc's turn.");
}

#[test]
fn the_result_counts_damage_friendly_fire_luck_and_rules() {
    let steps = [
        "ann: use bow on orc",
        "ann: action-point",
        "ann: use volley on orc",
        "ann: end",
        "orc: end",
        "bob: end",
        "ann: use bow on orc",
    ];
    let screen = panel("2, 12, 12, 12", &steps, |ui, view, _, _| {
        result::show(ui, view, view.game.fight.outcome().unwrap())
    });
    screen.get_by_label("Heroes win");
    screen.get_by_label_contains("Ann: 15, 6, -, 2 of 3, 1.");
    screen.get_by_label("Line ×1");
    screen.get_by_label("The best miss: Ann hit Bob, a friend, for 6.");
}

/// All that the panels and the board paint, with each tool selected and the pointer on several squares.
fn everything_painted(scenario: &str) -> Vec<Vec<egui::epaint::ClippedShape>> {
    let mut screen = panel_in(scenario, |ui, view, selection, out| {
        let viewpoint = Viewpoint::fitting(&view.game.scenario.map, ui.max_rect());
        overlay::paint_board(ui.painter(), view, &viewpoint, &Pointer::default(), None);
        let panels: [ShowPanel; 7] = [
            card_bar::show,
            |ui, view, selection, out| actor_panel::show(ui, view, selection, true, out),
            |ui, view, _, out| top_bar::show(ui, view, out),
            |ui, view, _, _| goals::show(ui, view),
            |ui, view, _, _| odds_panel::show(ui, view),
            |ui, view, _, _| log::whole(ui, &view.playback.log, view.cast()),
            |ui, view, _, _| stat_block::whole(ui, view, CreatureId::new(1)),
        ];
        for (place, panel) in panels.into_iter().enumerate() {
            let whole = egui::UiBuilder::new().id_salt(place).max_rect(ui.max_rect());
            panel(&mut ui.new_child(whole), view, selection, out);
        }
    });
    screen.state_mut().world_mut().write_message(Intent::ToggleThreats);
    let mut painted = Vec::new();
    for tool in [Tool::Auto, Tool::Power(PowerId(0)), Tool::Power(PowerId(1)), Tool::Gait(Gait::Charge)] {
        screen.state_mut().world_mut().resource_mut::<Selection>().tool = tool;
        for square in ["B1", "C1", "D1", "E1", "G1"] {
            point_at(&mut screen, square);
            painted.push(screen.output().shapes.clone());
        }
    }
    painted
}

#[test]
fn what_is_painted_does_not_depend_on_where_a_hidden_enemy_is_or_what_it_is() {
    let alone = FIGHT
        .replace("\".......\"", "\".......\\n.......\"")
        .replace("range = \"ranged 9\", usage", "range = 'area burst 1 within 9', usage")
        .replace("conditions = [\"slowed\"]", "anatomy = []");
    let aura = "aura = [{ id = 'dread', size = 9, whom = 'enemies', grants = ['-2 defenses', '-2 speed'] }]";
    let expected = everything_painted(&alone);
    assert!(expected[0] != expected[2], "the pointer changes what is painted");
    for (at, keys) in [
        ("B1", "is = 'bog-stalker'".to_owned()),
        ("E1", "is = 'goblin-archer'".to_owned()),
        ("G2", "is = 'goblin-archer'\narrives = 3".to_owned()),
        ("C2", format!("kind = 'monster'\nhp = 9\nac = 11\n{aura}")),
    ] {
        let imp = format!("[[creature]]\nid = 'imp'\nat = '{at}'\nconditions = ['hidden']\n{keys}\n[script]");
        let ambush = alone.replace("[script]", &imp).replace("bob = 1", "bob = 1, imp = 0");
        assert!(everything_painted(&ambush) == expected, "{keys} at {at}");
    }
}
