//! Iterating over all creatures, which is several times faster than looking each one up.

use smallvec::SmallVec;

use crate::rules::prelude::*;

#[derive(Clone, Copy)]
pub struct CreatureState<'a> {
    pub id: CreatureId,
    pub space: Space,
    pub health: &'a Health,
    pub conditions: Conditions,
}

impl CreatureState<'_> {
    #[inline]
    pub fn is_present(&self) -> bool {
        self.health.presence == Presence::Here
    }

    #[inline]
    pub fn is_hidden_from(&self, board: &Board, team: Team) -> bool {
        self.conditions.has(Condition::Hidden) && board.sheet(self.id).team != team
    }
}

impl Board<'_, '_> {
    #[inline]
    pub(crate) fn state(&self, id: CreatureId) -> CreatureState<'_> {
        let (position, health, &conditions, _) = self.parts(id);
        CreatureState { id, space: position.0, health, conditions }
    }

    pub(crate) fn is_any_readied(&self) -> bool {
        !self.readied.is_empty()
    }

    /// Every creature, in no particular order.
    #[inline]
    pub(crate) fn states(&self) -> impl Iterator<Item = CreatureState<'_>> {
        self.creatures.iter().map(|(position, health, &conditions, &id)| CreatureState {
            id,
            space: position.0,
            health,
            conditions,
        })
    }

    /// The creatures on the board that are not hidden from a team, in no particular order.
    #[inline]
    pub(crate) fn states_known_to(&self, team: Team) -> impl Iterator<Item = CreatureState<'_>> {
        self.states().filter(move |state| state.is_present() && !state.is_hidden_from(self, team))
    }

    /// The creatures on the board that pass a test, in the scenario's order.
    pub(crate) fn those(
        &self,
        passes: impl Fn(&CreatureState) -> bool,
    ) -> smallvec::IntoIter<[CreatureId; 16]> {
        let mut found = SmallVec::new();
        self.states()
            .filter(|state| state.is_present() && passes(state))
            .for_each(|state| found.push(state.id));
        found.sort_unstable();
        found.into_iter()
    }
}
