//! The whole fight screen, at each size that it must fit.

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use egui_kittest::Harness;

use super::context::HudView;
use super::desk::GameMasterPanel;
use super::layout::lay_out;
use super::state::{HudState, PinnedCreature};
use crate::ai::{Ai, Level};
use crate::app::orders::{OrderOptions, Selection};
use crate::app::session::ActiveGame;
use crate::app::testing::{self, SIZES, faults_on};
use crate::app::ui::widgets;
use crate::app::view::{Pointer, Tile, Viewpoint};
use crate::content::{self, Scenario};
use crate::fight::Fight;
use crate::grid::Terrain;
use crate::table::{Game, Table};

/// The fight at the heroes' first question after so many orders by the AI.
fn screen(scenario: &Scenario, orders: usize) -> Harness<'static, App> {
    let (mut fight, mut ai) = (Fight::new(scenario, 1), Ai::new(Level::Quick, 1));
    for given in 0.. {
        let is_hero =
            fight.question().is_some_and(|ask| fight.cast()[ask.creature].team == fight.cast().home_team());
        let Some(order) = ai.decide(&mut fight).filter(|_| given < orders || !is_hero) else { break };
        fight.give(&order).unwrap();
    }
    let mut app = testing::showing(ActiveGame::new(Game::new(fight, Table::default_for(scenario))));
    app.init_resource::<GameMasterPanel>().init_resource::<PinnedCreature>();
    testing::harness(app, |ui, app| {
        let (world, ui) = (app.world_mut(), &mut widgets::root(ui.ctx()));
        let mut both = SystemState::<(HudView, HudState)>::new(world);
        let (view, mut state) = both.get_mut(world).unwrap();
        lay_out(ui, &view, &mut state);
        app.update();
    })
}

#[test]
fn every_built_in_board_has_over_half_of_a_window_of_1280_by_720() {
    let area = screen(&content::scenarios()[0].1, 0).state().world().resource::<Viewpoint>().area;
    for (id, scenario) in content::scenarios() {
        let (map, side) = (&scenario.map, Viewpoint::fitting(&scenario.map, area).square());
        let share = f32::from(map.width() * map.height()) * side * side / (1280.0 * 720.0);
        assert!(share > 0.5, "{id} has {share}");
    }
}

#[test]
fn no_text_in_the_panels_is_clipped_or_overlaps() {
    let mut faults = std::collections::BTreeSet::new();
    for (place, (id, scenario)) in content::scenarios().iter().enumerate().filter(|it| it.1.1.players < 2) {
        let mut screen = screen(scenario, place % 4 * 15);
        let cast = screen.state().world().resource::<ActiveGame>().fight.cast().clone();
        let mut fight = screen.state_mut().world_mut().resource_mut::<ActiveGame>();
        let squares: Vec<_> = cast.ids().map(|creature| fight.fight.board().space(creature).at).collect();
        let pages = screen.state().world().resource::<OrderOptions>().pages().count().max(1);
        for size in SIZES {
            screen.set_size(size.into());
            for (turn, square) in [None].into_iter().chain(squares.iter().step_by(3).map(Some)).enumerate() {
                let world = screen.state_mut().world_mut();
                world.resource_mut::<Pointer>().tile =
                    square.map(|&square| Tile { square, terrain: Terrain::Floor });
                world.resource_mut::<Selection>().page = turn % pages;
                screen.run_steps(3);
                faults
                    .extend(faults_on(&screen).into_iter().map(|fault| format!("{id} at {size:?}: {fault}")));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
