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
    /// A trait's bonus has no source id, so it is grouped only with an identical bonus.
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
    /// The auras that would cover a creature in this space, each with its owner.
    pub(crate) fn auras_on(
        &self,
        creature: CreatureId,
        space: Space,
    ) -> impl Iterator<Item = (CreatureId, &Aura)> {
        let owners = self.features().aura_owners.iter().copied();
        let all = owners.flat_map(|owner| self.sheet(owner).auras.iter().map(move |aura| (owner, aura)));
        all.filter(move |&(owner, aura)| {
            let center = if owner == creature { space } else { self.space(owner) };
            (owner != creature || aura.whom == Whom::Party)
                && center.distance(space) <= aura.size.into()
                && self.is_among(aura.whom, owner, creature)
                && self.is_working(owner, aura)
                && self.map().line_of_effect(center, space)
        })
    }

    /// A creature's auras, unless it is unconscious or a wound has stopped them.
    pub fn working_auras(&self, owner: CreatureId) -> impl Iterator<Item = &Aura> {
        self.sheet(owner).auras.iter().filter(move |aura| self.is_working(owner, aura))
    }

    fn is_working(&self, owner: CreatureId, aura: &Aura) -> bool {
        self.is_conscious(owner) && !self.has_lost(owner, |id| *id == aura.id)
    }

    /// The id of the power that created a lasting effect, if any.
    pub(crate) fn source_power(&self, lasting: &Lasting) -> Option<&Id> {
        self.sheet(lasting.source?).power(lasting.power?).map(|power| &power.id)
    }

    /// The sum of a creature's bonuses and penalties to one stat.
    #[inline]
    pub(crate) fn bonus(&self, creature: CreatureId, stat: Stat, against: Option<CreatureId>) -> i32 {
        if self.features().aura_owners.is_empty() && self.statuses(creature).next().is_none() {
            return 0;
        }
        self.bonus_with(creature, self.space(creature), stat, against, &[])
    }

    /// The same sum, if the creature stood in `space` and also had the bonuses in `more`.
    pub(crate) fn bonus_with(
        &self,
        creature: CreatureId,
        space: Space,
        stat: Stat,
        against: Option<CreatureId>,
        more: &[SourcedBonus],
    ) -> i32 {
        let mut groups: SmallVec<[(StackingGroup, i32, i32); 4]> = SmallVec::new();
        let mut worst_of_auras: Option<SourcedBonus> = None;
        let mut all: SmallVec<[SourcedBonus; 4]> = more.iter().copied().collect();
        for (_, lasting, active) in self.statuses(creature) {
            if let Status::Bonus(bonus) = &active.status
                && (active.against.is_none() || active.against == against)
            {
                all.push(SourcedBonus { bonus, source: self.source_power(lasting) });
            }
        }
        for (_, aura) in self.auras_on(creature, space) {
            for bonus in aura.grants.iter().filter(|bonus| bonus.stat.covers(stat)) {
                let granted = SourcedBonus { bonus, source: Some(&aura.id) };
                if bonus.by > 0 {
                    all.push(granted);
                } else if worst_of_auras.is_none_or(|worst| bonus.by < worst.bonus.by) {
                    worst_of_auras = Some(granted);
                }
            }
        }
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
