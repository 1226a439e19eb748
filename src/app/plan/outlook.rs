//! What the order under the pointer would lead to.

use super::{
    Selection,
    pointing::{self, Pointing},
};
use crate::{
    app::prelude::*,
    odds::Odds,
    variants::common::{Swept, Wounded},
};

#[derive(Resource, Default)]
pub struct Plan {
    pub(super) key: Option<(u32, Selection, Option<Square>)>,
    /// What a click would order, if that is legal.
    pub order: Option<Order>,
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
    pub stance: Option<Stance>,
    /// What the first target's cover is judged by, if it has any.
    pub sight_lines: Vec<SightLine>,
    /// Who is in the arc of a missed swing, in order each way round.
    pub arc: Vec<CreatureId>,
    arc_back: Vec<CreatureId>,
    pub area: Vec<Square>,
    pub intended: Vec<CreatureId>,
    /// Creatures to be numbered on the board, in order.
    pub numbered: Vec<CreatureId>,
    pub odds: Option<Odds>,

    /// The chance of each aim that this attack could declare.
    pub aims: Vec<(Id, f64)>,
}

/// Who would threaten whom, once a hero stands there.
pub struct Stance {
    pub space: Space,
    /// Monsters that could punish the hero's misses.
    pub punishers: Vec<CreatureId>,
    /// Monsters whose misses would give the hero an opening.
    pub watched: Vec<CreatureId>,
}

impl Stance {
    fn of(fight: &mut Fight, hero: CreatureId, at: Square) -> Option<Self> {
        let switches = fight.scenario().rules.switches.clone();
        fight.standing(hero, at, |fight| {
            let board = fight.board();
            let monsters = |switch, threat: &dyn Fn(CreatureId) -> bool| {
                let known = board.known_to(board.controller(hero)).filter(|_| switches.contains(&switch));
                known.filter(|&other| !board.is_hero(other) && threat(other)).collect()
            };
            board.is_hero(hero).then(|| Self {
                space: board.space(hero),
                punishers: monsters(Switch::MissReactions, &|monster| board.threatens(monster, hero)),
                watched: monsters(Switch::Openings, &|monster| board.threatens(hero, monster)),
            })
        })
    }
}

impl Plan {
    /// A creature's place in the arc going counterclockwise, from 1.
    pub fn arc_back(&self, creature: CreatureId) -> usize {
        self.arc_back.iter().position(|&other| other == creature).map_or(0, |index| index + 1)
    }

    /// Why the first target has cover, and whom a swing that misses it would meet.
    fn look_around(&mut self, board: &Board, declared: &PowerUse, odds: &Odds) {
        let (user, team) = (declared.user, board.controller(declared.user));
        let Some(&target) = self.intended.first() else { return };
        let end = self.route.as_ref().and_then(|route| route.path.last());
        let from = end.map_or(board.space(user), |&end| board.space(user).moved_to(end));
        if odds
            .first_roll
            .as_ref()
            .is_some_and(|roll| roll.0.modifiers.iter().any(|modifier| modifier.name == "cover"))
        {
            let screens = board.screens(user, target, board.sheet(user)[declared.power].range);
            let bodies: Vec<Space> = screens
                .filter(|&other| !board.is_hidden_from(other, team))
                .map(|other| board.space(other))
                .collect();
            let eye = legal::spread(board, declared).map_or(from, |spread| spread.0);
            self.sight_lines = board.map().sight_lines(eye, board.space(target), &bodies);
        }
        if odds.forecasts.iter().any(|forecast| forecast.facts[0].get::<Swept>().is_some()) {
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

    pub(super) fn make(fight: &mut Fight, selection: &Selection, pointing: Option<Pointing>) -> Self {
        let (board, Some(ask)) = fight.view() else { return Self::default() };
        let mut plan = Self {
            numbered: selection.named.clone(),
            waypoints: selection.waypoints.clone(),
            ..Self::default()
        };
        let order = match (&selection.considered, pointing::order_at(&board, ask, selection, pointing)) {
            (Some(order), _) => order.clone(),
            (None, Some(intended)) => {
                plan.adds = intended.adds;
                match intended.order {
                    Ok(order) => order,
                    Err(refusal) => return Self { refusal: plan.adds.is_none().then_some(refusal), ..plan },
                }
            }
            (None, None) => return plan,
        };
        let answer = legal::check(&board, ask, &order);
        plan.needs_no_pointing = matches!(order, Order::Power { pointed: Pointed::Around, .. });
        plan.order = Some(order);
        match answer {
            Ok(Answer::Chose(index)) => {
                if let Stake::Endangers(order) = &ask.offer.choices[index].stake {
                    plan.numbered.clone_from(order);
                }
            }
            Ok(Answer::Acted(Deed { act, .. })) => {
                if let Act::Move(route) | Act::Charge(route, _) = &act {
                    plan.follow(&board, route);
                }
                if let Act::Power(declared) | Act::Charge(_, declared) = &act {
                    plan.weigh(fight, &act, declared);
                } else if let Act::Move(route) = &act {
                    plan.stance = route.path.last().and_then(|&end| Stance::of(fight, route.mover, end));
                }
            }
            Ok(Answer::Declined) => {}
            Err(refusal) => (plan.order, plan.refusal) = (None, Some(refusal)),
        }
        plan
    }

    fn follow(&mut self, board: &Board, route: &Route) {
        let Route { mover, gait, start, .. } = *route;
        let spaces: Vec<Space> =
            std::iter::once(start).chain(route.path.iter().map(|&square| start.moved_to(square))).collect();
        for enemy in board
            .known_to(board.controller(mover))
            .filter(|&enemy| gait.provokes() && board.are_enemies(enemy, mover))
        {
            let guards = |space: &&Space| {
                board.guarded_reach(enemy).is_some_and(|reach| board.space(enemy).distance(**space) <= reach)
            };
            self.provokes.extend(spaces[..spaces.len() - 1].iter().find(guards).map(|&space| (enemy, space)));
        }
        self.crosses_hazard = spaces[1..].iter().any(|&space| {
            board.is_hindering(mover, space) || board.zones_over(mover, space).next().is_some()
        });
        let verb = if gait == Gait::Forced {
            format!("Force {}", board.cast().name(mover))
        } else {
            capitalized(&gait.to_string())
        };
        self.title = format!("{verb} to {}", spaces[spaces.len() - 1].at);
        self.route = Some(route.clone());
    }

    fn weigh(&mut self, fight: &mut Fight, act: &Act, declared: &PowerUse) {
        let board = fight.board();
        let (user, team) = (declared.user, board.controller(declared.user));
        let power = board.sheet(user)[declared.power].clone();
        self.intended = match &declared.pointed {
            Pointed::On(named) => named.clone(),
            _ => legal::targets(&board, declared)
                .into_iter()
                .filter(|&target| !board.is_hidden_from(target, team))
                .collect(),
        };
        let name = if declared.charging { "Charge".into() } else { power.name.to_string() };
        self.title = if power.range.names_targets() {
            format!("{name}: {}", board.cast().names(&self.intended))
        } else {
            name
        };
        if let Some((origin, area)) = legal::spread(&board, declared) {
            self.area =
                area.squares().filter(|&square| board.map().reaches(origin, area, square.into())).collect();
        }
        if power.range.provokes() && declared.verb != Verb::Counter {
            let known = board.provoked_by(user).filter(|&enemy| !board.is_hidden_from(enemy, team));
            self.provokes = known.map(|enemy| (enemy, board.space(user))).collect();
        }
        let first = self.intended.first().copied();
        let fits = |aim: &&Aim| {
            first.is_some_and(|target| {
                board.sheet(target).rank != Rank::Minion
                    && legal::may_aim(&board, user, declared.power, target, aim).is_ok()
            })
        };
        let aims: Vec<Id> = board.aims(user).filter(fits).map(|aim| aim.id.clone()).collect();

        let odds = fight.odds_of(act);
        odds.iter().for_each(|odds| self.look_around(&fight.board(), declared, odds));
        self.odds = odds;
        for aim in aims {
            let mut aimed = act.clone();
            if let Act::Power(declared) | Act::Charge(_, declared) = &mut aimed {
                declared.aim = Some(aim.clone());
            }
            let forecasts = fight.odds_of(&aimed).into_iter().flat_map(|odds| odds.forecasts);
            let wounds = forecasts.filter(|forecast| forecast.facts[0].get::<Wounded>().is_some());
            self.aims.push((aim, wounds.fold(0.0, |sum, forecast| sum + forecast.chance)));
        }
    }
}
