//! A move takes one step per square, and other actions may happen between steps.

use smallvec::SmallVec;

use super::granted::ResumeMove;
use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("route", begin_move)
        .add_rule("stride", take_step)
        .add_rule("teeter", save_against_hazard)
        .add_rule("enter", enter)
        .add_rule("halt", end_move)
        .add_fact::<Stepped>()
        .add_fact::<Moved>();
    app.explain_roll(|HazardSave(moving): &HazardSave, cast| {
        format!("{} saves against the hazard", cast.name(moving.route.mover))
    });
}

/// A move in progress, about to leave a square.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct MoveStep {
    route: Route,
    /// How many squares of the path have been entered.
    done: usize,
    spent: u32,
    /// The mover's conditions at the start of the move.
    began: Conditions,
    /// Who has been offered an opportunity attack for leaving this square. The mover is in it once interrupts have been.
    asked: Group,
}

impl MoveStep {
    fn space_after(&self, steps: usize) -> Space {
        steps.checked_sub(1).map_or(self.route.start, |last| self.route.start.moved_to(self.route.path[last]))
    }

    /// Whether an effect has moved the mover off its path.
    fn is_displaced(&self, board: &Board) -> bool {
        board.space(self.route.mover).at != self.space_after(self.done).at
    }

    /// Being slowed lowers speed, and the length of a shift does not depend on speed.
    fn is_newly_slowed(&self, board: &Board) -> bool {
        self.route.gait != Gait::Shift
            && board.has(self.route.mover, Condition::Slowed)
            && !self.began.has(Condition::Slowed)
    }

    /// The remaining movement, if the mover may spend it on a new path.
    fn rest(&self, board: &Board) -> Option<Grant> {
        let Route { mover, gait, spare, ref path, .. } = self.route;
        let cost =
            |done| legal::step_cost(board, mover, gait, self.space_after(done), self.space_after(done + 1));
        let mut squares = spare + (self.done..path.len()).map(cost).sum::<u32>();
        if self.is_newly_slowed(board) {
            squares = squares.min(board.speed_limit(mover).saturating_sub(self.spent));
        }
        match gait {
            Gait::Forced | Gait::Teleport => None,
            // The mover is already running, and `squares` includes the run's bonus.
            Gait::Run => Some(Grant::Move { gait: Gait::Walk, squares }),
            _ => Some(Grant::Move { gait, squares }),
        }
    }
}

/// Waits for the saving throw of a creature that is being forced into hindering terrain.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct HazardSave(MoveStep);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Enter {
    mover: CreatureId,
    to: Space,
    gait: Gait,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct EndMove(MoveStep);

/// Whether a creature is in the middle of a move, and so may be in another creature's square.
pub fn is_move_under_way(flow: &Flow) -> bool {
    flow.pending::<MoveStep>().is_some()
        || flow.pending::<HazardSave>().is_some()
        || flow.pending::<EndMove>().is_some()
}

fn begin_move(mut step: Step<Route>, board: Board) {
    let route = step.clone();
    let Route { mover, gait, .. } = route;
    if gait != Gait::Forced {
        expire_on_moving(step.flow(), &board, mover);
    }
    match gait {
        Gait::Run => {
            let duration = Duration::Until(Edge::TurnStart, Party::Target);
            step.then(Inflict { duration, ..Inflict::condition(mover, Condition::Running) });
        }
        Gait::Squeeze => step.then(Inflict::condition(mover, Condition::Squeezing)),
        _ => {}
    }
    let watching = board.sources(mover, Condition::Marked).filter(|_| gait == Gait::Shift);
    let mut events: SmallVec<[_; 2]> =
        watching.map(|marker| TriggerEvent::upon(Trigger::MarkShifts, mover, marker)).collect();
    if !matches!(gait, Gait::Forced | Gait::Teleport) {
        events.push(TriggerEvent::by(Trigger::EnemySetsOff, mover).with(Circumstances::moving(gait)));
    }
    events.extend((gait == Gait::Shift).then(|| TriggerEvent::by(Trigger::EnemyShifts, mover)));
    events.iter().for_each(|event| event.interrupt(step.flow(), &board));
    step.then(MoveStep { route, done: 0, spent: 0, began: board.conditions(mover), asked: Group::new() });
    events.iter().for_each(|event| event.react(step.flow(), &board));
}

fn take_step(mut step: Step<MoveStep>, board: Board) {
    let mut moving = step.clone();
    let Route { mover, gait, .. } = moving.route;
    if moving.done == moving.route.path.len() {
        return step.then(EndMove(moving));
    }
    let (from, to) = (moving.space_after(moving.done), moving.space_after(moving.done + 1));
    let cost = legal::step_cost(&board, mover, gait, from, to);
    if is_stopped(&board, &moving, cost) {
        return step.then(EndMove(moving));
    }
    if moving.is_displaced(&board) {
        let rest = moving.rest(&board);
        step.then(EndMove(moving));
        return rest.into_iter().for_each(|grant| step.then(ResumeMove(OfferMove(mover, grant))));
    }
    let leaves = TriggerEvent::by(Trigger::EnemyLeaves, mover).with(Circumstances::moving(gait));
    let leaves = Some(leaves).filter(|_| !matches!(gait, Gait::Forced | Gait::Teleport));
    let interrupts =
        leaves.filter(|_| !moving.asked.contains(&mover)).map(|it| it.responses(&board, Action::Interrupt));
    if let Some(interrupts) = interrupts.filter(|all| !all.is_empty()) {
        moving.asked.push(mover);
        interrupts.into_iter().for_each(|interrupt| step.then(interrupt));
        return step.then(moving);
    }
    if board.provokes_by_moving(mover, gait) && provoke_next(step.flow(), &board, mover, &mut moving.asked) {
        return step.then(moving);
    }
    let blocks =
        |other: &CreatureState| other.space.overlaps(to) && legal::blocks(&board, other, mover, gait);
    if let Some(blocker) = board.those(blocks).next() {
        step.then(Cure { creature: blocker, condition: Condition::Hidden });
        return step.then(EndMove(moving));
    }
    if gait == Gait::Forced && board.is_hindering(mover, to) && !board.is_hindering(mover, from) {
        return step.roll(D20, HazardSave(moving));
    }
    step.then(Enter { mover, to, gait });
    // Its test is of where the mover still stands, and its reactions come after the step.
    leaves.into_iter().for_each(|leaves| leaves.react(step.flow(), &board));
    step.then(MoveStep { done: moving.done + 1, spent: moving.spent + cost, asked: Group::new(), ..moving });
}

fn is_stopped(board: &Board, moving: &MoveStep, next_cost: u32) -> bool {
    let Route { mover, gait, .. } = moving.route;
    let newly = |condition| board.has(mover, condition) && !moving.began.has(condition);
    board.is_dead(mover)
        || match gait {
            Gait::Forced => board.has(mover, Condition::Restrained),
            Gait::Teleport => !board.can_act(mover),
            _ => {
                !board.can_act(mover)
                    || board.conditions(mover).pinned_by().is_some()
                    || newly(Condition::Prone)
                    || (moving.is_newly_slowed(board) && moving.spent + next_cost > board.speed_limit(mover))
            }
        }
}

fn save_against_hazard(mut step: Step<HazardSave>, board: Board) {
    let mut moving = step.0.clone();
    let mover = moving.route.mover;
    if saves(&mut step, &board, mover, "the hazard") {
        step.then(Inflict::condition(mover, Condition::Prone));
    } else {
        moving.done += 1;
        step.then(Enter { mover, to: moving.space_after(moving.done), gait: Gait::Forced });
    }
    step.then(EndMove(moving));
}

fn enter(mut step: Step<Enter>, mut board: BoardMut) {
    let Enter { mover, to, gait } = *step;
    let from = std::mem::replace(board.space(mover), to);
    step.note(Stepped { creature: mover, to, gait });
    let board = board.read();
    if gait == Gait::Teleport {
        let is_its_grab = |(_, lasting, active): &Active<ActiveStatus>| {
            active.status == Status::Condition(Condition::Grabbed)
                && (active.by == mover || lasting.source == Some(mover))
        };
        board.all_statuses().filter(is_its_grab).for_each(|grab| step.then(EndEffect(grab.0)));
    }
    let depends_on_places = |active: &ActiveStatus| {
        matches!(active.status, Status::Condition(Condition::Grabbed | Condition::Hidden))
    };
    if board.all_statuses().any(|status| depends_on_places(status.2)) {
        step.then(RefreshConditions);
    }
    apply_terrain(step.flow(), &board, mover, Moment::Enters);
    let was_outside =
        |owner, aura: &Aura| owner != mover && board.space(owner).distance(from) > aura.size.into();
    apply_auras(step.flow(), &board, mover, Moment::Enters, was_outside);
    if gait != Gait::Forced {
        let approached =
            |other: &CreatureState| other.space.distance(to) == 1 && other.space.distance(from) > 1;
        for enemy in board.those(|other| approached(other) && board.are_enemies(mover, other.id)) {
            let event = TriggerEvent::upon(Trigger::EnemyApproaches, mover, enemy);
            event.with(Circumstances::moving(gait)).react(step.flow(), &board);
        }
        TriggerEvent::by(Trigger::EnemyMoves, mover)
            .with(Circumstances::moving(gait))
            .react(step.flow(), &board);
    }
}

fn end_move(mut step: Step<EndMove>, mut board: BoardMut) {
    let moving = step.0.clone();
    let Route { mover, gait, .. } = moving.route;
    let read = board.read();
    let (now, side) = (read.space(mover), read.sheet(mover).size.side());
    let mut end = final_space(&read, &moving);
    if read.has(mover, Condition::Squeezing) {
        let around = end.grown(1).squares().map(|square| Space::new(square, side));
        let mut full = std::iter::once(Space::new(end.at, side)).chain(around);
        if let Some(full) =
            full.find(|&full| end.squares().all(|own| full.contains(own)) && read.has_room(mover, full))
        {
            end = full;
            step.then(Cure { creature: mover, condition: Condition::Squeezing });
        }
    }
    let seen = !read.has(mover, Condition::Hidden) && !read.is_dead(mover);
    // The move that displaced the mover has already logged its position.
    let is_logged = moving.is_displaced(&read) && end == now;
    let cut_short = moving.done < moving.route.path.len();
    if cut_short || moving.is_newly_slowed(&read) {
        // An interrupted walk leaves no spare movement for a second walk.
        board.actions(mover).just_moved.iter_mut().for_each(|spare| *spare = 0);
    }
    if end != now {
        *board.space(mover) = end;
        step.note(Stepped { creature: mover, to: end, gait });
        step.then(RefreshConditions);
    }
    if !is_logged {
        step.note(Moved { creature: mover, gait, to: end.at, cut_short, seen });
    }
    if gait != Gait::Forced {
        let now =
            Circumstances { moved: moving.route.start.at.distance(end.at), ..Circumstances::moving(gait) };
        TriggerEvent::own(Trigger::EndsMove, mover).with(now).react(step.flow(), &board.read());
    }
}

/// The mover's space if it is free, or else the last free space on its path, or else the nearest free one.
fn final_space(board: &Board, moving: &MoveStep) -> Space {
    let mover = moving.route.mover;
    let now = board.space(mover);
    let behind = (0..moving.done).rev().map(|steps| moving.space_after(steps));
    let free = |space: &Space| board.has_room(mover, *space);

    std::iter::once(now).chain(behind).find(free).or_else(|| board.nearest_room(mover, now)).unwrap_or(now)
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stepped {
    pub creature: CreatureId,
    pub to: Space,
    pub gait: Gait,
}

impl Fact for Stepped {
    const NAME: &'static str = "step";

    fn tell(&self, _: &Cast) -> Option<String> {
        None
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Moved {
    pub creature: CreatureId,
    pub gait: Gait,
    pub to: Square,
    pub cut_short: bool,
    /// False if the mover stayed hidden or died on the way. The log then omits the move.
    pub seen: bool,
}

impl Fact for Moved {
    const NAME: &'static str = "move";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let verb = match self.gait {
            _ if self.cut_short => "is stopped at".into(),
            Gait::Forced => "is forced to".into(),
            gait => format!("{gait}s to"),
        };
        self.seen.then(|| format!("{} {verb} {}.", cast.name(self.creature), self.to))
    }

    fn tone(&self) -> Tone {
        if self.cut_short || self.gait == Gait::Forced { Tone::Plain } else { Tone::Quiet }
    }
}
