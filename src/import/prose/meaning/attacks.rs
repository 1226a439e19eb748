//! Attacks that a line makes by naming them.

use std::sync::Arc;

use super::{Attacks, Effect, NamedAttack, Pick, Power, Reader, Simple, Spread, TARGET, USER, Usage};
use crate::model::Secondary;

impl Reader<'_> {
    pub(super) fn attacks(&mut self, attacks: Attacks, by: Pick, is_tested: bool) -> Option<Vec<Effect>> {
        let Attacks { list, spread, is_recharged } = attacks;
        let has_begun = self.context.has_attack || !self.reading.attacks.is_empty();
        let leads = by == USER
            && !has_begun
            && !(self.is_guarded || is_tested)
            && self.reading.effects.is_empty()
            && self.items.is_empty();
        if !leads && (by != USER || !has_begun || (self.context.has_attack && spread == Spread::Unstated)) {
            return self.free_attack(&list, by).filter(|_| spread == Spread::Unstated);
        }
        let powers: Vec<Power> =
            list.iter().map(|&attack| self.power(attack).cloned()).collect::<Option<_>>()?;
        let is_one_kind = powers.iter().all(|power| power.id == powers[0].id);
        let is_aimed = |power: &Power| power.range.names_targets() && power.targets == 1;
        let fits = match spread {
            Spread::Unstated | Spread::OneTarget if leads => is_one_kind || powers.iter().all(is_aimed),
            // A further attack has no range of its own to check.
            Spread::Unstated | Spread::OneTarget => {
                let range = self.reading.attacks.first().map(|first| first.range).or(self.context.range)?;
                let reaches = |power: &Power| is_aimed(power) && power.range.longest() >= range.longest();
                range.names_targets()
                    && powers.iter().all(reaches)
                    && matches!(self.reading.spread, Spread::Unstated | Spread::OneTarget)
            }
            Spread::DifferentTargets => leads && is_one_kind && powers.len() > 1 && is_aimed(&powers[0]),
            _ => leads && powers.len() == 1 && powers[0].range.is_melee(),
        };
        let is_free_to_use = is_recharged || powers.iter().all(|power| power.usage == Usage::AtWill);
        (fits && is_free_to_use).then_some(())?;
        if is_recharged {
            self.reading.assumed.push(format!("it neither recharges nor spends {}", powers[0].name));
        }
        let further = match spread {
            Spread::DifferentTargets => &[],
            _ => &powers[usize::from(leads)..],
        };
        if spread == Spread::Unstated && !further.is_empty() && is_aimed(&powers[0]) {
            self.reading.assumed.push("all its attacks go to one target".into());
        }
        let effects = further.iter().map(as_secondary).collect();
        self.reading.spread = if leads { spread } else { self.reading.spread };
        self.reading.attacks.extend(powers);
        effects
    }

    /// One attack at a target of the attacker's choice, which the game grants only as any basic attack.
    fn free_attack(&mut self, list: &[NamedAttack], by: Pick) -> Option<Vec<Effect>> {
        let &[attack] = list else { return None };
        let basics = || self.creature.attacks.iter().filter(|power| power.basic);
        let is_exact = match attack {
            NamedAttack::Basic => true,
            NamedAttack::Named(_) if by != USER => return None,
            _ if by != USER => false,
            NamedAttack::Named(at) => self.creature.attacks[at].basic.then(|| basics().count() == 1)?,
            _ => basics().all(|power| power.range.is_ranged() == (attack == NamedAttack::RangedBasic)),
        };
        if !is_exact {
            self.reading.assumed.push("the attack that it grants may be any basic attack".into());
        }
        Some(vec![Effect::Simple(Simple::BasicAttack)])
    }

    fn power(&mut self, attack: NamedAttack) -> Option<&Power> {
        let fits = |power: &&Power| match attack {
            NamedAttack::MeleeBasic => power.basic && power.range.is_melee(),
            NamedAttack::RangedBasic => power.basic && power.range.is_ranged(),
            _ => power.basic,
        };
        if let NamedAttack::Named(at) = attack {
            return self.creature.attacks.get(at);
        }
        let basics: Vec<&Power> = self.creature.attacks.iter().filter(fits).collect();
        let chosen = *basics.iter().min_by_key(|power| !power.range.is_melee())?;
        if basics.len() > 1 {
            self.reading.assumed.push(format!("the basic attack that it makes is {}", chosen.name));
        }
        Some(chosen)
    }
}

/// A power as a further attack on the same target.
pub fn as_secondary(attack: &Power) -> Option<Effect> {
    let (hit, miss) = ([&attack.hit, &attack.effect], [&attack.miss, &attack.effect]);
    let [hit, miss] =
        [hit, miss].map(|lines| lines.into_iter().flat_map(|line| line.iter().cloned()).collect());
    let secondary = Secondary { on: TARGET, attack: attack.attack?, hit, miss };
    Some(Effect::Secondary(Arc::new(secondary)))
}
