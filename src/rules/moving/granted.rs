//! Movement that an effect grants or forces.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("offer-move", offer_move)
        .add_rule("go-on", resume_move)
        .add_question::<FreeMove>("free-move")
        .add_handler(Stage::Apply, make_move)
        .add_rule("offer-approach", offer_approach)
        .add_question::<FreeApproach>("approach")
        .add_handler(Stage::Apply, approach)
        .add_rule("move-beside", move_beside)
        .add_rule("follow", follow);
}

/// Lets a creature choose a move for itself or for its victim, if any move is possible.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OfferMove(pub CreatureId, pub Grant);

/// Lets a mover that has been pushed or slid off its path use the movement that it has left.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct ResumeMove(pub OfferMove);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct FreeMove(CreatureId, Grant);

impl Question for FreeMove {
    const TOPIC: &'static str = "move";
    const SETTING: Option<QuestionSetting> =
        QuestionSetting::optional("Push, or take a step that a power grants");

    fn prompt(&self, cast: &Cast) -> String {
        let what = match self.1 {
            Grant::Force { victim, force, squares } => {
                format!("{force} {} up to {squares}", cast.name(victim))
            }
            Grant::Move { gait, squares } => format!("{gait} up to {squares}"),
            _ => "move".into(),
        };
        format!("{} may {what}.", cast.name(self.0))
    }
}

/// Moves `follower` one square after a creature that it has just pushed out of reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Follow {
    pub follower: CreatureId,
    pub leader: CreatureId,
}

/// Makes a granted or forced move to the nearest square beside a creature, if it can reach one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MoveBeside {
    pub by: CreatureId,
    pub grant: Grant,
    pub beside: CreatureId,
}

/// Lets a creature move, and then applies effects to it, which usually let it attack.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OfferApproach {
    pub gait: Gait,
    pub squares: u32,
    /// What is left of the move is offered afterwards.
    pub goes_on: bool,
    pub then: Affect,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct FreeApproach(OfferApproach);

impl Question for FreeApproach {
    const TOPIC: &'static str = "approach";
    const SETTING: Option<QuestionSetting> =
        QuestionSetting::optional("Move before an attack that a power grants");

    fn prompt(&self, cast: &Cast) -> String {
        let OfferApproach { gait, squares, goes_on, then } = &self.0;
        let (name, rest) =
            (cast.name(then.target), if *goes_on { ", and go the rest of the way" } else { "" });
        format!("{name} may {gait} up to {squares}, and then {}{rest}.", describe_from(name, &then.line))
    }
}

impl OfferApproach {
    fn carry_out(self, flow: &mut Flow, route: Option<Route>) {
        let Self { gait, squares, goes_on, then } = self;
        let (mover, squares) = (then.target, route.as_ref().map_or(squares, |route| route.spare));
        route.into_iter().for_each(|route| flow.then(route));
        flow.then(then);
        if goes_on && squares > 0 {
            flow.then(ResumeMove(OfferMove(mover, Grant::Move { gait, squares })));
        }
    }
}

fn can_move(board: &Board, creature: CreatureId, grant: Grant) -> bool {
    let mobility = legal::Mobility::granted(board, creature, grant, Gait::Walk);
    mobility.is_ok_and(|mobility| !mobility.destinations(board).is_empty()) && board.can_act(creature)
}

fn offer_approach(mut step: Step<OfferApproach>, board: Board) {
    let offer = step.clone();
    let (mover, grant) = (offer.then.target, Grant::Move { gait: offer.gait, squares: offer.squares });
    match can_move(&board, mover, grant) {
        true => step.ask(mover, Offer { leads_to_attack: true, ..Offer::to_act(grant) }, FreeApproach(offer)),
        false => offer.carry_out(step.flow(), None),
    }
}

fn approach(mut step: Step<FreeApproach>) {
    let route = step
        .answer()
        .deed()
        .and_then(|action| if let Act::Move(route) = action.act { Some(route) } else { None });
    step.0.clone().carry_out(step.flow(), route);
}

/// A grant, less what its victim's statuses take off forced movement.
fn resisted(flow: &Flow, board: &Board, creature: CreatureId, mut grant: Grant) -> Grant {
    if let Grant::Force { victim, squares, force: Force::Push | Force::Pull | Force::Slide } = &mut grant {
        let power =
            flow.pending::<Attack>().filter(|attack| attack.user == creature).map(Attack::circumstances);
        let standpoint = board.standpoint(*victim, Some(creature), power.unwrap_or_default());
        let fewer = |status: &Status| match *status {
            Status::Steady(squares) => Some(squares),
            Status::Feature(Feature::CannotBeForced) => Some(MAX_DISTANCE),
            _ => None,
        };
        *squares = squares.saturating_sub(board.most_in_force(standpoint, fewer).unwrap_or(0));
    }
    grant
}

fn move_beside(mut step: Step<MoveBeside>, board: Board) {
    let MoveBeside { by, grant, beside } = *step;
    let grant = resisted(step.flow(), &board, by, grant);
    let Ok(mobility) = legal::Mobility::granted(&board, by, grant, Gait::Walk) else { return };
    let (start, goal) = (mobility.start, board.space(beside));
    let ends = mobility
        .destinations(&board)
        .into_iter()
        .filter(|&square| start.moved_to(square).distance(goal) == 1);
    let routes = ends.filter_map(|square| mobility.route(&board, &[square]).ok());
    let shortest = routes
        .min_by_key(|route| (u32::MAX - route.spare, route.path.last().map(|&end| start.at.distance(end))));
    if let Some(route) = shortest.filter(|_| board.can_act(by) && start.distance(goal) > 1) {
        step.then(route);
    }
}

fn offer_move(mut step: Step<OfferMove>, board: Board) {
    let OfferMove(creature, grant) = *step;
    let grant = resisted(step.flow(), &board, creature, grant);
    if can_move(&board, creature, grant) {
        step.ask(creature, Offer::to_act(grant), FreeMove(creature, grant));
    }
}

fn resume_move(mut step: Step<ResumeMove>) {
    let offer = step.0.clone();
    step.then(offer);
}

fn make_move(mut step: Step<FreeMove>) {
    if let Some(LegalAction { act: Act::Move(route), .. }) = step.answer().deed() {
        step.then(route);
    }
}

fn follow(mut step: Step<Follow>, board: Board) {
    let Follow { follower, leader } = *step;
    let shift = Grant::Move { gait: Gait::Shift, squares: 1 };
    let Ok(mobility) = legal::Mobility::granted(&board, follower, shift, Gait::Shift) else { return };
    let (start, ahead) = (board.space(follower), board.space(leader));
    let straight = start.at.step(Direction::nearest(start, ahead));
    let beside = mobility
        .destinations(&board)
        .into_iter()
        .filter(|&square| start.moved_to(square).distance(ahead) == 1);
    let square = beside.min_by_key(|&square| square != straight).filter(|_| start.distance(ahead) > 1);
    if let Some(route) = square.and_then(|square| mobility.route(&board, &[square]).ok()) {
        step.then(route);
    }
}
