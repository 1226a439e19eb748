//! A creature's bonuses and penalties, and how they stack.

use smallvec::SmallVec;

use crate::rules::prelude::*;

/// A bonus, with the id of the power or the aura that gives it.
#[derive(Clone, Copy)]
pub struct SourcedBonus<'a> {
    pub bonus: &'a Bonus,
    pub source: Option<&'a Id>,
}

/// Of the bonuses in one group only the best counts, and of the penalties only the worst.
#[derive(PartialEq)]
enum StackingGroup<'a> {
    Type(&'a Id),
    Source(&'a Id),
    /// The bonus of a ruling or a reaction has no source id, so it is grouped only with an identical bonus.
    Same(&'a Bonus),
}

impl<'a> SourcedBonus<'a> {
    fn group(self) -> StackingGroup<'a> {
        match (&self.bonus.kind, self.source) {
            (Some(kind), _) => StackingGroup::Type(kind),
            (None, Some(source)) => StackingGroup::Source(source),
            (None, None) => StackingGroup::Same(self.bonus),
        }
    }
}

impl Board<'_, '_> {
    /// The id of the power that created a lasting effect, if any.
    pub(crate) fn source_power(&self, lasting: &Lasting) -> Option<&Id> {
        self.sheet(lasting.source?).power(lasting.power?).map(|power| &power.id)
    }

    /// The sum of a creature's bonuses and penalties to one stat.
    #[inline]
    pub(crate) fn bonus(&self, creature: CreatureId, stat: Stat, against: Option<CreatureId>) -> i32 {
        self.bonus_in(self.standpoint(creature, against, Circumstances::default()), stat, &[])
    }

    /// The same sum from a standpoint, if the creature also had the bonuses in `more`.
    #[inline]
    pub(crate) fn bonus_in(&self, standpoint: Standpoint, stat: Stat, more: &[SourcedBonus]) -> i32 {
        let features = self.features();
        let has_none = features.aura_owners.is_empty() && !features.gives_special_statuses && more.is_empty();
        if has_none && self.statuses(standpoint.creature).next().is_none() {
            0
        } else {
            self.stack(standpoint, stat, more)
        }
    }

    fn stack(&self, standpoint: Standpoint, stat: Stat, more: &[SourcedBonus]) -> i32 {
        let mut groups: SmallVec<[(StackingGroup, i32, i32); 4]> = SmallVec::new();
        let mut worst_of_auras: Option<SourcedBonus> = None;
        let mut all: SmallVec<[SourcedBonus; 4]> = more.iter().copied().collect();
        let is_wanted = |status: &Status| matches!(status, Status::Bonus(bonus) if bonus.stat.covers(stat));
        self.each_in_force(standpoint, is_wanted, |status, giver| {
            let Status::Bonus(bonus) = status else { return };
            match giver {
                Giver::Effect(lasting) => {
                    all.push(SourcedBonus { bonus, source: self.source_power(lasting) })
                }
                Giver::Aura(id) if bonus.by <= 0 => {
                    if worst_of_auras.is_none_or(|worst| bonus.by < worst.bonus.by) {
                        worst_of_auras = Some(SourcedBonus { bonus, source: Some(id) });
                    }
                }
                Giver::Aura(id) | Giver::Own(id) => all.push(SourcedBonus { bonus, source: Some(id) }),
            }
        });
        for one in all.into_iter().chain(worst_of_auras).filter(|one| one.bonus.stat.covers(stat)) {
            let (group, by) = (one.group(), one.bonus.by);
            match groups.iter_mut().find(|known| known.0 == group) {
                Some((_, best, worst)) => (*best, *worst) = (by.max(*best), by.min(*worst)),
                None => groups.push((group, by.max(0), by.min(0))),
            }
        }
        let sum = groups.iter().map(|(_, best, worst)| best + worst).fold(0, i32::saturating_add);
        sum.clamp(-MAX_NUMBER, MAX_NUMBER)
    }
}
