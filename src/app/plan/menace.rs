//! What enemies could reach on their next turn.

use std::collections::BTreeSet;

use super::Hand;
use crate::app::{known::Known, prelude::*};

#[derive(Resource, Default)]
pub struct Menace {
    /// Whether the player has asked to see it.
    pub is_shown: bool,
    key: Option<(u32, bool)>,
    /// The squares open to a blow after a walk, and those open to a shot or a charge.
    pub struck: BTreeSet<Square>,
    pub shot: BTreeSet<Square>,
    /// Each enemy, with someone that it could strike.
    pub prey: Vec<(CreatureId, CreatureId)>,
}

pub(super) fn survey(mut menace: ResMut<Menace>, mut known: ResMut<Known>, hand: Res<Hand>) {
    let key = hand.creature.map(|_| (known.answered, menace.is_shown));
    if menace.key == key {
        return;
    }
    *menace = Menace { is_shown: menace.is_shown, key, ..default() };
    let rules = known.scenario.clone();
    if let Some(asked) = hand.creature {
        let board = known.fight.board();
        let team = board.controller(asked);
        let enemies =
            board.known_to(team).filter(|&other| board.sheet(other).team != team && board.can_act(other));
        enemies.for_each(|enemy| menace.add(&board, &rules.rules, asked, enemy));
    }
}

impl Menace {
    fn add(&mut self, board: &Board, rules: &Rulebook, asked: CreatureId, enemy: CreatureId) {
        let (sheet, map, speed) = (board.sheet(enemy), board.map(), board.speed(enemy));
        let moves_early = rules.switches.contains(&Switch::Movement) && !board.is_hero(enemy);
        let has_moved = moves_early
            && board.clock().active.is_some_and(|active| board.place(active) < board.place(enemy));
        // Once the monsters have moved, whom each can reach is the whole question, so that is always shown.
        if !self.is_shown && !has_moved {
            return;
        }
        let walk = if has_moved { 0 } else { speed };
        let charge = if sheet.melee_basic().is_some() && (!moves_early || rules.options.monsters_charge) {
            speed
        } else {
            0
        };
        let places = |squares| {
            let mobility =
                legal::Mobility::granted(board, enemy, Grant::Move { gait: Gait::Walk, squares }, Gait::Walk);
            let ends =
                mobility.into_iter().flat_map(|mobility| mobility.stretched(squares).destinations(board));
            ends.map(|square| board.space(enemy).moved_to(square))
                .chain([board.space(enemy)])
                .collect::<Vec<_>>()
        };
        let longest = |at_a_distance: bool| {
            let ready = sheet.powers().filter(|&(power, _)| legal::uses_left(board, enemy, power) != Some(0));
            let attacks = ready
                .map(|power| power.1)
                .filter(|power| !power.common && power.is_attack() && !power.is_immediate());
            attacks
                .filter(|power| power.range.provokes() == at_a_distance)
                .map(|power| power.range.longest())
                .max()
        };
        let within = |places: &[Space], range: u32| -> Vec<Square> {
            let reaches = |square: Square, place: &Space| {
                place.distance(square.into()) <= range && map.line_of_effect(*place, square.into())
            };
            let around = board
                .space(enemy)
                .grown(range + walk + charge)
                .squares()
                .filter(|&square| map.fits(square.into()));
            around.filter(|&square| places.iter().any(|place| reaches(square, place))).collect()
        };

        let after_walk = places(walk);
        let struck: Vec<Square> = longest(false).map(|reach| within(&after_walk, reach)).unwrap_or_default();
        let charged = if charge > 0 { within(&places(walk + charge), sheet.reach()) } else { Vec::new() };
        let is_open = |&other: &CreatureId| {
            !board.are_enemies(asked, other)
                && struck
                    .iter()
                    .chain(charged.iter().filter(|_| has_moved))
                    .any(|&square| board.space(other).contains(square))
        };
        self.prey.extend(board.living().filter(is_open).map(|other| (enemy, other)));
        if self.is_shown {
            self.shot.extend(longest(true).into_iter().flat_map(|range| within(&after_walk, range)));
            self.shot.extend(charged);
            self.struck.extend(struck);
        }
    }
}
