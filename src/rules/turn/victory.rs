//! The end of the fight.

use crate::rules::prelude::*;

/// A fight that is still going when this round ends is a draw.
const LAST_ROUND: u32 = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("check-victory", check_victory)
        .add_rule("check-time", check_time)
        .add_rule("declare-stalemate", declare_stalemate)
        .add_rule("finish", finish)
        .add_fact::<Stalemate>()
        .add_fact::<FightEnded>();
}

/// Ends the fight if a goal is reached or at most one team is left. It runs only between actions.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CheckVictory;

/// At the end of a round, checks hold-out goals and the round limit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CheckTime;

/// Ends the fight as a draw, because its players will do nothing that could change it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DeclareStalemate;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Finish(Outcome, Option<Task>);

/// Whether a creature keeps its team in the fight: it is conscious, or has yet to arrive.
fn is_standing(board: &Board, creature: CreatureId) -> bool {
    !board.is_dead(creature) && !board.has(creature, Condition::Unconscious)
}

fn is_failed(board: &Board, task: &Task) -> bool {
    matches!(task, Task::Protect(protected) if protected.iter().any(|&creature| board.hp(creature) <= 0))
}

fn is_in_fight(board: &Board, team: Team) -> bool {
    let cast = board.cast();
    cast.ids().any(|creature| cast[creature].team == team && is_standing(board, creature))
        && !cast.goals.iter().any(|goal| goal.team == team && is_failed(board, &goal.task))
}

fn is_reached(board: &Board, Goal { team, task }: &Goal) -> bool {
    match task {
        Task::Slay(targets) => targets.iter().all(|&target| board.hp(target) <= 0),
        Task::Escape(exit) => (board.cast().ids())
            .filter(|&creature| board.sheet(creature).team == *team && is_standing(board, creature))
            .all(|creature| board.is_present(creature) && exit.touches(board.space(creature))),
        Task::HoldOut(_) | Task::Protect(_) => false,
    }
}

fn check_victory(mut step: Step<CheckVictory>, board: Board) {
    let cast = board.cast();
    if let Some(goal) =
        cast.goals.iter().find(|goal| is_reached(&board, goal) && is_in_fight(&board, goal.team))
    {
        return step.then(Finish(Outcome::Won(goal.team), Some(goal.task.clone())));
    }
    let mut left = cast.teams().filter(|&team| is_in_fight(&board, team));
    if let (last, None) = (left.next(), left.next()) {
        let failed = cast.goals.iter().map(|goal| &goal.task).find(|task| is_failed(&board, task));
        step.then(Finish(last.map_or(Outcome::Draw, Outcome::Won), failed.cloned()));
    }
}

fn check_time(mut step: Step<CheckTime>, board: Board) {
    let has_held = |goal: &&Goal| goal.task == Task::HoldOut(board.round()) && is_in_fight(&board, goal.team);
    if let Some(goal) = board.cast().goals.iter().find(has_held) {
        step.then(Finish(Outcome::Won(goal.team), Some(goal.task.clone())));
    } else if board.round() == LAST_ROUND {
        step.then(Finish(Outcome::Draw, None));
    }
}

fn declare_stalemate(mut step: Step<DeclareStalemate>) {
    step.note(Stalemate {});
    step.then(Finish(Outcome::Draw, None));
}

fn finish(mut step: Step<Finish>, mut clock: ResMut<Clock>, cast: Res<Cast>) {
    let Finish(outcome, goal) = step.clone();
    clock.outcome = Some(outcome);
    let winner = if let Outcome::Won(team) = outcome { Some(cast[team].clone()) } else { None };
    step.note(FightEnded { winner, goal });
    step.abandon_all();
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FightEnded {
    pub winner: Option<Id>,
    /// The goal that was reached or failed, if that is what ended it.
    pub goal: Option<Task>,
}

impl Fact for FightEnded {
    const NAME: &'static str = "end";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let how = self.goal.as_ref().map(|task| task.as_ending(cast) + " ").unwrap_or_default();
        Some(match &self.winner {
            Some(team) => format!("{how}Victory goes to the {team}."),
            None => format!("{how}The fight is a draw."),
        })
    }

    fn tone(&self) -> Tone {
        Tone::Heading
    }
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Stalemate {}

impl Fact for Stalemate {
    const NAME: &'static str = "stalemate";

    fn tell(&self, _: &Cast) -> Option<String> {
        Some("Nobody can change anything any more.".into())
    }

    fn secrecy(&self) -> Secrecy {
        Secrecy::Public
    }
}
