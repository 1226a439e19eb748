//! A creature's current stats, with every bonus counted.

use crate::rules::prelude::*;

const SLOWED_SPEED: u32 = 2;

impl Board<'_, '_> {
    /// Whether a wound has disabled a power, an aura or a trait whose id passes the test.
    pub(crate) fn has_lost(&self, creature: CreatureId, is_it: impl Fn(&Id) -> bool) -> bool {
        let lost = |active: &ActiveStatus| {
            active.by == creature && matches!(&active.status, Status::Loses(id) if is_it(id))
        };
        self.all_statuses().any(|status| lost(status.2))
    }

    pub(crate) fn defense(
        &self,
        creature: CreatureId,
        defense: Defense,
        attacker: Option<CreatureId>,
    ) -> i32 {
        let unconscious = if self.has(creature, Condition::Unconscious) { 5 } else { 0 };
        self.sheet(creature).defenses[defense as usize]
            + self.bonus(creature, Stat::Defense(defense), attacker)
            - unconscious
    }

    pub(crate) fn speed(&self, creature: CreatureId) -> u32 {
        self.speed_in(self.standpoint(creature, None, Circumstances::default()))
    }

    pub(crate) fn speed_in(&self, standpoint: Standpoint) -> u32 {
        let creature = standpoint.creature;
        let speed =
            self.sheet(creature).speed.saturating_add_signed(self.bonus_in(standpoint, Stat::Speed, &[]));
        speed.min(self.speed_limit(creature))
    }

    pub(crate) fn speed_limit(&self, creature: CreatureId) -> u32 {
        if self.has(creature, Condition::Slowed) { SLOWED_SPEED } else { MAX_DISTANCE }
    }

    /// `against` is the effect that the save would end, if there is one.
    pub(crate) fn save_bonus(&self, creature: CreatureId, against: Option<&Lasting>) -> i32 {
        let rank = match self.sheet(creature).rank {
            Rank::Elite => 2,
            Rank::Solo => 5,
            Rank::Minion | Rank::Standard => 0,
        };
        let now = Circumstances {
            power: against.and_then(|it| it.source.zip(it.power)),
            ..Circumstances::default()
        };
        rank + self.bonus_in(self.standpoint(creature, None, now), Stat::Saves, &[])
    }
}
