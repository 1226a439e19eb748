//! Going through the creatures.

use crate::rules::prelude::*;

impl CreatureState {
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
    pub(crate) fn state(&self, id: CreatureId) -> &CreatureState {
        &self.index.creatures[id.index()]
    }

    /// Every creature, in the scenario's order.
    #[inline]
    pub(crate) fn states(&self) -> impl Iterator<Item = &CreatureState> {
        self.index.creatures.iter()
    }

    /// The creatures on the board that are not hidden from a team.
    #[inline]
    pub(crate) fn states_known_to(&self, team: Team) -> impl Iterator<Item = &CreatureState> {
        self.states().filter(move |state| state.is_present() && !state.is_hidden_from(self, team))
    }

    /// The creatures on the board that pass a test.
    #[inline]
    pub(crate) fn those(&self, passes: impl Fn(&CreatureState) -> bool) -> impl Iterator<Item = CreatureId> {
        self.states().filter(move |state| state.is_present() && passes(state)).map(|state| state.id)
    }
}
