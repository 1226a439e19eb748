//! A creature's current stats, with every bonus counted.

use crate::rules::prelude::*;

const SLOWED_SPEED: u32 = 2;
const PETRIFIED_RESISTANCE: i32 = 20;

impl Board<'_, '_> {
    /// Whether a wound has disabled a power or an aura whose id passes the test.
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

    /// The target's defense against one attack.
    pub(crate) fn defense_against(&self, strike: Strike, defense: Defense) -> i32 {
        let Strike { attacker, target, power, .. } = strike;
        let range = self.sheet(attacker)[power].range;
        self.defense(target, defense, Some(attacker))
            + prone_bonus(self.conditions(target), range, self.distance(attacker, target))
    }

    pub(crate) fn speed(&self, creature: CreatureId) -> u32 {
        let speed = self.sheet(creature).speed.saturating_add_signed(self.bonus(creature, Stat::Speed, None));
        speed.min(self.speed_limit(creature))
    }

    pub(crate) fn speed_limit(&self, creature: CreatureId) -> u32 {
        if self.has(creature, Condition::Slowed) { SLOWED_SPEED } else { MAX_DISTANCE }
    }

    pub(crate) fn save_bonus(&self, creature: CreatureId) -> i32 {
        let rank = match self.sheet(creature).rank {
            Rank::Elite => 2,
            Rank::Solo => 5,
            Rank::Minion | Rank::Standard => 0,
        };
        rank + self.bonus(creature, Stat::Saves, None)
    }

    /// What reduces or increases this damage. Odds and play both use it.
    pub(crate) fn mitigation(&self, damage: &DealDamage) -> Mitigation {
        let sheet = self.sheet(damage.target);
        let (mut resists, mut weaknesses) = (Vec::new(), Vec::new());
        sheet.resist.iter().for_each(|(&against, &amount)| resists.push((against, amount)));
        sheet.vulnerable.iter().for_each(|(&against, &amount)| weaknesses.push((against, amount)));
        self.all_statuses().filter(|status| status.2.by == damage.target).for_each(|status| {
            match status.2.status {
                Status::Resist(amount, against) => resists.push((against, amount)),
                Status::Vulnerable(amount, against) => weaknesses.push((against, amount)),
                Status::Condition(Condition::Petrified) => resists.push((Against::All, PETRIFIED_RESISTANCE)),
                _ => {}
            }
        });
        let best = |table: &[(Against, i32)], kind: Option<DamageType>| {
            let applies = |against| against == Against::All || Some(against) == kind.map(Against::Type);
            table.iter().filter(|entry| applies(entry.0)).map(|entry| entry.1).max().unwrap_or(0)
        };
        let kinds = || damage.types.iter().filter(|kind| !sheet.immune.contains(kind)).map(Some);
        let (immune, resisted, added) = if resists.is_empty()
            && weaknesses.is_empty()
            && sheet.immune.is_empty()
        {
            (false, 0, 0)
        } else {
            (
                damage.types.iter().next().is_some() && kinds().next().is_none(),
                kinds().map(|kind| best(&resists, kind)).min().unwrap_or_else(|| best(&resists, None)),
                kinds().map(|kind| best(&weaknesses, kind)).max().unwrap_or_else(|| best(&weaknesses, None)),
            )
        };
        let halvings = damage.halvings + u8::from(self.has(damage.target, Condition::Insubstantial));
        Mitigation { immune, resisted, added, halvings }
    }
}
