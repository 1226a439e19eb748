//! Where a creature may go, and by which path.

use super::*;

pub(super) const NO_MOVING: &str = "its moving is done before its turn, in the movement phase";
const RUN_BONUS: u32 = 2;
const SHORTEST_CHARGE: usize = 2;

/// One move that a creature is allowed, wherever it may lead.
#[derive(Clone, Debug)]
pub struct Mobility {
    pub mover: CreatureId,
    pub gait: Gait,
    pub budget: u32,
    pub payment: Option<Action>,
    pub start: Space,
    /// Whose knowledge the path is planned with.
    planner: Team,
    /// A space that each step must lead away from or towards.
    pull: Option<(Force, Space)>,
}

/// Whether `other` keeps `mover` from passing through its squares.
pub fn blocks(board: &Board, other: CreatureId, mover: CreatureId, gait: Gait) -> bool {
    let yields = !board.are_enemies(other, mover) || board.has(other, Condition::Helpless);
    other != mover && (!yields || matches!(gait, Gait::Forced | Gait::Teleport))
}

/// What one step uses up.
pub fn step_cost(board: &Board, mover: CreatureId, gait: Gait, from: Space, to: Space) -> u32 {
    let ignores_ground = matches!(gait, Gait::Forced | Gait::Teleport) || board.sheet(mover).flies;
    if ignores_ground { 1 } else { board.map().step_cost(from, Direction::nearest(from, to)) }
}

impl Mobility {
    /// The move that a grant allows. `gait` is what was asked for, where the grant leaves a choice.
    pub fn granted(board: &Board, actor: CreatureId, grant: Grant, gait: Gait) -> Result<Self, Refusal> {
        let planner = board.controller(actor);
        let (gait, squares, payment) = match grant {
            Grant::Force { victim, force, squares } => {
                Refusal::unless(
                    !board.is_dead(victim) && !board.has(victim, Condition::Restrained),
                    "it cannot be moved",
                )?;
                let pull = Some((force, board.space(actor)));
                return Ok(Self {
                    mover: victim,
                    gait: Gait::Forced,
                    budget: squares,
                    payment: None,
                    start: board.space(victim),
                    planner,
                    pull,
                });
            }
            Grant::Move { gait, squares } => (gait, Some(squares), None),
            Grant::Turn { may_charge: false, .. } if gait == Gait::Charge => return Err(NO_MOVING.into()),
            _ if gait == Gait::Charge => (gait, None, pay(board, actor, grant, Action::Standard)?),
            Grant::Turn { may_move: false, .. } => return Err(NO_MOVING.into()),
            _ if matches!(gait, Gait::Teleport | Gait::Forced) => {
                return Err("only a power can do that".into());
            }
            _ => (gait, None, pay(board, actor, grant, Action::Move)?),
        };
        let conditions = board.conditions(actor);
        if let Some(pinned) = conditions.pinned_by().filter(|_| gait != Gait::Teleport) {
            return Err(format!("it is {pinned}").into());
        }
        let mut start = board.space(actor);
        let side = board.sheet(actor).size.side();
        let gait = match gait {
            Gait::Teleport => gait,
            Gait::Walk if conditions.has(Condition::Prone) => Gait::Crawl,
            _ if conditions.has(Condition::Prone) => {
                return Err("it is prone, and can only crawl or stand".into());
            }
            Gait::Walk if start.side < side => Gait::Squeeze,
            Gait::Run | Gait::Charge if start.side < side => return Err("it is squeezing".into()),
            Gait::Squeeze if side == 1 => return Err("it fits through any gap already".into()),
            _ => gait,
        };
        if gait == Gait::Squeeze {
            start.side = side - 1;
        }
        let speed =
            squares.map_or_else(|| board.speed(actor), |squares| squares.min(board.speed_limit(actor)));
        let budget = match gait {
            Gait::Teleport => squares.unwrap_or(0),
            Gait::Shift if squares.is_none() => 1,
            Gait::Crawl | Gait::Squeeze => speed / 2,
            Gait::Run => speed + RUN_BONUS,
            Gait::Walk if payment.is_some() => speed + board.actions(actor).just_moved.unwrap_or(0),
            _ => speed,
        };
        Ok(Self { mover: actor, gait, budget, payment, start, planner, pull: None })
    }

    /// A charge at this target.
    pub fn charging(
        board: &Board,
        actor: CreatureId,
        grant: Grant,
        target: CreatureId,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            pull: Some((Force::Pull, board.space(target))),
            ..Self::granted(board, actor, grant, Gait::Charge)?
        })
    }

    /// The same move, if it could go this far.
    pub fn stretched(&self, budget: u32) -> Self {
        Self { budget, ..self.clone() }
    }

    /// What is left of the move after it has passed through these squares.
    pub fn after(&self, board: &Board, waypoints: &[Square]) -> Self {
        match (self.route(board, waypoints), waypoints.last()) {
            (Ok(route), Some(&last)) => {
                Self { start: self.start.moved_to(last), ..self.stretched(route.spare) }
            }
            _ => self.clone(),
        }
    }

    /// The best paths. Of two that cost the same, the one with fewer opportunity attacks and hazards wins.
    pub fn flood(&self, board: &Board) -> Flood {
        self.flood_from(board, self.start, self.budget)
    }

    fn flood_from(&self, board: &Board, start: Space, budget: u32) -> Flood {
        let Self { mover, gait, .. } = *self;
        let known = || board.known_to(self.planner);
        let walls: Vec<Space> = known()
            .filter(|&other| blocks(board, other, mover, gait))
            .map(|other| board.space(other))
            .collect();
        let guards = self.guards(board);
        let (map, flies) = (board.map(), board.sheet(mover).flies);
        let flat = gait == Gait::Forced || flies;
        let has_zones = board.zones().next().is_some();
        Flood::spread(map, start, budget, |from, to, cost| {
            let heeds_pull = self.pull.is_none_or(|(force, anchor)| match force {
                Force::Push => anchor.distance(to) > anchor.distance(from),
                Force::Pull => anchor.distance(to) < anchor.distance(from),
                Force::Slide => true,
            });
            (heeds_pull && walls.iter().all(|wall| !wall.overlaps(to))).then(|| {
                let attacks =
                    guards.iter().filter(|(_, space, reach)| space.distance(from) <= *reach).count() as u32;
                let hazard = (!flies && map.touches(to, Terrain::Hindering))
                    || (has_zones && board.zones_over(mover, to).next().is_some());
                Toll { cost: if flat { 1 } else { cost }, risk: attacks + u32::from(hazard) }
            })
        })
    }

    /// The known enemies that this move could provoke, with their spaces and how far they guard.
    pub fn guards(&self, board: &Board) -> Vec<(CreatureId, Space, u32)> {
        let enemies = board
            .known_to(self.planner)
            .filter(|&other| self.gait.provokes() && board.are_enemies(other, self.mover));
        enemies.filter_map(|enemy| Some((enemy, board.space(enemy), board.guarded_reach(enemy)?))).collect()
    }

    fn is_free(&self, board: &Board, square: Square) -> bool {
        let space = self.start.moved_to(square);
        board.occupants(space).all(|other| other == self.mover || board.is_hidden_from(other, self.planner))
    }

    /// The squares of a flood in which the move may end.
    pub fn stops(&self, board: &Board, flood: &Flood) -> Vec<Square> {
        let others = board.known_to(self.planner).filter(|&other| other != self.mover);
        let taken: Vec<Space> = others.map(|other| board.space(other)).collect();
        let is_free = |square| taken.iter().all(|space| !space.overlaps(self.start.moved_to(square)));
        flood.reached().filter(|&square| square != self.start.at && is_free(square)).collect()
    }

    /// Every square in which the move may end.
    pub fn destinations(&self, board: &Board) -> Vec<Square> {
        if self.gait == Gait::Teleport {
            let around = Space::from(self.start.at).grown(self.budget).squares();
            return around
                .filter(|&square| board.map().contains(square) && self.route(board, &[square]).is_ok())
                .collect();
        }
        self.stops(board, &self.flood(board))
    }

    /// The cheapest path through these squares.
    pub fn route(&self, board: &Board, waypoints: &[Square]) -> Result<Route, Refusal> {
        let Self { mover, gait, start, .. } = *self;
        let (mut path, mut at, mut spare) = (Vec::new(), start, self.budget);
        for &square in waypoints {
            let next = start.moved_to(square);
            if !board.map().fits(next) {
                return Err(format!(
                    "{square} is {}",
                    if board.map().contains(square) { "blocked by a wall" } else { "off the map" }
                )
                .into());
            }
            if gait == Gait::Teleport {
                Refusal::unless(start.at.distance(square) <= self.budget, "that is too far")?;
                Refusal::unless(board.map().line_of_effect(start, next), "a wall is in the way")?;
                path = vec![square];
            } else {
                let flood = self.flood_from(board, at, spare);
                let too_far = || {
                    format!(
                        "there is no way to {square} within {} square{}",
                        self.budget,
                        if self.budget == 1 { "" } else { "s" }
                    )
                };
                let occupied = || (!self.is_free(board, square)).then(|| format!("{square} is occupied"));
                path.extend(flood.path(square).ok_or_else(|| occupied().unwrap_or_else(too_far))?);
                spare -= flood.cost(square).unwrap_or(0);
            }
            at = next;
        }
        Refusal::unless(!path.is_empty() && path != [start.at], "it is already there")?;
        if !self.is_free(board, at.at) {
            return Err(format!("{} is occupied", at.at).into());
        }
        Ok(Route { mover, gait, start, path, spare })
    }
}

/// A charge that ends in `to`, or else in the safest of the nearest squares that will do.
pub fn charge(
    board: &Board,
    actor: CreatureId,
    grant: Grant,
    target: CreatureId,
    to: Option<Square>,
    aim: Option<Id>,
) -> Result<Deed, Refusal> {
    let mobility = Mobility::charging(board, actor, grant, target)?;
    let (power, data) = board.sheet(actor).melee_basic().ok_or("it has no melee basic attack")?;
    may_use(board, actor, power, Grant::Power { which: WhichPower::MeleeBasic, on: None, verb: Verb::Use })?;
    let flood = mobility.flood(board);
    let will_do = |&square: &Square| {
        to.is_none_or(|to| to == square)
            && may_name(board, actor, mobility.start.moved_to(square), data, target, 0).is_ok()
            && flood.path(square).is_some_and(|path| path.len() >= SHORTEST_CHARGE)
    };
    let ends = mobility.stops(board, &flood).into_iter().filter(will_do);
    let end = ends.min_by_key(|&square| (flood.cost(square), flood.risk(square)));
    let end =
        end.ok_or("a charge goes at least 2 squares, each nearer the target, and ends within reach of it")?;
    let mut declared =
        PowerUse { aim, charging: true, ..PowerUse::of(actor, power, Pointed::On(vec![target])) };
    check_aim(board, &mut declared, |_| Some(target))?;
    Ok(Deed { actor, payment: mobility.payment, act: Act::Charge(mobility.route(board, &[end])?, declared) })
}
