//! Attacks that a line makes by naming them.

use std::sync::Arc;

use super::clauses::Reader;
use super::{Mode, ON_TARGET, ON_USER};
use crate::import::prose::syntax::{Attacks, NamedAttack, Spread};
use crate::model::{Effect, Pick, Power, Secondary, Simple, Usage, Use, UseWay};

impl Reader<'_> {
    /// Attacks on one target become rolls of this power where they can, so that their odds are known together.
    pub(super) fn attacks(&mut self, attacks: Attacks, by: Pick, is_tested: bool) -> Option<Vec<Effect>> {
        let by = if self.context.mode == Mode::Standing && attacks.spread == Spread::TheTarget {
            ON_USER
        } else {
            by
        };
        if let Some(effect) = self.by_another(&attacks, by) {
            return Some(vec![Effect::Simple(effect)]);
        }
        let may_fold = by == ON_USER
            && attacks.after_each.is_none()
            && attacks.other.is_none()
            && !attacks.is_recharged
            && self.context.mode != Mode::Standing;
        let before = self.reading.clone();
        let folded = may_fold.then(|| self.as_own_rolls(&attacks, is_tested)).flatten();
        folded.or_else(|| {
            *self.reading = before;
            self.as_uses(attacks, by)
        })
    }

    /// One basic attack that another creature makes, on a creature that the text names.
    fn by_another(&self, attacks: &Attacks, by: Pick) -> Option<Simple> {
        let is_melee = match attacks.list[..] {
            _ if by == ON_USER || attacks.other.is_some() || attacks.after_each.is_some() => return None,
            [NamedAttack::Basic] => false,
            [NamedAttack::MeleeBasic] => true,
            _ => return None,
        };
        Some(match (attacks.spread, is_melee) {
            (Spread::OwnAlly { .. }, _) if by != ON_TARGET || !self.context.has_attack => return None,
            (Spread::OwnAlly { is_nearest: true }, false) => Simple::AttacksNearestAlly,
            (Spread::OwnAlly { is_nearest: false }, false) => Simple::AttacksAlly,
            (Spread::OwnAlly { is_nearest: false }, true) => Simple::AttacksAllyInMelee,
            (Spread::TheTarget, _) if by == ON_TARGET || !self.has_one_target() => return None,
            (Spread::TheTarget, false) => Simple::JoinsAttack,
            (Spread::TheTarget, true) => Simple::JoinsAttackInMelee,
            _ => return None,
        })
    }

    fn as_own_rolls(
        &mut self,
        Attacks { list, spread, .. }: &Attacks,
        is_tested: bool,
    ) -> Option<Vec<Effect>> {
        let spread = *spread;
        let has_begun = self.context.has_attack || !self.reading.attacks.is_empty();
        let leads = !(has_begun || self.is_guarded || is_tested)
            && self.reading.effects.is_empty()
            && self.items.is_empty();
        // A trigger decides the target of a power that has one.
        let is_free_to_choose = self.context.mode == Mode::Triggered && spread != Spread::TheTarget;
        if is_free_to_choose
            || (!leads && (!has_begun || (self.context.has_attack && spread == Spread::Unstated)))
        {
            return None;
        }
        let powers: Vec<Power> =
            list.iter().map(|&attack| self.power(attack).cloned()).collect::<Option<_>>()?;
        let is_one_kind = powers.iter().all(|power| power.id == powers[0].id);
        let is_aimed = |power: &Power| power.range.names_targets() && power.targets == 1;
        let is_on_one = |spread| matches!(spread, Spread::Unstated | Spread::OneTarget | Spread::TheTarget);
        let fits = match spread {
            _ if is_on_one(spread) && leads => {
                (is_one_kind && (powers.len() == 1 || powers[0].range.names_targets()))
                    || powers.iter().all(is_aimed)
            }
            // A further attack has no range of its own to check.
            _ if is_on_one(spread) => {
                let range = self.reading.attacks.first().map(|first| first.range).or(self.context.range)?;
                let reaches = |power: &Power| is_aimed(power) && power.range.longest() >= range.longest();
                range.names_targets() && powers.iter().all(reaches) && is_on_one(self.reading.spread)
            }
            Spread::OwnAlly { .. } => false,
            Spread::DifferentTargets => leads && is_one_kind && powers.len() > 1 && is_aimed(&powers[0]),
            _ => leads && powers.len() == 1 && powers[0].range.is_melee(),
        };
        let is_plain = |power: &Power| {
            let has_own_terms =
                !(power.requires.is_always() && power.only.is_always() && power.has.is_empty());
            power.is_attack() && power.usage == Usage::AtWill && (!has_own_terms || (leads && is_one_kind))
        };
        let is_mixed = spread == Spread::Unstated
            && powers.iter().any(|it| it.range.is_melee() != powers[0].range.is_melee());
        (fits && !is_mixed && powers.iter().all(is_plain)).then_some(())?;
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

    /// Each attack as a use of its own power. Only the user's powers are known.
    fn as_uses(
        &mut self,
        Attacks { list, other, spread, is_recharged, after_each }: Attacks,
        by: Pick,
    ) -> Option<Vec<Effect>> {
        let way = match spread {
            Spread::Unstated => UseWay::Freely,
            Spread::OneTarget if list.len() == 1 => UseWay::Freely,
            Spread::TheTarget if by == ON_USER => UseWay::OnTarget,
            _ => return None,
        };
        let other = match other {
            Some(other) => Some(self.power(other).filter(|_| by == ON_USER)?.id.clone()),
            None => None,
        };
        let after_each = after_each.map_or(Some(Vec::new()), |what| self.effects_of(*what, by, true))?;
        (after_each.is_empty() || way == UseWay::Freely).then_some(())?;
        let mut effects = Vec::new();
        for attack in list {
            let fits =
                |power: &&Power| power.basic && (attack == NamedAttack::Basic || power.range.is_melee());
            let basics = self.creature.powers.iter().filter(fits).count();
            let is_open = way == UseWay::Freely && other.is_none() && (by != ON_USER || basics != 1);
            match attack {
                NamedAttack::Basic if is_open => effects.push(Effect::Simple(Simple::BasicAttack)),
                NamedAttack::MeleeBasic if is_open => effects.push(Effect::Simple(Simple::MeleeBasicAttack)),
                _ => {
                    let power = self.power(attack).filter(|_| by == ON_USER)?.id.clone();
                    effects.extend(is_recharged.then(|| Effect::Recharge(power.clone())));
                    effects.push(Effect::Use(Use { power, other: other.clone(), way }));
                }
            }
            effects.extend(after_each.iter().cloned());
        }
        Some(effects)
    }

    fn power(&mut self, attack: NamedAttack) -> Option<&Power> {
        let fits = |power: &&Power| match attack {
            NamedAttack::MeleeBasic => power.basic && power.range.is_melee(),
            NamedAttack::RangedBasic => power.basic && power.range.is_ranged(),
            _ => power.basic && power.is_attack(),
        };
        if let NamedAttack::Named(at) = attack {
            return self.creature.powers.get(at);
        }
        let basics: Vec<&Power> = self.creature.powers.iter().filter(fits).collect();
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
    let secondary = Secondary { on: ON_TARGET, attack: attack.attack?, hit, miss };
    Some(Effect::Secondary(Arc::new(secondary)))
}
