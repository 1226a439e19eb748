//! Traits that an event sets off.

use super::prelude::*;

/// A trait may set off another, but that one no third, so that no chain is endless.
const MOST_AT_ONCE: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_rule("set-off-trait", set_off)
        .add_step::<TraitUnderWay>("trait-under-way")
        .add_rule("spend-trait", spend)
        .add_fact::<TraitActed>();
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct SetOffTrait {
    pub creature: CreatureId,
    /// Which of its traits.
    pub place: u8,
    pub other: CreatureId,
}

/// Stays on the stack below a trait's effects.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct TraitUnderWay(CreatureId, u8);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct SpendTrait(CreatureId, u8);

fn set_off(mut step: Step<SetOffTrait>, board: Board) {
    let SetOffTrait { creature, place, other } = *step;
    let Some(own) = board.sheet(creature).traits.get(usize::from(place)) else { return };
    let under_way = TraitUnderWay(creature, place);
    let others: Vec<_> = step.flow().all_pending::<TraitUnderWay>().cloned().collect();
    let is_spent = board.actions(creature).spent_traits.contains(&place) || !board.has_trait(creature, own);
    if is_spent || !board.is_present(creature) || others.len() >= MOST_AT_ONCE || others.contains(&under_way)
    {
        return;
    }
    if own.once {
        step.then(SpendTrait(creature, place));
    }
    if !own.effects.iter().all(is_only_upkeep) {
        step.note(TraitActed { creature, name: own.id.title() });
    }
    step.then(Affect::new(Origin::of(creature, Cause::Effect), other, own.effects.clone()));
    step.then(under_way);
}

/// Whether an effect often has nothing to do, and tells the log itself when it has.
fn is_only_upkeep(effect: &Effect) -> bool {
    match effect {
        Effect::To(_, line) => line.iter().all(is_only_upkeep),
        _ => matches!(effect, Effect::Ends(_) | Effect::Recharge(_)),
    }
}

fn spend(step: Step<SpendTrait>, mut board: BoardMut) {
    board.actions(step.0).spent_traits.push(step.1);
}

#[derive(Event, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TraitActed {
    pub creature: CreatureId,
    pub name: Label,
}

impl Fact for TraitActed {
    const NAME: &'static str = "trait";

    fn tell(&self, cast: &Cast) -> Option<String> {
        Some(format!("{}'s trait “{}” is set off.", cast.name(self.creature), self.name))
    }
}
