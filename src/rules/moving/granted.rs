//! Movement that an effect grants or forces.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("offer-move", offer_move)
        .add_rule("go-on", resume_move)
        .add_question::<FreeMove>("free-move")
        .add_handler(Stage::Apply, make_move)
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

fn offer_move(mut step: Step<OfferMove>, board: Board) {
    let OfferMove(creature, grant) = *step;
    let possible = legal::Mobility::granted(&board, creature, grant, Gait::Walk)
        .is_ok_and(|mobility| !mobility.destinations(&board).is_empty());
    if possible && board.can_act(creature) {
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
