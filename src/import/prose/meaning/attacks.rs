//! Attacks that a line makes by naming them.

use std::sync::Arc;

use super::{Attacks, Blow, Effect, Pick, Power, Reader, Simple, Spread, TARGET, USER, Usage};
use crate::model::Secondary;

impl Reader<'_> {
    pub(super) fn attacks(&mut self, attacks: Attacks, by: Pick, is_tested: bool) -> Option<Vec<Effect>> {
        let Attacks { blows, spread, is_recharged } = attacks;
        let has_begun = self.setting.has_attack || !self.reading.blows.is_empty();
        let leads = by == USER
            && !has_begun
            && !(self.is_guarded || is_tested)
            && self.reading.effects.is_empty()
            && self.items.is_empty();
        if !leads && (by != USER || !has_begun || (self.setting.has_attack && spread == Spread::Unsaid)) {
            return self.free_attack(&blows, by).filter(|_| spread == Spread::Unsaid);
        }
        let powers: Vec<Power> =
            blows.iter().map(|&blow| self.power(blow).cloned()).collect::<Option<_>>()?;
        let is_one_kind = powers.iter().all(|power| power.id == powers[0].id);
        let is_aimed = |power: &Power| power.range.names_targets() && power.targets == 1;
        let fits = match spread {
            Spread::Unsaid | Spread::OneTarget if leads => is_one_kind || powers.iter().all(is_aimed),
            // A further attack has no range of its own to check.
            Spread::Unsaid | Spread::OneTarget => {
                let range = self.reading.blows.first().map(|first| first.range).or(self.setting.range)?;
                let reaches = |power: &Power| is_aimed(power) && power.range.longest() >= range.longest();
                range.names_targets()
                    && powers.iter().all(reaches)
                    && matches!(self.reading.spread, Spread::Unsaid | Spread::OneTarget)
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
        if spread == Spread::Unsaid && !further.is_empty() && is_aimed(&powers[0]) {
            self.reading.assumed.push("all its attacks go to one target".into());
        }
        let effects = further.iter().map(again).collect();
        self.reading.spread = if leads { spread } else { self.reading.spread };
        self.reading.blows.extend(powers);
        effects
    }

    /// One attack at a target of the attacker's choice, which the game grants only as any basic attack.
    fn free_attack(&mut self, blows: &[Blow], by: Pick) -> Option<Vec<Effect>> {
        let &[blow] = blows else { return None };
        let basics = || self.voice.attacks.iter().filter(|power| power.basic);
        let is_exact = match blow {
            Blow::Basic => true,
            Blow::Named(_) if by != USER => return None,
            _ if by != USER => false,
            Blow::Named(at) => self.voice.attacks[at].basic.then(|| basics().count() == 1)?,
            _ => basics().all(|power| power.range.is_ranged() == (blow == Blow::RangedBasic)),
        };
        if !is_exact {
            self.reading.assumed.push("the attack that it grants may be any basic attack".into());
        }
        Some(vec![Effect::Simple(Simple::BasicAttack)])
    }

    fn power(&mut self, blow: Blow) -> Option<&Power> {
        let fits = |power: &&Power| match blow {
            Blow::MeleeBasic => power.basic && power.range.is_melee(),
            Blow::RangedBasic => power.basic && power.range.is_ranged(),
            _ => power.basic,
        };
        if let Blow::Named(at) = blow {
            return self.voice.attacks.get(at);
        }
        let basics: Vec<&Power> = self.voice.attacks.iter().filter(fits).collect();
        let chosen = *basics.iter().min_by_key(|power| !power.range.is_melee())?;
        if basics.len() > 1 {
            self.reading.assumed.push(format!("the basic attack that it makes is {}", chosen.name));
        }
        Some(chosen)
    }
}

/// A power as a further attack on the same target.
pub fn again(blow: &Power) -> Option<Effect> {
    let (hit, miss) = ([&blow.hit, &blow.effect], [&blow.miss, &blow.effect]);
    let [hit, miss] =
        [hit, miss].map(|lines| lines.into_iter().flat_map(|line| line.iter().cloned()).collect());
    let secondary = Secondary { on: TARGET, attack: blow.attack?, hit, miss };
    Some(Effect::Secondary(Arc::new(secondary)))
}
