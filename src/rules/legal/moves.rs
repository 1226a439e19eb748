//! Which moves a creature may make.

use super::*;

pub(super) const NO_MOVING: &str = "it moves in the movement phase, not on its turn";
const RUN_BONUS: u32 = 2;
const SHORTEST_CHARGE: usize = 2;

/// The limits of one move, before its destination is chosen.
#[derive(Clone, Debug)]
pub struct Mobility {
    pub mover: CreatureId,
    pub gait: Gait,
    pub budget: u32,
    pub payment: Option<Action>,
    pub start: Space,
    /// The team that plans the path. Creatures hidden from that team are ignored.
    pub(super) planner: Team,
    /// A space that each step must move away from or towards.
    pub(super) pull: Option<(Force, Space)>,
}

/// Whether `other` keeps `mover` from passing through its squares.
#[inline]
pub fn blocks(board: &Board, other: &CreatureState, mover: CreatureId, gait: Gait) -> bool {
    let yields = !board.are_enemies(other.id, mover) || other.conditions.has(Condition::Helpless);
    other.id != mover && (!yields || matches!(gait, Gait::Forced | Gait::Teleport))
}

/// The movement that one step costs.
pub fn step_cost(board: &Board, mover: CreatureId, gait: Gait, from: Space, to: Space) -> u32 {
    let cost = board.map().step_cost(from, Direction::nearest(from, to));
    match gait {
        Gait::Forced | Gait::Teleport => 1,
        _ => Footing::of(board, mover, gait).cost(board, to, cost),
    }
}

/// How the ground slows one mover.
#[derive(Clone, Copy)]
pub(super) enum Footing {
    Unslowed,
    Usual,
    /// A status or an aura may make open ground difficult.
    Uncertain(Standpoint),
}

impl Footing {
    pub fn of(board: &Board, mover: CreatureId, gait: Gait) -> Self {
        let standpoint = board.standpoint(mover, None, Circumstances::moving(gait));
        if gait == Gait::Forced
            || board.sheet(mover).flies
            || board.has_feature_in(standpoint, Feature::IgnoresDifficultTerrain)
        {
            Self::Unslowed
        } else if board.has_special_statuses() {
            Self::Uncertain(standpoint)
        } else {
            Self::Usual
        }
    }

    /// The cost of entering a space, given what the terrain asks.
    #[inline]
    pub fn cost(self, board: &Board, space: Space, usual: u32) -> u32 {
        match self {
            Self::Unslowed => 1,
            Self::Uncertain(it)
                if board.has_feature_in(Standpoint { space, ..it }, Feature::IsInDifficultTerrain) =>
            {
                2
            }
            _ => usual,
        }
    }
}

impl Mobility {
    /// The move that a grant allows. `gait` is the requested gait, used if the grant leaves a choice.
    pub fn granted(board: &Board, actor: CreatureId, grant: Grant, gait: Gait) -> Result<Self, Refusal> {
        let planner = board.controller(actor);
        let (gait, squares, payment) = match grant {
            Grant::Force { victim, force, squares } => {
                let gait = if force == Force::Displace { Gait::Teleport } else { Gait::Forced };
                let is_held = gait == Gait::Forced && board.has(victim, Condition::Restrained);
                let is_movable = !board.is_dead(victim) && !is_held;
                Refusal::unless(is_movable, "it cannot be moved")?;
                let pull = Some((force, board.space(actor)));
                return Ok(Self {
                    mover: victim,
                    gait,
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
        let is_barred = |barred, feature| gait == barred && board.has_feature(actor, feature);
        Refusal::unless(!is_barred(Gait::Shift, Feature::CannotShift), "it cannot shift")?;
        Refusal::unless(!is_barred(Gait::Teleport, Feature::CannotTeleport), "it cannot teleport")?;
        // The rest of an interrupted crawl or squeeze is already halved.
        let is_halved = squares.is_some() && gait != Gait::Walk;
        let mut start = board.space(actor);
        let side = board.sheet(actor).size.side();
        let gait = match gait {
            Gait::Teleport => gait,
            Gait::Walk | Gait::Crawl if conditions.has(Condition::Prone) => Gait::Crawl,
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
        let speed = squares
            .unwrap_or_else(|| board.speed_in(board.standpoint(actor, None, Circumstances::moving(gait))));
        let budget = match gait {
            Gait::Shift if squares.is_none() => 1,
            Gait::Crawl | Gait::Squeeze if !is_halved => speed / 2,
            Gait::Run => speed + RUN_BONUS,
            Gait::Walk if payment.is_some() => speed + board.actions(actor).just_moved.unwrap_or(0),
            _ => speed,
        };
        Ok(Self { mover: actor, gait, budget, payment, start, planner, pull: None })
    }

    pub fn charging(
        board: &Board,
        actor: CreatureId,
        grant: Grant,
        target: CreatureId,
    ) -> Result<Self, Refusal> {
        Ok(Self::granted(board, actor, grant, Gait::Charge)?.drawn_to(board.space(target)))
    }

    /// The same move, with each step required to get closer to `target`.
    pub fn drawn_to(&self, target: Space) -> Self {
        Self { pull: Some((Force::Pull, target)), ..self.clone() }
    }

    /// The same move with a different budget.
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
}

/// A charge that ends in `to`, or by default in the safest of the nearest legal squares.
pub fn charge(
    board: &Board,
    actor: CreatureId,
    grant: Grant,
    target: CreatureId,
    to: Option<Square>,
    aim: Option<Id>,
) -> Result<LegalAction, Refusal> {
    let mobility = Mobility::charging(board, actor, grant, target)?;
    let (power, _) = board.sheet(actor).melee_basic().ok_or("it has no melee basic attack")?;
    charge_with(board, &mobility, power, target, to, aim)
}

/// A charge that takes no action, and ends with any power.
pub fn granted_charge(
    board: &Board,
    actor: CreatureId,
    power: PowerId,
    target: CreatureId,
) -> Result<LegalAction, Refusal> {
    let squares = board.speed_in(board.standpoint(actor, None, Circumstances::moving(Gait::Charge)));
    let mobility = Mobility::charging(board, actor, Grant::Move { gait: Gait::Charge, squares }, target)?;
    charge_with(board, &mobility, power, target, None, None)
}

fn charge_with(
    board: &Board,
    mobility: &Mobility,
    power: PowerId,
    target: CreatureId,
    to: Option<Square>,
    aim: Option<Id>,
) -> Result<LegalAction, Refusal> {
    let (actor, data) = (mobility.mover, &board.sheet(mobility.mover)[power]);
    Refusal::unless(data.range.can_end_a_charge(), "that power cannot end a charge")?;
    may_use(board, actor, power, Grant::Power { which: WhichPower::Only(power), on: None, verb: Verb::Use })?;
    let flood = to.map_or_else(|| mobility.flood(board), |to| mobility.flood_to(board, to));
    let is_legal_end = |&square: &Square| {
        to.is_none_or(|to| to == square)
            && may_name(board, actor, mobility.start.moved_to(square), data, target, 0).is_ok()
            && flood.path(square).is_some_and(|path| path.len() >= SHORTEST_CHARGE)
    };
    let ends = mobility.stops(board, &flood).into_iter().filter(is_legal_end);
    let end = ends.min_by_key(|&square| (flood.cost(square), flood.risk(square)));
    let end =
        end.ok_or("a charge goes at least 2 squares, each nearer the target, and ends within reach of it")?;
    let pointed = if data.range.names_targets() { Pointed::On(vec![target]) } else { Pointed::Around };
    let mut declared = PowerUse { aim, charging: true, ..PowerUse::of(actor, power, pointed) };
    check_aim(board, &mut declared, |_| Some(target))?;
    let (path, cost) = flood.path(end).zip(flood.cost(end)).expect("the flood has reached it");
    let route = Route {
        mover: actor,
        gait: mobility.gait,
        start: mobility.start,
        path,
        spare: mobility.budget - cost,
    };
    Ok(LegalAction { actor, payment: mobility.payment, act: Act::Charge(route, declared) })
}
