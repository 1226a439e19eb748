//! Hiding.

use crate::rules::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("hide", hide);
    add_action(app, HIDE);
    app.explain_roll(|hide: &Hide, cast| format!("{} tries to hide", cast.name(hide.0)));
}

const HIDE: NamedAction = NamedAction {
    word: "hide",
    meaning: "Try to hide. At the end of a move that no enemy can see, roll Stealth against the enemies' best passive Perception.",
    cost: |board, creature| {
        Refusal::unless(!board.has(creature, Condition::Hidden), "it is already hidden")?;
        Refusal::unless(
            board.actions(creature).just_moved.is_some(),
            "it can hide only at the end of a move",
        )?;
        // A refusal must not reveal a hidden enemy. If that enemy can see the creature, the attempt fails instead.
        let team = board.controller(creature);
        let (least, refusal) = match board.has_feature(creature, Feature::HidesInPartialCover) {
            true => (PARTIAL, "it needs cover or concealment from every enemy"),
            false => (TOTAL, "it needs superior cover or total concealment from every enemy"),
        };
        let screened = is_screened(board, creature, least, |enemy| !board.is_hidden_from(enemy, team));
        Refusal::unless(screened, refusal).map(|()| Action::Free)
    },
    begin: |flow, _, creature| flow.roll(D20, Hide(creature)),
};

/// Waits for a d20.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Hide(CreatureId);

fn conscious_enemies(board: &Board, creature: CreatureId) -> impl Iterator<Item = CreatureId> {
    board.enemies(creature).filter(|&enemy| board.is_conscious(enemy))
}

/// Whether the creature has at least this much cover or concealment from every conscious enemy that `counts`.
pub fn is_screened(
    board: &Board,
    creature: CreatureId,
    least: i32,
    counts: impl Fn(CreatureId) -> bool,
) -> bool {
    let space = board.space(creature);
    board.has(creature, Condition::Invisible)
        || conscious_enemies(board, creature).filter(|&enemy| counts(enemy)).all(|enemy| {
            board.has(enemy, Condition::Blinded)
                || board.terrain_concealment(space, board.space(enemy).distance(space)) >= least
                || cover_penalty(board.map().cover(board.space(enemy), space, &[])) >= least
        })
}

fn hide(mut step: Step<Hide>, board: Board) {
    let creature = step.0;
    let sharpest =
        conscious_enemies(&board, creature).map(|enemy| board.sheet(enemy).skill(Skill::Perception)).max();
    if passes_check(&mut step, &board, creature, Some(Skill::Stealth), 10 + sharpest.unwrap_or(0)) {
        step.then(Inflict { source: Some(creature), ..Inflict::condition(creature, Condition::Hidden) });
    }
}
