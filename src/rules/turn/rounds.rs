//! Initiative, and the order of a round.

use std::cmp::Reverse;

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("begin-fight", begin_fight)
        .add_rule("roll-initiative", set_initiative)
        .add_rule("step-ahead", step_ahead)
        .add_rule("begin-round", begin_round)
        .add_step::<RoundOpened>("round-opened")
        .add_rule("next-turn", give_next_turn)
        .add_fact::<InitiativeRolled>()
        .add_fact::<RoundBegan>();
    app.explain_roll(|roll: &RollInitiative, cast| format!("{} rolls initiative", cast.name(roll.creature)));
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BeginFight {
    /// The creatures whose initiative the scenario does not set.
    pub rolling: Vec<CreatureId>,
}

/// Waits for a d20.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RollInitiative {
    pub creature: CreatureId,
    pub keep: Keep,
}

/// Which total to keep when initiative is rolled again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Keep {
    New,
    Higher,
    Lower,
}

/// From the next round on, `creature` acts just before `of`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StepAhead {
    pub creature: CreatureId,
    pub of: CreatureId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct BeginRound(u32);

/// The order is set, and nobody has acted yet.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoundOpened;

/// Starts the turn of the creature at this position in the order, or ends the round if there is none.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct NextTurn(usize);

fn begin_fight(mut step: Step<BeginFight>, board: Board) {
    for creature in step.rolling.clone() {
        step.roll(D20, RollInitiative { creature, keep: Keep::New });
    }
    let ambush = board.living().any(|creature| board.has(creature, Condition::Surprised));
    step.then(BeginRound(if ambush { 0 } else { 1 }));
}

fn set_initiative(mut step: Step<RollInitiative>, mut board: BoardMut) {
    let RollInitiative { creature, keep } = *step;
    let natural = step.rolled().total;
    let total = natural + board.read().sheet(creature).initiative;
    let initiative = board.initiative(creature);
    let before = initiative.total;
    if keep == Keep::New
        || (keep == Keep::Higher && total > before)
        || (keep == Keep::Lower && total < before)
    {
        *initiative = Initiative::of(creature, total);
    }
    step.note(InitiativeRolled { creature, natural, total, keep, before, now: initiative.total });
    if keep == Keep::New && !board.clock().order.is_empty() {
        join_round(&mut board, creature);
    }
}

fn step_ahead(step: Step<StepAhead>, mut board: BoardMut) {
    let place = *board.initiative(step.of);
    take_place(&mut board, step.creature, place);
}

/// A creature that is new to a round under way acts last in it, unless its initiative count has passed.
fn join_round(board: &mut BoardMut, creature: CreatureId) {
    let order = next_round_order(&board.read());
    let (place, clock) = (|creature| order.iter().position(|&other| other == creature), board.clock());
    if clock.active.and_then(place) < place(creature) {
        clock.order.push(creature);
    }
}

/// Gives a creature a place in the order. Tied creatures at or after that place move back by one.
pub fn take_place(board: &mut BoardMut, creature: CreatureId, place: Initiative) {
    for other in board.read().cast().ids() {
        let theirs = board.initiative(other);
        let is_tied = (theirs.total, theirs.ties_as) == (place.total, place.ties_as);
        theirs.behind += u32::from(is_tied && theirs.behind >= place.behind);
    }
    *board.initiative(creature) = place;
}

/// The next round's order, from the current initiative totals.
pub fn next_round_order(board: &Board) -> Vec<CreatureId> {
    let mut order: Vec<CreatureId> = board.cast().ids().collect();
    order.sort_by_cached_key(|&creature| {
        let Initiative { total, ties_as, behind } = board.initiative(creature);
        (Reverse(total), Reverse(board.sheet(ties_as).initiative), ties_as, behind)
    });
    order
}

fn begin_round(mut step: Step<BeginRound>, mut board: BoardMut) {
    let round = step.0;

    let order = next_round_order(&board.read());
    let clock = board.clock();
    (clock.round, clock.active, clock.order) = (round, None, order.clone());
    step.note(RoundBegan { round, order });
    let board = board.read();
    for creature in board.living().filter(|&creature| round == 1 && board.has(creature, Condition::Surprised))
    {
        step.then(Cure { creature, condition: Condition::Surprised });
    }
    step.then(CallReinforcements);
    step.then(CheckVictory);
    step.then(RoundOpened);
    step.then(NextTurn(0));
}

fn give_next_turn(mut step: Step<NextTurn>, board: Board) {
    let (place, clock) = (step.0, board.clock());
    let Some(&creature) = clock.order.get(place) else {
        step.then(CheckTime);
        return step.then(BeginRound(clock.round + 1));
    };
    step.then(StartTurn(creature));
    step.then(CheckVictory);
    step.then(CallDelayers {
        after: creature,
        last_chance: place + 1 == clock.order.len(),
        asked: Group::new(),
    });
    step.then(NextTurn(place + 1));
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InitiativeRolled {
    pub creature: CreatureId,
    pub natural: i32,
    pub total: i32,
    pub keep: Keep,
    pub before: i32,
    pub now: i32,
}

impl Fact for InitiativeRolled {
    const NAME: &'static str = "initiative";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let Self { natural, total, before, now, .. } = *self;
        let (name, bonus) = (cast.name(self.creature), total - natural);
        let rolled = format!("{name} rolls initiative: {natural}{bonus:+} = {total}");
        Some(match self.keep {
            Keep::New => format!("{rolled}."),
            _ if now == before => format!("{rolled}, and stays at {before}."),
            Keep::Higher => format!("{rolled}, up from {before} next round."),
            Keep::Lower => format!("{rolled}, and slips from {before} next round."),
        })
    }

    fn tone(&self) -> Tone {
        if self.keep == Keep::New || self.now == self.before { Tone::Quiet } else { Tone::Stray }
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoundBegan {
    pub round: u32,
    pub order: Vec<CreatureId>,
}

impl Fact for RoundBegan {
    const NAME: &'static str = "round";

    fn tell(&self, _: &Cast) -> Option<String> {
        Some(round_name(self.round))
    }

    fn tone(&self) -> Tone {
        Tone::Heading
    }

    fn secrecy(&self) -> Secrecy {
        Secrecy::Public
    }
}

pub fn round_name(round: u32) -> String {
    if round == 0 { "Surprise round".into() } else { format!("Round {round}") }
}
