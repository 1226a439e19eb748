//! The preview of the order under the pointer: its path, targets and odds.

use bevy::prelude::*;

use super::aims::{self, AimChance, LatestAims};
use super::card::provoked_by;
use super::click::{self, ClickOrder, PointedAt};
use super::options::OrderOptions;
use super::pending_blow::Blow;
use super::selection::Selection;
use crate::app::session::GameChanged;
use crate::app::view::{Pointer, Tokens, VisibleGame};
use crate::fight::Fight;
use crate::grid::{SightLine, Space, Square, Turning, sweep_order};
use crate::model::{
    Act, Answer, CreatureId, Gait, LegalAction, Order, Pointed, PowerId, PowerUse, Refusal, Route, Stake,
    capitalized,
};
use crate::odds::Odds;
use crate::rules::{Board, legal};
use crate::variants::common::Swept;
use crate::variants::miss_reactions::MISS_REACTIONS;
use crate::variants::openings::OPENINGS;

#[derive(Resource, Default)]
pub struct OrderPreview {
    built_for: Option<(Selection, Option<Square>)>,
    /// What a click would order, if that is legal.
    pub order: Option<Order>,
    /// The attack that would follow that order's walk.
    pub(super) blow: Option<Blow>,
    pub refusal: Option<Refusal>,
    pub adds: Option<(PowerId, CreatureId)>,
    /// Whether the order is the same wherever the pointer is.
    pub needs_no_pointing: bool,
    pub title: String,
    pub route: Option<Route>,
    /// Who would get an opportunity attack, and on which space.
    pub provokes: Vec<(CreatureId, Space)>,
    pub waypoints: Vec<Square>,
    pub crosses_hazard: bool,
    pub threats_after: Option<ThreatsAfterMove>,
    /// The lines that decide the first target's cover, if it has any.
    pub sight_lines: Vec<SightLine>,
    /// Who is in the arc of a missed swing, in order each way round.
    pub arc: Vec<CreatureId>,
    arc_back: Vec<CreatureId>,
    pub area: Vec<Square>,
    pub intended: Vec<CreatureId>,
    /// Creatures to be numbered on the board, in order.
    pub numbered: Vec<CreatureId>,
    pub odds: Option<Odds>,
    pub aims: Vec<AimChance>,
}

pub(super) fn update_preview(
    (mut preview, mut visible): (ResMut<OrderPreview>, ResMut<VisibleGame>),
    (options, selection, pointer, tokens): (Res<OrderOptions>, Res<Selection>, Res<Pointer>, Tokens),
    (mut latest, mut changes): (ResMut<LatestAims>, MessageReader<GameChanged>),
) {
    if changes.read().count() > 0 {
        *latest = LatestAims::default();
    }
    let square = pointer.tile.map(|tile| tile.square);
    let built_for = options.built_for.as_ref().map(|_| (selection.clone(), square));
    if options.is_changed() || preview.built_for != built_for {
        let pointed = square.map(|square| (square, tokens.at(square)));
        let build = |fight: &mut Fight| OrderPreview::build(fight, &selection, pointed);
        let built = built_for.is_some().then(|| visible.as_asked(build));
        *preview = OrderPreview { built_for, ..built.unwrap_or_default() };
        if preview.odds.is_some() {
            *latest = LatestAims { attack: preview.title.clone(), aims: preview.aims.clone() };
        }
    }
}

/// Who would threaten whom, once a hero stands there.
pub struct ThreatsAfterMove {
    pub space: Space,
    /// Monsters that could punish the hero's misses.
    pub punishers: Vec<CreatureId>,
    /// Monsters whose misses would give the hero an opening.
    pub watched: Vec<CreatureId>,
}

impl ThreatsAfterMove {
    fn of(fight: &mut Fight, hero: CreatureId, at: Square) -> Option<Self> {
        let scenario = fight.scenario().clone();
        fight.with_position(hero, at, |fight| {
            let board = fight.board();
            let monsters = |rule, threat: &dyn Fn(CreatureId) -> bool| {
                let visible = board.known_to(board.controller(hero)).filter(|_| scenario.rules.is_on(rule));
                visible.filter(|&other| !board.is_hero(other) && threat(other)).collect()
            };
            board.is_hero(hero).then(|| Self {
                space: board.space(hero),
                punishers: monsters(&MISS_REACTIONS, &|monster| board.threatens(monster, hero)),
                watched: monsters(&OPENINGS, &|monster| board.threatens(hero, monster)),
            })
        })
    }
}

impl OrderPreview {
    /// A creature's place in the arc going counterclockwise, from 1.
    pub fn arc_back(&self, creature: CreatureId) -> usize {
        self.arc_back.iter().position(|&other| other == creature).map_or(0, |index| index + 1)
    }

    fn add_cover_and_arc(&mut self, board: &Board, declared: &PowerUse, odds: &Odds) {
        let (user, team) = (declared.user, board.controller(declared.user));
        let Some(&target) = self.intended.first() else { return };
        let end = self.route.as_ref().and_then(|route| route.path.last());
        let from = end.map_or(board.space(user), |&end| board.space(user).moved_to(end));
        let mut modifiers = odds.first_roll.iter().flat_map(|roll| &roll.0.modifiers);
        if modifiers.any(|modifier| modifier.name == "cover") {
            let screens = board.screens(user, target, board.sheet(user)[declared.power].range);
            let seen = screens.filter(|&other| !board.is_hidden_from(other, team));
            let bodies: Vec<Space> = seen.map(|other| board.space(other)).collect();
            let eye = legal::spread(board, declared).map_or(from, |spread| spread.0);
            self.sight_lines = board.map().sight_lines(eye, board.space(target), &bodies);
        }
        if odds.forecasts_of::<Swept>().next().is_some() {
            let struck =
                odds.affected().filter(|(other, risk)| risk.hit > 0.0 && !self.intended.contains(other));
            self.arc = struck.map(|(other, _)| other).collect();
            self.arc_back.clone_from(&self.arc);
            for (turning, order) in
                [(Turning::Clockwise, &mut self.arc), (Turning::Counterclockwise, &mut self.arc_back)]
            {
                sweep_order(from, board.space(target), turning, order, |&other| board.space(other));
            }
        }
    }

    pub(super) fn build(fight: &mut Fight, selection: &Selection, pointing: Option<PointedAt>) -> Self {
        let preview = Self::as_selected(fight, selection, pointing);
        match &selection.aim {
            Some(aim) if preview.odds.is_some() && !aims::is_possible(&preview.aims, aim) => {
                Self::as_selected(fight, &Selection { aim: None, ..selection.clone() }, pointing)
            }
            _ => preview,
        }
    }

    fn as_selected(fight: &mut Fight, selection: &Selection, pointing: Option<PointedAt>) -> Self {
        let (board, Some(ask)) = fight.view() else { return Self::default() };
        let (numbered, waypoints) = (selection.named.clone(), selection.waypoints.clone());
        let mut preview = Self { numbered, waypoints, ..Self::default() };
        let mut blow = None;
        let order = match (&selection.hovered_order, click::order_at(&board, ask, selection, pointing)) {
            (Some(order), _) => order.clone(),
            (None, Some(ClickOrder { order, adds, then })) => {
                (preview.adds, blow) = (adds, then);
                match order {
                    Ok(order) => order,
                    Err(refusal) => return Self { refusal: adds.is_none().then_some(refusal), ..preview },
                }
            }
            (None, None) => return preview,
        };
        let answer = legal::check(&board, ask, &order);
        preview.needs_no_pointing = matches!(order, Order::Power { pointed: Pointed::Around, .. });
        preview.order = Some(order);
        match answer {
            Ok(Answer::Chose(index)) => {
                if let Stake::Endangers(order) = &ask.offer.choices[index].stake {
                    preview.numbered.clone_from(order);
                }
            }
            Ok(Answer::Acted(LegalAction { act, .. })) => {
                if let Act::Move(route) | Act::Charge(route, _) = &act {
                    preview.add_route(&board, route);
                }
                if let Act::Power(declared) | Act::Charge(_, declared) = &act {
                    preview.add_odds(fight, &act, declared);
                } else if let (Act::Move(route), Some(declared)) = (&act, blow) {
                    let (user, from) = (declared.user, route.path[route.path.len() - 1]);
                    preview.blow = Some(Blow { user, from, order: legal::order_for(&board, &declared) });
                    let (walk, attack) = (preview.title.clone(), Act::Power(declared.clone()));
                    fight.with_position(user, from, |fight| preview.add_odds(fight, &attack, &declared));
                    preview.title = format!("{walk}, then {}", preview.title);
                } else if let Act::Move(route) = &act {
                    preview.threats_after =
                        route.path.last().and_then(|&end| ThreatsAfterMove::of(fight, route.mover, end));
                }
            }
            Ok(Answer::Declined) => {}
            Err(refusal) => (preview.order, preview.refusal) = (None, Some(refusal)),
        }
        preview
    }

    fn add_route(&mut self, board: &Board, route: &Route) {
        let (mover, gait, spaces) = (route.mover, route.gait, spaces_along(route));
        let others = board.known_to(board.controller(mover));
        for enemy in
            others.filter(|&enemy| board.provokes_by_moving(mover, gait) && board.are_enemies(enemy, mover))
        {
            let reach = board.opportunity_reach(enemy);
            let guards = |space: &&Space| reach.is_some_and(|it| board.space(enemy).distance(**space) <= it);
            self.provokes.extend(spaces[..spaces.len() - 1].iter().find(guards).map(|&space| (enemy, space)));
        }
        self.crosses_hazard = spaces[1..].iter().any(|&space| {
            board.is_hindering(mover, space) || board.zones_over(mover, space).next().is_some()
        });
        let verb = match gait {
            Gait::Forced => format!("Force {}", board.cast().name(mover)),
            _ => capitalized(&gait.to_string()),
        };
        self.title = format!("{verb} to {}", spaces[spaces.len() - 1].at);
        self.route = Some(route.clone());
    }

    fn add_odds(&mut self, fight: &mut Fight, act: &Act, declared: &PowerUse) {
        let board = fight.board();
        let (user, team) = (declared.user, board.controller(declared.user));
        let power = board.sheet(user)[declared.power].clone();
        let is_seen = |&target: &CreatureId| !board.is_hidden_from(target, team);
        self.intended = match &declared.pointed {
            Pointed::On(named) => named.clone(),
            _ => legal::targets(&board, declared).into_iter().filter(is_seen).collect(),
        };
        self.title = if declared.charging { "Charge".into() } else { power.name.to_string() };
        if power.range.names_targets() {
            self.title += &format!(" on {}", board.cast().names(&self.intended));
        }
        if let Some((origin, area)) = legal::spread(&board, declared) {
            self.area =
                area.squares().filter(|&square| board.map().reaches(origin, area, square.into())).collect();
        }
        let mut guards = provoked_by(&board, declared);
        guards.retain(|enemy| self.provokes.iter().all(|known| known.0 != *enemy));
        self.provokes.extend(guards.into_iter().map(|enemy| (enemy, board.space(user))));
        let odds = fight.odds_of(act);
        odds.iter().for_each(|odds| self.add_cover_and_arc(&fight.board(), declared, odds));
        self.odds = odds;
        if let Some(&first) = self.intended.first() {
            self.aims = aims::chances(fight, act, declared, first);
        }
    }
}

/// Every space that the mover takes up on the way, starting with its own.
pub fn spaces_along(route: &Route) -> Vec<Space> {
    let steps = route.path.iter().map(|&square| route.start.moved_to(square));
    std::iter::once(route.start).chain(steps).collect()
}
