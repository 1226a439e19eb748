//! Going through everyone at once, which is several times quicker than looking each one up.

use smallvec::SmallVec;

use crate::rules::prelude::*;

/// A creature as it stands now.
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

    /// Whether a team has no idea where it is.
    #[inline]
    pub fn is_hidden_from(&self, board: &Board, team: Team) -> bool {
        self.conditions.has(Condition::Hidden) && board.sheet(self.id).team != team
    }
}

impl Board<'_, '_> {
    #[inline]
    pub(crate) fn state(&self, id: CreatureId) -> CreatureState<'_> {
        let (position, health, &conditions) = self.parts(id);
        CreatureState { id, space: position.0, health, conditions }
    }

    pub(crate) fn is_any_readied(&self) -> bool {
        !self.readied.is_empty()
    }

    /// The whole cast, in no particular order.
    #[inline]
    pub(crate) fn states(&self) -> impl Iterator<Item = CreatureState<'_>> {
        self.creatures.iter().map(|(position, health, &conditions, &id)| CreatureState {
            id,
            space: position.0,
            health,
            conditions,
        })
    }

    /// Those on the board that a team knows of, in no particular order.
    #[inline]
    pub(crate) fn states_known_to(&self, team: Team) -> impl Iterator<Item = CreatureState<'_>> {
        self.states().filter(move |state| state.is_present() && !state.is_hidden_from(self, team))
    }

    /// Those on the board that pass a test, in the scenario's order.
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
