//! Delaying a turn until later in the round.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("delay", delay)
        .add_rule("call-delayers", call_delayers)
        .add_question::<Delayed>("delayed")
        .add_handler(Stage::Apply, act_or_wait)
        .add_rule("resume", resume)
        .add_fact::<TurnResumed>();
    add_action(app, DELAY);
}

const DELAY: NamedAction = NamedAction {
    word: "delay",
    meaning: "Act later in the round. It keeps that place in the order.",
    cost: |board, creature| {
        let (actions, clock) = (board.actions(creature), board.clock());
        Refusal::unless(actions.taken == 0 && !actions.action_point_spent, "it has already acted")?;
        Refusal::unless(actions.turn_began == clock.tick, "it has already delayed this round")?;
        Refusal::unless(board.by_initiative().last() != Some(creature), "nobody acts later in this round")?;
        Refusal::unless(!board.has(creature, Condition::Dominated), "it is dominated").map(|()| Action::Free)
    },
    begin: |flow, _, creature| flow.then(Delay(creature)),
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Delay(CreatureId);

/// After a turn, asks each delaying creature whether it acts now. After the round's last turn, they all must.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CallDelayers {
    pub after: CreatureId,
    pub last_chance: bool,
    pub asked: Group,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Delayed(CreatureId, CallDelayers);

impl Question for Delayed {
    const TOPIC: &'static str = "delay";

    fn prompt(&self, cast: &Cast) -> String {
        format!("{} may take the delayed turn now, after {}.", cast.name(self.0), cast.name(self.1.after))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Resume(CreatureId, CallDelayers);

fn delay(mut step: Step<Delay>, mut board: BoardMut) {
    let creature = step.0;
    board.clock().delaying.push(creature);
    step.then(ExpireEarly(creature));
}

fn call_delayers(mut step: Step<CallDelayers>, board: Board) {
    let waiting = &board.clock().delaying;
    let Some(&creature) = waiting.iter().find(|creature| !step.asked.contains(creature)) else { return };
    let mut call = step.clone();
    let turn_was_taken = board.is_present(call.after) && !waiting.contains(&call.after);
    if call.last_chance {
        step.then(Resume(creature, call));
    } else if turn_was_taken && board.can_act(creature) {
        step.ask(
            creature,
            Offer { optional: true, ..Offer::one_of([Choice::new("act")]) },
            Delayed(creature, call),
        );
    } else {
        call.asked.push(creature);
        step.then(call);
    }
}

fn act_or_wait(mut step: Step<Delayed>) {
    let Delayed(creature, mut call) = step.clone();
    if *step.answer() == Answer::Declined {
        call.asked.push(creature);
        step.then(call);
    } else {
        step.then(Resume(creature, call));
    }
}

fn resume(mut step: Step<Resume>, mut board: BoardMut) {
    let Resume(creature, call) = step.clone();
    board.clock().delaying.retain(|&waiting| waiting != creature);
    board.pass_turn_to(creature);
    if call.after != creature {
        let ahead = *board.initiative(call.after);
        take_place(&mut board, creature, Initiative { behind: ahead.behind + 1, ..ahead });
    }
    if !board.read().is_dead(creature) {
        step.note(TurnResumed { creature });
    }
    step.then(OfferTurn::to(creature));
    step.then(CheckVictory);
    step.then(CallDelayers { after: creature, asked: Group::new(), ..call });
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TurnResumed {
    pub creature: CreatureId,
}

impl Fact for TurnResumed {
    const NAME: &'static str = "turn_resumed";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{}'s delayed turn", cast.name(self.creature)))
    }

    fn tone(&self) -> Tone {
        Tone::Heading
    }
}
