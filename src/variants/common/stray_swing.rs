//! A missed swing's arc round the attacker.

use super::{is_exposed, roll_stray};
use crate::rules::prelude::*;

const DIRECTIONS: [(&str, Turning); 2] =
    [("clockwise", Turning::Clockwise), ("counterclockwise", Turning::Counterclockwise)];

pub(super) fn plugin(app: &mut App) {
    app.add_rule("swing", ask_direction)
        .add_question::<SweepDirection>("which-way")
        .add_handler(Stage::Apply, swing_as_chosen)
        .add_rule("carry-round", carry_round)
        .add_handler(Stage::Follow, stop_in_victim)
        .add_fact::<Swept>();
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Swing {
    pub strike: Strike,
    pub reach: u32,
    pub stops_on_hit: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct SweepDirection(Swing);

impl Question for SweepDirection {
    const TOPIC: &'static str = "sweep";
    const KIND: QuestionKind = QuestionKind::Routine;
    const SETTING: Option<QuestionSetting> = QuestionSetting::required("Choose the direction of a sweep");

    fn prompt(&self, cast: &Cast) -> String {
        format!("{}'s swing carries round. Which way?", cast.name(self.0.strike.attacker))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct CarryRound {
    /// The next is last.
    ahead: Group,
    stops_on_hit: bool,
}

fn in_arc(board: &Board, attack: &Attack, swing: Swing, turning: Turning) -> Group {
    let Strike { attacker, target, .. } = swing.strike;
    let within = |&other: &CreatureId| {
        board.distance(attacker, other) <= swing.reach
            && is_exposed(board, attack, other)
            && board.has_line(attacker, other)
    };
    let mut others: Group = board.living().filter(within).collect();
    sweep_order(board.space(attacker), board.space(target), turning, &mut others, |&other| {
        board.space(other)
    });
    others
}

fn ask_direction(mut step: Step<Swing>, board: Board) {
    let swing = *step;
    let attacker = swing.strike.attacker;
    let [one, other] = DIRECTIONS.map(|(_, turning)| in_arc(&board, step.attack(), swing, turning));
    if one == other || board.is_dead(attacker) {
        return start(&mut step, swing, Turning::Clockwise, one);
    }
    let known = |order: Group| {
        order.into_iter().filter(|&other| !board.is_hidden_from(other, board.controller(attacker))).collect()
    };
    let choices = DIRECTIONS
        .iter()
        .zip([one, other])
        .map(|((word, _), order)| Choice::with(word, Stake::Endangers(known(order))));
    step.ask(attacker, Offer::one_of(choices), SweepDirection(swing));
}

fn swing_as_chosen(mut step: Step<SweepDirection>, board: Board) {
    let (swing, turning) = (step.0, DIRECTIONS[step.answer().choice()].1);
    let order = in_arc(&board, step.attack(), swing, turning);
    start(&mut step, swing, turning, order);
}

fn start<S: Data>(step: &mut Step<S>, swing: Swing, turning: Turning, mut ahead: Group) {
    if !ahead.is_empty() {
        step.note(Swept {
            attacker: swing.strike.attacker,
            target: swing.strike.target,
            turning,
            reach: swing.reach,
        });
        ahead.reverse();
        step.then(CarryRound { ahead, stops_on_hit: swing.stops_on_hit });
    }
}

fn carry_round(mut step: Step<CarryRound>, board: Board) {
    let mut rest = step.clone();
    if let Some(next) = rest.ahead.pop() {
        roll_stray(&mut step, &board, next);
        step.then(rest);
    }
}

fn stop_in_victim(mut step: Step<Hit>) {
    let stray = step.strike.stray;
    if let Some(rest) = step.pending_mut::<CarryRound>().filter(|rest| stray && rest.stops_on_hit) {
        rest.ahead.clear();
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Swept {
    pub attacker: CreatureId,
    pub target: CreatureId,
    pub turning: Turning,
    pub reach: u32,
}

impl Fact for Swept {
    const NAME: &'static str = "sweep";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let way = DIRECTIONS.iter().find(|way| way.1 == self.turning)?.0;
        Some(format!("{}'s swing carries round {way}.", cast.name(self.attacker)))
    }

    fn tone(&self) -> Tone {
        Tone::Stray
    }

    fn omen(&self, cast: &Cast) -> Option<Omen> {
        Some(Omen::new(format!("sweeps round from {}", cast.name(self.target))))
    }
}
