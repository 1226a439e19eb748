//! Saving throws.

use crate::rules::prelude::*;

/// The total that a saving throw needs.
pub const SAVE: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("make-saves", make_saves).add_rule("save", end_effect_on_success).add_fact::<SaveRolled>();
    app.explain_roll(|save: &Save, cast| {
        format!("{} saves against {}", cast.name(save.creature), save.against)
    });
}

/// All the saves at the end of a turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MakeSaves(pub CreatureId);

/// Waits for a d20.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Save {
    creature: CreatureId,
    effect: Serial,
    against: Status,
}

impl Save {
    /// A save for each effect that a save ends, oldest first.
    pub fn each(board: &Board, creature: CreatureId) -> impl Iterator<Item = Self> {
        let ended = board.statuses(creature).filter(move |status| {
            status.1.duration.is_ended_by_a_save()
                && saved_together(board, creature, status.0).next().is_some_and(|first| first.0 == status.0)
        });
        ended.map(move |(effect, _, active)| Self { creature, effect, against: active.status.clone() })
    }

    /// The save that would end its oldest ongoing damage.
    pub fn against_ongoing(board: &Board, creature: CreatureId) -> Option<Self> {
        let is_ongoing = |held: Active<ActiveStatus>| matches!(held.2.status, Status::Ongoing(..));
        Self::each(board, creature).find(|save| saved_together(board, creature, save.effect).any(is_ongoing))
    }
}

/// The statuses that a successful save against `effect` ends, oldest first.
fn saved_together<'a>(
    board: &'a Board,
    creature: CreatureId,
    effect: Serial,
) -> impl Iterator<Item = Active<'a, ActiveStatus>> {
    let own = board.statuses(creature).find(|status| status.0 == effect).map(|status| status.1);
    let shared = own.filter(|lasting| lasting.duration == Duration::SaveEndsBoth);
    board.statuses(creature).filter(move |status| status.0 == effect || Some(status.1) == shared)
}

fn make_saves(mut step: Step<MakeSaves>, board: Board) {
    let creature = step.0;
    for save in Save::each(&board, creature) {
        step.roll(D20, save);
    }
    if board.has(creature, Condition::Dying) && !board.health(creature).stable {
        step.roll(D20, DeathSave(creature));
    }
}

fn end_effect_on_success(mut step: Step<Save>, board: Board) {
    let Save { creature, effect, against } = step.clone();
    let others = || saved_together(&board, creature, effect).filter(|status| status.0 != effect);
    let against = listed([&against].into_iter().chain(others().map(|status| &status.2.status)));
    let held = board.statuses(creature).find(|status| status.0 == effect);
    let is_saved =
        saves_with(&mut step, creature, &against, board.save_bonus(creature, held.map(|held| held.1)));
    let worsens =
        held.and_then(|held| held.2.stages.as_ref()).is_some_and(|stages| !stages.worsens.is_empty());
    if is_saved || worsens {
        step.then(EndEffect(effect));
        others().for_each(|status| step.then(EndEffect(status.0)));
    }
    match held {
        Some(held) if is_saved => queue_sequel(step.flow(), held, |stages| &stages.after),
        Some(held) => {
            queue_sequel(step.flow(), held, |stages| &stages.fails);
            queue_sequel(step.flow(), held, |stages| &stages.worsens);
        }
        None => {}
    }
}

/// Resolves the step's d20 as a saving throw, notes it, and returns whether it succeeded.
pub fn saves<S: Data>(step: &mut Step<S>, board: &Board, creature: CreatureId, against: &str) -> bool {
    saves_with(step, creature, against, board.save_bonus(creature, None))
}

fn saves_with<S: Data>(step: &mut Step<S>, creature: CreatureId, against: &str, bonus: i32) -> bool {
    let natural = step.rolled().total;
    let total = natural + bonus;
    step.note(SaveRolled { creature, against: against.into(), natural, total, saved: total >= SAVE });
    total >= SAVE
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SaveRolled {
    pub creature: CreatureId,
    pub against: Label,
    pub natural: i32,
    pub total: i32,
    pub saved: bool,
}

impl Fact for SaveRolled {
    const NAME: &'static str = "save";

    fn tell(&self, cast: &Cast) -> Option<String> {
        let result = if self.saved { "saves" } else { "fails to save" };
        let roll = sum(self.natural, self.total);
        Some(format!("{} {result} against {}: {roll}.", cast.name(self.creature), self.against))
    }
}

/// A d20 and its total: "14+2 = 16", or "14" if nothing was added.
pub fn sum(natural: i32, total: i32) -> String {
    if natural == total { total.to_string() } else { format!("{natural}{:+} = {total}", total - natural) }
}
