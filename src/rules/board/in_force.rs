//! The statuses that count for a creature at one moment: those that it bears, and those of its traits, of the power
//! that it is using and of the auras and zones round it.

use crate::rules::prelude::*;

/// Whose statuses are wanted, and for what.
#[derive(Clone, Copy)]
pub struct Standpoint {
    pub creature: CreatureId,
    pub space: Space,
    /// Whoever it attacks, or is attacked by.
    pub other: Option<CreatureId>,
    pub now: Circumstances,
}

/// What gives a status.
#[derive(Clone, Copy)]
pub enum Giver<'a> {
    Effect(&'a Lasting),
    /// A trait, or the power in use.
    Own(&'a Id),
    Aura(&'a Id),
}

impl Board<'_, '_> {
    #[inline]
    pub(crate) fn standpoint(
        &self,
        creature: CreatureId,
        other: Option<CreatureId>,
        now: Circumstances,
    ) -> Standpoint {
        Standpoint { creature, space: self.space(creature), other, now }
    }

    /// Whether any status can be more than a plain bonus or condition. Most fights have none, and need not look.
    #[inline]
    pub(crate) fn has_special_statuses(&self) -> bool {
        let is_special = |status: &Status| {
            matches!(status, Status::While(..) | Status::Feature(_) | Status::Extra(_) | Status::CritsOn(_))
        };
        self.features().gives_special_statuses
            || self.zones().any(|it| !it.2.zone.grants.is_empty())
            || self.all_statuses().any(|held| is_special(&held.2.status))
    }

    /// Visits each status that is wanted and counts, without its test.
    #[inline]
    pub(crate) fn each_in_force<'a>(
        &'a self,
        Standpoint { creature, space, other, now }: Standpoint,
        is_wanted: impl Fn(&Status) -> bool,
        mut visit: impl FnMut(&'a Status, Giver<'a>),
    ) {
        let mut offer = |status: &'a Status, source, giver| {
            let counts = || match status {
                Status::While(test, _) => self.passes(test, creature, other, Circumstances { source, ..now }),
                _ => true,
            };
            if is_wanted(status.bare()) && counts() {
                visit(status.bare(), giver);
            }
        };
        for (_, lasting, active) in self.statuses(creature) {
            if active.against.is_none() || active.against == other {
                offer(&active.status, lasting.source, Giver::Effect(lasting));
            }
        }
        let sheet = self.sheet(creature);
        for own in sheet.traits.iter().filter(|own| !own.has.is_empty() && self.has_trait(creature, own)) {
            own.has.iter().for_each(|status| offer(status, None, Giver::Own(&own.id)));
        }
        if let Some(power) =
            now.power.filter(|power| power.0 == creature).and_then(|power| sheet.power(power.1))
        {
            power.has.iter().for_each(|status| offer(status, None, Giver::Own(&power.id)));
        }
        let has_any = |aura: &Aura| aura.grants.iter().any(|status| is_wanted(status.bare()));
        for (owner, aura) in self.some_auras_on(creature, space, has_any) {
            aura.grants.iter().for_each(|status| offer(status, Some(owner), Giver::Aura(&aura.id)));
        }
        for (_, lasting, placed) in self.zones().filter(|it| !it.2.zone.grants.is_empty()) {
            let is_meant = lasting.source.is_some_and(|user| self.is_among(placed.zone.whom, user, creature));
            if is_meant && self.map().reaches(placed.origin, placed.area, space) {
                placed
                    .zone
                    .grants
                    .iter()
                    .for_each(|status| offer(status, lasting.source, Giver::Effect(lasting)));
            }
        }
    }

    /// The greatest number that the statuses in force give.
    pub(crate) fn most_in_force<T: Ord>(
        &self,
        standpoint: Standpoint,
        read: impl Fn(&Status) -> Option<T>,
    ) -> Option<T> {
        let mut most = None;
        self.each_in_force(
            standpoint,
            |status| read(status).is_some(),
            |status, _| most = most.take().max(read(status)),
        );
        most
    }

    #[inline]
    pub(crate) fn has_feature_in(&self, standpoint: Standpoint, feature: Feature) -> bool {
        self.has_special_statuses()
            && self
                .most_in_force(standpoint, |status| (*status == Status::Feature(feature)).then_some(()))
                .is_some()
    }

    /// Whether a creature has a feature when nothing else is happening.
    #[inline]
    pub(crate) fn has_feature(&self, creature: CreatureId, feature: Feature) -> bool {
        self.has_feature_in(self.standpoint(creature, None, Circumstances::default()), feature)
    }

    /// Its conditions, with those that count only from this standpoint.
    pub(crate) fn conditions_in(&self, standpoint: Standpoint) -> Conditions {
        let mut conditions = self.conditions(standpoint.creature);
        let add = |status: &Status, _| {
            if let Status::Condition(condition) = *status {
                conditions = conditions.with(condition);
            }
        };
        self.each_in_force(standpoint, |status| matches!(status, Status::Condition(_)), add);
        conditions
    }

    /// The damage that a creature's statuses add to a hit.
    pub(crate) fn extra_damage(&self, standpoint: Standpoint) -> Vec<&Damage> {
        let mut extras = Vec::new();
        if self.has_special_statuses() {
            let is_extra = |status: &Status| matches!(status, Status::Extra(_));
            self.each_in_force(standpoint, is_extra, |status, _| {
                if let Status::Extra(damage) = status {
                    extras.push(damage);
                }
            });
        }
        extras
    }

    pub(crate) fn has_trait(&self, creature: CreatureId, own: &Trait) -> bool {
        !self.has_lost(creature, |id| *id == own.id)
    }

    /// The auras that would cover a creature in this space, each with its owner.
    pub(crate) fn auras_on(
        &self,
        creature: CreatureId,
        space: Space,
    ) -> impl Iterator<Item = (CreatureId, &Aura)> {
        self.some_auras_on(creature, space, |_| true)
    }

    pub(crate) fn some_auras_on(
        &self,
        creature: CreatureId,
        space: Space,
        is_wanted: impl Fn(&Aura) -> bool,
    ) -> impl Iterator<Item = (CreatureId, &Aura)> {
        let owners = self.features().aura_owners.iter().copied();
        let all = owners.flat_map(|owner| self.sheet(owner).auras.iter().map(move |aura| (owner, aura)));
        all.filter(move |&(owner, aura)| {
            let center = if owner == creature { space } else { self.space(owner) };
            (owner != creature || aura.whom == Whom::Party)
                && center.distance(space) <= aura.size.into()
                && is_wanted(aura)
                && self.is_among(aura.whom, owner, creature)
                && self.is_working(owner, aura)
                && self.passes(&aura.test, owner, Some(creature), Circumstances::default())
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
}
