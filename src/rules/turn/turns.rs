//! One creature's turn, from its start to its end.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("start-turn", start_turn)
        .add_rule("offer-turn", offer_turn)
        .add_question::<Turn>("turn")
        .add_handler(Stage::Apply, take_action)
        .add_handler(Stage::Follow, offer_turn_again)
        .add_rule("end-turn", end_turn)
        .add_fact::<TurnBegan>();
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StartTurn(pub CreatureId);

/// Asks for the turn's next action.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OfferTurn {
    pub creature: CreatureId,
    pub may_move: bool,
    pub may_charge: bool,
}

impl OfferTurn {
    pub fn to(creature: CreatureId) -> Self {
        Self { creature, may_move: true, may_charge: true }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Turn(CreatureId);

impl Question for Turn {
    const TOPIC: &'static str = "turn";

    fn prompt(&self, cast: &Cast) -> String {
        format!("{}'s turn.", cast.name(self.0))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct EndTurn(pub CreatureId);

fn start_turn(mut step: Step<StartTurn>, mut board: BoardMut) {
    let creature = step.0;
    let tick = board.pass_turn_to(creature);
    let actions = board.actions(creature);
    let (action_points, spent) = (actions.action_points, std::mem::take(&mut actions.spent));
    let spent_traits = std::mem::take(&mut actions.spent_traits);
    *actions =
        Actions { left: [1; 3], turn_began: tick, action_points, spent, spent_traits, ..Actions::default() };

    let board = board.read();
    if !board.is_present(creature) {
        // Effects that last until a dead creature's turn still end when that turn would have come.
        Expire { creature, edge: Edge::TurnStart }.queue(step.flow(), &board);
        return Expire { creature, edge: Edge::TurnEnd }.queue(step.flow(), &board);
    }
    step.note(TurnBegan { creature, round: board.round() });
    FireRelentless::queue_own(step.flow(), &board, creature, Edge::TurnStart);
    step.then(Upkeep(creature));
    Expire { creature, edge: Edge::TurnStart }.queue(step.flow(), &board);
    TriggerEvent::own(Trigger::TurnStart, creature).react(step.flow(), &board);
    TriggerEvent::by(Trigger::EnemyStartsTurn, creature).react(step.flow(), &board);
    step.then(CheckVictory);
    step.then(OfferTurn::to(creature));
}

fn offer_turn(mut step: Step<OfferTurn>, board: Board) {
    let OfferTurn { creature, may_move, may_charge } = *step;
    if board.clock().delaying.contains(&creature) {
        return;
    }
    if board.can_act(creature) {
        step.ask(creature, Offer::to_act(Grant::Turn { may_move, may_charge }), Turn(creature));
    } else {
        step.then(EndTurn(creature));
    }
}

fn take_action(mut step: Step<Turn>) {
    let creature = step.0;
    let Some(action) = step.answer().deed() else {
        return step.then(EndTurn(creature));
    };
    step.then(action);
    step.then(CheckVictory);
    step.then(OfferTurn::to(creature));
}

/// A ruling may have ended the fight or the turn, or changed what the turn allows.
fn offer_turn_again(mut step: Step<Ruling>) {
    if let Some((Turn(creature), _)) = step.flow().withdraw() {
        step.then(CheckVictory);
        step.then(OfferTurn::to(creature));
    }
}

fn end_turn(mut step: Step<EndTurn>, board: Board) {
    let creature = step.0;
    if !board.is_dead(creature) {
        FireRelentless::queue_own(step.flow(), &board, creature, Edge::TurnEnd);
        apply_terrain(step.flow(), &board, creature, Moment::TurnEnd);
        apply_auras(step.flow(), &board, creature, Moment::TurnEnd, |_, _| true);
        TriggerEvent::own(Trigger::TurnEnd, creature).react(step.flow(), &board);
        TriggerEvent::by(Trigger::EnemyEndsTurn, creature).react(step.flow(), &board);
        step.then(MakeSaves(creature));
    }
    Expire { creature, edge: Edge::TurnEnd }.queue(step.flow(), &board);
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TurnBegan {
    pub creature: CreatureId,
    pub round: u32,
}

impl Fact for TurnBegan {
    const NAME: &'static str = "turn";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{}'s turn", cast.name(self.creature)))
    }

    fn tone(&self) -> Tone {
        Tone::Heading
    }
}
