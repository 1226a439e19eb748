//! What enemies could reach on their next turn.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::options::OrderOptions;
use crate::app::session::GameChanged;
use crate::app::view::VisibleGame;
use crate::grid::{Space, Square};
use crate::model::{CreatureId, Gait, Grant};
use crate::rulebook::Rulebook;
use crate::rules::{Board, legal};
use crate::variants::movement::{MONSTERS_CHARGE, MOVEMENT};

#[derive(Resource, Default)]
pub struct ThreatRange {
    pub is_shown: bool,
    /// The `is_shown` that it was worked out for. `None` while nobody is asked.
    key: Option<bool>,
    /// The squares that a melee attack could reach after a walk, and those that a shot or a charge could.
    pub struck: BTreeSet<Square>,
    pub shot: BTreeSet<Square>,
    /// Each enemy, with someone that it could strike.
    pub threatened: Vec<(CreatureId, CreatureId)>,
}

pub(super) fn update_threats(
    mut changes: MessageReader<GameChanged>,
    (mut threats, mut visible, options): (ResMut<ThreatRange>, ResMut<VisibleGame>, Res<OrderOptions>),
) {
    let key = options.creature.map(|_| threats.is_shown);
    if changes.read().count() == 0 && threats.key == key {
        return;
    }
    *threats = ThreatRange { is_shown: threats.is_shown, key, ..default() };
    let scenario = visible.scenario.clone();
    if let Some(asked) = options.creature {
        let board = visible.fight.board();
        let team = board.controller(asked);
        let enemies =
            board.known_to(team).filter(|&other| board.sheet(other).team != team && board.can_act(other));
        enemies.for_each(|enemy| threats.add(&board, &scenario.rules, asked, enemy));
    }
}

impl ThreatRange {
    fn add(&mut self, board: &Board, rules: &Rulebook, asked: CreatureId, enemy: CreatureId) {
        let (sheet, map, speed) = (board.sheet(enemy), board.map(), board.speed(enemy));
        let moves_early = rules.is_on(&MOVEMENT) && !board.is_hero(enemy);
        let has_moved = moves_early
            && board.clock().active.is_some_and(|active| board.place(active) < board.place(enemy));
        // Once the monsters have moved, their targets are always shown.
        if !self.is_shown && !has_moved {
            return;
        }
        let walk = if has_moved { 0 } else { speed };
        let may_charge = !moves_early || rules.options.get(&MONSTERS_CHARGE);
        let charge = if may_charge && sheet.melee_basic().is_some() { speed } else { 0 };
        let (space, gait) = (board.space(enemy), Gait::Walk);
        let places = |squares| -> Vec<Space> {
            let mobility = legal::Mobility::granted(board, enemy, Grant::Move { gait, squares }, gait);
            let ends = mobility.into_iter().flat_map(|it| it.stretched(squares).destinations(board));
            ends.map(|square| space.moved_to(square)).chain([space]).collect()
        };
        let longest = |at_a_distance: bool| {
            let ready = sheet.powers().filter(|&(power, _)| legal::uses_left(board, enemy, power) != Some(0));
            let attacks = ready.filter(|(_, it)| !it.common && it.is_attack() && !it.is_triggered());
            let ranges = attacks.map(|(_, power)| power.range);
            ranges.filter(|range| range.provokes() == at_a_distance).map(|range| range.longest()).max()
        };
        let within = |places: &[Space], range: u32| -> Vec<Square> {
            let reaches = |square: Square, place: &Space| {
                place.distance(square.into()) <= range && map.line_of_effect(*place, square.into())
            };
            let around = space.grown(range + walk + charge).squares().filter(|&at| map.fits(at.into()));
            around.filter(|&square| places.iter().any(|place| reaches(square, place))).collect()
        };

        let after_walk = places(walk);
        let struck: Vec<Square> = longest(false).map(|reach| within(&after_walk, reach)).unwrap_or_default();
        let charged = if charge > 0 { within(&places(walk + charge), sheet.reach()) } else { Vec::new() };
        let is_open = |&other: &CreatureId| {
            let mut squares = struck.iter().chain(charged.iter().filter(|_| has_moved));
            !board.are_enemies(asked, other) && squares.any(|&square| board.space(other).contains(square))
        };
        self.threatened.extend(board.living().filter(is_open).map(|other| (enemy, other)));
        if self.is_shown {
            self.shot.extend(longest(true).into_iter().flat_map(|range| within(&after_walk, range)));
            self.shot.extend(charged);
            self.struck.extend(struck);
        }
    }
}
