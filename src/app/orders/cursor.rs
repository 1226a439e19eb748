//! The cursor on the board, which the keyboard or a tap puts there.

use bevy::prelude::*;

use super::options::OrderOptions;
use super::selection::{Selection, Tool};
use crate::app::input::{Control, Controls};
use crate::app::session::GameChanged;
use crate::app::view::{Pointer, Tokens, Viewpoint, VisibleGame, center};
use crate::grid::{Direction, Space, Square};
use crate::model::CreatureId;

/// How long a key is held before it repeats, and then how long between steps.
const DELAY: f32 = 0.4;
const INTERVAL: f32 = 0.09;

const DIRECTIONS: [(Control, Direction); 4] = [
    (Control::Up, Direction::North),
    (Control::Down, Direction::South),
    (Control::Left, Direction::West),
    (Control::Right, Direction::East),
];

/// A tap's cursor is for one order, and would otherwise preview the next where nobody is pointing.
pub(super) fn lift_finger(
    mut changes: MessageReader<GameChanged>,
    (selection, mut last_tool): (Res<Selection>, Local<Tool>),
    mut pointer: ResMut<Pointer>,
) {
    let is_new_tool = std::mem::replace(&mut *last_tool, selection.tool) != selection.tool;
    if (changes.read().count() > 0 || is_new_tool) && pointer.is_finger {
        pointer.cursor = None;
    }
}

/// The cursor appears at the first key, and goes back to whoever is asked whenever that changes.
pub(super) fn move_cursor(
    (controls, time): (Controls, Res<Time<Real>>),
    (mut pointer, mut view): (ResMut<Pointer>, ResMut<Viewpoint>),
    (visible, options, tokens): (Res<VisibleGame>, Res<OrderOptions>, Tokens),
    (mut repeats_at, mut last_asked): (Local<f32>, Local<Option<CreatureId>>),
) {
    let Some(asked) = options.creature else { return };
    let home = tokens.shown(asked).space.at;
    if last_asked.replace(asked) != Some(asked) && pointer.cursor.is_some() {
        pointer.cursor = Some(home);
    }
    let (now, start) = (time.elapsed_secs(), pointer.cursor.unwrap_or(home));
    let is_fresh = DIRECTIONS.iter().any(|way| controls.just_pressed(&way.0));
    let is_repeating = !is_fresh && now >= *repeats_at;
    let is_due = |key: &Control| controls.just_pressed(key) || (is_repeating && controls.pressed(key));
    let ways: Vec<Direction> = DIRECTIONS.iter().filter(|way| is_due(&way.0)).map(|way| way.1).collect();

    let square = if controls.just_pressed(&Control::NextTarget) {
        let on_view = tokens.iter().map(|token| token.0).filter(|shown| shown.is_on_view());
        let mut stops: Vec<Space> = if options.targets.is_empty() {
            on_view.filter(|shown| shown.creature != asked).map(|shown| shown.space).collect()
        } else {
            options.targets.iter().map(|&target| tokens.shown(target).space).collect()
        };
        stops.sort_by_key(|stop| (stop.distance(home.into()), stop.at));
        let next = stops.iter().position(|stop| stop.contains(start)).map_or(0, |index| index + 1);
        stops.get(next).or(stops.first()).map_or(start, |stop| stop.at)
    } else if ways.is_empty() {
        return;
    } else {
        *repeats_at = now + if is_fresh { DELAY } else { INTERVAL };
        let step = |square: Square, way| {
            Some(square.step(way)).filter(|&next| visible.scenario.map.contains(next)).unwrap_or(square)
        };
        ways.into_iter().fold(start, step)
    };
    (pointer.cursor, pointer.is_finger) = (Some(square), false);
    view.reveal(center(square));
}
